"""The fields that several forms share, and the small forms. Results and records have modules of their own."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs import names
from clubs.models import Club
from clubs.numbers import in_ascii
from clubs.speech import has_decimal_comma
from games.models import Game, Match
from games.models.match import SCORE_DECIMALS, SCORE_DIGITS
from games.services.lineups import MOST_SEATS


def rated_or_friendly() -> forms.ChoiceField:
    choices = [("", _("Rated")), (Match.Unrated.FRIENDLY, _("Unrated: friendly"))]
    return forms.ChoiceField(
        label=pgettext_lazy("whether a match is rated", "Rating"), choices=choices, required=False
    )


class ScoreField(forms.DecimalField):
    """Takes a decimal comma, the digits and minus of any phone's keyboard, and a written half."""

    def __init__(self) -> None:
        super().__init__(max_digits=SCORE_DIGITS, decimal_places=SCORE_DECIMALS, required=False)

    def to_python(self, value: Any) -> Any:
        text = "".join(in_ascii(str("" if value is None else value)).split())
        text = re.sub(r"½$|^1/2$", ".5", text)
        if has_decimal_comma():  # a stored score is shown with a point, but never with a last zero
            if re.search(r"[1-9].*\.\d\d0$", text):
                raise forms.ValidationError(_("Write thousands without a point, and decimals with a comma."))
        elif re.search(r"[1-9].*,\d{3}$", text):
            raise forms.ValidationError(_("Write thousands without a comma, and decimals with a point."))
        return super().to_python(text.replace(",", "."))


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class SizesField(forms.CharField):
    """Table sizes, as in "4, 3" or "3-5". It cleans to a list, with the preferred size first."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        sizes: list[int] = []
        text = re.sub(r"\s*[-~〜]\s*", "-", in_ascii(super().clean(value)))
        for word in filter(None, re.split(r"[\s,;/+]+|\bor\b|\band\b", text)):
            if not (found := re.fullmatch("([2-8])(?:-([2-8]))?", word)):
                raise forms.ValidationError(_("Tables hold 2 to 8 players. Give the sizes like 4, 3."))
            first, last = int(found[1]), int(found[2] or found[1])
            sizes += range(max(first, last), min(first, last) - 1, -1)
        return sizes


class GameField(forms.ChoiceField):
    """A game and its variant in one choice. It cleans to the pair."""

    def __init__(self, club: Club, *, also: Match | None = None, **kwargs: Any) -> None:
        self.games = list(club.games.all())
        self.offered = {
            self.value_of(game.pk, variant): (game, variant)
            for game in self.games
            for variant in (game.strict_engine.variants if game.strict_engine else [""])
        }
        if also:
            self.offered[self.value_of(also.game_id, also.variant)] = also.game, also.variant
        choices = [
            (value, game.name if variant in ("", "standard") else f"{game} ({variant})")
            for value, (game, variant) in self.offered.items()
        ]
        super().__init__(label=_("Game"), choices=choices, **kwargs)

    @staticmethod
    def value_of(game_id: str, variant: str) -> str:
        return f"{game_id}:{variant}"

    def clean(self, value: Any) -> tuple[Game, str]:
        return self.offered[super().clean(value)]


def player_field(position: int, *, required: bool) -> forms.CharField:
    label = _("Player %(number)d") % {"number": position + 1}
    attrs = {"list": "players", "autocomplete": "off", "aria-label": label, "placeholder": label}
    return forms.CharField(
        label=label, max_length=names.MAX_LENGTH + 7, required=required, widget=forms.TextInput(attrs)
    )


class MatchForm(forms.Form):
    """What an organiser can change about a match, other than its result."""

    day = DateField(label=_("Date"))
    unrated = forms.ChoiceField(
        label=pgettext_lazy("whether a match is rated", "Rating"),
        choices=[("", _("Rated")), *Match.Unrated.choices],
        required=False,
    )
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, match: Match, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"day": match.date, "unrated": match.unrated, "revision": match.revision}
        self.seats = list(match.seats.all())
        if not match.scheduled:
            self.fields["game"] = GameField(match.club, also=match)
            self.initial["game"] = GameField.value_of(match.game_id, match.variant)
        for position, seat in enumerate(self.seats):
            if not match.scheduled:
                self.fields[f"player{position}"] = player_field(position, required=True)
                attrs = {"class": "short", "placeholder": _("Side"), "aria-label": _("Side of %s") % seat}
                self.fields[f"side{position}"] = forms.IntegerField(
                    min_value=1, max_value=MOST_SEATS, required=False, widget=forms.NumberInput(attrs)
                )
            self.fields[f"role{position}"] = forms.CharField(max_length=names.MAX_LENGTH, required=False)
            self.initial |= {
                f"player{position}": str(seat),
                f"side{position}": seat.side,
                f"role{position}": seat.role,
            }

    def clean(self) -> None:
        """Every field is sent, so an old form would undo what someone else has changed since."""
        if self.cleaned_data.get("revision") not in (None, self.initial["revision"]):
            self.data = {**dict(self.data.items()), "revision": self.initial["revision"]}
            raise forms.ValidationError(
                _("Nothing was saved. This match has changed meanwhile. Saving again overrules that.")
            )

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                name: self[key]
                for name in ("player", "side", "role")
                if (key := f"{name}{position}") in self.fields
            }
            | {"seat": seat}
            for position, seat in enumerate(self.seats)
        ]

    def changed_list(self, name: str) -> list[Any] | None:
        """What was typed for each seat, or None if none of it was touched."""
        keys = [f"{name}{position}" for position in range(len(self.seats))]
        is_changed = any(key in self.changed_data and key in self.data for key in keys)
        return [self.cleaned_data[key] for key in keys] if is_changed else None


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=300, required=False)


class GameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=names.MAX_LENGTH)
    scoring = forms.ChoiceField(label=_("Scoring"), choices=Game.Scoring.choices)
    table_sizes = SizesField(
        label=_("Table sizes"),
        help_text=_("What its events start with, the preferred size first: 2, or 4, 3. It may stay blank."),
        required=False,
    )


class GameChangeForm(GameForm):
    roles = forms.CharField(
        label=_("Roles on offer"),
        help_text=_(
            "Such as factions or characters, one a line. Any that is entered with a result joins them."
        ),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {name: getattr(game, name) for name in self.fields} | {"roles": "\n".join(game.roles)}
        self.fields["name"].disabled = self.fields["scoring"].disabled = bool(game.strict_engine)

    def clean_roles(self) -> list[str]:
        return [line for line in self.cleaned_data["roles"].splitlines() if line.strip()]
