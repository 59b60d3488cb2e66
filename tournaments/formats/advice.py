"""Sentences of advice that several formats share."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from clubs.speech import in_a_row
from tournaments import pairing
from tournaments.formats.base import Advice


def on_repeats(
    players: int, team_sizes: Sequence[int], table_sizes: Sequence[int], rounds: int, *, swiss: bool
) -> list[Advice]:
    found = pairing.advise(
        players, table_sizes=table_sizes, rounds=rounds, swiss=swiss, team_sizes=team_sizes
    )
    return [on_tables(players, table_sizes, team_sizes), *in_words(found)]


def in_words(reasons: Sequence[pairing.Reason]) -> list[Advice]:
    return [Advice(pairing.word_reason(reason, {}, gettext), reason.is_warning) for reason in reasons]


def on_tables(players: int, table_sizes: Sequence[int], team_sizes: Sequence[int] = ()) -> Advice:
    parts = [
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in Counter(pairing.table_layout(players, table_sizes, team_sizes).tables).items()
    ]
    facts = {"players": players, "tables": in_a_row(parts)}
    return Advice(gettext("%(players)d players: %(tables)s.") % facts)


def on_length(players: int, rounds: int) -> Advice:
    text = ngettext(
        "%(players)d players need %(rounds)d round.", "%(players)d players need %(rounds)d rounds.", rounds
    )
    return Advice(text % {"players": players, "rounds": rounds}, rounds > pairing.MAX_ROUNDS)
