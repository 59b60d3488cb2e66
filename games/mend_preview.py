"""A record as it would be with a suggested mend. Nothing is stored."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.text import capfirst

from clubs.access import Actor
from games import notation
from games.models import Record
from games.record_forms import SuggestionForm
from games.services.records import may_mend


class MendPreview(NamedTuple):
    verdict: notation.Verdict
    replaced: notation.WrittenMove
    place: str  # of that move, in words
    text: str

    @property
    def stop(self) -> int:
        """The replay's stop at the changed move, or its last if the moves end before that."""
        positions, changed = self.verdict.positions, (self.replaced.leg, self.replaced.number)
        for at, position in enumerate(positions):
            written = position.step and position.step.written
            if written and (written.leg, written.number) == changed:
                return at
        return len(positions)


def preview_of(record: Record, query: QueryDict, actor: Actor) -> MendPreview | None:
    """The mend that a query names, while this actor could still accept it."""
    form = SuggestionForm(query)
    if not (form.is_valid() and form.cleaned_data["revision"] == record.revision and may_mend(record, actor)):
        return None
    leg, move, text = (form.cleaned_data[name] for name in ("leg", "move", "text"))
    try:
        verdict = notation.verify(notation.replace_move(record.text, leg, move, text))
    except ValueError:
        return None
    if not (verdict.record and (before := record.replay.record)):
        return None
    replaced = before.moves[leg - 1][move - 1]
    return MendPreview(verdict, replaced, capfirst(before.place_of(replaced)), text)
