"""Entering whoever is typed or pasted at the desk, and saying what came of it."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Role, writing
from clubs.models import Player
from clubs.pages import ClubRequest, go_next
from clubs.rosters import CATEGORIES, TEAM, Listed, Pairs, Person, Wanted, read_roster
from clubs.services.players import ensure_players, known_names
from clubs.views import rosters
from ratings import starting
from ratings.views.starting import keep_pasted
from tournaments import formats
from tournaments.models import Entrant, Event
from tournaments.options.seating import TABLE_SIZES
from tournaments.services import entrants, events
from tournaments.services.admitting import Applicant
from tournaments.views.desk.forms import EnterForm


def enter_pasted(request: ClubRequest, event: Event, form: EnterForm) -> HttpResponse:
    """Enter a list, or show it for a check first. A list of pairs can make it an event of pairs."""
    columns = [TEAM, CATEGORIES, *starting.COLUMNS]
    roster = rosters.pasted_roster(request, form, columns, _pairs_in(event, request))
    becomes_pairs = roster.has_pairs and not event.in_pairs
    if not rosters.is_accepted(request, roster):
        notes = [_("This makes it an event of fixed pairs, two to a table.")] if becomes_pairs else []
        if (event.in_pairs or becomes_pairs) and any(len(each.people) == 1 for each in roster.listed):
            notes.append(_("Someone without a partner is entered, and is not drawn until they have one."))
        draft_id = f"roster-{event.pk}"
        return rosters.check_page(
            request, form, roster, button=_("Enter them"), draft_id=draft_id, notes=notes
        )
    with writing(request.actor, Role.SCORER):
        if becomes_pairs:
            _play_in_pairs(event, request)
        _enter_listed(request, event, roster.listed, checked_in=form.cleaned_data["checked_in"])
    rosters.say_left_out(request, roster)
    return go_next(request, request.path)


def enter_arrival(request: ClubRequest, event: Event, name: str) -> None:
    """One name or, where pairs play, two."""
    listed = [Listed([Person(name)])]
    if event.in_pairs:
        as_typed = dict.fromkeys(("cells", "brackets"), "name") | {"surnames": "own"}
        roster = read_roster(name, Wanted((), Pairs.EXPECTED, known_names(request.club)), as_typed)
        if roster.problem:
            raise roster.problem
        listed = roster.listed
    with writing(request.actor, Role.SCORER):
        _enter_listed(request, event, listed, checked_in=True)


def _pairs_in(event: Event, request: ClubRequest) -> Pairs:
    if event.in_pairs:
        return Pairs.EXPECTED
    first = formats.of(event)[0]
    suits_pairs = first.has_rounds and not any(map(first.sides, first.table_sizes))
    is_open = request.actor.is_organiser and suits_pairs and not events.has_begun(event)
    return Pairs.POSSIBLE if is_open else Pairs.NEVER


def _play_in_pairs(event: Event, request: ClubRequest) -> None:
    sizes = {TABLE_SIZES.name: [2]} if TABLE_SIZES in formats.of(event)[0].options else {}
    events.edit_event(event, actor=request.actor, in_pairs=True, **sizes)


def _enter_listed(request: ClubRequest, event: Event, listed: Sequence[Listed], *, checked_in: bool) -> None:
    known = set(request.club.players.values_list("pk", flat=True))
    people = [person for each in listed for person in each.people]
    players = ensure_players([person.name for person in people], actor=request.actor)
    keep_pasted(request, players, people, event.game_of_round(1)[0])
    in_order = iter(players)
    applicants = [
        Applicant.of([next(in_order) for _person in each.people], each.team, each.categories)
        for each in listed
    ]
    announce(request, entrants.enter(event, applicants, actor=request.actor, checked_in=checked_in))
    if known:
        say_who_is_new(request, [player for player in players if player.pk not in known])


def say_who_is_new(request: ClubRequest, new: Sequence[Player]) -> None:
    """A misspelt regular would otherwise start again, unrated."""
    if new:
        messages.success(request, _("New to the club: %(names)s.") % {"names": rosters.shortened(new)})
        rosters.warn_of_twins(request, new)


def announce(request: ClubRequest, entered: Sequence[Entrant]) -> None:
    entered = list(dict.fromkeys(entered))
    waiting = sum(len(each.member_ids) for each in entered if each.status == Entrant.Status.WAITING)
    if [entrant.status for entrant in entered] == [Entrant.Status.PRESENT]:
        text = ngettext("%(name)s is checked in.", "%(name)s are checked in.", len(entered[0].member_ids))
        messages.success(request, text % {"name": entered[0]})
    elif count := sum(len(each.member_ids) for each in entered) - waiting:
        text = ngettext("%(count)d player is entered.", "%(count)d players are entered.", count)
        messages.success(request, text % {"count": count})
    if waiting:
        text = ngettext(
            "The event is full: %(count)d player is on the waiting list.",
            "The event is full: %(count)d players are on the waiting list.",
            waiting,
        )
        messages.warning(request, text % {"count": waiting})
