"""The page on a player's phone, and the ways into and out of an event."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.errors import Refusal
from clubs.models import Link, Player, Role
from clubs.pages import ClubRequest, club_page, go_next, refusals_to
from games.forms import ResultForm
from games.models import Match, Record, Report, Seat
from games.models.match import MatchQuerySet
from ratings.models import Line, RatingList
from ratings.selectors import rated_games
from tournaments import selectors
from tournaments.models import Entrant, Entry, Event, Round
from tournaments.services import entrants
from tournaments.views.room import loading, words
from tournaments.views.room.forms import SignUpForm
from tournaments.views.room.home import listed_events
from tournaments.views.room.polling import Watch
from tournaments.views.room.seating import Card, Sitter

Status = Entrant.Status


def _club_of(player_id: str) -> Subquery:
    return Subquery(Player.all_objects.filter(pk=player_id).order_by().values("club"))


def _unsettled(player_id: str) -> MatchQuerySet:
    """A player's matches that await someone, found among the club's few and not among the player's many."""
    seated = Seat.objects.filter(match=OuterRef("pk"), player=player_id)
    return Match.objects.needing_attention().filter(Exists(seated), club=_club_of(player_id))


def _concerns(player_id: str) -> Iterator["QuerySet[Any, Any]"]:
    """Only what is this player's own: a result at another table does not wake every phone in the room."""
    events = Event.objects.filter(club=_club_of(player_id), finished_at=None)
    mine = Entrant.objects.filter(player=player_id, event__finished_at=None)
    yield Link.objects.filter(player=player_id).values_list("pk")
    yield events.values_list("pk", "name", "date", "signup_open", "check_in_open", "planned_rounds")
    yield mine.values_list("pk", "status", "skips", "declined_final")
    rounds = Round.objects.published().filter(event__in=mine.values("event"))
    yield rounds.values_list("pk", "clock_ends_at", "clock_paused_at")
    entries = Entry.objects.filter(Q(round=None) | Q(round__published_at__isnull=False), entrant__in=mine)
    yield entries.values_list("kind", "table__match", "table__extra_minutes", "table__seen_result")
    yield Report.objects.filter(match__in=_unsettled(player_id)).values_list("pk", "state")
    rating = Line.objects.filter(edition=OuterRef("live"), player=player_id).order_by("-step").values("mean")
    yield RatingList.objects.filter(Exists(rating), club=_club_of(player_id)).values_list(
        Subquery(rating[:1])
    )


_PLAYER = Watch(_concerns)


@dataclass
class _Part:
    """A player's part in an event that has not finished."""

    entrant: Entrant

    @cached_property
    def state(self) -> selectors.Overview:
        """Each report leads back to this page, so it loads no other tables. A round robin's end needs all."""
        event = self.entrant.event
        return (
            loading.state_of(event)
            if event.is_round_robin
            else selectors.overview(event, around=self.entrant)
        )

    @property
    def progress(self) -> str:
        return words.progress(self.state)

    @property
    def entry(self) -> Entry | None:
        return self.state.current.entries.get(self.entrant.pk) if self.state.current else None

    @cached_property
    def tables(self) -> list[tuple[Card, Sitter, ResultForm | None]]:
        """Those still out, or else the one just played."""
        state = self.state
        latest = state.current.tables if state.current else []
        cards = [
            Card(table)
            for table in [
                *latest,
                *(table for table in state.tables_out if table.table.round_id != self._now),
            ]
            if any(place.entrant == self.entrant for place in table.seated)
        ]
        return [
            (card, sitter, _result_form(card.view.match))
            for card in cards
            for sitter in card.sitters
            if sitter.place.entrant == self.entrant
        ]

    @property
    def is_playing(self) -> bool:
        return any(form for _card, _sitter, form in self.tables)

    @cached_property
    def next_stage(self) -> Round.Stage | None:
        return selectors.next_stage(self.state)

    @property
    def next_number(self) -> int:
        return len(self.state.rounds) + 1

    @property
    def _now(self) -> str:
        return self.state.current.round.pk if self.state.current else ""


def _result_form(match: Match | None) -> ResultForm | None:
    if not match or match.state != Match.State.OPEN:
        return None
    own_copy = Match.objects.with_seats().filter(pk=match.pk).first()
    return ResultForm(match=own_copy, auto_id=f"{match.pk}-%s") if own_copy else None


@_PLAYER.page
@club_page()
def me(request: ClubRequest) -> HttpResponse:
    club, player = request.club, request.actor.player
    if not player:
        return render(request, "tournaments/room/me_unknown.html")
    stamp = _PLAYER.stamp(player.pk)
    entered = player.entrants.filter(event__finished_at=None).select_related("event__game")
    parts = [_Part(each) for each in entered.order_by("-event__date")[:8]]
    parts.sort(
        key=lambda part: (not part.is_playing, abs(part.entrant.event.date - club.today()), not part.entry)
    )
    standing = Report.objects.filter(state__in=Report.STANDING).select_related("player", "user")
    unsettled = _unsettled(player.pk).with_seats().prefetch_related(Prefetch("reports", standing)).reverse()
    open_to_all = Q(signup_open=True) | Q(format=Event.Format.OPEN, check_in_open=True)
    records = Record.objects.filter(player=player).exclude(verdict=Record.Verdict.VERIFIED)
    context = {
        "stamp": stamp,
        "parts": parts,
        "reports": [
            (
                report,
                sorted(zip(match.seats.all(), report.results, strict=True), key=lambda p: p[1].rank or 0),
            )
            for match in unsettled[:10]
            for report in match.reports.all()
        ],
        "invitations": club.events.filter(open_to_all, finished_at=None).exclude(entrants__player=player)[:5],
        "records": records.exclude(match__verified=True)
        .select_related("player", "user")
        .defer("text", "first_text")
        .reverse()[:5],
        "ratings": rated_games(club, player)[:8],
        "events": listed_events(club).filter(entrants__player=player).exclude(finished_at=None)[:5],
    }
    return render(request, "tournaments/room/me.html", context)


@club_page(Role.PLAYER)
@require_POST
def take_part(request: ClubRequest, event_id: str) -> HttpResponse:
    """A player's own comings and goings."""
    event, actor = loading.event_or_404(request, event_id), request.actor
    action = request.POST.get("action", "")
    if action == "join":
        messages.success(request, _welcome(entrants.join(event, actor=actor)))
        return go_next(request, event)
    entrant = get_object_or_404(event.entrants, player=actor.player)
    match action.partition(":"):
        case ("withdraw", _colon, ""):
            entrants.withdraw(entrant, actor=actor)
        case ("decline" | "accept", _colon, ""):
            entrants.decline_final(entrant, actor=actor, declined=action == "decline")
        case ("skip" | "play" as verb, ":", number) if number.isdecimal() and len(number) < 5:
            entrants.skip_round(entrant, int(number), actor=actor, skip=verb == "skip")
        case _:
            raise Refusal("bad-action", _("That is not something that you can do in an event."))
    return go_next(request, event)


@club_page(by_secret=True)
def sign_up(request: ClubRequest, secret: str) -> HttpResponse:
    """It names nobody, since the link may be passed on and the club may be private."""
    event = request.club.events.select_related("game").filter(signup_secret=secret).first()
    if not event:
        del request.club, request.actor  # a wrong link must not show that a private club exists
        raise Http404
    form = SignUpForm(request.POST if request.method == "POST" else None, player=request.actor.player)
    if form.is_valid():
        with refusals_to(form):
            name, asked_at = form.cleaned_data.get("name", ""), timezone.now()
            entrant = entrants.sign_up(event, secret, name, actor=request.actor)
            messages.success(request, _welcome(entrant))
            if request.actor.player:
                return redirect("tournaments:me", request.club.slug)
            if entrant.entered_at < asked_at:
                text = _("That name was on the list already. If it is not you, add an initial.")
                messages.warning(request, text)
            return redirect(request.path + "?done")
    statuses = list(event.entrants.values_list("status", flat=True))
    taken = statuses.count(Status.EXPECTED) + statuses.count(Status.PRESENT)
    context = {
        "event": event,
        "form": form,
        "taken": taken,
        "waiting": statuses.count(Status.WAITING),
        "is_full": bool(event.capacity and taken >= event.capacity),
        "rules": words.rules(event),
        "tiebreaks": words.tiebreaks(event),
    }
    return render(request, "tournaments/room/signup.html", context)


def _welcome(entrant: Entrant) -> str:
    if entrant.status == Status.WAITING:
        ahead = entrant.event.entrants.filter(status=Status.WAITING, entered_at__lt=entrant.entered_at)
        return _("The event is full. You are number %d on the waiting list.") % (ahead.count() + 1)
    if entrant.status == Status.WITHDRAWN:
        return _("That name has been withdrawn from this event. Ask the organiser to bring it back.")
    if entrant.status == Status.PRESENT:
        return _("You are checked in.")
    return _("You are signed up. Check in when you arrive.")
