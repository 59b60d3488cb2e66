"""Where an event stands: what is drawn next, from whom, and what is amiss with a draw."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from clubs.models import Job
from tournaments import pairing
from tournaments.models import Entrant, Event
from tournaments.selectors.lists import team_standings
from tournaments.selectors.overview import Overview, RoundView, StageView
from tournaments.selectors.standings import Standing, StandingsLine, event_standings
from tournaments.selectors.tables import TableView

DRAW_JOB = "draw"


@dataclass(frozen=True)
class Cut:
    """Who qualifies as things stand, who is next in line, and whether the last place went by `cut_tie`."""

    finalists: list[Standing]
    reserves: list[Standing]
    tied: bool


def round_field(state: Overview, stage: StageView, number: int) -> list[Entrant]:
    """Those who can be drawn in this round. Nobody sits out a later stage, whatever its rounds' numbers."""
    if stage.format.is_first and not stage.format.in_any_order:
        return [entrant for entrant in state.present if number not in entrant.skips]
    return [entrant for entrant in state.present if stage.admits(entrant)]


def next_stage(state: Overview) -> StageView | None:
    """The stage of the next round. None when no round is left to draw."""
    stage = state.stage
    if not stage.format.has_rounds:
        return None
    if not stage.rounds or stage.format.has_next(stage.rounds, _contenders(state, stage)):
        return stage
    return state.stage_to_come


def awaited_tables(state: Overview) -> list[TableView]:
    """Those that the next draw has to wait for. More fixtures of a stage in any order wait for none."""
    return [] if state.in_any_order and next_stage(state) is state.stage else state.tables_out


def may_sit_out(state: Overview) -> bool:
    """Whether someone can miss the next round, and play on after it."""
    stage = next_stage(state)
    return bool(
        stage and stage.format.is_first and not (stage.format.eliminates or stage.format.in_any_order)
    )


def total_rounds(state: Overview) -> int | None:
    """Those of the first stage; None until that is known."""
    first = state.stages[0]
    draft = state.draft if next_stage(state) else None  # a correction can leave one that is not needed
    if state.is_past_the_cut or (draft and not draft.format.is_first):
        return len(first.rounds)
    return first.format.total_rounds([*first.rounds, draft] if draft else first.rounds)


def cut(state: Overview) -> Cut:
    """Who goes on to the stage to come, of which there must be one."""
    assert state.stage_to_come
    size = state.stage_to_come.format.stage.size
    available = {each.pk for each in state.present if state.stage.admits(each) and not each.declined_final}
    by_rating = state.event.cut_tie == Event.Order.RATING
    rows = [row for row in event_standings(state) if row.entrant.pk in available]
    # An entrant's random id is their lot, so drawing again cannot change it.
    rows.sort(key=lambda row: (row.rank, -(row.entrant.rating or 0) if by_rating else 0, row.entrant.pk))
    rows = state.stage.format.qualifying_order(state.stage.rounds, rows)
    finalists, reserves = rows[:size], rows[size:]
    tied = {row.rank for row in finalists} & {row.rank for row in reserves}
    return Cut(finalists, reserves, tied=bool(tied))


def podiums(state: Overview) -> list[list[StandingsLine]]:
    """The first three places, with everyone who shares one: those of any teams, and then the entrants'."""
    everyone = event_standings(state)
    lists: list[Sequence[StandingsLine]] = [team_standings(state, everyone), everyone]
    return [[row for row in rows if row.rank <= 3] for rows in lists if rows]


def misdrawn(state: Overview) -> tuple[list[Entrant], list[Entrant]]:
    """Those whom the results no longer put where the latest round has them, and those whom it then lacks."""
    stage, current = state.stage, state.current
    if not current:
        return [], []
    seeds = current.round.seeds
    if not stage.has_just_begun or stage.format.is_first:
        wrong = stage.format.wrongly_seated(stage.rounds)
        heats = stage.format.bracket(seeds, stage.before(current)) if wrong else ()
        due = [pk for heat in heats if heat.winners is None for pk in heat.players]
        missing = [pk for pk in due if pk not in current.entries]
    else:
        due = [row.entrant.pk for row in cut(_before_the_cut(state)).finalists]
        wrong, missing = [pk for pk in seeds if pk not in due], [pk for pk in due if pk not in seeds]
    return [state.entrants[pk] for pk in wrong], [state.entrants[pk] for pk in missing]


def _before_the_cut(state: Overview) -> Overview:
    """The event without the stage in play. Its qualifiers count as present, as they then were."""
    entrants, undone = dict(state.entrants), {each.round.pk for each in state.stage.rounds}
    for pk in state.stage.rounds[0].round.seeds:
        entrants[pk] = copy(entrants[pk])
        entrants[pk].status = Entrant.Status.PRESENT
    return replace(
        state,
        entrants=entrants,
        rounds=state.rounds[: -len(undone)],
        stages=[replace(stage, rounds=[]) if stage is state.stage else stage for stage in state.stages],
        penalties=[penalty for penalty in state.penalties if penalty.round_id not in undone],
    )


def holding_up(state: Overview) -> list[Entrant]:
    """Those who are not checked in or sit the next round out, if the stage goes on only for their sake."""
    stage = state.stage
    here = [entrant.pk for entrant in round_field(state, stage, len(state.rounds) + 1)]
    if not stage.rounds or next_stage(state) is not stage or stage.format.has_next(stage.rounds, here):
        return []
    return [state.entrants[pk] for pk in _contenders(state, stage) if pk not in here]


def round_reasons(state: Overview, round_: RoundView) -> Sequence[pairing.Reason]:
    """Every repeat, bye, uneven table and unmet wish. `wording.reasons` puts them into words."""
    return round_.format.review(round_, state.stage_of(round_).before(round_), state.wishes)


def draw_job(event: Event) -> Job | None:
    """The latest job that draws for this event."""
    jobs = Job.objects.filter(club=event.club_id, key=f"{DRAW_JOB} {event.pk}").exclude(
        state=Job.State.MERGED
    )
    return jobs.order_by("-created_at").first()


def _contenders(state: Overview, stage: StageView) -> list[str]:
    """With those who have yet to check in again: reopening check-in must not end a stage."""
    drawn = {pk for each in stage.rounds for pk in each.entries}
    awaited = [entrant for entrant in state.with_status(Entrant.Status.EXPECTED) if entrant.pk in drawn]
    return [entrant.pk for entrant in state.present + awaited if stage.admits(entrant)]
