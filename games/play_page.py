"""What every page that takes moves shows of a game.

The page puts `games/_play_head.html` in its `head` block, gives its body the class `recording`, and includes
a fragment that extends `games/_play.html`, whose first lines list its blocks. Both take this context:

    context = play_context(recording, here=..., act=..., revision=..., view="2", may_move=is_my_turn)

Forms post to `act` with the `revision`, and then `tapped` or `move` (a move), `ending`, or an `action`:
`MoveForm` reads them. The view answers a script (`live.is_scripted`) with the fragment alone.
The script asks `here` why a tap is barred, and the template answers, so a view need do nothing for that.
"""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.commentary import is_choice, what_happened
from games.endings import endings_of
from games.frames import Frame, chosen_viewer
from games.recording import Recording

FOLLOW_THE_TURN = "turn"
_MOST_MOVES_TOLD = 4


class Told(NamedTuple):
    """A move in words, with the forced passes that followed it."""

    player: int
    move: str
    words: str


def play_context(
    recording: Recording,
    *,
    here: str,
    act: str,
    revision: int,
    stamp: str = "",
    view: str = "",
    may_move: bool = True,
    own_seat: int | None = None,
    hint: str = "",
    problem: str = "",
    typed: str = "",
) -> dict[str, Any]:
    """`here` and `act` are the addresses of the page and of its forms, without a query.

    `view` is the page's parameter of that name: a player's number, or `FOLLOW_THE_TURN`.
    `own_seat` is the player whose screen this is, unless it is shared. It is the view if none is asked for.
    Unless `may_move`, the board is only to be looked at. `hint` is a legal move to mark on it.
    `problem` says why the last form was refused, and `typed` is the move that was typed into it.
    """
    view = view or str(own_seat or "")
    viewer = recording.state.turn if view == FOLLOW_THE_TURN else chosen_viewer(view, len(recording.players))
    told = moves_told(recording, recording.leg, own_seat)
    frame = Frame(
        recording.record,
        recording.positions[-1]._replace(totals=recording.totals),
        is_finished=recording.is_finished,
        viewer=viewer,
        last_move=told[0].move if told else "",
        recording=may_move and not recording.is_finished,
        hint=hint,
        waiting=None if may_move else own_seat,
    )
    colours = [_(seat.place) if seat.place else seat.name for seat in frame.standings]
    return {
        "recording": recording,
        "frame": frame,
        "here": here,
        "act": act,
        "revision": revision,
        "stamp": stamp,
        "view": view if viewer else "",
        "own_seat": own_seat,
        "problem": problem,
        "typed": typed,
        "endings": [(each.code, each.label(colours)) for each in endings_of(recording.engine)],
        "ending": recording.ending and recording.ending.label(recording.players),
        "told": told,
        **_leg_just_ended(recording, viewer, own_seat),
    }


def moves_told(recording: Recording, leg: int, own_seat: int | None = None) -> list[Told]:
    """A leg's last move. On a player's own screen, those back to their own last one. The newest is first."""
    positions, told = recording.positions, []
    sentences: list[str] = []
    for at in reversed(range(len(positions))):
        if not (step := positions[at].step) or step.leg != leg:
            continue
        sentences.insert(0, what_happened(recording.record, positions, at))
        if is_choice(positions, at):
            told.append(Told(step.player, step.move, " ".join(dict.fromkeys(sentences))))
            sentences = []
            if own_seat in (None, step.player) or len(told) == _MOST_MOVES_TOLD:
                break
    return told


def _leg_just_ended(recording: Recording, viewer: int | None, own_seat: int | None) -> dict[str, Any]:
    """A leg's last position is on show until a move has been made on this screen in the next."""
    leg = recording.leg
    has_moved = any(step.leg == leg and own_seat in (None, step.player) for step in recording.steps)
    if leg == 1 or has_moved or recording.is_finished:
        return {}
    position = next(each for each in reversed(recording.positions) if each.leg < leg)
    told = moves_told(recording, leg - 1)
    last_move = told[0].move if told else ""
    return {"ended": Frame(recording.record, position, viewer=viewer, last_move=last_move), "told_last": told}
