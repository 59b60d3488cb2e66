"""Codes and settings, put into words for people."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, ngettext

from tournaments import pairing
from tournaments.models import Entrant, Event
from tournaments.pairing import Layout, Reason, word_reason
from tournaments.scoring import Separation, TieBreak, format_points

_ = gettext_lazy


class TieBreakWords(NamedTuple):
    name: str | Promise
    short: str | Promise
    meaning: str | Promise


TIEBREAKS = {
    TieBreak.HEAD_TO_HEAD: TieBreakWords(
        _("Head-to-head"),
        _("H2H"),
        _("Who finished ahead when the tied players shared a table, if all have met."),
    ),
    TieBreak.WINS: TieBreakWords(_("Wins"), _("Wins"), _("First places; two who share first get half each.")),
    TieBreak.SCORE: TieBreakWords(_("Total score"), _("Score"), _("The sum of the game's own scores.")),
    TieBreak.SHARE: TieBreakWords(
        _("Share of the table's score"),
        _("Share"),
        _("Own score over the table's average score, averaged over the matches: 1 is an even share."),
    ),
    TieBreak.BUCHHOLZ: TieBreakWords(
        _("Buchholz"), _("BH"), _("The average points of each round's tablemates, added up.")
    ),
    TieBreak.BUCHHOLZ_CUT_1: TieBreakWords(
        _("Buchholz cut 1"), _("BH-C1"), _("Buchholz less its weakest round.")
    ),
    TieBreak.SONNEBORN_BERGER: TieBreakWords(
        _("Sonneborn-Berger"),
        _("SB"),
        _("Buchholz, counting only tablemates who were beaten, and ties half."),
    ),
}

AUDIT: dict[str, str | Promise] = {
    "check-in.closed": _("closed check-in for"),
    "check-in.opened": _("opened check-in for"),
    "clock.changed": _("changed the clock of"),
    "entrant.admitted": _("gave free places to those waiting for"),
    "entrant.changed": _("changed the entry of"),
    "entrant.checked-in": _("checked players in for"),
    "entrant.entered": _("entered players in"),
    "entrant.removed": _("removed an entrant from"),
    "entrant.waiting": _("put players on the waiting list of"),
    "entry.changed": _("changed the round of"),
    "event.created": _("created"),
    "event.deleted": _("deleted an event"),
    "event.edited": _("changed the settings of"),
    "event.finished": _("finished"),
    "event.reopened": _("reopened"),
    "penalty.given": _("gave a penalty to"),
    "penalty.lifted": _("lifted a penalty from"),
    "round.drawn": _("drew a round of"),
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


def separation(why: Separation) -> str:
    """Why one row of the standings is above the next."""
    above, below = format_points(why.above), format_points(why.below)
    if above == below:
        above, below = str(why.above), str(why.below)  # as fractions: rounding would hide the difference
    figures = {"above": above, "below": below}
    match why.criterion:
        case "reached":
            return (
                gettext("Went further in the knockout.") if why.below else gettext("Qualified for the final.")
            )
        case "place":
            return gettext("Placed higher at their last table.")
        case "points":
            return gettext("More points: %(above)s to %(below)s.") % figures
    name = TIEBREAKS[TieBreak(why.criterion)].name
    return gettext("Level on points. %(name)s decides: %(above)s to %(below)s.") % {"name": name, **figures}


def reasons(found: Iterable[Reason], entrants: Mapping[str, Entrant]) -> list[str]:
    names = {pk: str(entrant) for pk, entrant in entrants.items()}
    return [word_reason(reason, names, gettext) for reason in found]


def final_terms(event: Event) -> list[str]:
    """What players should know about the final or the knockout before round one."""
    terms = []
    if event.finalists:
        text = (
            gettext("The top %(count)d play a final table.")
            if event.finalists <= max(event.table_sizes)
            else gettext("The top %(count)d go on to a knockout.")
        )
        terms += [
            text % {"count": event.finalists},
            gettext("Points carry into the final.")
            if event.carry_points
            else gettext("Points do not carry into the final: it alone ranks the finalists."),
            gettext("In the final, %(seating)s.") % {"seating": event.get_final_seating_display()},
            gettext("A tie at the cut goes by the tie-breaks, and then %(how)s.")
            % {"how": event.get_cut_tie_display()},
            gettext("Finalists rank above the rest. The next player replaces one who declines."),
        ]
    if event.is_knockout or event.finalists > max(event.table_sizes):
        text = ngettext(
            "The top %(count)d of each knockout table goes on; in a tie, the better seed.",
            "The top %(count)d of each knockout table go on; in a tie, the better seed.",
            event.advance,
        )
        terms.append(text % {"count": event.advance})
    return terms


def scoring_terms(event: Event) -> list[str]:
    """How points are earned."""
    if event.score_as_points:
        terms = [gettext("The game's scores are the points.")]
    else:
        terms = [
            gettext("Points at a table of %(size)d: %(points)s.")
            % {"size": size, "points": ", ".join(map(format_points, points))}
            for size, points in event.scheme.by_place.items()
        ]
    if event.is_open_night:
        terms.append(
            gettext("A table of any other size has equal steps from the same top to the same bottom.")
        )
    else:
        default = gettext("as a win") if event.table_sizes[0] == 2 else gettext("as an average result")
        figures = {
            "bye": event.bye_points or (0 if event.is_round_robin else default),
            "absence": event.absence_points,
        }
        terms.append(gettext("A bye counts %(bye)s, and an absence %(absence)s.") % figures)
    if event.tiebreaks:
        names = ", ".join(str(TIEBREAKS[TieBreak(code)].name) for code in event.tiebreaks)
        terms.append(gettext("Tie-breaks, in order: %(names)s.") % {"names": names})
    return terms


def advice(event: Event, players: int) -> list[tuple[str, bool]]:
    """How the format suits this many players: sentences, each with whether it is a warning."""
    if players < 2 or event.is_open_night:
        return []
    try:
        if event.is_knockout or event.is_round_robin:
            rounds = (
                pairing.knockout_rounds(players, table_sizes=event.table_sizes, advance=event.advance)
                if event.is_knockout
                else pairing.round_robin_rounds(players, double=event.meetings_allowed == 2)
            )
            return [(_rounds_needed(players, rounds), rounds > pairing.MAX_ROUNDS)]
        is_swiss = event.format == Event.Format.SWISS
        found = pairing.advise(
            players, table_sizes=event.table_sizes, rounds=event.planned_rounds, swiss=is_swiss
        )
        layout = pairing.table_layout(players, event.table_sizes)
    except pairing.PairingError as error:
        return [(error.sentence, True)]
    worded = zip(reasons(found, {}), (reason.is_warning for reason in found), strict=True)
    return [(_layout(players, layout), False), *worded]


def _layout(players: int, tables: Layout) -> str:
    parts = [
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in Counter(tables.tables).items()
    ]
    return gettext("%(players)d players: %(tables)s.") % {"players": players, "tables": ", ".join(parts)}


def _rounds_needed(players: int, rounds: int) -> str:
    text = ngettext(
        "%(players)d players need %(rounds)d round.", "%(players)d players need %(rounds)d rounds.", rounds
    )
    return text % {"players": players, "rounds": rounds}
