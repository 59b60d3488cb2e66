"""Writing a seating as rows, and giving tables their matches. Call these inside `changing`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from random import SystemRandom

from django.utils import timezone

from clubs.access import Actor
from games.models import Game, Match
from games.services.matches import Lineup, discard_matches, open_matches
from tournaments.drawing import can_play
from tournaments.models import Entry, Event, Round, Table


def write_seating(round_: Round, tables: Mapping[int, Sequence[str]], byes: Iterable[str]) -> list[Table]:
    rows = Table.objects.bulk_create(
        Table(event=round_.event, round=round_, number=number) for number in tables
    )
    entries = [
        Entry(round=round_, table=row, entrant_id=entrant, position=position)
        for row in rows
        for position, entrant in enumerate(tables[row.number])
    ]
    entries += [Entry(round=round_, entrant_id=entrant, kind=Entry.Kind.BYE) for entrant in byes]
    Entry.objects.bulk_create(entries)
    return rows


def start_matches(
    event: Event, tables: Sequence[Table], actor: Actor, deal: Mapping[str, str] | None = None
) -> None:
    """Open a match for each of a round's tables. Where too few are left to play, they win by forfeit."""
    assert event.game
    seated = defaultdict(list)
    for entry in Entry.objects.filter(table__in=tables, kind=Entry.Kind.SEATED).select_related(
        "entrant__player"
    ):
        seated[entry.table_id].append(entry.entrant.player)
    playing = [table for table in tables if can_play(event, len(seated[table.pk]))]
    walkovers = Entry.objects.filter(table__in={*tables} - {*playing}, kind=Entry.Kind.SEATED)
    walkovers.update(kind=Entry.Kind.FORFEIT_WIN)

    shared = (deal or new_deal(event.game, event.variant)) if event.same_deal else None
    for table in playing:
        table.deal = table.deal or shared or new_deal(event.game, event.variant)
    lineups = [Lineup(seated[table.pk], deal=table.deal) for table in playing]
    for table, match in zip(
        playing, open_event_matches(event, event.game, event.variant, lineups, actor), strict=True
    ):
        table.match = match
    Table.objects.bulk_update(playing, ["match", "deal"])


def stop_matches(tables: Sequence[Table], actor: Actor) -> None:
    """Remove the tables' unplayed matches. A void one stays on file."""
    discard_matches(Match.objects.filter(table__in=tables).exclude(state=Match.State.VOID), actor=actor)
    Table.objects.filter(pk__in=[table.pk for table in tables]).update(match=None, seen_result="")
    for table in tables:
        table.match = None


def open_event_matches(
    event: Event, game: Game, variant: str, lineups: Sequence[Lineup], actor: Actor
) -> list[Match]:
    return open_matches(
        game,
        lineups,
        actor=actor,
        variant=variant,
        day=_day_of_play(event),
        unrated="" if event.rated else Match.Unrated.FRIENDLY,
        scheduled=True,
        one_report_enough=event.one_report_enough,
    )


def new_deal(game: Game, variant: str) -> dict[str, str]:
    return game.engine.deal(variant, SystemRandom()) if game.engine else {}


def _day_of_play(event: Event) -> date:
    """Today, since a league runs for weeks; but an event entered after the fact keeps its own date."""
    entered_on = timezone.localdate(event.created_at, event.club.zone)
    return event.date if event.date < entered_on else event.club.today()
