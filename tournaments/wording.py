"""Codes and settings, put into words for people."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from clubs.numbers import format_apart
from clubs.speech import in_a_row, numbers_in_a_row
from tournaments import formats, pairing
from tournaments.formats import Format
from tournaments.formats.base import Advice
from tournaments.models import Entrant, Event
from tournaments.options import scoring as options
from tournaments.options.fixtures import OVERDUE_RULE
from tournaments.options.kinds import Choice
from tournaments.pairing import Reason, word_reason
from tournaments.scoring import TIEBREAKS, PointsRule, RankedRow, Separation, Words, format_points

_ = gettext_lazy


AUDIT: dict[str, str | Promise] = {
    "check-in.closed": _("closed check-in for"),
    "check-in.opened": _("opened check-in for"),
    "clock.changed": _("changed the clock of"),
    "entrant.admitted": _("gave free places to those waiting for"),
    "entrant.changed": _("changed the entry of"),
    "entrant.checked-in": _("checked players in for"),
    "entrant.divided": _("put players in divisions of"),
    "entrant.entered": _("entered players in"),
    "entrant.regrouped": _("changed pairs, teams or categories in"),
    "entrant.substituted": _("brought a substitute into"),
    "entrant.removed": _("removed an entrant from"),
    "entrant.waiting": _("put players on the waiting list of"),
    "entry.changed": _("changed the forfeit or early leaving of"),
    "event.created": _("created"),
    "event.deleted": _("deleted an event"),
    "event.edited": _("changed the settings of"),
    "event.finished": pgettext_lazy("someone finished an event", "finished"),
    "event.reopened": _("reopened"),
    "fixtures.published": _("published all the fixtures of"),
    "fixtures.settled": _("settled unplayed matches by the rule of"),
    "fixtures.updated": _("brought up to date the fixtures of"),
    "penalty.given": _("gave a penalty to"),
    "penalty.lifted": _("lifted a penalty from"),
    "preset.deleted": _("deleted a preset"),
    "preset.saved": _("saved the preset"),
    "round.drawn": _("drew a round of"),
    "round.dates-set": _("set rounds' dates in"),
    "round.game-set": _("chose a round's game in"),
    "round.paired-by-hand": _("paired by hand a round of"),
    "round.published": _("published a round of"),
    "round.reseated": _("reseated tables in"),
    "round.swapped": _("swapped players in"),
    "round.taken-back": _("took back a round of"),
    "season.created": _("created"),
    "season.deleted": _("deleted a season"),
    "season.edited": _("changed the season"),
    "table.cancelled": _("cancelled a table in"),
    "table.extended": _("extended a table in"),
    "table.started": _("started a table in"),
    "wish.added": _("kept players apart in"),
    "wish.removed": _("stopped keeping players apart in"),
}


def audit_labels() -> dict[str, str | Promise]:
    """For the settings that are no field of an event."""
    return {
        **{name: option.label for name, option in formats.all_options().items()},
        "finalists": _("finalists"),
        "format": _("format"),
        "later_stages": _("later stages"),
        "rounds": _("rounds"),
        "score_as_points": _("game score as points"),
    }


def audit_choices() -> dict[str, Mapping[str, str | Promise]]:
    chosen = {name: each.choices for name, each in formats.all_options().items() if isinstance(each, Choice)}
    labels = {code: format_.label for code, format_ in formats.FORMATS.items()}
    of_the_clock = {
        "start": pgettext_lazy("what was done to a clock", "start"),
        "pause": pgettext_lazy("what was done to a clock", "pause"),
        "add": pgettext_lazy("what was done to a clock", "add time"),
        "reset": pgettext_lazy("what was done to a clock", "reset"),
    }
    return {**chosen, "format": labels, "action": of_the_clock}


def tiebreaks(codes: Iterable[str]) -> list[Words]:
    return [TIEBREAKS[code].words(gettext) for code in codes]


def workings(row: RankedRow) -> list[tuple[str, Fraction | None, str]]:
    """For each of a row's tie-breaks: its name, its value, and what that is made of."""
    found = ((TIEBREAKS[code], figure) for code, figure in row.figures.items())
    return [(each.words(gettext).name, figure.value, each.working(figure, gettext)) for each, figure in found]


def separation(why: Separation) -> str:
    """Why one row of the standings is above the next, where points or a tie-break decided."""
    above, below = (
        gettext("none") if each is None else format_points(each) for each in (why.above, why.below)
    )
    if above == below and why.above is not None and why.below is not None:
        above, below = format_apart(why.above, why.below)
    figures = {"above": above, "below": below}
    if why.criterion == "points":
        return gettext("More points: %(above)s to %(below)s.") % figures
    name = TIEBREAKS[why.criterion].words(gettext).name
    return gettext("Level on points. %(name)s decides: %(above)s to %(below)s.") % {"name": name, **figures}


def reasons(found: Iterable[Reason], entrants: Mapping[str, Entrant]) -> list[str]:
    names = {pk: str(entrant) for pk, entrant in entrants.items()}
    return [word_reason(reason, names, gettext) for reason in found]


def entry_terms(stage: Format) -> list[str]:
    return [gettext("The top %(count)d go on.") % {"count": stage.stage.size}, stage.describe()]


def later_terms(event: Event, stages: Sequence[Format]) -> list[str]:
    """What players should know before round one about the stages after the first."""
    terms = []
    for before, stage in pairwise(stages):
        terms += entry_terms(stage) + stage.terms()
        terms += [term for term in scoring_terms(stage) if term not in scoring_terms(before)]
    if terms:
        terms += [
            gettext("Points carry into the final.")
            if event.carry_points
            else gettext("Points do not carry into the final: it alone ranks the finalists."),
            gettext("A tie at the cut goes by the tie-breaks, and then %(how)s.")
            % {"how": event.get_cut_tie_display()},
            gettext("Finalists rank above the rest. The next player replaces one who declines."),
        ]
    return terms


def scoring_terms(format_: Format) -> list[str]:
    """How points are earned."""
    terms = format_.points_terms() if format_.has_own_points else _rule_terms(format_)
    if names := [each.name for each in tiebreaks(format_.option(options.TIEBREAKS))]:
        terms.append(gettext("Tie-breaks, in order: %(names)s.") % {"names": in_a_row(names)})
    return terms


def _rule_terms(format_: Format) -> list[str]:
    rule = options.points_rule(format_)
    terms = [*_score_terms(rule), *_place_terms(format_, rule)]
    if format_.has_rounds:
        usual = gettext("as a win") if rule.bye_is_a_win else gettext("as an average result")
        figures = {
            "bye": usual if rule.bye is None else format_points(rule.bye),
            "absence": format_points(rule.absence),
        }
        terms.append(gettext("A bye counts %(bye)s, and an absence %(absence)s.") % figures)
    terms += [text for each in options.POINTS_OPTIONS if (text := each.in_words(format_.option(each)))]
    return terms


def _score_terms(rule: PointsRule) -> list[str]:
    if not rule.scale:
        return []
    if rule.scale == 1 and not rule.base and not rule.places_count:
        return [gettext("The game's scores are the points.")]
    formula = gettext("score")
    if rule.base:
        formula = f"({formula} {'−' if rule.base > 0 else '+'} {format_points(abs(rule.base))})"
    if rule.scale.numerator != 1:
        formula += f" × {rule.scale.numerator}"
    if rule.scale.denominator != 1:
        formula += f" / {rule.scale.denominator}"
    if rule.places_count:
        return [gettext("A match earns %(formula)s, plus the points for the place.") % {"formula": formula}]
    return [gettext("A match earns %(formula)s.") % {"formula": formula}]


def _place_terms(format_: Format, rule: PointsRule) -> list[str]:
    has_partners = bool(format_.sides(format_.table_sizes[0]))
    terms = [gettext("Partners each get what their side earns.")] if has_partners else []
    if not rule.places_count:
        return terms
    text = (
        gettext("Points for %(size)d sides: %(points)s.")
        if has_partners
        else gettext("Points at a table of %(size)d: %(points)s.")
    )
    sizes = dict.fromkeys(
        [*(options.sides_at(format_, size) for size in format_.table_sizes), *rule.by_place]
    )
    terms += [
        text % {"size": size, "points": numbers_in_a_row(map(format_points, rule.places(size)))}
        for size in sizes
    ]
    if not format_.has_rounds:
        terms.append(
            gettext("A table of any other size has equal steps from the same top to the same bottom.")
        )
    return terms


def overdue_terms(event: Event, format_: Format) -> list[str]:
    return [OVERDUE_RULE.in_words(format_.option(OVERDUE_RULE))] if event.runs_over_weeks else []


def terms(event: Event) -> list[str]:
    """The scoring and the final."""
    stages = formats.of(event)
    return (
        scoring_terms(stages[0])
        + stages[0].terms()
        + overdue_terms(event, stages[0])
        + later_terms(event, stages)
    )


def advice(
    format_: Format, players: int, teams: Iterable[str] = (), *, in_pairs: bool = False
) -> list[Advice]:
    """How a format suits this many players. `teams` has each one's team, as far as that is known."""
    team_sizes = list(Counter(filter(None, teams)).values())
    try:
        found = format_.advice(players, team_sizes) if players >= 2 else []
    except pairing.PairingError as error:
        found = [Advice(error.sentence, warning=True)]
    if found and in_pairs:
        text = gettext("Counting each pair as one player: %(advice)s") % {"advice": found[0].message}
        found[0] = found[0]._replace(message=text)
    return found
