"""Keeps the computer from helping in a rated game that is in progress, in any club of this server.

It goes by the position and never by where that came from, since anyone can copy a game's moves.
`docs/playing.md` says what it cannot reach.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from django.db.models import Q

from games import notation
from games.engines import Engine, Setup, State
from games.models import Match, Record
from games.notation.problems import UnreadableRecord
from games.recording import Recording

_UNDECIDED = (Match.State.OPEN, Match.State.REPORTED)
_DEALS_SAMPLED = 300


class _Guarded(NamedTuple):
    """The marks of a game's positions, in the leg that is being played."""

    passed: frozenset[int]
    latest: frozenset[int]  # of its last round


def would_help(recording: Recording) -> bool:
    """Whether a move that the computer chose in this position would be advice on a rated game."""
    engine, setup = recording.engine, recording.setup
    texts = [text for text in _rated_records(engine) if _heading(text) == (engine, setup._replace(edition=0))]
    if _is_known_by_its_deal(engine, setup.variant):
        tables = Match.objects.filter(game__engine_slug=engine.slug, state__in=_UNDECIDED, unrated="")
        return bool(texts) or setup.deal in tables.values_list("deal", flat=True)
    if not (games := [_guarded(text) for text in texts]):
        return False
    marks = [_mark(state) for state in _last_leg(recording.positions)]
    return any(marks[-1] in game.passed or not game.latest.isdisjoint(marks) for game in games)


def _rated_records(engine: Engine) -> Iterator[str]:
    """Those being made on a shared phone or at a distance. A casual one may be of another game."""
    casual = Q(match=None, unrated="")
    of_a_match = Q(match__game__engine_slug=engine.slug, match__unrated="", match__state__in=_UNDECIDED)
    yield from Record.objects.filter(casual | of_a_match, in_recorder=True).values_list("text", flat=True)


@cache
def _is_known_by_its_deal(engine: Engine, variant: str) -> bool:
    """Whether there are so many deals that two games never have the same by chance."""
    deals = {frozenset(engine.deal(variant, Random(seed)).items()) for seed in range(_DEALS_SAMPLED)}
    return len(deals) == _DEALS_SAMPLED


@lru_cache(maxsize=1000)
def _heading(text: str) -> tuple[Engine, Setup] | None:
    """A record's game and setup, under whichever edition of the rulings."""
    try:
        record = notation.read_record(text)
    except UnreadableRecord:
        return None
    return record.engine, record.setup._replace(edition=0)


@lru_cache(maxsize=1000)
def _guarded(text: str) -> _Guarded:
    recording = Recording(notation.verify(text))
    setup = recording.setup
    # Any game may begin as this one did, and a position without a choice looks like many another.
    states = _last_leg(recording.positions)[setup.players :]
    marks = [_mark(state) for state in states if len(state.legal_moves()) > 1]
    return _Guarded(frozenset(marks), frozenset(marks[-setup.players :]))


def _last_leg(positions: Sequence[notation.Position]) -> list[State]:
    return [position.state for position in positions if position.leg == positions[-1].leg]


def _mark(state: State) -> int:
    """What any engine tells of a position, whatever the order of its moves and the number of its leg."""
    scores, mover = state.scores(), state.turn - 1
    return hash((frozenset(state.legal_moves()), scores[mover:] + scores[:mover]))
