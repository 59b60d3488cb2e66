"""Drawings for templates: `{% load boards %}`."""

from collections.abc import Mapping
from random import Random
from typing import Any

from django import template
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.boards import Scene, svg, zodiac_zoo
from games.boards.registry import board_of
from games.commentary import Barred, why_barred
from games.engines import Engine, Setup, State
from games.engines._zodiac_zoo import ZooState
from games.frames import Frame
from games.seat_names import seat_name

register = template.Library()
register.simple_tag(seat_name)

_MOST_TAPS = 10


@register.simple_tag
def barred(frame: Frame, query: QueryDict) -> Barred | None:
    """Why the taps in a query make no move. Only what is drawn can have been tapped."""
    taps = query.getlist("tap")[:_MOST_TAPS]
    if not (frame.scene.recording and taps and all(map(frame.draws, taps))):
        return None
    return why_barred(frame.record, frame.position.state, taps)


@register.simple_tag
def opening_board(engine: Engine, variant: str = "", deal: Mapping[str, str] | None = None) -> SafeString:
    """A game before its first move. Without a deal, always the same one."""
    return mark_safe(board_of(engine).draw(Scene(opening(engine, variant, deal))))


@register.inclusion_tag("games/_deal_pad.html")
def deal_pad(engine: Engine, variant: str) -> dict[str, Any]:
    """Keys for entering Zodiac Zoo's cards by their pictures. Other games' deals are typed."""
    if not isinstance(state := opening(engine, variant), ZooState):
        return {}
    cards = sorted(state.cards(), key=lambda card: (not card.value, card.value, card.animal != "Panda"))
    symbols = [card.symbol for card in cards]
    faces = {
        card.symbol: (card, svg.svg("drawing", (-31, -31, 62, 62), zodiac_zoo.card_face(card)))
        for card in cards
    }
    keys = [(card, symbols.count(card.symbol), mark_safe(face)) for card, face in faces.values()]
    return {"keys": keys, "size": state.size, "places": [card.name for card in state.cards()]}


@register.simple_tag
def ruling() -> SafeString:
    """The mark on each rule that is our choice and not the diary's."""
    return format_html('<strong class="badge warn ruling">{}</strong>', _("Ruling"))


def opening(engine: Engine, variant: str = "", deal: Mapping[str, str] | None = None) -> State:
    variant = variant or engine.variants[0]
    deal = deal or engine.deal(variant, Random(0))
    return engine.start(Setup(variant, max(engine.player_counts), deal, engine.editions[-1]))
