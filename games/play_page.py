"""What every page that takes moves shows of a game.

The page puts `games/_play_head.html` in its `head` block, gives its body the class `recording`, and includes
a fragment that extends `games/_play.html`, whose first lines list its blocks. Both take this context:

    context = play_context(recording, here=..., act=..., revision=..., view="2", may_move=is_my_turn)

Forms post to `act` with the `revision`, and then `tapped` or `move` (a move), `ending`, or an `action`:
`MoveForm` reads them. The view answers a script (`live.is_scripted`) with the fragment alone.
"""

from typing import Any

from django.utils.translation import gettext as _

from games.endings import endings_of
from games.frames import Frame, chosen_viewer
from games.recording import Recording

FOLLOW_THE_TURN = "turn"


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
    this_leg = [step for step in recording.since_last_choice if step.leg == recording.leg]
    frame = Frame(
        recording.record,
        recording.positions[-1]._replace(totals=recording.totals),
        is_finished=recording.is_finished,
        viewer=viewer,
        last_move=this_leg[0].move if this_leg else "",
        recording=may_move and not recording.is_finished,
        hint=hint,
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
        "latest": [(recording.players[step.player - 1], step.move) for step in this_leg],
        "leg_opens": not this_leg,
        "last_leg": recording.leg > 1 and zip(recording.players, recording.states[-2].scores(), strict=True),
    }
