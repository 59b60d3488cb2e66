from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.access import Actor
from clubs.models import Club
from games import notation
from games.models import Game, Match
from games.models.match import SCORE_DECIMALS, SCORE_DIGITS
from games.results import Result, ranked, results_as_json
from games.services.matches import MOST_SEATS

RATED_OR_WHY_NOT = [
    ("", _("Rated")),
    (Match.Unrated.FRIENDLY, _("Unrated: friendly")),
    (Match.Unrated.TEAMS, _("Unrated: teams")),
    (Match.Unrated.COOPERATIVE, _("Unrated: cooperative")),
]


class ScoreField(forms.DecimalField):
    """Takes a decimal comma and a typographic minus, as phones' keyboards give them."""

    def __init__(self, **kwargs: Any) -> None:
        # No numeric keypad: on some phones it has no minus.
        widget = forms.TextInput({"class": "short", "autocomplete": "off"})
        kwargs = {"label": _("Score"), "required": False, "widget": widget, **kwargs}
        super().__init__(max_digits=SCORE_DIGITS, decimal_places=SCORE_DECIMALS, **kwargs)

    def to_python(self, value: Any) -> Any:
        text = "".join(str("" if value is None else value).replace("−", "-").split())
        whole, comma, decimals = text.partition(",")
        if comma and len(decimals) == 3 and whole.strip("-0"):
            raise forms.ValidationError(_("Write thousands without a comma, and decimals with a point."))
        return super().to_python(text.replace(",", "."))


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class GameField(forms.ChoiceField):
    """A game and its variant in one choice. It cleans to the pair."""

    def __init__(self, club: Club, *, also: Match | None = None, **kwargs: Any) -> None:
        self.offered = {
            self.value_of(game.pk, variant): (game, variant)
            for game in club.games.all()
            for variant in (game.engine.variants if game.engine else [""])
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


class Row(NamedTuple):
    name: "str | forms.BoundField"
    score: forms.BoundField
    place: forms.BoundField


class _SeatsForm(forms.Form):
    def add_seat(self, position: int, seats: int, name: object) -> None:
        places = [("", "–"), (1, _("Winner")), *((place, place) for place in range(2, seats + 1))]
        score = self.fields[f"score{position}"] = ScoreField()
        place = self.fields[f"place{position}"] = forms.TypedChoiceField(
            choices=places, coerce=int, empty_value=None, required=False
        )
        score.widget.attrs["aria-label"] = _("Score of %(name)s") % {"name": name}
        place.widget.attrs["aria-label"] = _("Place of %(name)s") % {"name": name}

    def result(self, position: int) -> Result:
        return Result(self.cleaned_data.get(f"place{position}"), self.cleaned_data.get(f"score{position}"))


class ResultForm(_SeatsForm):
    """The result of a match whose seats are known. Render it with `games/_result_rows.html`."""

    reason = forms.CharField(
        label=_("Reason, if it is adjudicated or corrected"), max_length=300, required=False
    )

    def __init__(self, *args: Any, match: Match, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seats = list(match.seats.all())
        self.has_scores = match.game.scoring != Game.Scoring.PLACES
        for position, seat in enumerate(self.seats):
            self.add_seat(position, len(self.seats), seat)
        if match.is_confirmed:
            self._start_from_result(match.game.scoring)

    def _start_from_result(self, scoring: str) -> None:
        """A place outranks a corrected score, so places are filled in only if the scores do not give them."""
        result = [Result(seat.rank, seat.score) for seat in self.seats]
        scores = [Result(None, score) for _rank, score in result if score is not None and self.has_scores]
        by_score = len(scores) == len(result) and ranked(scores, scoring) == result
        for position, (rank, score) in enumerate(results_as_json(result)):
            self.initial[f"score{position}"] = score
            self.initial[f"place{position}"] = None if by_score else rank

    @property
    def rows(self) -> Iterator[Row]:
        for position, seat in enumerate(self.seats):
            yield Row(str(seat), self[f"score{position}"], self[f"place{position}"])

    @property
    def results(self) -> list[Result]:
        return [self.result(position) for position in range(len(self.seats))]


def _player_field(position: int, *, required: bool) -> forms.CharField:
    label = _("Player %(number)d") % {"number": position + 1}
    attrs = {"list": "players", "autocomplete": "off", "aria-label": label, "class": "full"}
    return forms.CharField(
        label=label, max_length=names.MAX_LENGTH + 7, required=required, widget=forms.TextInput(attrs)
    )


class CasualForm(_SeatsForm):
    has_scores = True

    in_order = forms.BooleanField(label=_("They are listed in order of play"), required=False)
    add_new = forms.BooleanField(label=_("Add unknown names as new players"), required=False)
    day = DateField(label=_("Date"), required=False)
    unrated = forms.ChoiceField(label=_("Rating"), choices=RATED_OR_WHY_NOT, required=False)

    def __init__(self, *args: Any, actor: Actor, seats: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seats = min(seats, MOST_SEATS)
        self.fields["game"] = GameField(actor.club)
        if not actor.is_scorer:
            del self.fields["add_new"]
        for position in range(self.seats):
            field = self.fields[f"player{position}"] = _player_field(position, required=False)
            self.add_seat(position, self.seats, field.label)

    def clean(self) -> None:
        for position in range(self.seats):
            if position not in self.filled and self.result(position) != Result():
                self.add_error(f"player{position}", _("Whose is this? For a visitor, write “Guest”."))
        if not self.filled:
            raise forms.ValidationError(_("Name the players."))

    @property
    def filled(self) -> Sequence[int]:
        return [position for position in range(self.seats) if self.cleaned_data.get(f"player{position}")]

    @property
    def rows(self) -> Iterator[Row]:
        for position in range(self.seats):
            yield Row(self[f"player{position}"], self[f"score{position}"], self[f"place{position}"])


class MatchForm(forms.Form):
    """What an organiser can change about a match, other than its result."""

    day = DateField(label=_("Date"))
    unrated = forms.ChoiceField(
        label=_("Rating"), choices=[("", _("Rated")), *Match.Unrated.choices], required=False
    )

    def __init__(self, *args: Any, match: Match, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"day": match.date, "unrated": match.unrated}
        if not match.scheduled:
            self.fields["game"] = GameField(match.club, also=match)
            self.initial["game"] = GameField.value_of(match.game_id, match.variant)
            for position, seat in enumerate(match.seats.all()):
                self.fields[f"player{position}"] = _player_field(position, required=True)
                self.initial[f"player{position}"] = str(seat)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=300, required=False)


class RecordField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"class": "mono", "rows": 12, "spellcheck": "false", "autocapitalize": "off"}
        # The browser cuts a huge paste to just over the limit, so that it arrives and is refused by name.
        widget = forms.Textarea({**attrs, "maxlength": notation.MAX_BYTES + 1})
        super().__init__(strip=False, widget=widget, **kwargs)


class RecordForm(forms.Form):
    text = RecordField(label=_("Paste the record"), required=False)
    file = forms.FileField(label=_("Or choose a file"), required=False)
    unrated = forms.ChoiceField(label=_("Rating"), choices=RATED_OR_WHY_NOT[:2], required=False)

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            # Enough to show that a file is over the limit, in any encoding.
            self.cleaned_data["text"] = notation.decode(upload.read(4 * notation.MAX_BYTES + 8))
        elif not self.errors and not self.cleaned_data["text"].strip():
            raise forms.ValidationError(_("Paste a record, or choose a file."))


class GameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=names.MAX_LENGTH)
    scoring = forms.ChoiceField(label=_("Scoring"), choices=Game.Scoring.choices)
