"""Ratings on other apps' pages, and how their figures are written."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from clubs import live
from clubs.speech import with_decimal_mark
from games.models import Game, Match
from ratings.jobs import ratings_topic
from ratings.selectors import Listing, ratings_of
from ratings.sides import left_unrated

register = template.Library()


@register.inclusion_tag("ratings/_changes.html", takes_context=True)
def rating_changes(context: template.Context, match: Match) -> dict[str, Any]:
    """What a match did to its players' ratings, in its game's list. Or the offer to rate team matches."""
    club = context["club"]
    if match.unrated == Match.Unrated.TEAMS and not match.game.rates_sides:
        can_be_rated = context["actor"].is_organiser and left_unrated(match.game).filter(pk=match.pk).exists()
        return {"club": club, "offered": match.game if can_be_rated else None}
    if not match.is_confirmed or match.unrated:
        return {}
    stamp = live.stamp(match.club_id, ratings_topic(match.game_id))
    lines = list(Listing(club, match.game).lines_of(match).select_related("player"))
    return {"club": club, "match": match, "lines": lines, "stamp": stamp}


@register.inclusion_tag("ratings/_own.html", takes_context=True)
def own_ratings(context: template.Context) -> dict[str, Any]:
    club, player = context["club"], context["actor"].player
    stamp = live.stamp(club.pk, ratings_topic(player.pk), ratings_topic(club.pk))
    return {"club": club, "player": player, "ratings": ratings_of(player)[:8], "stamp": stamp}


@register.inclusion_tag("ratings/_top.html", takes_context=True)
def top_ratings(context: template.Context, game: Game | None = None, count: int = 5) -> dict[str, Any]:
    """The head of a game's list, or of the all-games list. It shows nothing for an empty one."""
    listing = Listing(context["club"], game)
    lines = list(listing.established()[:count])
    if len(lines) < count:
        lines = list(listing.lines_by_status()[:count])
    return {"club": context["club"], "game": game, "entries": listing.entries(lines)}


@register.filter
def signed(points: float) -> str:
    """A change in points, with a decimal where rounding would hide it."""
    size = f"{abs(points):.{1 if abs(points) < 9.95 else 0}f}"
    if not float(size):
        return with_decimal_mark("0.0")
    look, sign = ("up", "+") if points > 0 else ("down", "−")
    return format_html('<span class="{}">{}{}</span>', look, sign, with_decimal_mark(size))


@register.filter
def whole(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


@register.filter
def percent(share: float) -> str:
    """Never 0% or 100%, which would promise more than a rating can."""
    return _per_cent("<1" if share < 0.005 else ">99" if share > 0.995 else f"{100 * share:.0f}")


@register.filter
def share(part: float) -> str:
    """Of what has happened, which may well be all or nothing."""
    return _per_cent(f"{100 * part:.0f}")


def _per_cent(figure: str) -> str:
    # Translators: a percentage. Some languages put a no-break space before the sign.
    return _("%(figure)s%%") % {"figure": figure}
