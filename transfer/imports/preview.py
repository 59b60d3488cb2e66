"""A plan in words and figures, as JSON: for the page, the command and the API alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club
from clubs.speech import in_a_row
from games.results import LOST, UNORDERED, WON, grouped
from transfer.imports.choices import Choices
from transfer.imports.facts import Facts, SeatFacts
from transfer.imports.lookalikes import Lookalikes
from transfer.imports.planning import Plan
from transfer.imports.rows import FileRow
from transfer.readers.history import NO_DATE, History
from transfer.readers.packed import Packed

MOST_LISTED, _MATCHES_SHOWN = 200, 8


def describe(plan: Plan) -> dict[str, Any]:
    """Long lists are cut at `MOST_LISTED`; `counts` has their full lengths."""
    everyone = {pk: str(player) for pk, player in plan.people.known.items()}
    everyone |= {who.player.pk: str(who.player) for who in plan.people.all if who.player}
    of_changes = plan.club.games.filter(pk__in={c.before.game for c in plan.changes}) if plan.changes else ()
    games = {game.pk: game.name for game in (*of_changes, *plan.games.values())}

    def match(facts: Facts) -> dict[str, str]:
        game = games.get(facts.game, _("another game"))
        return {
            "date": facts.date,
            "game": game,
            "result": _result(facts, everyone),
            "unrated": facts.unrated,
        }

    return {
        "layout": plan.history.layout,
        "counts": plan.counts,
        "event": plan.event and plan.event.summary,
        "first_date": plan.new[0].facts.date if plan.new else None,
        "last_date": plan.new[-1].facts.date if plan.new else None,
        "unrated": dict(Counter(row.occasion.unrated for row in plan.new if row.occasion.unrated)),
        "notes": _notes(plan)[:MOST_LISTED],
        "matches": [{"where": row.where, **match(row.facts)} for row in plan.new[:_MATCHES_SHOWN]],
        "players": _players(plan),
        "games": _games(plan),
        "changes": [
            {
                "id": change.id,
                "match": change.match_id,
                "where": change.row.where,
                "before": match(change.before),
                "after": match(change.after),
                "action": plan.actions[change.id],
            }
            for change in plan.changes
        ],
        "unverified": [
            {"where": row.where, "reason": row.source.doubt, **match(row.facts)}
            for row in _doubts_first(plan.unverified)[:MOST_LISTED]
        ],
        "faults": sum(row.is_fault for row in plan.left_out),
        "undated": sum(row.reason == _(NO_DATE) for row in plan.left_out),
        "left_out": [
            {"where": row.where, "reason": row.reason, "is_fault": row.is_fault}
            for row in nsmallest(MOST_LISTED, plan.left_out, key=lambda row: not row.is_fault)
        ],
    }


def guessed(club: Club, history: History, choices: Choices) -> list[dict[str, str]]:
    """The first results of a file that still leaves a question open, such as its game or its year."""
    first = [replace(match, game=match.game or _("another game")) for match in history.matches[:MOST_LISTED]]
    try:
        matches = describe(Plan(club, replace(history, matches=Packed(first)), choices))["matches"]
    except Refusal:
        return []
    return [{"where": match["where"], "result": match["result"]} for match in matches]


def _games(plan: Plan) -> list[dict[str, Any]]:
    """Each under its commonest spelling."""
    listed: dict[str, dict[str, Any]] = {}
    for name, game in plan.games.items():
        if game.pk in plan.plays and len(listed) < MOST_LISTED:
            about = {"becomes": game.name, "is_new": game in plan.new_games, "scoring": game.scoring}
            listed.setdefault(names.key(name), {"name": name, **about})
    return list(listed.values())


def _doubts_first(rows: list[FileRow]) -> list[FileRow]:
    """Moves that can be mended go before results that have none."""
    return sorted(rows, key=lambda row: not row.source.record)


def _result(facts: Facts, everyone: Mapping[str, str]) -> str:
    """As in "Ana 10 > Ben 7 = Cy 7", "Ana & Ben > Cy & Dai" or "Ana & Ben: lost"."""

    def members(seats: Sequence[SeatFacts]) -> str:
        parts = ((everyone.get(s.player, _("Guest")), s.role and f"({s.role})", s.score) for s in seats)
        return " & ".join(" ".join(filter(None, each)) for each in parts)

    if facts.outcome:
        sentences = {WON: _("%(players)s: won"), LOST: _("%(players)s: lost")}
        return sentences[facts.outcome] % {"players": members(facts.seats)}
    sides = [[facts.seats[at] for at in side] for side in grouped([seat.side for seat in facts.seats])]
    places = []
    for _rank, level in groupby(sorted(sides, key=lambda side: side[0].rank), key=lambda side: side[0].rank):
        sharing = list(level)
        if sharing[0][0].outcome == UNORDERED:
            places.append(_("%(players)s (order not known)") % {"players": in_a_row(map(members, sharing))})
        else:
            places.append(" = ".join(map(members, sharing)))
    return " > ".join(places)


def _players(plan: Plan) -> list[dict[str, Any]]:
    """The people whom the new matches seat: likely duplicates first, then the other new ones."""
    known = plan.people.known
    lookalikes = Lookalikes(str(row) for row in known.values() if not row.erased)
    people = [
        (plan.appearances[who.player.pk if who.player else ""], who)
        for who in plan.people.all
        if who.label and (who.player.pk if who.player else "") in plan.appearances
    ]
    listed = []
    # Of two new spellings, the commoner is taken to be the right one.
    for count, who in sorted(people, key=lambda pair: -pair[0]):
        is_new = who.player is not None and who.player.pk not in known
        becomes = str(who.player or _("Guest"))
        like = ""
        if is_new and becomes == who.name and len(people) <= 10 * MOST_LISTED:
            like = lookalikes.of(who.name)
            lookalikes.add(who.name)
        listed.append(
            {"name": who.label, "becomes": becomes, "is_new": is_new, "like": like, "matches": count}
        )
    return sorted(listed, key=lambda entry: (not entry["like"], not entry["is_new"]))[:MOST_LISTED]


def _notes(plan: Plan) -> list[str]:
    notes = [*plan.history.notes, *plan.people.notes]
    today = plan.club.today().isoformat()
    if ahead := next((row for row in plan.new if row.occasion.date > today), None):
        note = _("%(where)s is dated %(date)s, which is still to come.")
        notes.append(note % {"where": ahead.where, "date": ahead.facts.date})
    if taken := plan.starting.count("rating"):
        notes.append(_("Starting ratings to be added: %(count)d.") % {"count": taken})
    if len(plan.brought.ratings) > taken:
        note = _("Starting ratings passed over, as the club has one or a match of that player: %(count)d.")
        notes.append(note % {"count": len(plan.brought.ratings) - taken})
    if ids := plan.starting.count("federation_id"):
        notes.append(_("Federation ids to be added: %(count)d.") % {"count": ids})
    for row in plan.fixed:
        note = _(
            "%(where)s differs from a match that has a table or a record. Correct it on the match's page."
        )
        notes.append(note % {"where": row.where})
    for change in (change for change in plan.changes if not change.can_correct):
        note = _(
            "%(where)s is like a match that no file can correct: it is void, or has a table or a record."
        )
        notes.append(note % {"where": change.row.where})
    if plan.changes_held_over:
        note = _("%(count)d more rows have changed. Import the file again afterwards to see them.")
        notes.append(note % {"count": plan.changes_held_over})
    return notes
