"""What an organiser can decide about an import."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club
from games.models import Game
from transfer.imports.meanings import games_meant
from transfer.readers import Options, UnreadableFile
from transfer.readers.description import Label
from transfer.readers.history import DateOrder, Scoring
from transfer.readers.text import ENCODINGS

#: What to do with a row that has changed since an earlier import.
Action = Literal["leave", "correct", "add"]

YEARS = range(1800, 2101)
_ALLOWED = {
    "date_order": get_args(DateOrder),
    "decimal_mark": (".", ","),
    "encoding": ("utf-8", "utf-16", *ENCODINGS),
    "scoring": get_args(Scoring),
    "result_from": ("ranks", "scores"),
    "changed": get_args(Action),
}


@dataclass(frozen=True)
class Choices:
    """Plain JSON, checked when made. An empty value leaves the matter to the file. See docs/importing.md."""

    game: str = ""
    date_order: str = ""
    undated: str = ""  # an ISO date, or "above"
    year: int | None = None  # of the earliest date that has none
    decimal_mark: str = ""
    encoding: str = ""
    scoring: str = ""
    result_from: str = ""
    sheets: list[str] = field(default_factory=list)
    heading_row: str = ""  # a row's number, or "none"
    columns: list[str] = field(default_factory=list)
    skip_bad: bool = False
    players: dict[str, str] = field(default_factory=dict)  # a name in the file -> its name in the club
    games: dict[str, str] = field(default_factory=dict)  # likewise
    changed: str = ""  # an `Action` for all changed rows
    changes: dict[str, str] = field(default_factory=dict)  # a change's id -> its own `Action`

    def __post_init__(self) -> None:
        for name, allowed in _ALLOWED.items():
            for value in (getattr(self, name), *(self.changes.values() if name == "changed" else ())):
                if value and value not in allowed:
                    message = _("“%(value)s” is no choice for %(name)s. Use one of: %(allowed)s.")
                    details = {"value": value, "name": name, "allowed": " ".join(allowed)}
                    raise Refusal("bad-choice", message % details)
        self._undated()
        self._heading_row()
        if self.year is not None and self.year not in YEARS:
            raise Refusal("bad-choice", _("Give the year in full, such as 2025, not “%s”.") % self.year)
        try:
            for word in self.columns:
                Label.parse(word)
        except UnreadableFile as error:
            raise Refusal("bad-choice", str(error)) from None

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Choices":
        """From a command's options or a request's data, whose other keys are ignored."""
        return cls(**{known.name: values[known.name] for known in fields(cls) if values.get(known.name)})

    def for_reading(self, club: Club) -> Options:
        """Bad rows are always skipped while reading, so that a preview can list them."""
        lowest = Game.objects.filter(club_id=club.pk, scoring=Game.Scoring.LOWEST)
        keys = set(lowest.values_list("name_key", flat=True))
        keys |= {name for name, game in games_meant(club).items() if game.name_key in keys}
        optional = ("date_order", "year", "decimal_mark", "scoring", "result_from")
        return Options(
            game=names.tidy(self.game),
            undated=self._undated(),
            encoding=self.encoding,
            sheets=self.sheets,
            heading_row=self._heading_row(),
            columns=self.columns,
            skip_bad=True,
            time_zone=club.zone,
            lowest_wins=[*keys, *(name for name, meant in self.games.items() if names.key(meant) in keys)],
            **{name: getattr(self, name) for name in optional if getattr(self, name)},
        )

    def _heading_row(self) -> int | None:
        if self.heading_row.isdecimal() and len(self.heading_row) < 8:
            return int(self.heading_row)
        if self.heading_row not in ("", "none"):
            message = _("The row of headings is a number, or “none”, not “%s”.")
            raise Refusal("bad-choice", message % self.heading_row)
        return 0 if self.heading_row else None

    def _undated(self) -> dt.date | Literal["above"] | None:
        if self.undated == "above":
            return "above"
        try:
            return dt.date.fromisoformat(self.undated) if self.undated else None
        except ValueError:
            message = _("Undated rows need a date such as 2025-03-14, or “above”, not “%(value)s”.")
            raise Refusal("bad-choice", message % {"value": self.undated}) from None
