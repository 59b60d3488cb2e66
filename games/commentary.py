"""What a move did, and why a tap makes none, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.speech import in_a_row
from clubs.templatetags.site import score
from games import notation
from games.boards.registry import board_of
from games.engines import PASS, RESIGN, IllegalMove, State, Unreadable
from games.notation import Position
from games.notation.words import read_word


class Barred(NamedTuple):
    reason: str
    places: tuple[str, ...] = ()  # those that show it


def is_choice(positions: Sequence[Position], at: int) -> bool:
    """Whether a player chose the move that led to this position: a forced pass is no choice."""
    step = positions[at].step
    return bool(step and (step.move != PASS or positions[at - 1].state.legal_moves() != [PASS]))


def what_happened(record: notation.Record, positions: Sequence[Position], at: int) -> str:
    """What the move that led to `positions[at]` did; nothing at the start of a leg."""
    if not (step := positions[at].step):
        return ""
    before, after, who = positions[at - 1], positions[at], {"name": record.players[step.player - 1]}
    if step.move == RESIGN:
        return _("%(name)s resigned.") % who
    if step.move == PASS:
        said = (_("%(name)s passed.") if is_choice(positions, at) else _("%(name)s had to pass.")) % who
    else:
        said = board_of(record.engine).describe(before.state, step.move, after.state, record.players)
    if record.engine.declared_results:
        return said
    changes = [
        f"{name} {'+' if new > old else '−'}{score(abs(new - old))}"
        for name, old, new in zip(record.players, before.state.scores(), after.state.scores(), strict=True)
        if new != old
    ]
    if changes:
        said += " " + _("Points: %(changes)s.") % {"changes": in_a_row(changes)}
        if leader := _new_leader(record, positions, at):
            said += " " + _("%(name)s takes the lead.") % {"name": record.players[leader - 1]}
    return said


def _new_leader(record: notation.Record, positions: Sequence[Position], at: int) -> int | None:
    """Drawing level changes no lead, and so neither does pulling ahead again."""

    def sole_leader(position: Position) -> int | None:
        ranks = notation.ranks_of(record.engine, position.totals)
        return ranks.index(1) + 1 if ranks.count(1) == 1 else None

    leader = sole_leader(positions[at])
    return None if leader == next(filter(None, map(sole_leader, reversed(positions[:at]))), None) else leader


def why_barred(record: notation.Record, state: State, taps: Sequence[str]) -> Barred:
    """The engine's refusal of the move that these taps come nearest to making."""
    refusals = []
    for typed in board_of(record.engine).meant(state, taps):
        try:
            state.copy().play(read_word(record.engine, record.variant, typed))
        except Unreadable:
            continue
        except IllegalMove as refusal:
            refusals.append((typed, refusal))
        else:
            refusals.clear()
            break
    if not refusals:
        return Barred(_("Pick a piece first.") if len(taps) == 1 else _("That makes no legal move."))
    move, nearest = max(refusals, key=lambda each: (each[1].fit, len(each[1].at)))
    words = _("Barred, however it is played: %(why)s") if len(refusals) > 1 else _("Barred: %(why)s")
    return Barred(words % {"why": nearest.about(move)}, nearest.at)
