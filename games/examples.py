"""The rules pages' examples. Their figures come from the rules, and a test holds the engines to them."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from games.boards import Scene
from games.boards.registry import board_of
from games.engines import IllegalMove, Setup, State, get_engine


@dataclass(frozen=True)
class Example:
    game: str
    setup: Setup
    moves: str
    scores: tuple[int, ...]
    caption: str | Promise
    viewer: int | None = None
    bad_move: str = ""
    broken_rule: str = ""

    @property
    def state(self) -> State:
        state = get_engine(self.game).start(self.setup)
        for move in self.moves.split():
            state.play(move)
        return state

    @property
    def refusal(self) -> IllegalMove | None:
        try:
            if self.bad_move:
                self.state.play(self.bad_move)
        except IllegalMove as refusal:
            return refusal
        return None

    @property
    def drawing(self) -> SafeString:
        last_move = "" if self.bad_move else self.moves.split()[-1]
        scene = Scene(
            self.state, self.viewer, last_move, self.bad_move, self.refusal.at if self.refusal else ()
        )
        return mark_safe(board_of(get_engine(self.game)).draw(scene))


_SMALL = Setup("small", 2, {"Layout": "3 1 8 5 / 2 7 4 6 / 8 5 1 3 / 6 4 7 2"})
_PANDAS = Setup("two-pandas", 2, {"Layout": "3 1 P 5 / 2 7 4 6 / B 5 1 3 / 6 4 7 2"})
_THREE = Setup("standard", 3)
_CHESS = Setup("standard", 2)
_ROUND_A2 = "4@a2w 3@a2n 1@c3e 1@d4n 2@a2e 3@a1n"
_A_LION = "Hlz@f8sw Hmt@d2sw Hmt@h10ne Blt@g5se"

EXAMPLES = {
    "barred": Example(
        "zodiac-zoo",
        _SMALL,
        "4@b2n 3@d3e",
        (0, 0),
        _(
            "The round chips are player 1's. Their 4 touches a Dragon and a Horse, so every spot of both "
            "Dragons and both Horses is barred to their next chip. The 2 at the top right is illegal."
        ),
        bad_move="2@d4n",
        broken_rule="same-animal",
    ),
    "card": Example(
        "zodiac-zoo",
        _SMALL,
        _ROUND_A2,
        (8, 0),
        _(
            "The Goat on a2 is surrounded. Player 1 has a 2, and a 4 that is worth 5 on its outer spot: 7 "
            "against 6. Player 1 scores 8, and the card takes their shape."
        ),
    ),
    "pair": Example(
        "zodiac-zoo",
        _SMALL,
        f"{_ROUND_A2} 1@c1s 1@d1s 4@c4n 1@b4e 1@a1s 1@d1e 2@c4e 2@c3n",
        (21, 0),
        _("Player 1 has won both Goats: 8 + 8 + 5 = 21."),
    ),
    "bad_panda": Example(
        "zodiac-zoo",
        _PANDAS,
        _ROUND_A2,
        (-13, 0),
        _("Player 1 wins the bad panda by 7 to 6, and so loses 13 points."),
    ),
    "animal": Example(
        "continuum",
        _THREE,
        _A_LION,
        (-80, -110, -110),
        _(
            "The head on f8 shows South a lion looking left. The body on g5 is three spaces nearer and one "
            "to the right, and faces the same way. Both are South's, so the lion scores 20."
        ),
    ),
    "turned": Example(
        "continuum",
        _THREE,
        _A_LION,
        (-80, -110, -110),
        _(
            "The same position from West's seat. The head on f8 shows West a lion looking right, whose body "
            "would stand on c9. No animal faces West yet."
        ),
        viewer=2,
    ),
    "blocked": Example(
        "continuum",
        _THREE,
        f"{_A_LION} Hlm@f4nw",
        (-100, -100, -110),
        _("West's head on f4 stands diagonally just in front of the body, so South's lion scores nothing."),
    ),
    "capture": Example(
        "continuum",
        _THREE,
        "Hlz@f8sw Blm@c9nw+Hltxf8sw",
        (-110, -75, -120),
        _(
            "Seen by West, who completes a lion with South's head on f8 and captures it in the same move: "
            "Blm@c9nw+Hltxf8sw. That is 20 for the lion and 5 for the head, less 100 for ten pieces in hand."
        ),
        viewer=2,
    ),
    "mate": Example(
        "chess",
        _CHESS,
        "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#",
        (1, 0),
        _("The end of the game above. Yellow marks the last move, and red the king in check."),
    ),
    "pin": Example(
        "chess",
        _CHESS,
        "e4 e5 Nf3 Nc6 Bb5 d6 O-O",
        (0, 0),
        _("4... Nd4 is illegal here. The rings show why: the bishop on b5 pins the knight to its king."),
        bad_move="Nd4",
        broken_rule="pinned",
    ),
}
