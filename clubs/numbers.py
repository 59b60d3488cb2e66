"""Exact figures, read as they are typed and written as the reader's language does. Pure packages use this."""

from decimal import Decimal
from fractions import Fraction

from clubs.speech import with_decimal_mark

_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Japanese keyboards give ー for the minus key, and Japanese scoresheets write ▲ for a loss.
_TO_ASCII = _FULL_WIDTH | str.maketrans("−–ー▲△、。\u3000", "-----,. ")


def in_ascii(typed: str) -> str:
    """Digits and signs, whichever keyboard they came from. Unlike NFKC, it leaves ½ as it is."""
    return typed.translate(_TO_ASCII)


def format_points(value: Fraction | int) -> str:
    """3, 1.5, 0.001 or 0.67: in full if three decimal places hold it, and otherwise rounded to two."""
    exact = Fraction(value)
    places = 3 if 1000 % exact.denominator == 0 else 2
    if abs(exact) < Fraction(1, 100):
        places = 6  # or a small scale of points would show as 0
    return _rounded(exact, places)


def format_apart(one: Fraction, other: Fraction) -> tuple[str, str]:
    """Two close figures, with as many decimal places as it takes to tell them apart."""
    places = 3
    while one != other and round(one, places) == round(other, places):
        places += 1
    return _rounded(one, places), _rounded(other, places)


def _rounded(exact: Fraction, places: int) -> str:
    return with_decimal_mark(f"{Decimal(f'{round(exact * 10**places)}e-{places}'):f}".rstrip("0").rstrip("."))
