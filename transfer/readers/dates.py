"""Dates as people write them. A file's dates are read together, and day and month are never guessed."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from clubs.speech import gettext as _
from clubs.speech import in_words

from .history import NO_DATE, BadRow, DateOrder, Options, UnreadableFile
from .numbers import is_blank, number, whole
from .text import plain, quote, vocabulary

Moment = tuple[dt.date, dt.time | None]

_MONTHS = [
    vocabulary(names)
    for names in (
        "january januar janner janvier enero gennaio janeiro januari stycznia ocak января",
        "february februar fevrier febrero febbraio fevereiro februari lutego subat февраля",
        "march marz maerz mrz mars marzo marco maart mrt marts marca mart марта",
        "april avril abril aprile kwietnia nisan апреля",
        "may mai mayo maggio maio mei maj maja mayis мая",
        "june juni juin junio giugno junho czerwca haziran июня",
        "july juli juillet julio luglio julho lipca temmuz июля",
        "august aout agosto augustus augusti sierpnia agustos августа",
        "september septembre septiembre settembre setembro wrzesnia eylul сентября",
        "october oktober octobre octubre ottobre outubro pazdziernika ekim октября",
        "november novembre noviembre novembro listopada kasim ноября",
        "december dezember decembre diciembre dicembre dezembro desember grudnia aralik декабря",
    )
]
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TIME = re.compile(
    r"(?:(?<=\d)t|\b)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\b\.?)?"
    r" ?(z\b|(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?\b|utc|gmt)?"
)
#: How forms and scripts write a time, each with the way that `_TIME` knows.
_RESPELLINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"^(\d{4})(\d\d)(\d\d)[t_ -]?(\d\d)(\d\d)(\d\d)?(?!\d)", r"\1-\2-\3 \4:\5:\6"),
        (
            r"^(\d+[-./_]\d+[-./_]\d+)(?:[t_ ,-]+| at )"
            r"(\d\d?)[-._h:]?(\d\d)(?:[-._m:]?(\d\d)s?)?(?:[-._,]\d{3,9}(?=z|$))?(?!\d)",
            r"\1 \2:\3:\4",
        ),
        (r"(:\d\d):(?!\d)", r"\1"),
        (r"^(\d\d?) ?h ?(\d\d)$", r"\1:\2"),
        (r"(?<![\d:])(\d\d?) ?([ap]m)\b", r"\1:00 \2"),
        (r"\b([ap])\. m\.", r"\1m"),
        (r"(?:午後|下午|오후) ?([\d:]{4,})|([\d:]{4,}) ?(?:午後|下午|오후)", r" \1\2 pm"),
        (r"(?:午前|上午|오전) ?([\d:]{4,})|([\d:]{4,}) ?(?:午前|上午|오전)", r" \1\2 am"),
        (r"(?<=\d{4}) \(\D*\)$", ""),
    )
]
_USUAL = re.compile(r"[\d./-]{0,10}(?:[ t]\d\d?:\d\d(?::\d\d)?)?")
_SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)  # noqa: DTZ001
_SERIALS = (20_000, 73_000)  # 1954 to 2099
_YEARS = range(1800, 2101)


def _respelt(cell: str) -> str:
    text = plain(cell[:100])
    if not _USUAL.fullmatch(text):
        for pattern, usual in _RESPELLINGS:
            text = pattern.sub(usual, text)
    return text


def is_unix_time(cell: str) -> bool:
    """In seconds, or in thousandths, millionths or billionths of them."""
    return bool(re.fullmatch(r"1\d{9}((\d{3}){0,3}|\.\d+)", cell, re.ASCII))


def time_of(cell: str) -> dt.time | None:
    """The time of day in a cell, if it holds one."""
    found = _TIME.search(_respelt(cell))
    if not found:
        return None
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    with suppress(ValueError):
        return dt.time(hour, int(found[2]), int(found[3] or 0))
    return None


def _offset(cell: str) -> dt.tzinfo | None:
    found = _TIME.search(_respelt(cell))
    if not (found and found[5]):
        return None
    digits = re.sub(r"\D", "", found[5])
    digits = ("0" * (len(digits) % 2) + digits).ljust(4, "0")
    minutes = int(digits[:2]) % 24 * 60 + int(digits[2:]) % 60
    return dt.timezone(dt.timedelta(minutes=-minutes if "-" in found[5] else minutes))


def _month(word: str) -> int | None:
    months = [n for n, names in enumerate(_MONTHS, 1) if any(name.startswith(word) for name in names)]
    return months[0] if len(months) == 1 and len(word) >= 3 else None


def month_in(cell: str) -> int | None:
    """By its number or its name."""
    if counted := re.fullmatch(r"(\d\d?)(?:\.0*|[月월])?", cell, re.ASCII):
        return int(counted[1]) if 1 <= int(counted[1]) <= 12 else None
    return _month(plain(cell).removesuffix("."))


def date_from_parts(year: str, month: str, day: str) -> str:
    """One cell for them. The month is spelt out, so that the order is never in doubt."""
    year, month, day = ("" if is_blank(part) else whole(part) for part in (year, month, day))
    if _readings(day):
        return day
    if found := month_in(month):
        return f"{day} {_MONTH_NAMES[found - 1]} {year}".strip()
    return " ".join(filter(None, (year, month, day) if month.isdigit() else (day, month, year)))


def _date(year: str, month: str | int, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or len(day) > 2 or len(str(month)) > 2:
        return None
    full_year = int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 69 else 1900)
    with suppress(ValueError):
        return dt.date(full_year, int(month), int(day)) if full_year in _YEARS else None
    return None


@lru_cache(maxsize=2**14)
def _readings(cell: str) -> dict[DateOrder | None, dt.date]:
    """The date that a cell means in each order that it allows, under None if it needs no order."""
    text = _TIME.sub(" ", _respelt(cell))
    parts = re.findall(r"\d+", text, re.ASCII)
    # The last, because a weekday comes first and can look like a month: "mar. 14 janv.".
    month = next(filter(None, map(_month, reversed(re.findall(r"[^\W\d]+", text)))), None)
    found: dict[DateOrder | None, dt.date | None] = {}
    if month and len(parts) == 2:
        year, day = parts if len(parts[0]) == 4 else reversed(parts)
        found[None] = _date(year, month, day)
    elif len(parts) == 3 and len(parts[0]) == 4:
        found[None] = _date(*parts)
    elif len(parts) == 3:
        first, second, third = parts
        found = {"dmy": _date(third, second, first), "mdy": _date(third, first, second), "ymd": _date(*parts)}
    elif len(parts) == 1 and len(parts[0]) == 8:
        found[None] = _date(parts[0][:4], parts[0][4:6], parts[0][6:])
    return {order: date for order, date in found.items() if date}


def looks_like_a_date(cell: str) -> bool:
    # Of those without a year, not "Jan 2", who may be a second Jan.
    yearless = re.fullmatch(r"\d\d?(?:st|nd|rd|th|\.)?[ -][^\W\d]+\.?", cell)
    is_short = len(cell) < 40 or " GMT" in cell[:40].upper()  # A browser adds the zone's full name.
    return is_short and bool(_readings(f"{cell} 2000" if yearless else cell))


def _spell(date: dt.date) -> str:
    return in_words(date)


class Dates:
    def __init__(self, cells: Iterable[str], options: Options) -> None:
        self.notes: list[str] = []
        self._options = options
        # One cell for each day will do, though a million timestamps may all differ.
        first: dict[object, str] = {}
        for cell in cells:
            first.setdefault(tuple(_readings(cell).items()), cell)
        self._readings = {cell: _readings(cell) for cell in first.values()}
        self._order = options.date_order or self._find_order()
        self._last: tuple[str, Moment | None] = "", None
        self._above: dt.date | None = None

    def _find_order(self) -> DateOrder:
        open_ = {cell: found for cell, found in self._readings.items() if found and None not in found}
        day_first = next((cell for cell, found in open_.items() if "dmy" in found and "mdy" not in found), "")
        month_first = next(
            (cell for cell, found in open_.items() if "mdy" in found and "dmy" not in found), ""
        )
        if day_first and month_first:
            raise UnreadableFile(
                _(
                    "Cannot tell the day from the month: %(day_first)s has the day first and "
                    "%(month_first)s has the month first."
                )
                % {"day_first": quote(day_first), "month_first": quote(month_first)},
                option="date_order",
            )
        order: DateOrder = "mdy" if month_first else "dmy"
        self._rule_out_year_first(open_, order)
        if day_first or month_first:
            self._note_half_converted(open_)
            return order
        for cell, found in open_.items():
            if found.get("dmy") == found.get("mdy"):
                continue
            if re.search(r"\d\. ?\d+\. ?\d", cell):
                self.notes.append(
                    _("Dates with dots have the day first: %(cell)s is %(date)s.")
                    % {"cell": quote(cell), "date": _spell(found["dmy"])}
                )
                break
            raise UnreadableFile(
                _("Cannot tell the day from the month: %(cell)s could be %(date)s or %(other_date)s.")
                % {"cell": quote(cell), "date": _spell(found["dmy"]), "other_date": _spell(found["mdy"])},
                option="date_order",
            )
        return order

    def _note_half_converted(self, open_: dict[str, dict[DateOrder | None, dt.date]]) -> None:
        """A spreadsheet set to the other order turns 01/02 into 2 January, and leaves only 13/02 as text."""
        converted = [found[None] for found in self._readings.values() if None in found]
        if (
            len(converted) > 2
            and all(date.day <= 12 for date in converted)
            and not any("dmy" in found and "mdy" in found for found in open_.values())
        ):
            self.notes.append(
                _(
                    "Only the dates after the 12th are text, as in %(open)s, so the spreadsheet may have "
                    "swapped day and month in the others. Check %(date)s."
                )
                % {"open": quote(next(iter(open_))), "date": _spell(converted[0])}
            )

    @staticmethod
    def _rule_out_year_first(open_: dict[str, dict[DateOrder | None, dt.date]], order: DateOrder) -> None:
        """With two-digit years, ask if the dates lie closer together when the year is taken first."""
        if not open_ or not all("ymd" in found and order in found for found in open_.values()):
            return
        usual, year_first = ([found[key] for found in open_.values()] for key in (order, "ymd"))
        if max(year_first) - min(year_first) < max(usual) - min(usual):
            raise UnreadableFile(
                _("Cannot tell the day from the year: %(open)s could be %(date)s or %(other_date)s.")
                % {
                    "open": quote(next(iter(open_))),
                    "date": _spell(usual[0]),
                    "other_date": _spell(year_first[0]),
                },
                option="date_order",
            )

    def read(self, cell: str) -> Moment:
        """The moment in one of the cells. Call it in row order: an undated row may follow the last."""
        if cell != self._last[0]:
            self._last = cell, None if is_blank(cell) else self._parse(cell)
        if moment := self._last[1]:
            self._above = moment[0]
            return moment
        date = self._above if self._options.undated == "above" else self._options.undated
        if date is None:
            raise BadRow(_(NO_DATE))
        return date, None

    def _parse(self, cell: str) -> Moment:
        found = _readings(cell)
        date = found.get(None) or found.get(self._order)
        if date is None:
            if found:
                raise BadRow(
                    _("%(cell)s is not a date in the order %(order)s")
                    % {"cell": quote(cell), "order": self._order}
                )
            return self._from_count(cell)
        time = time_of(cell)
        if time is not None and (offset := _offset(cell)):
            local = dt.datetime.combine(date, time, offset).astimezone(self._options.time_zone)
            return local.date(), local.time()
        return date, time

    def _from_count(self, cell: str) -> Moment:
        """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
        days = number(cell)
        if is_unix_time(cell):
            moment = dt.datetime.fromtimestamp(int(cell[:10]), self._options.time_zone)
        elif days is not None and _SERIALS[0] < days < _SERIALS[1]:
            moment = _SPREADSHEET_EPOCH + dt.timedelta(seconds=round(days * 86_400))
        else:
            raise BadRow(_("%(cell)s is not a date with a day, a month and a year") % {"cell": quote(cell)})
        return moment.date(), moment.time()
