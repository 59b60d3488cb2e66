"""From a loaded event to its next round, by way of `tournaments.pairing`. Nothing here writes."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from clubs.errors import Conflict
from tournaments import pairing, selectors
from tournaments.models import Entrant, Event, Round
from tournaments.pairing import Seating
from tournaments.selectors import Overview, RoundView
from tournaments.selectors.standings import advancing_order


@dataclass(frozen=True)
class Draw:
    """A round's seating, and the fields of its `Round`."""

    seating: Seating
    stage: str = Round.Stage.MAIN
    seeds: Sequence[str] = ()
    plan: list[dict[str, Any]] = field(default_factory=list)
    plan_key: str = ""
    replanned: bool = False


def check_drawable(state: Overview) -> None:
    """Refuse, at once and with the cause, a draw that cannot be made."""
    event, stage = state.event, selectors.next_stage(state)
    if event.is_open_night:
        raise Conflict("no-rounds", _("An open night has no rounds."))
    if out := state.tables_out:
        message = _("%(table)s has no confirmed result yet, so the next round cannot be drawn.")
        raise Conflict("tables-out", message % {"table": out[0]})
    players = len(selectors.round_field(state, len(state.rounds) + 1))
    if not players:
        if state.entrants and len(state.with_status(Entrant.Status.WITHDRAWN)) == len(state.entrants):
            raise Conflict("no-players", _("Everyone has withdrawn, so there is nobody to draw."))
        raise Conflict("no-players", _("Nobody is checked in for this round, so there is nobody to draw."))
    if not stage:
        raise Conflict(
            "no-rounds-left", _("Every round has been played. Plan more rounds, or finish the event.")
        )
    if not state.bracket_rounds and players < (fewest := min(event.table_sizes)):
        message = _("A table needs at least %(fewest)d players, and this round has only %(players)d.")
        raise Conflict("too-few-players", message % {"fewest": fewest, "players": players})


def draw(state: Overview) -> Draw:
    event, number = state.event, len(state.rounds) + 1
    if selectors.next_stage(state) != Round.Stage.MAIN:
        return _bracket_round(state, number)
    entrants = _for_pairing(state, selectors.round_field(state, number))
    if event.format != Event.Format.SWISS:
        return _scheduled_round(state, entrants, number)
    return Draw(
        pairing.draw_swiss(
            entrants,
            table_sizes=event.table_sizes,
            rounds=event.planned_rounds,
            history=state.history(number),
            wishes=state.wishes,
            seed=event.seed + number,
        )
    )


def reseat(
    state: Overview, round_: RoundView, numbers: Collection[int], moving: Sequence[Entrant]
) -> Seating:
    """The round with `moving` seated afresh at these tables, and at further ones if need be."""
    staying = [p.entrant for table in round_.tables if table.number not in numbers for p in table.seated]
    played = round_.seating(with_forfeits=False)
    gaps = set(range(1, len(played.tables) + 1)) - {table.number for table in round_.tables}
    return pairing.reseat(
        played,
        {*numbers, *gaps},
        _for_pairing(state, [*staying, *moving]),
        table_sizes=state.event.table_sizes,
        history=state.history(round_.number),
        wishes=state.wishes,
        seed=state.event.seed,
    )


def _for_pairing(state: Overview, entrants: Sequence[Entrant]) -> list[pairing.Entrant]:
    points = {row.entrant.pk: row.points for row in selectors.event_standings(state)}
    return [pairing.Entrant(each.pk, points.get(each.pk, Fraction(0)), each.rating) for each in entrants]


def _scheduled_round(state: Overview, entrants: list[pairing.Entrant], number: int) -> Draw:
    """Follow the plan that came with the last round, unless something that it assumed has changed."""
    event, last = state.event, state.current
    planned = [_from_json(each) for each in last.round.plan] if last else []
    holds = bool(last and planned and last.round.plan_key == _plan_key(state, entrants, last.seating()))
    if not holds:
        history, wishes = state.history(number), state.wishes
        if event.is_round_robin:
            double = event.meetings_allowed == 2
            schedule = pairing.plan_round_robin(
                entrants, double=double, history=history, previous=planned, wishes=wishes, seed=event.seed
            )
        else:
            schedule = pairing.plan_schedule(
                entrants,
                table_sizes=event.table_sizes,
                rounds=event.planned_rounds,
                history=history,
                previous=planned,
                wishes=wishes,
                seed=event.seed,
            )
        planned = list(schedule.rounds)
    if not planned:
        raise Conflict("no-games-owed", _("Everyone who is here for this round has met already."))
    return Draw(
        planned[0],
        plan=[asdict(each) for each in planned[1:]],
        plan_key=_plan_key(state, entrants, planned[0]),
        replanned=bool(last) and not holds,
    )


def _from_json(stored: dict[str, Any]) -> Seating:
    return Seating(tuple(map(tuple, stored["tables"])), tuple(stored["byes"]))


def _plan_key(state: Overview, entrants: list[pairing.Entrant], seating: Seating) -> str:
    event, wishes = state.event, state.wishes
    assumed = (
        sorted(entrant.id for entrant in entrants),
        (event.table_sizes, event.planned_rounds, event.seed),
        (wishes.apart, sorted(wishes.at_table.items())),
        (seating.tables, sorted(seating.byes)),
    )
    return hashlib.sha256(repr(assumed).encode()).hexdigest()


def _bracket_round(state: Overview, number: int) -> Draw:
    event, earlier = state.event, state.bracket_rounds
    available = selectors.round_field(state, number)
    seeds = earlier[0].round.seeds if earlier else _seeds(state, available)
    best_first = event.final_seating == Event.FinalSeating.BEST_FIRST
    if not earlier and len(seeds) <= max(event.table_sizes):
        return _playable(
            event, Draw(pairing.seat_final(seeds, best_first=best_first), Round.Stage.FINAL, seeds)
        )
    results = [
        Seating(
            tuple(tuple(advancing_order(state, each, table)) for table in each.tables), each.seating().byes
        )
        for each in earlier
    ]
    seating = pairing.draw_knockout(
        seeds,
        table_sizes=event.table_sizes,
        advance=event.advance,
        results=results,
        absent=set(seeds) - {entrant.pk for entrant in available},
        wishes=state.wishes,
    )
    rounds = pairing.knockout_rounds(len(seeds), table_sizes=event.table_sizes, advance=event.advance)
    if len(earlier) + 1 < rounds:
        drawn = Draw(seating, Round.Stage.KNOCKOUT, seeds)
    else:
        tables = tuple(table if best_first else table[::-1] for table in seating.tables)
        drawn = Draw(Seating(tables, seating.byes), Round.Stage.FINAL, seeds)
    # Once a bracket is under way it must go on: a table that withdrawals leave too small is a walkover.
    return drawn if earlier else _playable(event, drawn)


def _seeds(state: Overview, available: list[Entrant]) -> list[str]:
    if not state.event.is_knockout:
        return [row.entrant.pk for row in selectors.cut(state).finalists]
    Random(state.event.seed).shuffle(available)
    if state.event.first_round == Event.Order.RATING:
        available.sort(key=lambda entrant: (entrant.rating is None, -(entrant.rating or 0)))
    return [entrant.pk for entrant in available]


def _playable(event: Event, drawn: Draw) -> Draw:
    for table in drawn.seating.tables:
        if not can_play(event, len(table)):
            message = _("This draw needs a table of %(size)d, at which %(game)s cannot be played.")
            raise Conflict("bad-table-sizes", message % {"size": len(table), "game": event.game})
    return drawn


def can_play(event: Event, players: int) -> bool:
    engine = event.game and event.game.engine
    return players in engine.player_counts if engine else players >= 2
