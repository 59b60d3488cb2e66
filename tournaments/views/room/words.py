"""An event's rules and its progress, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import selectors, wording
from tournaments.models import Event, Round
from tournaments.scoring import TieBreak


def rules(event: Event) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences."""
    sections = [
        (_("Play"), _play(event)),
        (_("Points"), wording.scoring_terms(event)),
        (_("The knockout") if event.is_knockout else _("The final"), wording.final_terms(event)),
    ]
    return [section for section in sections if section[1]]


def tiebreaks(event: Event) -> list[wording.TieBreakWords]:
    return [wording.TIEBREAKS[TieBreak(code)] for code in event.tiebreaks]


def progress(state: selectors.Overview) -> str:
    current = state.current
    if state.event.is_finished:
        return _("Finished")
    if state.event.is_open_night:
        return _("Open night")
    if not current:
        return _("Not yet begun")
    total = selectors.total_rounds(state)
    if current.round.stage == Round.Stage.FINAL or not total or current.number > total:
        return str(current)
    return _("Round %(number)d of %(total)d") % {"number": current.number, "total": total}


def _play(event: Event) -> list[str]:
    terms = [_format(event)]
    if not event.is_open_night:
        terms.append(_("Tables of %(sizes)s.") % {"sizes": _(" or ").join(map(str, event.table_sizes))})
    if minutes := event.round_minutes:
        terms.append(ngettext("A round lasts %d minute.", "A round lasts %d minutes.", minutes) % minutes)
    if event.game and event.game.engine and event.game.engine.deal_tags:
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
        _("The matches are rated.") if event.rated else _("The matches are not rated."),
    ]


def _format(event: Event) -> str:
    rounds = ngettext("%d round", "%d rounds", event.planned_rounds) % event.planned_rounds
    formats: dict[str, str] = {
        Event.Format.SWISS: _("Swiss, %(rounds)s: players on similar points share a table."),
        Event.Format.ROTATION: _("Rotation, %(rounds)s: you meet new people, and the seats rotate."),
        Event.Format.ROUND_ROBIN: _("Round robin: everyone plays everyone."),
        Event.Format.DOUBLE_ROUND_ROBIN: _("Double round robin: everyone plays everyone twice."),
        Event.Format.KNOCKOUT: _("Knockout, seeded %(order)s."),
        Event.Format.OPEN: _("Those present start tables when they like, each with its own game."),
    }
    return formats[event.format] % {"rounds": rounds, "order": event.get_first_round_display()}
