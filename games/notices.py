"""What players and the desk are told of a match. See `clubs.notices`."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.changes import Change
from clubs.models import Audience, Notice
from clubs.notices.kinds import Cause, Kind, Message, register
from clubs.speech import in_a_row, with_decimal_mark
from games.loading import LoadedMatch, load
from games.models import Match, Report
from games.placings import Placing, placings
from games.results import LOST, WON, score_text
from games.signals import occasion_asked
from games.state import Person


@register
class ResultToConfirm(Kind):
    code = "result.reported"
    label = gettext_lazy("A result to confirm")
    follows = ("report.filed",)
    heard_by = (Audience.PLAYERS,)
    offered_to = (Audience.CLUB,)

    def cause(self, change: Change[Match]) -> Cause | None:
        loaded = change.subject.held
        players = _who_can_confirm(loaded) if loaded else []
        return Cause({"match": change.subject.pk}, players) if players else None

    def word(self, notice: Notice) -> Message | None:
        loaded, player_id = _match_of(notice), notice.receiver.player_id
        if not loaded or not (asked := _who_can_confirm(loaded)) or (player_id and player_id not in asked):
            return None
        match = loaded.match
        lines = [line for report in loaded.pending for line in _report_lines(loaded, report)]
        if player_id:
            lines.append(_("Confirm it, or say what is wrong with it."))
        subject = _("A result to confirm: %(match)s") % {"match": _title(match)}
        return Message(subject, lines, match.get_absolute_url(), _as_data(loaded))


@register
class Dispute(Kind):
    code = "result.disputed"
    label = gettext_lazy("A dispute for the desk")
    follows = ("report.filed", "report.disputed")
    heard_by = (Audience.DESK,)
    offered_to = (Audience.CLUB,)
    not_again_within = timedelta(minutes=10)  # a whole table may object, one after another

    def cause(self, change: Change[Match]) -> Cause | None:
        return Cause({"match": change.subject.pk}) if change.subject.disputed else None

    def word(self, notice: Notice) -> Message | None:
        """What the objections say stays on the page."""
        loaded = _match_of(notice)
        if not loaded or not loaded.match.disputed:
            return None
        players = in_a_row(loaded.seats)
        lines = [_("The result of %(players)s is disputed, and waits for a scorer.") % {"players": players}]
        subject = _("A dispute: %(match)s") % {"match": _title(loaded.match)}
        return Message(subject, lines, loaded.match.get_absolute_url(), _as_data(loaded))


def _match_of(notice: Notice) -> LoadedMatch | None:
    found = load(Match.objects.filter(pk=notice.facts["match"]).select_related("game", "club"))
    return found[0] if found else None


def _title(match: Match) -> str:
    occasions = [words for _listener, words in occasion_asked.send(Match, match=match) if words]
    return f"{occasions[0]} ({match})" if occasions else str(match)


def _who_can_confirm(loaded: LoadedMatch) -> list[str]:
    """Nobody is asked while the match is disputed: that is for the desk."""
    state = loaded.state
    claims = [] if state.disputed else state.claims
    return [
        player
        for player in state.players
        if player and any(not state.why_not_confirm(Person(player), claim) for claim in claims)
    ]


def _report_lines(loaded: LoadedMatch, report: Report) -> list[str]:
    sides = placings(loaded.seats, loaded.imposed(report.results), together=loaded.match.is_cooperative)
    author = report.player or _("A scorer")
    return [_("%(name)s has reported:") % {"name": author}, *map(_side_line, sides)]


def _side_line(side: Placing) -> str:
    place = {WON: _("Won:"), LOST: _("Lost:")}.get(side.outcome, f"{side.place}." if side.place else "–")
    members = [
        f"{each.seat}"
        if each.result.score is None
        else f"{each.seat} ({with_decimal_mark(score_text(each.result.score))})"
        for each in side.members
    ]
    return f"{place} {' & '.join(members)}"


def _as_data(loaded: LoadedMatch) -> dict[str, Any]:
    match = loaded.match
    return {
        "match": {"id": match.pk, "game": match.game.name, "date": match.date.isoformat()},
        "players": [{"id": seat.player_id, "name": str(seat)} for seat in loaded.seats],
    }
