"""What a list can say about a person besides their name. A new fact is one more line in `COLUMNS`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs import names

_NOTHING = re.compile(r"[-–—?]*|n/?a|none")
_USUAL_CATEGORY = re.compile(
    r"(?:junior|senior|veteran|youth|adult|student|beginner|novice|newcomer|amateur|expert|kid|girl|boy)s?"
    r"|women|woman|men|ladies|female|male|mixed|open|children|jugend|damen|herren"
    r"|jeunes?|femmes|hommes|dames|juvenil(?:es)?|infantil(?:es)?|veteranos?|femenin[oa]|masculin[oa]"
    r"|ジュニア|シニア|女子|男子|学生|初心者"
    r"|(?:u|o|under|over|sub)[- ]?[0-9]{1,4}s?|[0-9]{2}\+"
)


@dataclass(frozen=True)
class Column:
    code: str  # the key of its value in `Person.details`
    label: StrOrPromise
    heading: str  # a pattern for the whole of a heading, in the form of `names.plain`
    read: Callable[[str], Any] = str  # of a cell that is not blank; it may raise `Refusal`
    show: Callable[[Any], str] = str
    bare: str = ""  # a pattern for its values, by which they are known in a list without a heading

    def value_of(self, cell: str) -> Any:
        """None for a cell that says nothing."""
        return None if is_blank(cell) else self.read(cell)


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.lower()))


def split_categories(text: str) -> list[str]:
    return [name for part in re.split(r"[,;/|，、]", text) if (name := names.tidy(part))]


def is_usual_category(text: str) -> bool:
    return all(_USUAL_CATEGORY.fullmatch(names.plain(each)) for each in split_categories(text))


TEAM = Column(
    "team", _("Team"), r"(?:your )?(?:team|squad)(?: ?name)?|teams|mannschaft|equipe|equipo|チーム名?"
)
CATEGORIES = Column(
    "categories",
    _("Categories"),
    r"(?:age )?(?:categor(?:y|ies|ie|ia)|class)|cat|age group|division|section"
    r"|kategorien?|(?:alters)?klasse|categorias|カテゴリー?|部門",
    read=split_categories,
    show=", ".join,
)

COLUMNS = [TEAM, CATEGORIES]
