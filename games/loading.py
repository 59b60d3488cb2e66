"""A match in memory, with all that its state rests on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from clubs.access import Actor
from games.models import Match, Objection, Report, Seat
from games.results import UNORDERED, Result, grouped, leavers_last
from games.state import Claim, MatchState, Person


def person(actor: Actor) -> Person:
    return Person(actor.player.pk if actor.player else None, actor.is_scorer)


@dataclass
class LoadedMatch:
    match: Match
    seats: list[Seat] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)  # those that wait or count
    objections: list[Objection] = field(default_factory=list)  # the open ones

    @property
    def pending(self) -> list[Report]:
        return [report for report in self.reports if report.state == Report.State.PENDING]

    @property
    def counted(self) -> Report | None:
        """An imported result has none."""
        return next((report for report in self.reports if report.state == Report.State.CONFIRMED), None)

    @property
    def result(self) -> list[Result] | None:
        if not self.match.is_confirmed and not any(seat.rank for seat in self.seats):
            return None
        # An imported match that is not rated may have no places.
        unknown: dict[str, Any] = {"rank": len(self.seats), "outcome": UNORDERED}
        return [seat.result if seat.rank else seat.result._replace(**unknown) for seat in self.seats]

    @property
    def sides(self) -> list[list[int]]:
        return grouped([seat.side for seat in self.seats])

    @property
    def state(self) -> MatchState:
        return MatchState(
            players=[seat.player_id for seat in self.seats],
            sides=self.sides,
            result=self.result,
            claims=[self.claim(report) for report in self.pending],
            objectors=[objection.player_id for objection in self.objections],
            verified=self.match.verified,
            is_void=self.match.state == Match.State.VOID,
            one_report_enough=self.match.one_report_enough,
            on_screen=self.match.on_screen,
            required_sum=self.match.required_sum,
        )

    def claim(self, report: Report) -> Claim:
        return Claim(report.pk, report.player_id, self.imposed(report.results), bool(report.record_id))

    def imposed(self, results: Sequence[Result]) -> list[Result]:
        """With what the table imposes on any result: a leaver places last, and so does their side."""
        deserted = {seat.side for seat in self.seats if seat.left and seat.side}
        return leavers_last(results, [seat.left or seat.side in deserted for seat in self.seats])


def load(matches: Iterable[Match]) -> list[LoadedMatch]:
    """In at most three queries. A match's own row says whether it can have reports or objections."""
    loaded = {match.pk: LoadedMatch(match) for match in matches}
    if not loaded:
        return []
    for seat in Seat.objects.filter(match__in=loaded).select_related("player"):
        seat.match = loaded[seat.match_id].match
        loaded[seat.match_id].seats.append(seat)
    if reported := [pk for pk, each in loaded.items() if each.match.state != Match.State.OPEN]:
        live = Report.objects.filter(
            match__in=reported, state__in=[Report.State.PENDING, Report.State.CONFIRMED]
        )
        for report in live:
            report.match = loaded[report.match_id].match
            loaded[report.match_id].reports.append(report)
    if disputed := [pk for pk, each in loaded.items() if each.match.disputed]:
        for objection in Objection.objects.filter(match__in=disputed, state=Objection.State.OPEN):
            loaded[objection.match_id].objections.append(objection)
    for each in loaded.values():
        _link_rows(each)
    return list(loaded.values())


def _link_rows(loaded: LoadedMatch) -> None:
    """Authors are nearly always seated, and so are loaded already, as are the reports objected to."""
    seated = {seat.player_id: seat.player for seat in loaded.seats}
    submissions: list[Report | Objection] = [*loaded.reports, *loaded.objections]
    for submission in submissions:
        if submission.player_id in seated:
            submission.player = seated[submission.player_id]
    reports = {report.pk: report for report in loaded.reports}
    for objection in loaded.objections:
        if objection.report_id in reports:
            objection.report = reports[objection.report_id]
