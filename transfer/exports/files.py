"""Each export shows what the club's pages show, so whoever may read the club may have it."""

import codecs
import re
from collections.abc import Callable
from datetime import date

from django.utils.translation import gettext as _

from clubs.access import Actor, Role
from clubs.errors import Refusal
from clubs.languages import in_english
from games import notation
from games.models import Game, Match, Record, Report
from ratings.selectors import Listing
from tournaments import selectors
from tournaments.models import Entrant, Event, Season
from transfer.cells import Cell, Rows, csv_lines, xlsx_bytes
from transfer.exports.download import Download
from transfer.exports.pgn import pgn_games
from transfer.exports.trf import trf_text
from transfer.results import result_rows

FORMATS = ("csv", "xlsx")

_DATE_TAG = re.compile(r"\[\s*date(?![\w-])", re.IGNORECASE)
_KNOWN_YEAR = re.compile(r'\[Date "[0-9]')


@in_english
def results_file(game: Game | None = None, file_format: str = "csv", *, actor: Actor) -> Download:
    _require_reader(actor, game)
    return _sheet(result_rows(actor.club, game), f"{actor.club.slug} {game or ''}", "results", file_format)


@in_english
def ratings_file(
    game: Game | None = None, file_format: str = "csv", *, actor: Actor, as_of: date | None = None
) -> Download:
    """Without a game, the all-games list. With `as_of`, as it stood at the end of that date."""
    _require_reader(actor, game)
    rows: list[list[Cell]] = [["rank", "player", "rating", "deviation", "matches", "last_played", "status"]]
    for rank, entry in enumerate(Listing(actor.club, game, as_of).entries(), 1):
        figures = round(entry.rating, 1), entry.deviation and round(entry.deviation, 1), entry.matches
        rows.append([rank, str(entry.player), *figures, entry.last_played, entry.status])
    return _sheet(rows, f"{actor.club.slug} {game or ''} {as_of or ''}", "ratings", file_format)


@in_english
def standings_file(
    event: Event, file_format: str = "csv", *, actor: Actor, teams: bool = False, category: str = ""
) -> Download:
    """Teams and categories have their columns only in an event that has them."""
    _require_reader(actor, event)
    lists = selectors.snapshot(event.club_id, event.pk).lists
    shown = selectors.find_list(lists, teams=teams, category=category)
    extras: dict[str, Callable[[list[Entrant]], str]] = {}
    if teams:
        extras["players"] = lambda entrants: ", ".join(map(str, entrants))
    if not teams and any(each.of_teams for each in lists):
        extras["team"] = lambda entrants: entrants[0].team
    if not teams and any(each.category for each in lists):
        extras["categories"] = lambda entrants: ", ".join(entrants[0].categories)
    stage = shown.state.stage
    if not teams and stage.format.has_divisions:
        division_of = {pk: part for part, group in stage.groups.items() for pk in group}
        extras["division"] = lambda entrants: division_of.get(entrants[0].pk, "")
    tiebreaks = [each.name for each in shown.tiebreaks]
    rows: list[list[Cell]] = [["rank", "team" if teams else "player", "points", *tiebreaks, *extras]]
    for row in shown.rows:
        more = [cell(row.entrants) for cell in extras.values()]
        rows.append([row.rank, str(row), row.points, *row.tiebreaks.values(), *more])
    whose = "" if shown.is_everyone else shown.title
    return _sheet(rows, f"{whose} {event} {event.date}".strip(), "standings", file_format)


@in_english
def trf_file(event: Event, *, actor: Actor) -> Download:
    """Federation ids are personal, so only an organiser's copy has them."""
    _require_reader(actor, event)
    text = trf_text(selectors.overview(event), with_ids=actor.is_organiser)
    download = Download.empty(f"{event} {event.date}", "trf")
    download.file.write(text.encode())
    return download


@in_english
def pgn_file(event: Event, *, actor: Actor) -> Download:
    """As in a TRF file, only an organiser's copy has federation ids."""
    _require_reader(actor, event)
    games = list(pgn_games(selectors.overview(event), with_ids=actor.is_organiser))
    download = Download.empty(f"{event} {event.date}", "pgn")
    download.file.writelines(f"{game}\n".encode() for game in games)
    return download


@in_english
def season_file(season: Season, file_format: str = "csv", *, actor: Actor) -> Download:
    _require_reader(actor, season)
    events, table = selectors.season_standings(season)
    rows: list[list[Cell]] = [["rank", "player", "points", "attendance", *map(str, events)]]
    for row in table:
        counted = [result.points if result and not result.dropped else None for result in row.results]
        rows.append([row.rank, str(row.player), row.points, row.attendance, *counted])
    return _sheet(rows, str(season), "standings", file_format)


@in_english
def records_file(game: Game | None = None, event: Event | None = None, *, actor: Actor) -> Download:
    """The record behind each verified match, in the order played."""
    _require_reader(actor, game, event)
    records = Record.objects.filter(club=actor.club, match__state=Match.State.CONFIRMED, match__verified=True)
    records = records.filter(report__state=Report.State.CONFIRMED)
    if game:
        records = records.filter(match__game=game)
    if event:
        records = records.filter(match__table__event=event)
    engines = (each.engine for each in Game.objects.filter(pk__in=records.values("match__game")))
    is_pgn = {engine and engine.record_format for engine in engines} == {"pgn"}
    download = Download.empty(
        f"{event or actor.club.slug} {game or ''} records", "pgn" if is_pgn else "gamut"
    )
    in_order = records.order_by("match__date", "match__sequence")
    for day, text in in_order.values_list("match__date", "text").iterator(200):
        if is_pgn:
            text = notation.export_record(text, {} if _KNOWN_YEAR.search(text) else {"Date": str(day)})
        dated = "" if _DATE_TAG.search(text) else f'[Date "{day}"]\n'  # or an import would date it today
        download.file.write(f"{dated}{text.strip()}\n\n".encode())
    return download


def _require_reader(actor: Actor, *rows: Game | Event | Season | None) -> None:
    for row in actor, *filter(None, rows):
        actor.require(Role.VISITOR if actor.club.is_public else Role.READER, row.club.pk)


def _sheet(rows: Rows, whose: str, what: str, file_format: str) -> Download:
    if file_format not in FORMATS:
        raise Refusal("bad-format", _("The format must be csv or xlsx."))
    download = Download.empty(f"{whose[:60]} {what}", file_format)
    if file_format == "xlsx":
        download.file.write(xlsx_bytes(rows, title=what.title()))
    else:
        download.file.write(codecs.BOM_UTF8)  # or Excel reads Jürgen as JÃ¼rgen
        download.file.writelines(line.encode() for line in csv_lines(rows))
    return download
