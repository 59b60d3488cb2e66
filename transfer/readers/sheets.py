"""Results kept in a spreadsheet: choose the sheets, and read their matches."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress, pairwise

from clubs.speech import gettext as _
from clubs.speech import gettext_noop, grouped, in_a_row

from . import limits, words
from .checks import check_seats, has_teams, in_order_played, why_unrated
from .columns import Columns, Layout
from .dates import Dates, looks_like_a_date, time_of
from .description import Doubt, Role
from .drafts import Draft, Survey
from .finding import Sheet
from .grouping import rows_of_each_match
from .headings import parse
from .history import BadRow, History, LeftOut, Match, NotAMatch, Options, UnreadableFile
from .layouts import Drafter
from .names import read_names
from .numbers import Scores, whole
from .packed import Packed
from .results import Judge, plays_together
from .tables import Grid, Row, padded
from .text import fold, plain, quote
from .totals import Totals
from .years import add_years

_REASONS = {"friendly", "teams", "cooperative", "solo", "ignored", "no winner", "everyone won", "anonymous"}
_ALL_ALIKE = gettext_noop(
    "In some matches everyone won, or everyone lost. They were not read as cooperative: "
    "for that, write “cooperative” in a column headed “unrated”."
)
_PLAYERS_LISTED = 30
_ROWS_NOTED = 5


def read_tables(tables: Sequence[Grid], options: Options) -> History:
    if missing := [
        name for name in options.sheets if fold(name) not in {fold(table.name) for table in tables}
    ]:
        raise UnreadableFile(
            _("The file has no sheet called %(missing)s.") % {"missing": quote(missing[0])}, option="sheets"
        )
    chosen = choose_sheets(tables, options)
    sheets = [sheet.unfolded(has_a_year=options.year is not None) for sheet in chosen]
    for sheet in sheets:
        _require_a_reading(sheet, is_described=bool(options.columns))
    notes = [
        note
        for sheet in sheets
        for column in sheet.columns.all(Role.DATE)
        for note in add_years(sheet.table, sheet.start, column, options)
    ]
    dates = Dates(chain.from_iterable(sheet.cells(Role.DATE) for sheet in sheets), options)
    history = History(
        "; ".join(dict.fromkeys(_(str(sheet.columns.layout)) for sheet in sheets)), notes=notes + dates.notes
    )
    history.outline = chosen[0].outline(tables)
    days = []
    for sheet in sheets:
        # Several sheets chosen with no game named are taken to be a sheet for each game.
        game = options.game or (sheet.table.name if len(options.sheets) > 1 else "")
        matches = _SheetReader(sheet, game, dates, options, history).read()
        history.matches.extend(matches)
        days += [{match.date for match in matches}] if len(sheets) > 1 else []
    if not options.sheets and sum(map(len, days)) > len(set().union(*days)):
        names = in_a_row(quote(sheet.table.name) for sheet in sheets)
        raise UnreadableFile(
            _("The sheets %(names)s hold results of the same days, and one may repeat another.")
            % {"names": names},
            option="sheets",
        )
    if len(tables) > 1:
        read = [sheet.table.name for sheet in sheets]
        others = [quote(table.name) for table in tables if table.rows and table.name not in read]
        left = " " + _("Left out: %(others)s.") % {"others": in_a_row(others)} if others else ""
        history.notes.append(_("Sheets read: %(read)s.") % {"read": in_a_row(map(quote, read))} + left)
    history.matches = in_order_played(history.matches)
    return history


def choose_sheets(tables: Sequence[Grid], options: Options) -> list[Sheet]:
    """The sheets asked for, or else all that show, the longest first if none is recognised."""
    wanted = set(map(fold, options.sheets))
    chosen = [table for table in tables if (fold(table.name) in wanted if wanted else not table.hidden)]
    row = options.heading_row
    sheets = [Sheet.find(each) if row is None else Sheet.at_row(each, row) for each in chosen if each.rows]
    if not sheets:
        raise UnreadableFile(_("The file is empty."))
    if not wanted:
        whole = [sheet for sheet in sheets if sheet.columns.layout]
        # Beside a log, a sheet that has no dates and had to be guessed at is a table of standings.
        sure = [s for s in whole if s.columns.all(Role.DATE, Role.DAY) or not s.columns.is_guessed]
        sheets = sure or whole or [max(sheets, key=lambda sheet: len(sheet.table.rows))]
    for sheet in sheets if options.columns else ():
        guess, sheet.columns = sheet.columns, Columns.described(sheet.columns.headings, options.columns)
        if sheet.columns.labels != guess.labels:  # One column put right leaves the others marked.
            kept = (at for at in guess.doubts if sheet.columns.labels[at] == guess.labels[at])
            sheet.columns.doubts = {at: guess.doubts[at] for at in kept if guess.doubts[at] is not Doubt.SIDE}
    return sheets


def _require_a_reading(sheet: Sheet, *, is_described: bool) -> None:
    # Translators: follows "the table" or "the columns", in a workbook of several sheets
    of_sheet = _(" of the sheet %(name)s") % {"name": quote(sheet.table.name)} if sheet.table.name else ""
    if not is_described and sheet.is_a_crosstable:
        raise UnreadableFile(
            _(
                "The table%(of_sheet)s is a crosstable, with a row for each entrant and not for each "
                "match. Bring the event as TRF or PGN, or list its matches."
            )
            % {"of_sheet": of_sheet},
            option="columns",
        )
    if sheet.columns.layout is None:
        headings = in_a_row(quote(heading) for heading in sheet.columns.headings[:12] if heading)
        found = (
            _("The headings found are %(headings)s.") % {"headings": headings}
            if headings
            else _("No row of headings was found.")
        )
        if is_described:
            found = _("As they are chosen, a name or a result is missing.")
        raise UnreadableFile(
            _("Cannot tell which columns%(of_sheet)s hold the players, the result and the date. %(found)s")
            % {"of_sheet": of_sheet, "found": found},
            option="columns",
        )
    if sheet.columns.question:
        raise UnreadableFile(
            _("Check the columns%(of_sheet)s. %(question)s")
            % {"of_sheet": of_sheet, "question": sheet.columns.question},
            option="columns",
        )


def _refuse_lists(survey: Survey, matches: int) -> None:
    """A league table or a list of members has names and numbers too, but no opponents."""
    if matches and not survey.has_players:
        raise UnreadableFile(_("The players' column is empty."), option="columns")
    if len(survey.alone) == matches > 1:
        raise UnreadableFile(
            _("Every match has only one player, so the columns cannot mean what their headings suggest."),
            option="columns",
        )


class _SheetReader:
    def __init__(self, sheet: Sheet, game: str, dates: Dates, options: Options, history: History) -> None:
        self.sheet, self.game, self.dates, self.options, self.history = sheet, game, dates, options, history
        self.columns, self.layout = sheet.columns, sheet.columns.layout
        scores = Scores(
            sheet.cells(Role.SCORE, Role.OWN_SCORE, Role.RESULT, Role.STAKE, Role.SET),
            chosen_mark=options.decimal_mark,
            usual_mark=sheet.table.usual_decimal_mark,
        )
        self.drafter = Drafter(self.columns, scores, sheet.cells(Role.RESULT))
        self.at = self.drafter.at
        self._gaps_in_doubt = 0
        self._left_out, self._rows_left_out = Packed[LeftOut](), list[int]()
        history.notes += self.columns.notes + scores.notes
        history.notes += [self.columns.doubt_about(index) for index in sorted(self.columns.doubts)]

    def read(self) -> Packed[Match]:
        drafts = self._drafts()
        survey = Survey(drafts, self.at, self.columns.all(Role.ID) or self.columns.all(Role.GROUP))
        if self.layout is Layout.ROW_A_PLAYER and not self.columns.all(Role.ID, Role.GROUP, Role.TIME):
            self.history.notes.append(_("No column numbers the matches, so check where each one ends."))
        if self.layout is Layout.ROW_A_PLAYER:
            self._note_strays(survey.alone)
        if self.layout is Layout.COLUMN_A_PLAYER:
            self._note_players()
        _refuse_lists(survey, len(drafts))
        if self.at[Role.PLAYER_ID] < 0:
            drafts, notes = read_names(drafts, survey.names, in_order=self.layout is Layout.FINISHING_ORDER)
            self.history.notes += notes
        judges = self._judges(drafts, [game or self.game for game in survey.games])
        matches, numbers = Packed[Match](), []
        for draft in drafts:
            try:
                matches.append(self._match(draft, judges[fold(self._game(draft))]))
                numbers.append(survey.number_of(draft))
            except BadRow as error:
                self._leave_out(draft.row, error)
        del drafts  # to make room for sorting
        if kept := self._first_sides(matches):
            matches, numbers = Packed(compress(matches, kept)), list(compress(numbers, kept))
        self.history.left_out.extend(self._left_out.sorted_by(self._rows_left_out))
        if ignored := self._ignored_columns():
            self.history.notes.append(_("Columns ignored: %(ignored)s.") % {"ignored": in_a_row(ignored)})
        return matches.sorted_by(numbers)

    def _drafts(self) -> Packed[Draft]:
        drafts, first_rows = Packed[Draft](), array("L")
        for rows in rows_of_each_match(self._result_rows(), self.columns, self.at, self._note_gap):
            try:
                drafts.append(self.drafter.draft(rows))
                first_rows.append(rows[0][0])
            except BadRow as error:
                self._leave_out(rows[0][0], error)
        return drafts.sorted_by(first_rows)

    def _result_rows(self) -> Packed[Row]:
        """Padded to one cell more than the headings, with whole names, and no totals or repeated headings."""
        headings = list(self.columns.headings)
        width = len(headings)
        totals = Totals(self.columns, self.at)
        limits.check_cells(width * (len(self.sheet.table.rows) - self.sheet.start))
        self._refuse_second_table()
        naming, sides = self.columns.naming, self.columns.sides
        halves = [pair for side in sides for pair in zip(side[naming], side[Role.SURNAME], strict=False)]
        rows = Packed[Row]()
        for row, cells in self.sheet.rows:
            if any(cells[width:]) and not self.sheet.table.name:
                self._leave_out(
                    row,
                    BadRow(
                        _("it has %(count)s cells, and the headings have %(width)s")
                        % {"count": len(cells), "width": width}
                    ),
                )
                continue
            cells = padded(cells[:width], width + 1)
            is_labelled = totals.is_labelled(cells)
            if not is_labelled and list(map(fold, cells[:width])) == list(map(fold, headings)):
                continue
            if totals.is_total(cells) or (not is_labelled and totals.is_summary(cells)):
                self._leave_out(row, NotAMatch(_("it sums up other rows")))
                continue
            for first, last in halves:
                cells = (*cells[:first], f"{cells[first]} {cells[last]}".strip(), *cells[first + 1 :])
            rows.append((row, cells))
        return rows

    def _refuse_second_table(self) -> None:
        """Other headings over the same dates: each table's scores would go to the other's players."""
        headings, date = self.columns.headings, self.at[Role.DATE]
        if date < 0 or not headings[date]:
            return
        heading, table = fold(headings[date]), self.sheet.table
        starts = [
            (row, [fold(cell) for cell in cells if cell])
            for row, cells in table.rows
            if len(cells) > date and fold(cells[date]) == heading and not any(map(looks_like_a_date, cells))
        ]
        first_row = table.rows[self.sheet.start - 1][0]
        for (row, cells), (next_row, next_cells) in pairwise(starts):
            # Headings right above the chosen ones are only their upper line.
            if (row < first_row and next_row > row + 1) or (row >= first_row and cells != next_cells):
                raise UnreadableFile(
                    _("%(where)s starts a second table. Import each from a file of its own.")
                    % {"where": table.where(next_row)}
                )

    def _note_gap(self, row: int, ends_a_match: bool) -> None:
        self._gaps_in_doubt += 1
        if self._gaps_in_doubt <= _ROWS_NOTED:
            where = self.sheet.table.where(row)
            if ends_a_match:
                self.history.notes.append(
                    _("%(where)s follows a gap, and starts another match.") % {"where": where}
                )
            else:
                self.history.notes.append(
                    _("%(where)s follows a gap, and goes on with the match above.") % {"where": where}
                )

    def _note_strays(self, alone: list[int]) -> None:
        """A slip in one row's number, date or game parts it from its match. An export has no slips."""
        if self.at[Role.ID] < 0:
            note = _("%(where)s is a match of one player. If it is not, check its date and game.")
        elif self.at[Role.UNRATED] < 0:
            note = _("%(where)s is a match of one player. If it is not, check its match number.")
        else:
            return
        self.history.notes += [note % {"where": self.sheet.table.where(row)} for row in alone[:_ROWS_NOTED]]

    def _note_players(self) -> None:
        """Headings alone cannot tell Ronda from a round, or a count of dice rolls from a score."""
        headings = [quote(self.columns.headings[index]) for index in self.columns.all(Role.OWN_SCORE)]
        listed = in_a_row(headings[:_PLAYERS_LISTED])
        if (more := len(headings) - _PLAYERS_LISTED) > 0:
            listed = _("%(listed)s and %(more)s more") % {"listed": listed, "more": grouped(more)}
        self.history.notes.append(_("Columns read as players: %(listed)s.") % {"listed": listed})
        self.history.notes += [
            _("The column %(heading)s was read as a round or table, not as a player.")
            % {"heading": quote(self.columns.headings[index])}
            for index in self.columns.all(Role.GROUP)
        ]

    def _first_sides(self, matches: Sequence[Match]) -> list[bool] | None:
        """Which matches to keep, if a `Player, Opponent` sheet lists every duel once from each side."""
        names = [plain(self.columns.headings[index]) for index in self.columns.all(Role.PLAYER)]
        if len(names) != 2 or names[1] not in words.OPPONENT:
            return None
        if any(count % 2 for count in Counter(match.date for match in matches).values()):
            return None  # This spares most such sheets the memory that pairing their matches takes.
        unmirrored: Counter[object] = Counter()
        kept = []
        for match in matches:
            seats = [(seat.name, seat.rank) for seat in match.seats]
            mirror = (match.date, match.game, *reversed(seats))
            kept.append(not unmirrored[mirror])
            if unmirrored[mirror]:
                unmirrored[mirror] -= 1
            else:
                unmirrored[match.date, match.game, *seats] += 1
        if unmirrored.total() or not kept:
            return None
        self.history.notes.append(_("Every match is listed from both sides, and counts once."))
        return kept

    def _game(self, draft: Draft) -> str:
        return draft.cells[self.at[Role.GAME]] or self.game

    @property
    def _are_places(self) -> bool:
        """Whether the figures are written as places, or stand under headings such as `Ana's rank`."""
        hints = {parse(self.columns.headings[index]).hint for index in self.columns.all(Role.OWN_SCORE)}
        return self.drafter.scores.are_places or hints == {Role.RANK}

    def _judges(self, drafts: Packed[Draft], games: list[str]) -> dict[str, Judge]:
        """By the folded name of each game."""
        spellings = defaultdict(list)
        for game in games:
            spellings[fold(game)].append(game)
        by_game = {key: Packed[Draft]() if len(spellings) > 1 else drafts for key in spellings}
        for draft in drafts if len(spellings) > 1 else ():
            by_game[fold(self._game(draft))].append(draft)
        judges = {}
        for key, played in by_game.items():
            judges[key] = judge = Judge.study(
                played,
                replace(self.options, scoring="places") if self._are_places else self.options,
                known_lowest=key in map(fold, self.options.lowest_wins),
                may_be_places=not self.columns.all(Role.SCORE) and self.layout is not Layout.ROW_A_MATCH,
                may_be_seats=self.at[Role.RANK] >= 0 and self.at[Role.SEAT] < 0,
                is_export=all(self.at[role] >= 0 for role in (Role.RANK, Role.PLAYER_ID, Role.UNRATED)),
            )
            prefix = f"{spellings[key][0]}: " if len(by_game) > 1 else ""
            self.history.notes += [prefix + note for note in judge.notes]
            for game in spellings[key]:
                self.history.scoring.setdefault(game, judge.scoring)
        return judges

    def _match(self, draft: Draft, judge: Judge) -> Match:
        cells, at = judge.amended(draft).cells, self.at
        unnumbered = self.layout is Layout.ROW_A_PLAYER and at[Role.ID] < 0
        check_seats(draft.seats, advice=_(": add a column that numbers the matches") if unnumbered else "")
        unrated = self._stated_reason(cells)
        together = plays_together(draft, unrated)
        if draft.outcome and not together and _(_ALL_ALIKE) not in self.history.notes:
            self.history.notes.append(_(_ALL_ALIKE))
        judge.decide(draft, together=together, needs_result=not (unrated or together))
        date, time = self.dates.read(cells[at[Role.DATE]])
        if self.layout is Layout.ROW_A_PLAYER and not (unnumbered or cells[at[Role.ID]]):
            raise BadRow(
                _("it has nothing under %(heading)s") % {"heading": quote(self.columns.headings[at[Role.ID]])}
            )
        return Match(
            where=self.sheet.table.where(draft.row),
            date=date,
            time=time_of(cells[at[Role.TIME]]) or time if cells[at[Role.TIME]] else time,
            seats=tuple(draft.seats),
            game=self._game(draft),
            variant=cells[at[Role.VARIANT]],
            unrated=unrated or why_unrated(draft.seats),
            has_teams=not unrated and has_teams(draft.seats),
            id=whole(cells[at[Role.ID]]),
        )

    def _stated_reason(self, cells: Sequence[str]) -> str:
        unrated, rated = fold(cells[self.at[Role.UNRATED]]), fold(cells[self.at[Role.RATED]])
        if unrated in _REASONS:
            return unrated
        return "friendly" if unrated not in words.NO or (rated and rated in words.NO | {"unrated"}) else ""

    def _leave_out(self, row: int, error: BadRow) -> None:
        """Keeps the reason and not the error, whose traceback holds all that was read of the row."""
        self._left_out.append(LeftOut.because(self.sheet.table.where(row), error))
        self._rows_left_out.append(row)

    def _ignored_columns(self) -> list[str]:
        return [
            quote(heading) if heading else _("column %(index)s, which has no heading") % {"index": index + 1}
            for index, (heading, (role, _side)) in enumerate(
                zip(self.columns.headings, self.columns.labels, strict=True)
            )
            if role is Role.IGNORE and (heading or index not in self.sheet.unused)
        ]
