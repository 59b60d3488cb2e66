"""What a row's points are made of, in words."""

from collections.abc import Mapping
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.scoring import Kind, Outcome, RankedRow, format_points
from tournaments.scoring.outcomes import HALF


def in_words(row: RankedRow, penalty: Fraction, *, with_scores: bool) -> str:
    """Round by round. `with_scores` is for where they earn points."""
    parts = [
        text
        % {"points": format_points(each.points), "place": each.rank, "score": format_points(each.score or 0)}
        for each in row.card
        if (text := _phrase(each, with_scores))
    ]
    if carried := row.points + penalty - sum(each.points for each in row.card):
        parts.append(_("%(points)s from later stages") % {"points": format_points(carried)})
    return _joined(parts, penalty)


def on_a_ladder(row: RankedRow, penalty: Fraction, own_value: int, names: Mapping[str, object]) -> str:
    """Their own value, each match with the opponent's value, and then the byes and the absences."""
    parts = [_("%(points)s as their own value") % {"points": own_value}]
    for each in row.card:
        for opponent, result in each.meetings:
            if result == HALF:
                text = _("%(points)s for a draw with %(name)s, whose value is %(value)s")
            else:
                text = _("%(points)s for beating %(name)s") if result else _("0 for losing to %(name)s")
            facts = {"points": format_points(each.points), "name": names[opponent], "value": each.value}
            parts.append(text % facts)
    unplayed = [each for each in row.card if each.points and not each.meetings]
    absences = [each.points for each in unplayed if each.kind is Kind.ABSENT]
    if byes := [each.points for each in unplayed if each.kind is not Kind.ABSENT]:
        text = ngettext(
            "%(points)s for %(count)d bye, at half their value",
            "%(points)s for %(count)d byes, at half their value",
            len(byes),
        )
        parts.append(text % {"points": format_points(sum(byes, Fraction())), "count": len(byes)})
    if absences:
        text = ngettext(
            "%(points)s for %(count)d absence, at a third of their value",
            "%(points)s for %(count)d absences, at a third of their value",
            len(absences),
        )
        parts.append(text % {"points": format_points(sum(absences, Fraction())), "count": len(absences)})
    return _joined(parts, penalty)


def _joined(parts: list[str], penalty: Fraction) -> str:
    if penalty:
        parts = [*parts, _("%(points)s as a penalty") % {"points": format_points(-penalty)}]
    return "; ".join(parts)


def _phrase(outcome: Outcome, with_scores: bool) -> str:
    """Empty for a round that has nothing to tell."""
    if outcome.is_half_bye:
        return _("%(points)s for a bye asked for")
    if outcome.kind is not Kind.PLAYED:
        return {
            Kind.BYE: _("%(points)s for a bye"),
            Kind.FORFEIT_WIN: _("%(points)s for a win by forfeit"),
            Kind.FORFEIT_LOSS: _("%(points)s for a forfeit"),
            Kind.ABSENT: _("%(points)s for an absence") if outcome.points else "",
        }.get(outcome.kind, "")
    if outcome.is_unordered:
        return _("%(points)s for a place behind the winner")
    is_shared = any(meeting.result == HALF for meeting in outcome.meetings)
    if with_scores and outcome.score is not None:
        if is_shared:
            return _("%(points)s for shared place %(place)d with a score of %(score)s")
        return _("%(points)s for place %(place)d with a score of %(score)s")
    return _("%(points)s for shared place %(place)d") if is_shared else _("%(points)s for place %(place)d")
