"""Marks sentences for translation in the pure packages, which import nothing of Django.

The functions are used as Django's of the same names are. They speak English until a site calls
`translate_with`, and from then on the language of the request or job in hand. So call them when a
sentence is needed, never at import or under a cache: `gettext_noop` marks a constant, for `gettext` to
translate later.
"""

from collections.abc import Callable, Iterable
from datetime import date
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()
_number_format: Callable[[str], str] = {"DECIMAL_SEPARATOR": ".", "THOUSAND_SEPARATOR": ","}.__getitem__
_date_in_words: Callable[[date], str] = "{0.day} {0:%B %Y}".format


def translate_with(
    translator: Translator, number_format: Callable[[str], str], date_in_words: Callable[[date], str]
) -> None:
    global _translator, _number_format, _date_in_words
    _translator, _number_format, _date_in_words = translator, number_format, date_in_words


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translator.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    """For a short text that could mean several things."""
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    return message


def in_a_row(items: Iterable[object]) -> str:
    """Ann, Bob, Cy."""
    # Translators: what stands between the items of a list, with its space
    return pgettext("between items", ", ").join(map(str, items))


def all_of(items: Iterable[object]) -> str:
    """Ann, Bob and Cy."""
    # Translators: the end of a list: "Ann, Bob and Cy"
    return _ending_with(gettext("%(others)s and %(last)s"), items)


def one_of(items: Iterable[object]) -> str:
    """Ann, Bob or Cy."""
    # Translators: the end of a list: "Ann, Bob or Cy"
    return _ending_with(gettext("%(others)s or %(last)s"), items)


def _ending_with(pattern: str, items: Iterable[object]) -> str:
    *others, last = [*items] or [""]
    return pattern % {"others": in_a_row(others), "last": last} if others else str(last)


def ordinal(number: int) -> str:
    """1st, 2nd, 11th, 21st."""
    ending = 0 if number % 100 in (11, 12, 13) else number % 10
    if number == 1:
        pattern = pgettext("ordinal 1", "%(number)dst")
    elif ending == 1:
        pattern = pgettext("ordinal 21, 31", "%(number)dst")
    elif ending == 2:
        pattern = pgettext("ordinal 2, 22", "%(number)dnd")
    elif ending == 3:
        pattern = pgettext("ordinal 3, 23", "%(number)drd")
    else:
        pattern = pgettext("ordinal 4, 11", "%(number)dth")
    return pattern % {"number": number}


def in_a_sentence(name: str) -> str:
    """Lowers the first letter of "Row 3" or the like, unless the language gives every noun a capital."""
    # Translators: "yes" if a noun keeps its capital in the middle of a sentence, as in German; otherwise "no"
    keeps_capital = pgettext("nouns keep their capital", "no") == "yes"
    return name if keeps_capital else name[:1].lower() + name[1:]


def with_full_stop(text: object) -> str:
    return pgettext("end of a sentence", "%(text)s.") % {"text": text}


def in_quotes(text: str) -> str:
    return gettext("“%(text)s”") % {"text": text}


def in_words(day: date) -> str:
    """5 January 2025."""
    return _date_in_words(day)


def has_decimal_comma() -> bool:
    return _number_format("DECIMAL_SEPARATOR") == ","


def with_decimal_mark(figure: object) -> str:
    """1.5 or 1,5. It is for sentences and cells: files, addresses and forms' values keep the point."""
    text = str(figure)
    return text.replace(".", _number_format("DECIMAL_SEPARATOR")) if "." in text else text


def grouped(number: int) -> str:
    """5,000 or 5.000."""
    return f"{number:,}".replace(",", _number_format("THOUSAND_SEPARATOR"))


def numbers_in_a_row(figures: Iterable[str]) -> str:
    """3, 1.5, 0. Where a comma is part of a number, semicolons part them."""
    return "; ".join(figures) if has_decimal_comma() else in_a_row(figures)
