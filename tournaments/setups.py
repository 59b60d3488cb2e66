"""An event's settings with its stages', as they are or as they might be. Nothing here writes.

Settings are flat: the event's own fields, the first stage's `format` and options, and `later_stages`, which
lists each one's `format`, `size` and own options. `finalists` and `score_as_points` are shorthands.
"""

from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club
from clubs.speech import in_a_row
from games.models import Game
from games.models.game import COMMON_TABLE_SIZES
from games.services.catalogue import checked_variant
from tournaments import formats
from tournaments.formats import FORMATS, Format
from tournaments.models import Event, Stage
from tournaments.options.kinds import Option
from tournaments.options.scoring import PLACES_COUNT, REQUIRED_SUM, SCORE_BASE, SCORE_SCALE
from tournaments.options.seating import TABLE_SIZES
from tournaments.services.common import check_fields, pairing_refusals

MOST_STAGES = 5
MOST_QUALIFIERS = 256

EVENT_FIELDS = tuple(
    field.name for field in Event._meta.concrete_fields if field.editable and field.name != "club"
)
#: Those that say how it is played, and so belong in a preset.
_RULE_FIELDS = (
    "in_pairs",
    "carry_points",
    "cut_tie",
    "same_deal",
    "round_minutes",
    "rated",
    "one_report_enough",
)
_SCORES_ALONE = {PLACES_COUNT.name: False, SCORE_SCALE.name: "1", SCORE_BASE.name: "0"}


@dataclass
class Setup:
    event: Event
    stages: list[Stage]

    @classmethod
    def blank(cls, club: Club) -> "Setup":
        return cls(Event(club=club, date=club.today()), [Stage(number=1, format=formats.USUAL)])

    @classmethod
    def of(cls, event: Event) -> "Setup":
        return cls(event, list(event.stages.all()))

    @property
    def formats(self) -> list[Format]:
        return formats.of_stages(self.stages)

    @property
    def counts_players(self) -> bool:
        """Whether its table sizes say how many the game is for: everyone plays alone."""
        first = self.formats[0]
        return not self.event.in_pairs and not first.sides(first.table_sizes[0])

    @property
    def rules(self) -> dict[str, Any]:
        """The settings that make another event of the same kind."""
        first = self.stages[0]
        own = {name: getattr(self.event, name) for name in _RULE_FIELDS}
        return {**own, "format": first.format, **deepcopy(first.options), "later_stages": self._later_stages}

    @property
    def settings(self) -> dict[str, Any]:
        """All of them. An option shows the value of the first stage that uses it."""
        stages = self.formats
        options = {name: _user_of(each, stages).option(each) for name, each in formats.all_options().items()}
        return {
            **{name: getattr(self.event, name) for name in EVENT_FIELDS},
            "format": stages[0].code,
            **options,
            "later_stages": self._later_stages,
            "finalists": self.stages[1].size if len(stages) > 1 else 0,
            "score_as_points": _SCORES_ALONE.items() <= options.items(),
        }

    @property
    def _later_stages(self) -> list[dict[str, Any]]:
        return [
            {"format": each.format, "size": each.size, **deepcopy(each.options)} for each in self.stages[1:]
        ]

    def revised(self, settings: Mapping[str, Any]) -> "Setup":
        """A copy with these settings. A value that is given as it is already overrules nothing."""
        now, settings = self.settings, dict(settings)
        revised = Setup(copy(self.event), [_copy_of(stage) for stage in self.stages])
        for name in settings.keys() & set(EVENT_FIELDS):
            setattr(revised.event, name, settings.pop(name))
        later, finalists, scores_alone = (
            settings.pop(name, now[name]) for name in ("later_stages", "finalists", "score_as_points")
        )
        _set(revised.stages[0], settings)
        for name, option in formats.all_options().items():
            if settings.get(name, now[name]) != now[name]:
                user = _user_of(option, revised.formats).stage
                if name in user.options:  # a later stage's own value would hide the new one
                    user.options[name] = revised.stages[0].options[name]
        if later != now["later_stages"]:
            revised._set_later_stages(later)
        if finalists != now["finalists"]:
            revised._set_finalists(finalists)
        if scores_alone != now["score_as_points"]:
            by_place = {name: formats.all_options()[name].default for name in _SCORES_ALONE}
            revised.stages[0].options |= _SCORES_ALONE if scores_alone else by_place
        return revised

    def _set_later_stages(self, wanted: list[dict[str, Any]]) -> None:
        if len(wanted) >= MOST_STAGES:
            raise Refusal("bad-stages", _("An event has at most %(most)d stages.") % {"most": MOST_STAGES})
        kept = {stage.number: stage for stage in self.stages}
        del self.stages[1:]
        for number, settings in enumerate(map(dict, wanted), 2):
            stage = kept.get(number) or Stage(number=number)
            stage.format, stage.size, stage.options = formats.USUAL_FINAL, settings.pop("size", 0), {}
            _set(stage, settings)
            self.stages.append(stage)

    def _set_finalists(self, finalists: int) -> None:
        second, *others = self._later_stages or [{}]
        self._set_later_stages([second | {"size": finalists}, *others] if finalists else [])

    def filled(self) -> "Setup":
        """A copy in which what was left open is settled, and what its first format has no use for is gone."""
        setup = self.revised({})
        event, first = setup.event, setup.formats[0]
        if not first.has_rounds:
            event.game, event.variant, event.in_pairs = None, "", False
        if not first.can_lead_on:
            del setup.stages[1:]
        if not first.option(TABLE_SIZES):
            first.stage.options[TABLE_SIZES.name] = first.table_sizes or _usual_sizes(event)
        for stage in setup.stages[1:]:
            if not stage.options.get(TABLE_SIZES.name):
                stage.options.pop(TABLE_SIZES.name, None)
        return setup

    def checked(self) -> "Setup":
        """As `filled`, but it refuses settings that cannot be run."""
        setup = self.filled()
        event, stages = setup.event, setup.formats
        event.name = names.tidy(event.name)
        check_fields(event)
        if not date(1900, 1, 1) <= event.date <= date(2200, 1, 1):
            raise Refusal("bad-date", _("The date must lie between 1900 and 2200."))
        if event.game:
            event.variant = checked_variant(event.game, event.variant)
        elif stages[0].has_rounds:
            raise Refusal("no-game", _("Choose a game. Only an open night has none."))
        setup.check_rules()
        return setup

    def check_rules(self) -> None:
        stages = self.formats
        for before, stage in pairwise(stages):
            _check_follows(before, stage)
        for stage in stages:
            with pairing_refusals():
                stage.check()
            if self.event.in_pairs and stage.sides(stage.table_sizes[0]):
                message = _(
                    "%(format)s: the draw makes the sides, so players enter alone, not as fixed pairs."
                )
                raise Refusal("bad-format", message % {"format": stage})
            if self.event.game or not stage.has_rounds:
                check_game(self.event, self.event.game, stage)


def check_game(event: Event, game: Game | None, stage: Format) -> None:
    """Refuse a game that cannot be played at a stage's tables, or scored by its points rule."""
    for size in (entrants * event.players_an_entrant for entrants in stage.sizes_needed):
        if game and game.strict_engine and not game.engine_for(size):
            message = _("%(game)s cannot be played at a table of %(size)d.")
            raise Refusal("bad-table-sizes", message % {"game": game, "size": size})
    scale, scoring = Fraction(stage.option(SCORE_SCALE)), game and game.scoring
    if scale > 0 and scoring != Game.Scoring.HIGHEST:
        raise Refusal("bad-scoring", _("Scores can earn points only in a game that the highest score wins."))
    if scale < 0 and scoring != Game.Scoring.LOWEST:
        raise Refusal("bad-scoring", _("Scores can cost points only in a game that the lowest score wins."))
    if (required := stage.option(REQUIRED_SUM)) and scoring == Game.Scoring.PLACES:
        raise Refusal("bad-scoring", _("A game that has places only has no scores to add up."))
    if "/" in required:
        raise Refusal(
            "bad-required-sum",
            _("Scores are decimals, so they cannot add up to %(sum)s.") % {"sum": required},
        )
    if not scale and not stage.option(PLACES_COUNT):
        raise Refusal("bad-scoring", _("Nothing would earn points. Let places count, or scores, or both."))


def _check_follows(before: Format, stage: Format) -> None:
    size = stage.stage.size
    if not before.can_lead_on:
        raise Refusal("bad-stages", _("%(format)s: no stage can follow that.") % {"format": before})
    if not stage.can_follow:
        raise Refusal("bad-stages", _("%(format)s: that cannot be a later stage.") % {"format": stage})
    if type(size) is not int or not 2 <= size <= MOST_QUALIFIERS:
        message = _("A final needs at least two players, and at most %(most)d.")
        raise Refusal("bad-finalists", message % {"most": MOST_QUALIFIERS})
    if not before.is_first and size > before.stage.size:
        raise Refusal("bad-finalists", _("A stage cannot have more players than the one before."))
    if not stage.eliminates and size < min(stage.table_sizes):
        message = _("%(count)d players are too few for a table of %(size)d.")
        raise Refusal("bad-finalists", message % {"count": size, "size": min(stage.table_sizes)})


def _set(stage: Stage, settings: Mapping[str, Any]) -> None:
    options = formats.all_options()
    for name, value in settings.items():
        if name in options:
            stage.options[name] = options[name].clean(value)
        elif name != "format":
            raise Refusal("bad-setting", _("There is no setting “%(name)s”.") % {"name": name})
        elif value in FORMATS:
            stage.format = value
        else:
            raise Refusal("bad-format", _("The formats are: %(known)s.") % {"known": in_a_row(FORMATS)})


def _user_of(option: Option[Any], stages: list[Format]) -> Format:
    """Table sizes are always the first stage's, since its points depend on them."""
    users = (stage for stage in stages if option in stage.options and option is not TABLE_SIZES)
    return next(users, stages[0])


def _copy_of(stage: Stage) -> Stage:
    copied = copy(stage)
    copied.options = deepcopy(stage.options)
    return copied


def _usual_sizes(event: Event) -> list[int]:
    if event.in_pairs:
        return [2]
    return event.game.usual_table_sizes if event.game else list(COMMON_TABLE_SIZES)
