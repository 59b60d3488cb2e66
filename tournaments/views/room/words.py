"""An event's rules and its progress, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from clubs.speech import in_a_row
from games.models import Match
from tournaments import formats, selectors, wording
from tournaments.formats import Format
from tournaments.models import Event, Round
from tournaments.options.fixtures import OVERDUE_RULE
from tournaments.options.scoring import TIEBREAKS
from tournaments.scoring import Words


def rules(event: Event, *, in_teams: bool = False) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences."""
    stages = formats.of(event)
    sections = [
        (
            pgettext("heading of rules", "Play"),
            [*_play(event, stages[0]), *_teammates(stages if in_teams else [])],
        ),
        (_("Points"), wording.scoring_terms(stages[0])),
        (_("The final"), wording.later_terms(event, stages)),
    ]
    return [section for section in sections if section[1]]


def summary(event: Event, stages: Sequence[Format]) -> list[str]:
    """The few sentences that an organiser needs in order to choose."""
    first, *later = stages
    going_on = [text for stage in later for text in (*wording.entry_terms(stage), *stage.unusual_terms())]
    return [
        first.describe(),
        *_tables(event, first),
        *first.unusual_terms(),
        *([OVERDUE_RULE.in_words(first.option(OVERDUE_RULE))] if first.in_any_order else []),
        *wording.scoring_terms(first),
        *going_on,
    ]


def tiebreaks(event: Event) -> list[Words]:
    return wording.tiebreaks(formats.of(event)[0].option(TIEBREAKS))


def progress(state: selectors.Overview) -> str:
    current = state.current
    if state.event.is_finished:
        return _("Finished")
    if not state.event.has_rounds:
        return str(state.stage.format)
    if not current:
        return _("Not yet begun")
    if state.in_any_order:
        return _matches_played([table for each in state.in_play for table in each.tables])
    total = selectors.total_rounds(state)
    if current.round.kind == Round.Kind.FINAL or not total or current.number > total:
        return str(current)
    return _("Round %(number)d of %(total)d") % {"number": current.number, "total": total}


def _matches_played(tables: Sequence[selectors.TableView]) -> str:
    over = [table for table in tables if not table.is_out]
    results = [table.match for table in over if table.match and table.has_result]
    played = sum(match.unrated != Match.Unrated.UNPLAYED for match in results)
    text = ngettext("%(played)d of %(all)d match played", "%(played)d of %(all)d matches played", len(tables))
    text %= {"played": played, "all": len(tables)}
    if settled := len(over) - played:
        return _("%(played)s, %(count)d otherwise settled") % {"played": text, "count": settled}
    return text


def _tables(event: Event, format_: Format) -> list[str]:
    text = _("Tables of %(sizes)s fixed pairs.") if event.in_pairs else _("Tables of %(sizes)s.")
    return [text % {"sizes": _(" or ").join(map(str, format_.table_sizes))}] if format_.has_rounds else []


def _teammates(stages: Sequence[Format]) -> list[str]:
    return list(dict.fromkeys(str(stage.about_teammates) for stage in stages if stage.has_rounds))


def _play(event: Event, format_: Format) -> list[str]:
    terms = [
        format_.describe(),
        *_tables(event, format_),
        *format_.terms(),
        *wording.overdue_terms(event, format_),
    ]
    if minutes := event.round_minutes:
        terms.append(ngettext("A round lasts %d minute.", "A round lasts %d minutes.", minutes) % minutes)
    if len(event.games) > 1:
        terms += [
            _("Round %(number)d is %(game)s.") % {"number": number, "game": event.game_of_round(number)[0]}
            for number in sorted({1, *event.chosen_games})
        ]
    if any(game.engine and game.engine.deal_tags for game, _variant in event.games):
        terms.append(
            _("All the tables of a round get the same deal.")
            if event.same_deal
            else _("Each table gets a deal of its own.")
        )
    return [
        *terms,
        _("One player's report is enough for a result to count.")
        if event.one_report_enough
        else _("A result counts once a tablemate or a scorer confirms it."),
        _rating(event, format_),
    ]


def _rating(event: Event, format_: Format) -> str:
    if not event.rated:
        return _("The matches are not rated.")
    has_sides = event.in_pairs or any(map(format_.sides, format_.table_sizes))
    games = dict.fromkeys(str(game) for game, _variant in event.games if not game.rates_sides)
    if has_sides and games:
        text = _("Team matches of %(games)s are not rated, unless an organiser switches that on.")
        return text % {"games": in_a_row(games)}
    return _("The matches are rated.")
