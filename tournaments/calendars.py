"""A club's calendar and a player's, as iCalendar files (RFC 5545).

An entry's UID is made of ids, and never of a name or a date, so a calendar app moves it when it changes.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

import icalendar
from django.utils.translation import gettext as _

from clubs import addresses
from clubs.models import Club, Player
from clubs.speech import in_a_row
from games.models import Match
from tournaments.models import Entrant, Entry, Event, RoundDate, Table
from tournaments.selectors import dates

MOST_EVENTS, MOST_ROUNDS = 500, 1000  # the latest
_DAY = timedelta(days=1)
_ASK_AGAIN_AFTER = timedelta(hours=1)


def of_club(club: Club) -> bytes:
    entries = [_event_entry(event) for event in club.events.select_related("game")[:MOST_EVENTS]]
    entries += map(_round_entry, dates.of_club(club).reverse()[:MOST_ROUNDS])
    return _file(club.name, entries)


def of_player(player: Player) -> bytes:
    entrants = Entrant.objects.of(player).exclude(status=Entrant.Status.WITHDRAWN)
    entries = []
    for entrant in entrants.select_related("event__club", "event__game").order_by("-event__date")[
        :MOST_EVENTS
    ]:
        entry = _event_entry(entrant.event, owner=player.pk)
        if entrant.status == Entrant.Status.WAITING:
            entry["SUMMARY"] = f"{entrant.event} ({entrant.get_status_display()})"
            entry.add("STATUS", "TENTATIVE")
        entries.append(entry)

    rounds = dates.of_player(player)[-MOST_ROUNDS:]
    seated = _seated_at([each.entry.table_id for each in rounds if each.entry and each.entry.table_id])
    for each in rounds:
        table = each.entry.table if each.entry else None
        others = [entrant for entrant in seated[table.pk] if entrant != each.entrant] if table else []
        entries.append(_round_entry(each.date, owner=player.pk, about=_about(table, others) if table else ""))
    return _file(f"{player.club}: {player}", entries)


def _seated_at(table_ids: Sequence[str]) -> dict[str | None, list[Entrant]]:
    seated = defaultdict(list)
    entries = Entry.objects.filter(table__in=table_ids, kind=Entry.Kind.SEATED)
    for entry in entries.select_related("entrant__player", "entrant__partner"):
        seated[entry.table_id].append(entry.entrant)
    return seated


def _about(table: Table, others: Sequence[Entrant]) -> str:
    text = _("%(table)s, with %(others)s") % {"table": table, "others": in_a_row(others)}
    is_played = table.match and table.match.state in (Match.State.REPORTED, Match.State.CONFIRMED)
    return _("%(fixture)s (played)") % {"fixture": text} if is_played else text


def _event_entry(event: Event, owner: str = "club") -> icalendar.Event:
    entry = _entry(f"{event.pk}-{owner}", event, event.name, event.created_at)
    _fill_day(entry, event.date)
    if event.game:
        entry.add("DESCRIPTION", str(event.game))
    return entry


def _round_entry(when: RoundDate, owner: str = "club", about: str = "") -> icalendar.Event:
    event = when.event
    title = (
        _("%(event)s: deadline of round %(number)d") if when.is_deadline else _("%(event)s: round %(number)d")
    )
    title %= {"event": event, "number": when.number}
    entry = _entry(
        f"{event.pk}-{when.number}-{owner}", event, f"{title}. {about}" if about else title, when.changed_at
    )
    if not when.moment:
        _fill_day(entry, when.day)
        return entry
    start = when.moment.astimezone(UTC)  # which every app reads, with no rules for summer time
    entry.add("DTSTART", start)
    if event.round_minutes and not when.is_deadline:
        entry.add("DTEND", start + timedelta(minutes=event.round_minutes))
    return entry


def _entry(key: str, event: Event, title: str, stamp: datetime) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("UID", f"{key}@gamut")
    entry.add("DTSTAMP", stamp)
    entry.add("SEQUENCE", event.version)
    entry.add("SUMMARY", title)
    entry.add("URL", addresses.site_address() + event.get_absolute_url())
    return entry


def _fill_day(entry: icalendar.Event, day: date) -> None:
    entry.add("DTSTART", day)
    entry.add("DTEND", day + _DAY)
    entry.add("TRANSP", "TRANSPARENT")  # an evening does not make the whole day busy


def _file(name: str, entries: Sequence[icalendar.Component]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("VERSION", "2.0")
    calendar.add("PRODID", "-//Gamut//Calendar//EN")
    calendar.add("NAME", name)
    calendar.add("X-WR-CALNAME", icalendar.vText(name))
    calendar.add("REFRESH-INTERVAL", icalendar.vDuration(_ASK_AGAIN_AFTER), {"VALUE": "DURATION"})
    # The standard wants at least one component in a file.
    for part in entries or [icalendar.Timezone.from_tzinfo(UTC, "UTC")]:
        calendar.add_component(part)
    return bytes(calendar.to_ical())
