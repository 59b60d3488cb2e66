"""A TRF file's rounds as tables, byes and matches."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from clubs.speech import gettext as _
from clubs.speech import grouped
from tournaments.scoring.trf import Tournament
from tournaments.scoring.trf_points import STANDARD, is_played, result_of
from tournaments.scoring.trf_report import BLACK, WHITE, Cell

from .events import BYE, FORFEIT_LOSS, FORFEIT_WIN, HALF_BYE, SEATED, FileEvent, FileRound, FileTable
from .history import Match, competition_ranks

_WITHOUT_OPPONENT = (
    dict.fromkeys("U+", BYE) | dict.fromkeys("F1W", FORFEIT_WIN) | dict.fromkeys("H=½D", HALF_BYE)
)
_NO_RESULT_YET = " *?"
_NOT_RATED = "WDL"


class RoundReader:
    """Read the rounds in order: a round's boards go by the points before it."""

    def __init__(self, file: Tournament, event: FileEvent) -> None:
        self._file, self._event = file, event
        self._totals: dict[int, Fraction] = defaultdict(Fraction)
        self._adjusted: list[str] = []
        self.matches: list[Match] = []
        self.has_tables_out = False
        win, loss = file.points["WW"], file.points["WL"]
        #: What an event gives: for a kind of entry, and for a game's score.
        self._gives: dict[object, Fraction] = {BYE: file.points["PAB"], HALF_BYE: (win + loss) / 2}
        self._gives |= {FORFEIT_WIN: win, Decimal(1): win, Decimal("0.5"): (win + loss) / 2, Decimal(0): loss}

    @property
    def notes(self) -> list[str]:
        if not self._adjusted:
            return []
        return [
            _(
                "Results whose points differ from what the event gives: %(count)s, first %(adjusted)s. Each "
                "difference is kept as a penalty or a bonus. Tie-breaks leave those out, and so may "
                "differ from the file's."
            )
            % {"count": grouped(len(self._adjusted)), "adjusted": self._adjusted[0]}
        ]

    def read(self, number: int) -> FileRound:
        cells = {
            int(start): card[number - 1] if number <= len(card) else Cell()
            for start, card in self._file.cells.items()
        }
        round_, outcomes = FileRound(), dict[int, object]()
        for pair in sorted(_pairs(cells), key=self._board_order):
            table, scores = self._table(number, {start: cells[start] for start in pair})
            round_.tables.append(table)
            outcomes |= {**table.entries, **scores}
        for start, cell in cells.items():
            if start not in outcomes and (kind := _unseated(cell)):
                round_.unseated[start] = outcomes[start] = kind
            earned = self._file.points[result_of(cell.code, cell.colour.upper())]
            self._totals[start] += earned
            if extra := earned - self._gives.get(outcomes.get(start), 0):
                round_.extra_points[start] = extra
                self._adjusted.append(
                    _("no. %(start)s in round %(number)s") % {"start": start, "number": number}
                )
        return round_

    def _board_order(self, pair: tuple[int, int]) -> tuple[Fraction, Fraction, int]:
        points = [self._totals[start] for start in pair]
        return -max(points), -sum(points, Fraction()), min(pair)

    def _table(self, number: int, cells: dict[int, Cell]) -> tuple[FileTable, dict[int, Decimal]]:
        """With the players' scores, if they played."""
        codes = [cell.code for cell in cells.values()]
        if all(code in _NO_RESULT_YET for code in codes):
            self.has_tables_out = True
            return FileTable(dict.fromkeys(cells, SEATED)), {}
        if not all(map(is_played, codes)):
            kinds = {
                start: FORFEIT_WIN if _worth(cell) == 1 else FORFEIT_LOSS for start, cell in cells.items()
            }
            return FileTable(kinds), {}
        # An arbiter may give ½-0 or 0-0. The match then has the nearest result.
        ranks = competition_ranks(-int(2 * _worth(cell)) for cell in cells.values())
        scores = [Decimal("0.5") if ranks == [1, 1] else Decimal(2 - rank) for rank in ranks]
        seats = [
            replace(self._event.entrants[start].person, rank=rank, score=score, seat=seat)
            for seat, (start, rank, score) in enumerate(zip(cells, ranks, scores, strict=True), 1)
        ]
        white, black = cells
        match = Match(
            _("Round %(number)s, no. %(white)s against no. %(black)s")
            % {"number": number, "white": white, "black": black},
            max([self._event.date, *(day for n, day in self._event.round_dates.items() if n <= number)]),
            seats,
            self._event.game,
            unrated="ignored" if any(code in _NOT_RATED for code in codes) else "",
            uuid=f"{self._event.id}-{number}-{white}",
        )
        self.matches.append(match)
        return FileTable(dict.fromkeys(cells, SEATED), match.uuid), dict(zip(cells, scores, strict=True))


def _pairs(cells: dict[int, Cell]) -> Iterator[tuple[int, int]]:
    """White first. A forfeit may have no colours, and then the lower number is."""
    for start, cell in cells.items():
        if cell.opponent > start and (reply := cells[cell.opponent]).opponent == start:
            is_black = cell.colour != WHITE and (cell.colour == BLACK or reply.colour == WHITE)
            yield (cell.opponent, start) if is_black else (start, cell.opponent)


def _unseated(cell: Cell) -> str:
    """One who names an opponent who does not name them has a forfeit without a table."""
    if cell.opponent:
        return FORFEIT_WIN if _worth(cell) == 1 else FORFEIT_LOSS
    return _WITHOUT_OPPONENT.get(cell.code, "")


def _worth(cell: Cell) -> Fraction:
    return STANDARD[result_of(cell.code, cell.colour.upper())]
