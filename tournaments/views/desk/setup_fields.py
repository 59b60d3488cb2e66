"""The fields of an event's settings, and their values in a `Setup`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.models import Club
from clubs.names import MAX_LENGTH
from games.forms import DateField, GameField
from games.models import Game
from tournaments import formats
from tournaments.formats import FORMATS, Format
from tournaments.models import Event, RoundGame
from tournaments.options.fixtures import OVERDUE_RULE
from tournaments.options.kinds import Option
from tournaments.options.scoring import POINTS_OPTIONS, TIEBREAK_OPTIONS, TIEBREAKS
from tournaments.options.seating import FIRST_ROUND
from tournaments.pairing import MAX_PLAYERS
from tournaments.setups import MOST_STAGES, Setup

NEW_GAME = "another"
PREVIEW = "preview"  # in a form that is still being filled in, which only wants to be shown again


class Section(NamedTuple):
    title: str
    names: list[str]


class GameOrNew(GameField):
    """Those that the club plays come first. It cleans to no game when one is to be typed in."""

    def __init__(self, club: Club, also: Iterable[Event | RoundGame]) -> None:
        super().__init__(club)
        labels = dict(self.choices)  # type: ignore[arg-type]
        for each in also:
            if each.game and (value := self.value_of(each.game.pk, each.variant)) not in labels:
                self.offered[value] = each.game, each.variant
                labels[value] = f"{each.game} ({each.variant})"
        with_engine = {value for value, (game, _variant) in self.offered.items() if game.strict_engine}
        own = [(value, label) for value, label in labels.items() if value not in with_engine]
        built_in = [(value, label) for value, label in labels.items() if value in with_engine]
        self.choices = [*own, (NEW_GAME, _("Type its name…")), (_("With checked records"), built_in)]

    def clean(self, value: Any) -> Any:
        if not value:
            return None
        return (None, "") if value == NEW_GAME else super().clean(value)


def likeliest_game(club: Club) -> tuple[Game | None, str]:
    """The last event's, or else the last that was played."""
    if event := club.events.exclude(game=None).select_related("game").first():
        return event.game, event.variant
    match = club.matches.select_related("game").last()
    return (match.game, match.variant) if match else (None, "")


def later_name(number: int, name: str) -> str:
    return f"stage{number}_{name}"


def option_name(field_name: str) -> str:
    return re.sub("^stage[0-9]_", "", field_name)


def all_fields(setup: Setup) -> dict[str, forms.Field]:
    """None is required, and none has limits that a browser enforces: a folded field never blocks the form."""
    club, options = setup.event.club, formats.all_options()
    fields: dict[str, forms.Field] = {
        "game": GameOrNew(club, also=[setup.event]),
        "game_name": forms.CharField(label=_("Its name"), max_length=MAX_LENGTH),
        "game_scoring": forms.ChoiceField(label=_("Its scoring"), choices=Game.Scoring.choices),
        "name": forms.CharField(label=_("Name"), max_length=100),
        "date": DateField(label=_("Date")),
        "season": forms.ModelChoiceField(club.seasons.all(), label=_("Season"), empty_label=_("None")),
        "players": _number(_("Players expected"), _("Only to advise you on the format."), most=MAX_PLAYERS),
        "format": _format_field(is_later=False),
        **{name: _event_field(name, about) for name, about in _event_helps().items()},
        **{name: option.form_field() for name, option in options.items()},
    }
    for number in range(2, MOST_STAGES + 1):
        about = _("Empty for no further stage. If they fit one table, a knockout is a single final.")
        fields[later_name(number, "size")] = _number(_("Players who go on"), about)
        fields[later_name(number, "format")] = _format_field(is_later=True)
        fields |= {later_name(number, name): option.form_field() for name, option in options.items()}
    for field in fields.values():
        field.required = field.widget.is_required = False
    return fields


def values_of(setup: Setup) -> dict[str, Any]:
    """As the fields take them."""
    event, (first, *later) = setup.event, setup.formats
    options = formats.all_options()
    values = {
        **setup.settings,
        **{name: first.option(option) for name, option in options.items()},
        "game": GameField.value_of(event.game.pk, event.variant)
        if event.game and not event.game._state.adding
        else NEW_GAME,
        "game_scoring": Game.Scoring.HIGHEST,
        "date": event.date.isoformat(),
        "season": event.season_id,
    }
    for stage in later:
        own = {"size": stage.stage.size, "format": stage.code}
        own |= {name: stage.option(option) for name, option in options.items()}
        values |= {later_name(stage.stage.number, name): value for name, value in own.items()}
    return values


def sections(setup: Setup) -> Iterator[Section]:
    """The fields that apply, but for the game's."""
    event, stages = setup.event, setup.formats
    first = stages[0]
    seasons = ["season"] if event.club.seasons.exists() else []
    yield Section(_("Name, date and season") if seasons else _("Name and date"), ["name", "date", *seasons])
    drawn = ["in_pairs", "players"] if first.has_rounds else []
    yield Section(_("Format and tables"), ["format", *_names(first.options), *drawn])
    yield Section(_("Points"), [] if first.has_own_points else _names(POINTS_OPTIONS))
    has_teams = not event._state.adding and event.entrants.exclude(team="").exists()
    yield Section(_("Tie-breaks"), _names(TIEBREAK_OPTIONS if has_teams else [TIEBREAKS]))
    for before, stage in zip(stages[: MOST_STAGES - 1], [*stages[1:], None], strict=False):
        if before.can_lead_on:
            yield _later_section(before.stage.number + 1, stage)
    has_deals = any(game.engine and game.engine.deal_tags for game, _variant in event.games)
    timed = ["round_minutes", *(["same_deal"] if has_deals else [])] if first.has_rounds else []
    runs_for_weeks = any(stage.in_any_order for stage in stages) or (not event._state.adding and event.dates)
    overdue = [OVERDUE_RULE.name] if runs_for_weeks else []
    yield Section(pgettext("heading of rules", "Play"), [*timed, *overdue, "one_report_enough", "rated"])
    yield Section(_("Sign-up"), ["signup_open", "capacity"])


def _later_section(number: int, stage: Format | None) -> Section:
    title = _("A final, or a second stage") if number == 2 else _("Stage %(number)d") % {"number": number}
    own = ["format", *_names(each for each in stage.options if each is not FIRST_ROUND)] if stage else []
    of_every_cut = ["carry_points", "cut_tie"] if stage and number == 2 else []
    return Section(title, [*(later_name(number, name) for name in ["size", *own]), *of_every_cut])


def _names(options: Iterable[Option[Any]]) -> list[str]:
    return [option.name for option in options]


def _event_helps() -> dict[str, str]:
    return {
        "in_pairs": _("Table sizes then count pairs."),
        "round_minutes": _("For the round clock. It can be left empty."),
        "same_deal": "",
        "one_report_enough": _("Otherwise a tablemate or a scorer confirms each result."),
        "rated": "",
        "signup_open": "",
        "capacity": _("Anyone after that joins the waiting list."),
        "carry_points": "",
        "cut_tie": "",
    }


def _event_field(name: str, about: str) -> forms.Field:
    column: Any = Event._meta.get_field(name)
    field: forms.Field = column.formfield(help_text=about)
    return _number(capfirst(column.verbose_name), about) if isinstance(field, forms.IntegerField) else field


def _number(label: str, about: str, most: int | None = None) -> forms.Field:
    widget = forms.TextInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, help_text=about, widget=widget, min_value=0, max_value=most)


def _format_field(*, is_later: bool) -> forms.Field:
    offered = [(code, str(each.label)) for code, each in FORMATS.items() if each.can_follow or not is_later]
    return forms.ChoiceField(label=_("Format"), choices=sorted(offered, key=lambda choice: choice[1]))
