"""Fitting latecomers into a published round, leaving the other tables alone."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role
from clubs.errors import Conflict
from clubs.speech import in_a_row
from tournaments import drawing, selectors
from tournaments.models import Entry, Event, Round
from tournaments.pairing import Seating
from tournaments.selectors import Overview, RoundView, TableView, reseats
from tournaments.services.common import changing, pairing_refusals
from tournaments.services.rounds import require_in_play
from tournaments.services.seating import start_matches, stop_matches, write_seating


class Reseating(NamedTuple):
    round: RoundView
    seating: Seating
    #: The numbers of the tables that go, and the tables that come, by number.
    changed: set[int]
    fresh: dict[int, Sequence[str]]


def reseat_tables(round_: Round, numbers: Collection[int], *, actor: Actor) -> None:
    """Seat afresh the latecomers, the byes and those at these tables, which must have no report."""
    actor.require(Role.ORGANISER, round_.event.club_id)
    event = Event.objects.select_related("game", "club").get(pk=round_.event_id)
    loaded_version = event.draw_version
    state = selectors.overview(event)
    if not (shown := state.round_in_play(round_)):
        raise Conflict("old-round", _("Only the round in play can be reseated."))
    planned = plan(state.centred_on(shown), numbers)
    with changing(event, actor, Role.ORGANISER, round_):
        require_in_play(round_)
        if event.draw_version != loaded_version:
            raise Conflict("stale", _("The field or the results have just changed. Look again."))
        _require_untouched(map(TableView, round_.tables.filter(number__in=numbers).select_related("match")))
        write(planned, actor)
        event.rounds.drafts().delete()
        after = {"round": round_.number, "tables": sorted(planned.fresh)}
        audit.log(actor, "round.reseated", event, after=after)


def plan(state: Overview, numbers: Collection[int]) -> Reseating:
    """Of the current round. It writes nothing."""
    current = state.current
    assert current
    if not current.format.can_reseat:
        raise Conflict(
            "knockout", _("In this format a round cannot be reseated. Take the round back instead.")
        )
    moving = reseats.moving(state, numbers)
    if len(moving) < min(current.format.table_sizes):
        raise Conflict("too-few-players", _("That leaves too few players for a table. Choose more tables."))
    _require_untouched(table for table in current.tables if table.number in numbers)
    _check_worth_it(state, numbers)
    with pairing_refusals():
        seating = drawing.reseat(state, current, numbers, moving)

    old = {table.number: tuple(place.entrant.pk for place in table.seated) for table in current.tables}
    new = dict(enumerate(seating.tables, 1))
    changed = {
        number
        for number in {*numbers, *new.keys() - old.keys()}
        if not old.get(number) or {*new.get(number, ())} != {*old[number]}
    }
    fresh = {number: new[number] for number in sorted(changed) if new.get(number)}
    if not changed:
        raise Conflict("no-change", _("The draw would seat everyone as they are, so nothing has changed."))
    _check_owed(state, fresh.values())
    return Reseating(current, seating, changed, dict(fresh))


def write(planned: Reseating, actor: Actor) -> None:
    """Call this inside `changing`."""
    shown, seating, changed, fresh = planned
    round_ = shown.round
    deal = next((table.table.deal for table in shown.tables if table.table.deal), None)
    stop_matches(list(round_.tables.filter(number__in=changed).select_related("match")), actor)
    moving = [*seating.byes, *(pk for table in fresh.values() for pk in table)]
    round_.entries.filter(entrant__in=moving).delete()
    round_.entries.filter(kind=Entry.Kind.BYE).delete()
    forfeits = round_.entries.filter(kind__in=[Entry.Kind.FORFEIT_LOSS, Entry.Kind.NO_SHOW])
    forfeits.filter(table__number__in=changed).update(table=None)
    round_.tables.filter(number__in=changed).delete()
    start_matches(round_.event, write_seating(round_, fresh, seating.byes), actor, deal)


def _require_untouched(tables: Iterable[TableView]) -> None:
    if busy := next((table for table in tables if not table.is_untouched), None):
        raise Conflict("has-result", _("%(table)s has reported, so it stays.") % {"table": busy})


def _check_worth_it(state: Overview, numbers: Collection[int]) -> None:
    """Tables are not shuffled for latecomers who would still have no seat."""
    late = reseats.latecomers(state)
    if late and not reseats.gain(state, numbers).is_worth_it:
        message = _(
            "%(count)d players cannot all sit at tables of %(sizes)s, so nobody would gain a seat. "
            "Nothing has changed."
        )
        sizes = in_a_row(state.stage.format.table_sizes)
        raise Conflict("no-gain", message % {"count": len(reseats.moving(state, numbers)), "sizes": sizes})


def _check_owed(state: Overview, tables: Iterable[Sequence[str]]) -> None:
    for table in tables if state.stage.format.all_play_all else ():
        one, other = (state.entrants[pk] for pk in table)
        if not reseats.are_owed_a_match(state, one, other):
            message = _("%(one)s and %(other)s are not owed a match, so nothing has changed.")
            raise Conflict("not-owed", message % {"one": one, "other": other})
