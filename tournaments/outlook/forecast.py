"""What follows from an action: the event is read before and after it, and the two are compared."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import receipts
from clubs.access import Actor, Role, writing
from clubs.speech import in_a_row
from games.models import Match
from tournaments import selectors
from tournaments.models import Entry, Event, Table
from tournaments.outlook.concern import Concern, listed, where
from tournaments.outlook.finding import concerns
from tournaments.selectors import Move, Overview, RoundView, TableView, reseats


@dataclass
class Forecast:
    #: What someone should agree to first, such as a recording that stops.
    warnings: list[str] = field(default_factory=list)
    #: What else happens at the tables.
    notes: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    #: Those that it raises.
    concerns: list[Concern] = field(default_factory=list)

    @property
    def needs_agreement(self) -> bool:
        return bool(self.warnings or self._points_moved)

    @property
    def moves_are_worth_showing(self) -> bool:
        return any(row and row.points for move in self.moves for row in (move.before, move.after))

    @property
    def digest(self) -> str:
        """Of what was agreed to. It leaves out the ranks, which move with every result that comes in."""
        return receipts.digest([self.warnings, sorted(self._points_moved)])

    @property
    def _points_moved(self) -> list[tuple[str, str]]:
        return [
            (move.key, str(move.after.points - move.before.points))
            for move in self.moves
            if move.before and move.after and move.before.points != move.after.points
        ]


class _Reading:
    def __init__(self, event_id: str) -> None:
        self.state = selectors.overview(Event.objects.select_related("game").get(pk=event_id))
        self.standings = selectors.event_standings(self.state)
        self.teams = selectors.team_standings(self.state, self.standings)
        self.concerns = concerns(self.state)
        self.recorded = reseats.being_recorded(self.state)


@contextmanager
def foreseeing(event: Event, actor: Actor) -> Iterator[Forecast]:
    """The forecast is filled in when the block ends. To change nothing, roll back a transaction around it."""
    forecast = Forecast()
    with writing(actor, Role.SCORER, event.club_id), transaction.atomic():
        before = _Reading(event.pk)
        yield forecast
        after = _Reading(event.pk)
    known = {concern.key for concern in before.concerns}
    forecast.concerns = [concern for concern in after.concerns if concern.key not in known]
    of_entrants = selectors.moves(before.standings, after.standings)
    forecast.moves = selectors.team_moves(before.teams, after.teams) + of_entrants
    forecast.warnings = [
        *_about_finishing(before, after.state),
        *_about_reopening(before.state.event, after.state.event),
        *_about_rows(of_entrants, before.state),
        *_about_the_rounds(before.state, after.state),
        *_about_settling(before.state, after.state),
        *_about_recordings(before, after.state),
        *(concern.message for concern in forecast.concerns if concern.code == "wrongly-seated"),
    ]
    forecast.notes = list(_about_forfeits(before.state, after))
    if after.state.stage.format.takes_roll_calls and len(after.standings) > len(before.standings):
        forecast.moves = []  # a newcomer moves every total, and is a matter of course
        forecast.notes.append(_("The ladder has grown, so every value and total is worked out afresh."))


def _about_finishing(before: _Reading, after: Overview) -> Iterator[str]:
    state = before.state
    if state.event.is_finished or not after.event.is_finished:
        return
    if state.rounds and (stage := selectors.next_stage(state)):
        if stage.format.takes_roll_calls:
            text = _("No further round will be played.")
        elif stage is state.stage:
            text = _("Round %(number)d has not been played.") % {"number": len(state.rounds) + 1}
        else:
            text = _("The next stage has not been played.")
        leaders = listed(row.entrant for row in before.standings if row.rank == 1)
        outcome = _("The standings become final as they are. First place: %(names)s.")
        yield f"{text} {outcome % {'names': leaders}}"
        if teams := [row.name for row in before.teams if row.rank == 1]:
            yield _("First among the teams: %(names)s.") % {"names": in_a_row(teams)}
    yield from (concern.message for concern in before.concerns if concern.is_grave)


def _about_reopening(old: Event, new: Event) -> Iterator[str]:
    if old.is_finished and not new.is_finished and new.season:
        text = _("The standings of %(season)s leave this event out until it is finished again.")
        yield text % {"season": new.season}


def _about_rows(moves: list[Move], before: Overview) -> Iterator[str]:
    """Of those who have played. Anyone else's row simply comes and goes with them."""
    played = {place.entrant for table in before.tables if table.has_result for place in table.seated}
    for move in moves:
        if move.who in played and not move.after:
            yield _("%(name)s goes out of the standings, with their matches.") % {"name": move.who}
        elif move.who in played and not move.before:
            yield _("%(name)s comes back into the standings, with their matches.") % {"name": move.who}


def _about_the_rounds(before: Overview, after: Overview) -> Iterator[str]:
    if gone := before.rounds[len(after.rounds) :]:
        yield from _about_taking_back(gone)
        return
    earlier = {table.table.pk for table in before.tables}
    for new in after.in_play if before.in_any_order or len(before.rounds) == len(after.rounds) else ():
        for table in new.tables:
            if table.table.pk not in earlier:
                yield _("%(table)s will seat %(names)s.") % {
                    "table": table.full_name,
                    "names": _players(table),
                }
        old = before.round_in_play(new.round)
        if old and (byes := [entrant for entrant in new.byes if entrant not in old.byes]):
            text = _("Left without a table, and so with a bye: %(names)s.") % {"names": listed(byes)}
            yield f"{new}. {text}" if after.in_any_order else text


def _about_taking_back(rounds: list[RoundView]) -> Iterator[str]:
    text = (
        _("%(round)s is taken back. Players see no tables for it until you publish it again.")
        if len(rounds) == 1
        else _("%(round)s and all after it are taken back, until you publish their fixtures again.")
    )
    yield text % {"round": rounds[0]}
    entries = (entry for each in rounds for entry in each.entries.values())
    if forfeited := dict.fromkeys(entry.entrant for entry in entries if entry.has_forfeited):
        yield _("These no-shows and forfeits are forgotten: %(names)s.") % {"names": listed(forfeited)}


def _about_settling(before: Overview, after: Overview) -> Iterator[str]:
    """Tables that end without a match or a winner."""
    were_out = {table.table for table in before.tables_out}
    for table in (table for table in after.tables if table.table in were_out):
        facts = {"table": where(table), "names": listed(table.places)}
        if all(place.entry.has_forfeited for place in table.places):
            yield _("%(table)s is forfeited by all its players: %(names)s.") % facts
        elif table.match and table.match.unrated == Match.Unrated.UNPLAYED and table.has_result:
            yield _("%(table)s counts as an unrated draw: %(names)s.") % facts


def _about_recordings(before: _Reading, after: Overview) -> Iterator[str]:
    going_on = {table.table.match_id for table in after.tables}
    for table in before.recorded:
        if table.table.match_id not in going_on:
            text = _(
                "%(table)s is being recorded. Its recording stops, and goes on only if the same players "
                "sit down again in the same seats."
            )
            yield text % {"table": table.full_name}


def _about_forfeits(before: Overview, after: _Reading) -> Iterator[str]:
    counted = {row.entrant for row in after.standings}
    earlier = {table.table.pk: table.table.match_id for table in before.tables}
    for table in (table for each in after.state.in_play for table in each.tables):
        if earlier.get(table.table.pk, table.table.match_id) == table.table.match_id:
            continue
        winners = [place.entrant for place in table.places if place.entry.kind == Entry.Kind.FORFEIT_WIN]
        if table.match:
            yield _("%(table)s plays with %(names)s.") % {"table": table.full_name, "names": _players(table)}
        elif winners and any(place.entrant not in counted for place in table.places):
            yield _("%(table)s is not played, and counts for nobody.") % {"table": table.full_name}
        elif winners:
            text = _("%(table)s has too few to play. A win by forfeit goes to %(names)s.")
            yield text % {"table": table.full_name, "names": listed(winners)}


def _players(table: TableView) -> str:
    return listed(table.seated)


def stakes_of(table: Table, state: Overview) -> str:
    """What hangs on a table's result, for whoever is about to correct or void it."""
    round_ = next((each for each in state.rounds if each.round.pk == table.round_id), None)
    current = state.current
    if state.event.is_finished:
        return _("The event is finished. A change here moves its final standings.")
    if not round_ or not current or state.round_in_play(round_.round):
        return ""
    made_the_cut = state.is_past_the_cut and state.stage.has_just_begun
    if made_the_cut or (round_.format.eliminates and round_.number == current.number - 1):
        text = _(
            "%(round)s is published, and this result helped to decide who is in it. If a change here leaves "
            "the wrong players there, the desk names them and offers to draw it again."
        )
        return text % {"round": state.in_play[0]}
    return _("A change here moves the standings. The rounds published since stay as they were drawn.")
