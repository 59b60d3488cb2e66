"""From a practice game's stored moves to its position, and back."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs import speech
from clubs.errors import Conflict, Refusal
from games import notation
from games.engines import PASS, Engine, UnknownGame, all_engines, get_engine
from games.models import Practice
from games.recording import Recording


def playable_engines() -> list[Engine]:
    return [engine for engine in all_engines() if engine.computer_plays]


def playable_engine(slug: str) -> Engine:
    try:
        engine = get_engine(slug)
    except UnknownGame:
        raise Refusal("no-engine", _("This server does not know the rules of that game.")) from None
    if not engine.computer_plays:
        raise Refusal(
            "no-computer", _("The computer does not play %(game)s.") % {"game": engine.translated_name}
        )
    return engine


def recording_of(practice: Practice) -> Recording:
    engine = playable_engine(practice.engine_slug)
    verdict = notation.verify(notation.write_record(engine, practice.setup, _names(practice), practice.legs))
    if verdict.error:  # as when a plug-in has been replaced
        raise Conflict("rules-changed", _("The rules have changed since this game began. Start another."))
    return Recording(verdict)


def _names(practice: Practice) -> list[str]:
    """They stand in sentences about a third person, and a narrow scoreboard shows only their beginnings."""
    others = range(1, practice.players)
    names = [_("%(ordinal)s computer") % {"ordinal": speech.ordinal(number)} for number in others]
    if len(names) == 1:
        names = [_("Computer")]
    names.insert(practice.seat - 1, _("Player"))
    return names


def legs_of(positions: Sequence[notation.Position]) -> list[list[str]]:
    """The moves that lead to the last of a game's positions."""
    legs: list[list[str]] = []
    for position in positions:
        if position.step:
            legs[-1].append(position.step.move)
        else:
            legs.append([])
    return legs


def own_last_choice(practice: Practice, recording: Recording) -> int | None:
    """The index of the position after the last move that the person chose, if they have made one."""
    positions = recording.positions
    moved = [index for index, position in enumerate(positions) if position.step][practice.given_moves :]
    for index in reversed(moved):
        step, before = positions[index].step, positions[index - 1].state
        if step and step.player == practice.seat and (step.move != PASS or before.legal_moves() != [PASS]):
            return index
    return None
