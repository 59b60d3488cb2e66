"""Tags and filters that every template has without `{% load %}`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from clubs import addresses, languages, receipts, speech
from clubs.models import Player, new_id
from clubs.numbers import format_points
from clubs.pages import Page, search_key

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, *arguments: str) -> str:
    """A link that marks itself as current on its own page and those below it."""
    url = reverse(name, args=arguments)
    current = "page" if context["request"].path.startswith(url) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: Player | None) -> str:
    """A player's name, linked to their page. A seat without a player is a guest's."""
    if not player or player.erased:
        return str(player or _("Guest"))
    url = reverse("ratings:player", args=[context["club"].slug, player.pk])
    return format_html('<a translate="no" href="{}">{}</a>', url, player)


@register.simple_tag(takes_context=True)
def player_links(context: template.Context, players: list[Player]) -> str:
    """For one player, or a pair."""
    return format_html_join(" & ", "{}", ([player_link(context, player)] for player in players))


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """Signing in leads back to this page of a club, with its query."""
    request, url = context.get("request"), reverse("clubs:sign_in")
    if request and request.path == url:
        return str(request.get_full_path())
    if request and request.method == "GET" and request.path.startswith("/c/"):
        return f"{url}?{urlencode({'next': request.get_full_path()}, safe='/')}"
    return url


@register.simple_tag
def languages_on_offer() -> list[tuple[str, str]]:
    return languages.on_offer()


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """This page. If it answers a form, whose address may take nothing else, the page that had the form."""
    request = context["request"]
    if request.method == "GET":
        return str(request.get_full_path())
    return re.sub(r"^\w+://[^/]*", "", request.headers.get("Referer", ""))


@register.simple_tag
def decimal_mark() -> str:
    return speech.with_decimal_mark(".")


@register.simple_tag
def once() -> SafeString:
    """A form with this is filed once however often it is sent, so its page retries it on a bad network."""
    return format_html('<input type="hidden" name="{}" value="{}">', receipts.FORM_KEY, new_id())


@register.simple_tag
def full_address(path: str) -> str:
    return addresses.site_address() + path


@register.simple_tag
def has_fixed_address() -> bool:
    return bool(settings.SITE_URL)


@register.simple_tag
def qr_code(path: str) -> SafeString:
    code = segno.make_qr(full_address(path), error="m")
    svg = code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title=_("QR code"))
    return mark_safe(svg)


@register.inclusion_tag("clubs/_address_warning.html", takes_context=True)
def address_warning(context: template.Context, *, slips: Page | None = None) -> dict[str, Any]:
    """Says when phones cannot reach the server, or printed links have gone out of date.

    Printing the last page of `slips` can end the second warning, unless a search has left some out.
    """
    request = context["request"]
    return {
        "request": request,
        "club": context["club"],
        "actor": context["actor"],
        "asks_after_printing": slips and not slips.has_next and not search_key(request),
        "address": addresses.site_address(),
        "reachable": addresses.reaches_phones(),
    }


@register.filter
def in_a_row(items: Iterable[object] | None) -> str:
    """As `join:", "`, with the comma of the reader's language."""
    return speech.in_a_row(items or ())


register.filter(speech.with_full_stop)


@register.filter
def number(value: Decimal | Fraction | float | None) -> str:
    """42 for 42.0000, and 3.33 for ten thirds."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, Fraction):
        return format_points(value)
    text = f"{value:.4f}" if isinstance(value, Decimal) else f"{float(value):.2f}"
    return speech.with_decimal_mark(text.rstrip("0").rstrip("."))


@register.filter
def numbers(values: Iterable[object]) -> str:
    return speech.numbers_in_a_row(map(speech.with_decimal_mark, values))


@register.filter
def score(value: Decimal | float | None) -> str:
    """A match's score, with ½ as players write it."""
    return "½" if value == 0.5 else number(value)


@register.filter(is_safe=True)
def with_own_row(markup: str, player: Player | None) -> str:
    """Marks the reader's row in a table that was drawn once for all readers."""
    own = rf'<tr data-player="(?:\w+ )?{player.pk}(?: \w+)?">' if player else None  # a pair's row has two
    return re.sub(own, '<tr class="mine">', markup) if own else markup
