"""The inputs of a result. Django's widgets draw a template for each option, which is too slow here."""

from django import template
from django.forms import BoundField
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Game

register = template.Library()


@register.simple_tag
def score_input(field: BoundField, name: object) -> SafeString:
    # No numeric keypad: on some phones it has no minus.
    label = _("Score of %(name)s") % {"name": name}
    hint = pgettext("in a box for six letters", "Score")
    return _text_input(field, label, format_html('class="short" placeholder="{}"', hint))


@register.simple_tag
def role_input(field: BoundField, name: object, game: Game | None = None) -> SafeString:
    more = format_html('class="role" placeholder="{}" list="roles-{}"', _("Role"), game.pk if game else "")
    return _text_input(field, _("Role of %(name)s") % {"name": name}, more)


@register.simple_tag
def role_list(game: Game) -> SafeString:
    options = format_html_join("", '<option value="{}">', ([role] for role in game.roles))
    return format_html('<datalist id="roles-{}">{}</datalist>', game.pk, options) if game.roles else options


@register.simple_tag
def place_input(field: BoundField, name: object, places: int) -> SafeString:
    choices = [("", "–"), (1, _("Winner")), *((place, place) for place in range(2, places + 1))]
    chosen = str(field.value() or "")
    options = format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if str(value) == chosen else "", label) for value, label in choices),
    )
    label = _("Place of %(name)s") % {"name": name}
    return format_html(
        '<select name="{}" aria-label="{}" autocomplete="off">{}</select>', field.html_name, label, options
    )


def _text_input(field: BoundField, label: str, more: SafeString) -> SafeString:
    return format_html(
        '<input type="text" name="{}" value="{}" aria-label="{}" aria-invalid="{}" autocomplete="off" {}>',
        field.html_name,
        field.value() or "",
        label,
        "true" if field.errors else "false",
        more,
    )
