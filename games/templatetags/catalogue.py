"""What pages say of a club's games, and what they can fold away: `{% load catalogue %}`."""

from django import template
from django.db.models import Exists, OuterRef, Q

from games import notation
from games.engines import all_engines
from games.models import Match

register = template.Library()


@register.simple_tag(takes_context=True)
def plays_on_results_alone(context: template.Context) -> bool:
    """Whether the club has games of its own, and no match of one with an engine. It is asked once a page."""
    request, club = context["request"], context["club"]
    if not hasattr(request, "on_results_alone"):
        games = club.games.filter(Q(engine_slug="") | Exists(Match.objects.filter(game=OuterRef("pk"))))
        request.on_results_alone = set(games.values_list("engine_slug", flat=True)) == {""}
    return bool(request.on_results_alone)


@register.simple_tag
def engine_names() -> list[str]:
    return sorted(str(engine.translated_name) for engine in all_engines())


@register.filter
def why_unrated(code: str) -> str:
    return str(dict(Match.Unrated.choices).get(code, code))


@register.filter
def as_written_in(moves: str, record: notation.Record) -> str:
    return record.spell(moves)
