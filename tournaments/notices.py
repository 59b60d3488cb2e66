"""What players and the club's own receivers are told of an event. See `clubs.notices`.

All is worded from the event's snapshot, which never holds a draft.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.changes import Change
from clubs.models import Audience, Notice, Player
from clubs.notices.kinds import Cause, Kind, Message, register
from clubs.numbers import format_points
from clubs.speech import in_a_row
from games.models import Match
from games.signals import occasion_asked
from tournaments import selectors
from tournaments.models import Entrant, Entry, Event, RoundDate, Table
from tournaments.scoring.divisions import Movement
from tournaments.selectors import RoundView, Snapshot, Standing, TableView, dates

DEADLINE_IS_NEAR = timedelta(days=2)
_LEADERS = 10


@register
class RoundPublished(Kind):
    code = "round.published"
    label = gettext_lazy("A round is published")
    follows = ("round.published", "fixtures.published")
    heard_by = (Audience.CLUB,)

    def cause(self, change: Change[Event]) -> Cause:
        return Cause({"event": change.subject.pk, "rounds": _numbers(change)})

    def word(self, notice: Notice) -> Message | None:
        if not (rounds := _rounds_of(notice)):
            return None
        event, when = rounds[0].round.event, _dates_of(notice)
        lines = [line for each in rounds for line in (_dated(each, when), *map(_table_line, each.tables))]
        if len(rounds) > 1:
            subject = _("%(event)s: the fixtures are published") % {"event": event}
        else:
            subject = _("%(event)s: %(round)s is published") % {"event": event, "round": rounds[0]}
            lines += [_("Bye: %(name)s") % {"name": entrant} for entrant in rounds[0].byes]
        data = {"event": _named(event), "rounds": [_round_data(each, each.tables, when) for each in rounds]}
        return Message(subject, lines, _path(notice, "event", event.pk), data)


@register
class YourTable(Kind):
    code = "table.assigned"
    label = gettext_lazy("Your table")
    follows = ("round.published", "fixtures.published", "fixtures.updated", "round.reseated")
    heard_by = (Audience.PLAYERS,)

    def cause(self, change: Change[Event]) -> Cause:
        if change.code == "fixtures.updated":
            return Cause({"event": change.subject.pk, "changed": True}, change.after["players"])
        entries = Entry.objects.filter(round__event=change.subject, round__number__in=_numbers(change))
        if "tables" in change.after:  # the others sit where they sat
            entries = entries.filter(Q(table__number__in=change.after["tables"]) | Q(kind=Entry.Kind.BYE))
        return Cause({"event": change.subject.pk, "rounds": _numbers(change)}, _players_in(entries))

    def word(self, notice: Notice) -> Message | None:
        if notice.facts.get("changed"):
            return self._word_change(notice)
        if not (rounds := _rounds_of(notice)):
            return None
        event = rounds[0].round.event
        if len(rounds) > 1:
            subject = _("%(event)s: your fixtures") % {"event": event}
            lines = _left_to_play(notice, rounds)
        else:
            subject = _("%(event)s: your place in %(round)s") % {"event": event, "round": rounds[0]}
            place = _place_of(notice.receiver.player, rounds[0])
            lines = [_dated(rounds[0], _dates_of(notice)), place] if place else []
        return Message(subject, lines, _path(notice, "me")) if lines else None

    def _word_change(self, notice: Notice) -> Message | None:
        """All that they have left, so that the latest mail is the only one to keep."""
        snapshot = _snapshot(notice)
        if not snapshot or snapshot.state.event.is_finished or not snapshot.state.rounds:
            return None
        left = _left_to_play(notice, snapshot.state.rounds)
        return Message(
            _("%(event)s: your fixtures have changed") % {"event": snapshot.state.event},
            [_("You now have these left to play:"), *left] if left else [_("You have nothing left to play.")],
            _path(notice, "me"),
        )


@register
class DeadlineNear(Kind):
    code = "deadline.near"
    label = gettext_lazy("A deadline is near")
    heard_by = (Audience.PLAYERS, Audience.CLUB)
    offered_to = (Audience.DESK,)

    def causes_by_now(self) -> Iterator[tuple[str, Cause]]:
        """A deadline that is moved is another one."""
        for date in dates.falling_due(timezone.now(), DEADLINE_IS_NEAR):
            if date.is_deadline and (tables := dates.unplayed(date)).exists():
                facts = {"event": date.event_id, "rounds": [date.number], "due": date.due_at.isoformat()}
                yield date.event.club_id, Cause(facts, _players_in(Entry.objects.filter(table__in=tables)))

    def word(self, notice: Notice) -> Message | None:
        rounds, when, player = _rounds_of(notice), _dates_of(notice), notice.receiver.player
        date = when.get(rounds[0].number) if rounds else None
        if not date or not date.is_deadline or date.has_passed:
            return None
        [round_], event = rounds, date.event
        tables = [table for table in round_.tables_out if table.is_untouched]
        tables = [table for table in tables if not player or _is_seated(player, table)]
        if not tables or date.due_at.isoformat() != notice.facts["due"]:
            return None
        subject = _("%(event)s: %(round)s is to be played %(by_when)s")
        return Message(
            subject % {"event": event, "round": round_, "by_when": date},
            [_("No result yet:"), *map(_table_line, tables)],
            _path(notice, "me") if player else _path(notice, "event", event.pk),
            {"event": _named(event), "rounds": [_round_data(round_, tables, when)]},
        )


@register
class FinalStandings(Kind):
    code = "event.finished"
    label = gettext_lazy("Final standings")
    follows = ("event.finished",)
    heard_by = (Audience.PLAYERS, Audience.CLUB)

    def cause(self, change: Change[Event]) -> Cause:
        entries = Entry.objects.filter(entrant__event=change.subject)
        return Cause({"event": change.subject.pk}, _players_in(entries))

    def word(self, notice: Notice) -> Message | None:
        snapshot = _snapshot(notice)
        if not snapshot or not snapshot.state.event.is_finished or not snapshot.standings:
            return None
        state, event = snapshot.state, snapshot.state.event
        tables = [snapshot.standings]
        if state.stage.groups:
            tables = list(selectors.group_standings(state, state.stage, snapshot.standings).values())
        lines = [line for rows in tables for line in _leaders(rows, notice.receiver.player)]
        data = {"event": _named(event), "standings": [_line_data(row) for rows in tables for row in rows]}
        subject = _("%(event)s: the final standings") % {"event": event}
        return Message(subject, lines, _path(notice, "standings", event.pk), data)


@receiver(occasion_asked)
def _occasion_of(match: Match, **_signal: Any) -> str:
    """For the notices of a match, which `games` words without knowing of events."""
    table = Table.objects.filter(match=match).select_related("event", "round").first()
    return in_a_row(part for part in (table.event, table.round) if part) if table else ""


def _numbers(change: Change[Event]) -> list[int]:
    return list(change.after.get("rounds") or [change.after["round"]])


def _players_in(entries: QuerySet[Entry]) -> Iterator[str]:
    """A generator, so that its query waits until a player listens."""
    yield from Entrant.objects.filter(pk__in=entries.values("entrant")).player_ids()


def _snapshot(notice: Notice) -> Snapshot | None:
    try:
        return selectors.snapshot(notice.receiver.club_id, notice.facts["event"])
    except Event.DoesNotExist:
        return None


def _rounds_of(notice: Notice) -> list[RoundView]:
    """Those that are still published, and still being played."""
    snapshot = _snapshot(notice)
    rounds = snapshot.state.rounds if snapshot and not snapshot.state.event.is_finished else []
    named = [each for each in rounds if each.number in notice.facts["rounds"]]
    return named if any(each.tables_out for each in named) else []


def _dates_of(notice: Notice) -> dict[int, RoundDate]:
    found = dates.of_club(notice.receiver.club).filter(event=notice.facts["event"])
    return {date.number: date for date in found}


def _path(notice: Notice, name: str, *ids: str) -> str:
    return reverse(f"tournaments:{name}", args=[notice.receiver.club.slug, *ids])


def _is_seated(player: Player, table: TableView) -> bool:
    return any(chair.player == player for chair in table.chairs)


def _place_of(player: Player | None, round_: RoundView) -> str:
    """Nothing, once they have played or forfeited."""
    for table in round_.tables_out:
        if player and table.is_untouched and _is_seated(player, table):
            return _table_line(table)
    return _("You have a bye.") if any(player in entrant.members for entrant in round_.byes) else ""


def _left_to_play(notice: Notice, rounds: Iterable[RoundView]) -> list[str]:
    player, when = notice.receiver.player, _dates_of(notice)
    return [
        line
        for each in rounds
        for table in each.tables_out
        if player and table.is_untouched and _is_seated(player, table)
        for line in (_dated(each, when), _table_line(table))
    ]


def _dated(round_: RoundView, when: dict[int, RoundDate]) -> str:
    return f"{round_}, {when[round_.number]}" if round_.number in when else str(round_)


def _table_line(table: TableView) -> str:
    """In order of play."""
    name = f"{table} ({table.part_name})" if table.part_name else str(table)
    return f"{name}: {' – '.join(table.side_names or map(str, table.seated or table.places))}"


def _leaders(rows: Sequence[Standing], player: Player | None) -> list[str]:
    """The top of a table, whoever goes up or down, and the reader's own row wherever it is."""
    shown = [row for at, row in enumerate(rows) if at < _LEADERS or row.movement or player in row.players]
    heading = [rows[0].group] if rows and rows[0].group else []
    return [*heading, *map(_standing_line, shown)]


def _standing_line(row: Standing) -> str:
    line = f"{row.rank}. {row} ({format_points(row.points)})"
    if not row.movement:
        return line
    return f"{line}, {_('goes up') if row.movement == Movement.UP else _('goes down')}"


def _named(row: Event | Player) -> dict[str, str]:
    return {"id": row.pk, "name": str(row)}


def _round_data(round_: RoundView, tables: Iterable[TableView], when: dict[int, RoundDate]) -> dict[str, Any]:
    date = when.get(round_.number)
    return {
        "id": round_.round.pk,
        "number": round_.number,
        "due_at": date.due_at.isoformat() if date else None,
        "tables": [
            {
                "number": table.number,
                "match": table.table.match_id,
                "players": [_named(chair.player) for chair in table.chairs],
            }
            for table in tables
        ],
        "byes": [_named(player) for entrant in round_.byes for player in entrant.members],
    }


def _line_data(row: Standing) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "group": row.group,
        "movement": row.movement,
        "players": list(map(_named, row.players)),
        "points": float(row.points),
    }
