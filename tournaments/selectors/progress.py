"""Where an event stands: what is drawn next, from whom, and what is amiss with a draw."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from clubs.models import Job
from tournaments import pairing
from tournaments.models import Entrant, Event, Round
from tournaments.selectors.overview import Overview, RoundView
from tournaments.selectors.standings import Standing, event_standings

DRAW_JOB = "draw"


@dataclass(frozen=True)
class Cut:
    """Who qualifies as things stand, who is next in line, and whether the last place went by `cut_tie`."""

    finalists: list[Standing]
    reserves: list[Standing]
    tied: bool


def round_field(state: Overview, number: int) -> list[Entrant]:
    """Those who can be drawn in this round."""
    return [entrant for entrant in state.present if number not in entrant.skips]


def next_stage(state: Overview) -> Round.Stage | None:
    """MAIN or, for the final too, KNOCKOUT. None when no round is left to draw."""
    event = state.event
    if event.is_open_night or (state.current and state.current.round.stage == Round.Stage.FINAL):
        return None
    if event.is_knockout or state.bracket_rounds:
        return Round.Stage.KNOCKOUT
    if _games_owed(state) if event.is_round_robin else len(state.rounds) < event.planned_rounds:
        return Round.Stage.MAIN
    return Round.Stage.KNOCKOUT if event.finalists else None


def total_rounds(state: Overview) -> int | None:
    """The rounds before any final, or all of a knockout's; None until that is known."""
    event, latest = state.event, state.draft or state.current
    if event.is_knockout:
        if not latest:
            return None
        players = len(latest.round.seeds)
        return pairing.knockout_rounds(players, table_sizes=event.table_sizes, advance=event.advance)
    if latest and latest.round.stage != Round.Stage.MAIN:
        return len(state.main_rounds)
    if event.is_round_robin:
        return latest.number + len(latest.round.plan) if latest else None
    return None if event.is_open_night else event.planned_rounds


def cut(state: Overview) -> Cut:
    """Call it before the final is published: after that, the standings include the final."""
    available = {
        entrant.pk for entrant in round_field(state, len(state.rounds) + 1) if not entrant.declined_final
    }
    by_rating = state.event.cut_tie == Event.Order.RATING
    rows = [row for row in event_standings(state) if row.entrant.pk in available]
    # An entrant's random id is their lot, so drawing again cannot change it.
    rows.sort(key=lambda row: (row.rank, -(row.entrant.rating or 0) if by_rating else 0, row.entrant.pk))
    finalists, reserves = rows[: state.event.finalists], rows[state.event.finalists :]
    return Cut(
        finalists, reserves, tied=bool(finalists and reserves and finalists[-1].rank == reserves[0].rank)
    )


def round_reasons(state: Overview, round_: RoundView) -> tuple[pairing.Reason, ...]:
    """Every repeat, bye, uneven table and unmet wish. `wording.reasons` puts them into words."""
    is_main = round_.round.stage == Round.Stage.MAIN
    seating = round_.seating()
    is_final = round_.round.stage == Round.Stage.FINAL and seating.tables
    return pairing.explain(
        seating,
        table_sizes=[len(seating.tables[0])] if is_final else state.event.table_sizes,
        history=state.history(round_.number) if is_main else (),
        wishes=state.wishes,
        meetings_allowed=state.event.meetings_allowed,
    )


def draw_job(event: Event) -> Job | None:
    """The latest job that draws for this event."""
    jobs = Job.objects.filter(club=event.club_id, key=f"{DRAW_JOB} {event.pk}").exclude(
        state=Job.State.MERGED
    )
    return jobs.order_by("-created_at").first()


def _games_owed(state: Overview) -> bool:
    if not state.rounds:
        return True
    met = Counter(frozenset(table) for each in state.rounds for table in each.seating().tables)
    drawn = {pk for each in state.rounds for pk in each.entries}
    # Reopening check-in must not end the round robin.
    awaited = [entrant for entrant in state.with_status(Entrant.Status.EXPECTED) if entrant.pk in drawn]
    field = [entrant.pk for entrant in state.present + awaited]
    return any(met[frozenset(pair)] < state.event.meetings_allowed for pair in combinations(field, 2))
