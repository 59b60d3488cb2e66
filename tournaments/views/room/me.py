"""The page on a player's phone. Each match on it is a card, which is drawn again without the rest."""

from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from clubs import live
from clubs.access import Actor
from clubs.models import Player
from clubs.pages import ClubRequest, club_page
from games.cards import Card
from games.loading import load
from games.models import Match, Record, Seat
from games.services.records import recordings_of
from tournaments import formats, selectors
from tournaments.consequences import events_topic
from tournaments.models import Entrant, Entry, RoundDate, RoundGame
from tournaments.models.entrant import pair_name
from tournaments.selectors import TableView
from tournaments.views.room import seating, words
from tournaments.views.room.home import listed_events

_RECENT = timedelta(days=7)


class _OwnTable(NamedTuple):
    seating: seating.TableSeating
    seated: seating.SeatedPlayer
    card: Card


class _Fixture(NamedTuple):
    table: TableView
    opponents: list[str]
    partners: str


@dataclass
class _Participation:
    """A player's part in an event that has not finished."""

    player: Player
    entrant: Entrant
    tables: list[_OwnTable] = field(default_factory=list)

    @cached_property
    def state(self) -> selectors.Overview:
        """It loads no other player's tables, unless a stage's end depends on them."""
        event = self.entrant.event
        return (
            selectors.snapshot(event.club_id, event.pk).state
            if any(format_.ends_by_play or format_.in_any_order for format_ in formats.of(event))
            else selectors.overview(event, around=self.entrant)
        )

    @cached_property
    def own_tables(self) -> list[TableView]:
        return [
            table
            for table in self.state.tables
            if any(place.entrant == self.entrant and self.player in place.players for place in table.seated)
        ]

    @cached_property
    def shown_tables(self) -> list[TableView]:
        """The latest round's or, on an open night, the latest table; and any other that is still out."""
        state, own = self.state, self.own_tables
        if state.in_any_order:  # the rest are listed as fixtures
            played = [table for table in own if table.has_result]
            played.sort(key=lambda table: table.match.sequence if table.match else 0)
            return [table for table in own if table.is_reported] + played[-1:]
        if state.is_calling_the_roll:  # the latest round was on another day
            return [table for table in own if table.is_out]
        latest = state.current.tables if state.current else own[-1:]
        return [table for table in reversed(own) if table.match and (table.is_out or table in latest)]

    @cached_property
    def fixtures(self) -> list[_Fixture]:
        found = []
        for table in self.own_tables:
            if table.is_out and table.is_untouched:
                sides = [[chair.player for chair in side] for side in table.partnerships]
                sides = sides or [[chair.player] for chair in table.chairs]
                partners = [
                    each for side in sides if self.player in side for each in side if each != self.player
                ]
                others = [pair_name(side) for side in sides if self.player not in side]
                found.append(_Fixture(table, others, pair_name(partners)))
        return found

    @property
    def rounds_forfeited(self) -> list[int]:
        """A forfeit has no match to show, and would otherwise just drop off the list of fixtures."""
        entries = ((each.number, each.entries.get(self.entrant.pk)) for each in self.state.in_play)
        return [number for number, entry in entries if entry and entry.has_forfeited]

    @property
    def is_in_the_fixtures(self) -> bool:
        return any(self.entrant.pk in each.entries for each in self.state.in_play)

    @property
    def dates(self) -> dict[int, RoundDate]:
        """Asked of the database only where there are any."""
        return self.state.event.dates if getattr(self.entrant, "has_dates", False) else {}

    @property
    def date(self) -> RoundDate | None:
        return self.dates.get(len(self.state.rounds))

    @property
    def next_date(self) -> RoundDate | None:
        return self.dates.get(self.next_number)

    def take_cards(self, cards: dict[str, Card]) -> None:
        for table in self.shown_tables:
            if card := cards.pop(str(table.table.match_id), None):
                seats = seating.TableSeating(table)
                [seated] = [each for each in seats.seated_players if each.chair.player == self.player]
                self.tables.append(_OwnTable(seats, seated, card))

    @property
    def partner(self) -> Player | None:
        return next((member for member in self.entrant.members if member != self.player), None)

    @property
    def progress(self) -> str:
        return words.progress(self.state)

    @property
    def entry(self) -> Entry | None:
        return self.state.current.entries.get(self.entrant.pk) if self.state.current else None

    @property
    def is_playing(self) -> bool:
        return any(table.card.match.state == Match.State.OPEN for table in self.tables)

    @cached_property
    def may_sit_out(self) -> bool:
        return selectors.may_sit_out(self.state)

    @cached_property
    def rounds_for_byes(self) -> range:
        """Those to come, where half-point byes can be asked for."""
        is_offered = self.may_sit_out and self.state.stage.format.half_byes_allowed
        is_in = self.entrant.status in (Entrant.Status.EXPECTED, Entrant.Status.PRESENT)
        return range(
            self.next_number, (selectors.total_rounds(self.state) or 0) + 1 if is_offered and is_in else 0
        )

    @property
    def has_half_byes_left(self) -> bool:
        return len(self.entrant.half_byes) < self.state.stage.format.half_byes_allowed

    @property
    def rounds_sat_out(self) -> list[int]:
        """Those to come."""
        is_in = self.may_sit_out and self.entrant.status != Entrant.Status.WITHDRAWN
        return [number for number in self.entrant.skips if is_in and number >= self.next_number]

    @property
    def next_number(self) -> int:
        return len(self.state.rounds) + 1


@never_cache
@club_page()
def me(request: ClubRequest) -> HttpResponse:
    club, player = request.club, request.actor.player
    if not player:
        return render(request, "tournaments/room/me_unknown.html")
    stamp = live.stamp(club.pk, player.pk, events_topic(club.pk))
    own = Entrant.objects.of(player)
    entered = own.filter(event__finished_at=None).with_players().select_related("event__game")
    entered = entered.annotate(has_round_games=Exists(RoundGame.objects.filter(event=OuterRef("event"))))
    entered = entered.annotate(has_dates=Exists(RoundDate.objects.filter(event=OuterRef("event"))))
    parts = [
        _Participation(player, each)
        for each in entered.prefetch_related("event__stages").order_by("-event__date")[:8]
    ]
    at_tables = [str(table.table.match_id) for part in parts for table in part.shown_tables]
    cards = _cards([*at_tables, *_other_matches(request.actor, player)], request.actor)
    for part in parts:
        part.take_cards(cards)
    parts.sort(
        key=lambda part: (not part.is_playing, abs(part.entrant.event.date - club.today()), not part.entry)
    )
    open_to_all = Q(signup_open=True) | Q(game=None, check_in_open=True)
    records = Record.objects.filter(player=player, in_recorder=False).exclude(verdict=Record.Verdict.VERIFIED)
    records = records.exclude(match__verified=True).exclude(match__state=Match.State.VOID)
    records = records.select_related("player", "user", "match")
    asking = [card for card in cards.values() if card.asks_to_confirm or card.match.state == Match.State.OPEN]
    past = list(listed_events(club).filter(pk__in=own.values("event")).exclude(finished_at=None)[:5])
    yesterday = club.today() - timedelta(days=1)  # an evening may end after midnight
    context = {
        "stamp": stamp,
        "parts": parts,
        "is_playing": any(part.is_playing for part in parts),
        "asking": asking,
        "lately": [card for card in cards.values() if card not in asking],
        "invitations": club.events.filter(open_to_all, finished_at=None).exclude(pk__in=own.values("event"))[
            :5
        ],
        "recordings": recordings_of(player)[:10],
        "records": records.defer("text", "first_text").reverse()[:5],
        "just_finished": [event for event in past if event.date >= yesterday],
        "events": past,
    }
    return render(request, "tournaments/room/me.html", context)


def _other_matches(actor: Actor, player: Player) -> list[str]:
    """Those that await someone, the last to have ended lately, and any that a scorer has decided today."""
    # Found among the club's few unsettled or recent matches, and not among the player's many.
    own = actor.club.matches.filter(
        Exists(Seat.objects.filter(match=OuterRef("pk"), player=player))
    ).reverse()
    today = actor.club.today()
    # Someone who has handed their place to a substitute may still have an event's table to finish.
    at_table = Q(state=Match.State.OPEN, scheduled=True, earliest_day=None, table__event__in_pairs=True)
    has_ended = Q(state__in=[Match.State.CONFIRMED, Match.State.VOID])
    recent = own.filter(at_table | has_ended, date__gte=today - _RECENT)
    lately = list(recent.values_list("pk", "ruled", "date")[:10])
    noted = [pk for index, (pk, ruled, day) in enumerate(lately) if not index or (ruled and day == today)]
    return [*own.needing_attention().values_list("pk", flat=True)[:10], *noted]


def _cards(match_ids: list[str], actor: Actor) -> dict[str, Card]:
    stamps = dict(zip(match_ids, live.stamps(actor.club.pk, *([pk] for pk in match_ids)), strict=True))
    found = load(Match.objects.filter(pk__in=match_ids).select_related("game").reverse())
    return {loaded.match.pk: Card(loaded, actor, stamps[loaded.match.pk]) for loaded in found}
