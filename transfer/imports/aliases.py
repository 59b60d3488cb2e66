"""Matches that come in under an alias are noted as a merge's are, so that it can be undone with them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice, product

from clubs import names
from clubs.models import Player
from games.models import Match
from transfer.imports.facts import stored_facts
from transfer.imports.rows import FileRow, Keys
from transfer.models import Import, Merge

_SEATS = "games.seat.player"  # as in `people.merging.REPOINTED`
#: In `Merge.moved`: an import made the alias, which was never a player.
IMPORTED = "imported"
_MOST_SPELLINGS = 64  # tried for one match


def matches_by_alias(rows: Iterable[tuple[FileRow, str]]) -> dict[str, list[str]]:
    """From rows with their matches' ids."""
    matches = defaultdict(list)
    for row, match_id in rows:
        for alias_id in row.source.aliases:
            matches[alias_id].append(match_id)
    return matches


def note_matches(import_: Import, matches: Mapping[str, list[str]]) -> None:
    """Call this inside `writing`. A former name has no merge, and gets none."""
    for alias in Player.all_objects.filter(pk__in=matches).exclude(merged_into=None):
        merge = Merge.objects.filter(alias=alias).first()
        if not merge and alias.batch_id == import_.batch_id:
            merge = Merge(alias=alias, into=alias.merged_into, moved={IMPORTED: []})
        if merge:
            merge.moved[_SEATS] = [*merge.moved.get(_SEATS, []), *matches[alias.pk]]
            merge.save()


def merge_of(alias: Player) -> Merge:
    """Call this inside `writing`. For a former name, or an alias from version 1.0.0, one is made."""
    if merge := Merge.objects.filter(alias=alias).first():
        return merge
    assert alias.merged_into
    return Merge.objects.create(alias=alias, into=alias.merged_into, moved={_SEATS: _keyed_by(alias)})


def _keyed_by(alias: Player) -> list[str]:
    """The matches whose keys were made of this name. One that has been corrected since cannot tell."""
    spellings: dict[str, list[str]] = defaultdict(list, {"": [""]})
    for row in Player.all_objects.filter(club=alias.club_id, erased=False):
        spellings[row.merged_into_id or row.pk].append(names.key(str(row)))
    spellings[alias.merged_into_id or ""] = [names.key(str(alias))]
    matches = Match.objects.filter(seats__player=alias.merged_into_id, import_key__contains="#")
    keys = {pk: rest for pk, *rest in matches.values_list("pk", "import_key", "game__name_key")}
    found = []
    for pk, facts in stored_facts(keys).items():
        key, game = keys[pk]
        for written in islice(product(*(spellings[seat.player] for seat in facts.seats)), _MOST_SPELLINGS):
            result = sorted((name, s.rank, s.score) for name, s in zip(written, facts.seats, strict=True))
            if key.startswith(Keys().next("", facts.date, (game, facts.date, result, "")).removesuffix("1")):
                found.append(pk)
    return found
