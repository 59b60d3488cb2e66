"""A round's life: drawn by a job as a draft, adjusted, published, timed, perhaps taken back."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit, changes, jobs, languages
from clubs.access import Actor, Role
from clubs.errors import Conflict, Refusal
from clubs.models import Job
from clubs.speech import in_a_row
from games.models import Match
from ratings.selectors import current_ratings
from tournaments import drawing, formats, selectors
from tournaments.formats.planned import read_plan, with_swap
from tournaments.models import Entrant, Entry, Event, Round, Table
from tournaments.models.event import new_seed
from tournaments.selectors.progress import DRAW_JOB
from tournaments.services.byes import grant_half_byes
from tournaments.services.common import changing, pairing_refusals
from tournaments.services.dates import drop_spare_dates
from tournaments.services.divisions import settle_divisions
from tournaments.services.publishing import fold_following, open_following
from tournaments.services.round_games import require_game
from tournaments.services.seating import start_matches, stop_matches, write_seating

CLOCK_ACTIONS = ("start", "pause", "add", "reset")


def request_draw(event: Event, *, actor: Actor, again: bool = False) -> Job:
    """Have the next round drawn as a draft. A stale draft is replaced, and with `again` a sound one too."""
    with changing(event, actor, Role.ORGANISER):
        state = selectors.overview(event)
        drawing.check_drawable(state)
        settle_divisions(state, actor)
        if again:
            event.seed = new_seed()
            event.save(update_fields=["seed"])
        changes.note(changes.Change(event.club_id, "draw.discarded" if again else "draw.requested", event))
        return jobs.enqueue(DRAW_JOB, event.club_id, key=event.pk, event=event.pk)


def draw_when_ready(event_id: str) -> None:
    """Draw unasked once a round is complete. Call this in the transaction that may have completed it."""
    if Table.objects.filter(
        event=event_id, match__state__in=[Match.State.OPEN, Match.State.REPORTED]
    ).exists():
        return
    event = Event.objects.select_related("club", "game").get(pk=event_id)
    if not (last := event.rounds.last()):
        return
    changes.note(changes.Change(event.club_id, "round.completed", last))
    if event.is_finished or last.is_draft or formats.of_round(last).takes_roll_calls:
        return
    with suppress(Refusal):  # the desk says why, and offers what can be done
        drawing.check_drawable(selectors.overview(event))
        with languages.speaking(event.club.language):  # the desk reads a failure, not whoever reported last
            jobs.enqueue(DRAW_JOB, event.club_id, key=event.pk, event=event.pk)


@jobs.handler(DRAW_JOB, queue=jobs.DRAWS)
def _draw(job: Job) -> jobs.Again | dict[str, str] | None:
    event = Event.objects.select_related("club", "game").filter(pk=job.payload["event"]).first()
    if not event or event.is_finished:
        return None
    loaded_version = event.draw_version
    state = selectors.overview(event, with_draft=True)
    if state.draft and not state.draft.round.is_stale:
        return {"round": state.draft.round.pk}
    if selectors.awaited_tables(state):  # someone has published meanwhile
        return None
    stage = drawing.check_drawable(state)
    rated = take_ratings(state)
    with pairing_refusals():
        drawn = drawing.draw(state, stage)

    actor = Actor.system(event.club)
    with changing(event, actor, Role.ORGANISER, even_if_finished=True):
        if event.draw_version != loaded_version:
            return jobs.Again()
        round_ = save_draft(state, stage, drawn, rated)
        audit.log(actor, "round.drawn", event, after={"round": round_.number})
    return {"round": round_.pk}


def save_draft(
    state: selectors.Overview, stage: selectors.StageView, drawn: formats.Draw, rated: list[Entrant]
) -> Round:
    """In place of any other. `rated` is what `take_ratings` gave."""
    Entrant.objects.bulk_update(rated, ["rating"])
    state.event.rounds.drafts().delete()
    round_ = state.event.rounds.create(
        number=len(state.rounds) + 1,
        draw_version=state.event.draw_version,
        stage=stage.format.stage,
        kind=drawn.kind,
        seeds=list(drawn.seeds),
        plan=drawn.plan,
        plan_key=drawn.plan_key,
        replanned=drawn.replanned,
    )
    write_seating(round_, dict(enumerate(drawn.seating.tables, 1)), drawn.seating.byes, drawn.parts)
    return round_


def take_ratings(state: selectors.Overview) -> list[Entrant]:
    """Give a rating to those who have yet to play, so that the event's own results never move a seed."""
    game, _variant = state.event.game_of_round(1)
    drawn = {
        e.entrant_id for each in state.rounds for e in each.entries.values() if e.kind != Entry.Kind.HALF_BYE
    }
    # Whoever brought a starting number brought the rating that it rests on.
    newcomers = [entrant for entrant in state.present if entrant.pk not in drawn and not entrant.start_number]
    if state.stage.format.takes_roll_calls:  # all have a place in the first order, which must then stay put
        newcomers = [
            each for each in state.regulars if each.pk not in drawn and (not drawn or each.rating is None)
        ]
    ratings = current_ratings(game, [each for entrant in newcomers for each in entrant.members])
    for entrant in newcomers:
        known = [ratings[pk] for pk in entrant.member_ids if pk in ratings]
        entrant.rating = sum(known) / len(known) if known else None
    return newcomers


def swap_players(round_: Round, one: Entrant, other: Entrant, *, actor: Actor) -> None:
    """Exchange two entrants' seats, or a seat and a bye, in a draft."""
    event = round_.event
    with changing(event, actor, Role.ORGANISER, round_):
        if not round_.is_draft:
            raise Conflict("published", _("This round is published. Take it back, or reseat its tables."))
        entries = list(round_.entries.filter(entrant__in=[one, other]))
        if len(entries) != 2:
            raise Refusal("bad-swap", _("Choose two different players of this round to swap."))
        state = selectors.overview(event, with_draft=True)
        assert state.draft
        stage = state.stage_of(state.draft)
        round_.seeds = stage.format.seeds_after_swap(state.draft, stage.rounds, one.pk, other.pk)
        if stage.format.in_any_order:
            _check_alike(stage, one, other)
            round_.plan = with_swap(round_.plan, one.pk, other.pk)
        round_.save(update_fields=["seeds", "plan"])
        round_.entries.filter(entrant__in=[one, other]).delete()
        entries[0].entrant_id, entries[1].entrant_id = entries[1].entrant_id, entries[0].entrant_id
        Entry.objects.bulk_create(entries)
        audit.log(actor, "round.swapped", event, after={"players": one.member_ids + other.member_ids})


def _check_alike(stage: selectors.StageView, one: Entrant, other: Entrant) -> None:
    """In any order, they exchange all their fixtures, which must then suit them both."""
    if stage.rounds:
        raise Refusal("bad-swap", _("Once a stage has begun, two players cannot exchange their fixtures."))
    if one.team != other.team:
        raise Refusal("bad-swap", _("Only players of the same team can exchange their fixtures."))


def publish_round(round_: Round, *, actor: Actor, even_if_stale: bool = False) -> None:
    """Show a draft's tables to the players, and open their matches. Publishing twice changes nothing.

    In a stage that is played in any order, all the rounds that follow are published with it.
    A stale draft is refused, unless `even_if_stale` and it still seats exactly those who are here.
    """
    event = round_.event
    with changing(event, actor, Role.ORGANISER, round_):
        if not round_.is_draft:
            return
        if round_.is_stale and not (even_if_stale and still_fits(selectors.overview(event, with_draft=True))):
            raise Conflict(
                "stale", _("The field or the results have changed since this draw. Draw it again.")
            )
        round_.event = event
        require_game(round_)
        round_.published_at = timezone.now()
        round_.save(update_fields=["published_at"])
        event.check_in_open = False
        event.save(update_fields=["check_in_open"])
        start_matches(event, list(round_.tables.all()), actor)
        grant_half_byes(round_)
        if formats.of_round(round_).in_any_order:
            numbers = [round_.number, *open_following(round_, read_plan(round_.plan), actor)]
            drop_spare_dates(event)
            audit.log(actor, "fixtures.published", event, after={"rounds": numbers})
        else:
            audit.log(actor, "round.published", event, after={"round": round_.number})
        draw_when_ready(event.pk)


def still_fits(state: selectors.Overview) -> bool:
    """Whether a stale draft could be played as it is."""
    draft = state.draft
    if not draft or draft.format.eliminates or selectors.awaited_tables(state):
        return False
    field = selectors.round_field(state, state.stage_of(draft), draft.number)
    planned = read_plan(draft.round.plan) if draft.format.in_any_order else []
    to_publish = {pk for each in planned for table in (*each.tables, each.byes) for pk in table}
    if not to_publish <= {entrant.pk for entrant in field}:
        return False
    return set(draft.entries) == {entrant.pk for entrant in field} and all(
        drawing.can_play(draft.round.game, draft.format, len(table.places), state.event)
        for table in draft.tables
    )


def take_back_round(round_: Round, *, actor: Actor) -> None:
    """Make the latest round a draft again, while nobody has reported on it.

    In any order, it can be any round of the stage, and takes those that follow with it.
    A table that is published again as it was gets back its deal and its recording.
    """
    event = round_.event
    with changing(event, actor, Role.ORGANISER, round_):
        if round_.is_draft:
            return
        require_in_play(round_)
        state = selectors.overview(event)
        leaving = state.rounds[round_.number - 1 :]
        if table := next(filter(None, (each.first_reported for each in leaving)), None):
            message = _("%(table)s has reported a result, so the round cannot be taken back.")
            raise Conflict("has-result", message % {"table": table.full_name})
        event.rounds.drafts().delete()
        # Publishing raised the version by one, so the draft is stale only if something else has changed.
        unchanged = event.draw_version == round_.draw_version + 1
        if state.in_any_order:
            fold_following(leaving[0], state.stage.rounds, actor)
            round_.refresh_from_db(fields=["plan"])
        stop_matches(list(round_.tables.all()), actor)
        round_.tables.update(deal={}, extra_minutes=0)
        round_.entries.exclude(table=None).update(kind=Entry.Kind.SEATED, left=False)
        round_.entries.filter(table=None).exclude(kind=Entry.Kind.BYE).delete()
        audit.log(actor, "round.taken-back", event, before={"round": round_.number})
        round_.draw_version = event.draw_version if unchanged else 0
        round_.published_at = round_.clock_ends_at = round_.clock_paused_at = None
        round_.save()


def redraw_round(round_: Round, *, actor: Actor) -> Job:
    """Take the latest round back, and draw it again. If it could not be drawn, it stays published."""
    event = round_.event
    with changing(event, actor, Role.ORGANISER, round_):
        take_back_round(round_, actor=actor)
        event.rounds.drafts().delete()
        return request_draw(event, actor=actor)


def require_in_play(round_: Round) -> None:
    if round_.is_draft:
        raise Conflict("draft", _("This round is not published yet."))
    later = Round.objects.published().filter(event=round_.event_id, number__gt=round_.number)
    if later.exists() and (
        later.exclude(stage=round_.stage_id).exists() or not formats.of_round(round_).in_any_order
    ):
        raise Conflict(
            "old-round", _("A later round has been published, so this one stays as it was played.")
        )


def set_clock(round_: Round, action: str, minutes: int | None = None, *, actor: Actor) -> None:
    """One of `CLOCK_ACTIONS`. "start" resumes a paused clock, or runs for `minutes` or the event's own."""
    event = round_.event
    with changing(event, actor, Role.SCORER, round_):
        require_in_play(round_)
        before, now = round_.seconds_left, timezone.now()
        ends_at, paused_at = round_.clock_ends_at, round_.clock_paused_at
        if action == "start":
            if not ends_at:
                ends_at = now + checked_minutes(minutes or event.round_minutes)
            elif paused_at:
                ends_at, paused_at = ends_at + (now - paused_at), None
        elif action == "reset":
            ends_at = paused_at = None
        elif action not in CLOCK_ACTIONS:
            raise Refusal("bad-action", _("The clock can: %(known)s.") % {"known": in_a_row(CLOCK_ACTIONS)})
        elif not ends_at:
            raise Conflict("no-clock", _("The clock has not been started."))
        elif action == "pause":
            paused_at = paused_at or now
        else:
            ends_at += checked_minutes(minutes)
        round_.clock_ends_at, round_.clock_paused_at = ends_at, paused_at
        round_.save(update_fields=["clock_ends_at", "clock_paused_at"])
        after = {"seconds left": round_.seconds_left, "action": action}
        audit.log(actor, "clock.changed", event, before={"seconds left": before}, after=after)


def checked_minutes(minutes: int | None) -> timedelta:
    if not minutes or not 1 <= minutes <= 1440:
        raise Refusal("bad-minutes", _("Give a number of minutes from 1 to 1,440."))
    return timedelta(minutes=minutes)
