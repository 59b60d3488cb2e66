from clubs.speech import gettext_noop
from games.engines._chess.fen import OPENING, read_fen, write_fen
from games.engines._chess.moves import read_move
from games.engines._chess.squares import COLOURS
from games.engines._chess.state import ChessState
from games.engines._interface import Engine, Seat, Setup
from games.engines._setups import check_setup


class Chess(Engine):
    """The moves are those of the FIDE Laws of Chess, and are written in algebraic notation: e4, Nf3, O-O.

    Checkmate and stalemate end a game on the board. Any other result is the players' word: a resignation,
    an agreed draw or a loss on time. A win scores 1, a draw ½ and a loss 0.
    """

    slug = "chess"
    name = gettext_noop("Chess")
    other_names = ("Schach", "Échecs", "Ajedrez", "チェス")
    player_counts = (2,)
    is_strict = False
    record_format = "pgn"
    keeps_case = True
    fractional_scores = True
    declared_results = ((1, 0), (0.5, 0.5), (0, 1))
    computer_plays = False

    def start(self, setup: Setup, leg: int = 1) -> ChessState:
        """The deal may have a `FEN`, for a game from another position than the opening one."""
        check_setup(self, setup, leg)
        return ChessState(read_fen(setup.deal.get("FEN", OPENING)))

    def read_move(self, text: str, variant: str) -> str:
        return read_move(text)

    def read_deal(self, tag: str, text: str, variant: str) -> str:
        return write_fen(read_fen(text))

    def seating(self, players: int, leg: int = 1) -> tuple[Seat, ...]:
        return tuple(Seat(player, colour) for player, colour in COLOURS.items())
