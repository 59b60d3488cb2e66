"""What the services of this app share."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.numbers import in_ascii
from clubs.speech import has_decimal_comma
from tournaments.models import Event
from tournaments.pairing import PairingError

_POINTS = re.compile(r"[-+]?([0-9]{1,6}(/[1-9][0-9]{0,3})?|[0-9]{0,6}\.[0-9]{1,4})")


@contextmanager
def changing(
    event: Event, actor: Actor, role: Role, *rows: Model, even_if_finished: bool = False
) -> Iterator[None]:
    """`writing` for one event: read it and `rows` again first. Its audit lines raise its version."""
    with writing(actor, role, event.club_id):
        try:
            for row in (event, *rows):
                row.refresh_from_db()
        except ObjectDoesNotExist:
            raise Conflict("gone", _("Someone has just changed or removed that. Look again.")) from None
        if event.is_finished and not even_if_finished:
            raise Conflict("finished", _("This event is finished. Reopen it first."))
        yield


@contextmanager
def pairing_refusals() -> Iterator[None]:
    try:
        yield
    except PairingError as error:
        raise Conflict(error.code.replace("_", "-"), error.sentence) from error


def checked_points(value: object) -> str:
    """Points as they are stored: "3", "0.5" or "1/3". A decimal comma and "1½" are read too."""
    unclear = "[.,]" if has_decimal_comma() else ","
    if re.fullmatch(f"[-+]?[1-9][0-9]{{0,2}}{unclear}[0-9]{{2}}0", text := in_ascii(str(value)).strip()):
        message = _("“%(text)s” could be read two ways. Write thousands like 15000, and fractions like 1.5.")
        raise Refusal("bad-points", message % {"text": text})
    text = text.replace(",", ".")
    if mixed := re.fullmatch(r"([0-9]{0,6})([¼½¾⅓⅔])", text):
        part = Fraction(unicodedata.numeric(mixed[2])).limit_denominator(4)
        text = str(int(mixed[1] or 0) + part)
    if not _POINTS.fullmatch(text):
        message = _("“%(text)s” is not a number of points. Write it like 3, 1.5 or 1/3.")
        raise Refusal("bad-points", message % {"text": text[:30]})
    points = Fraction(text)
    return str(points) if 10_000 % points.denominator else f"{float(points):.4f}".rstrip("0").rstrip(".")


def split_points(line: str) -> list[str]:
    """Commas separate the numbers, unless spaces or semicolons do: then "6,5" is six and a half."""
    line = in_ascii(line).strip()
    if re.search(r",\s", line) and ";" not in line and (unclear := re.search(r"[0-9]+,[0-9]+", line)):
        message = _("Is “%(text)s” one number or two? Write decimals with a point, as in 10, 8, 6.5.")
        raise Refusal("bad-points", message % {"text": unclear[0][:30]})
    words = re.split(r",?[\s;]+|,$", line) if re.search(r"[\s;]", line) else line.split(",")
    return [word for word in words if word]


def check_fields(row: Model) -> None:
    """Refuse what the model's own fields do not allow, naming the field."""
    try:
        row.clean_fields()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = getattr(row._meta.get_field(name), "verbose_name", name)
        raise Refusal("bad-" + name.replace("_", "-"), f"{capfirst(label)}: {messages[0]}") from error
