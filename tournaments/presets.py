"""The kinds of event that a new one starts from. They are data: no code asks which an event came from."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.errors import Refusal
from clubs.models import Club
from clubs.speech import in_a_row


class Preset(NamedTuple):
    name: str | Promise
    summary: str | Promise
    settings: dict[str, Any]  # as `tournaments.setups` describes them
    is_modelled: bool = False  # on rules that others publish, and may change


PRESETS = {
    "swiss": Preset(
        _("Swiss evening"),
        _("Each round seats players on similar points. Good for any number."),
        {"format": "swiss", "planned_rounds": 3},
    ),
    "swiss_final": Preset(
        _("Swiss with a final"),
        _("Three Swiss rounds, then the top four play for the title."),
        {"format": "swiss", "planned_rounds": 3, "finalists": 4},
    ),
    "rotation": Preset(
        _("Rotation"),
        _("A fixed schedule: everyone meets new people, and the seats rotate."),
        {"format": "rotation", "planned_rounds": 3, "tiebreaks": ["WINS", "SHARE", "H2H"]},
    ),
    "round_robin": Preset(
        _("Round robin"),
        _("Everyone plays everyone. For two-player games."),
        {"format": "round_robin", "tiebreaks": ["H2H", "WINS", "SB"]},
    ),
    "league": Preset(
        _("League"),
        _("Everyone plays everyone over weeks, in any order. For two-player games."),
        {"format": "round_robin", "any_order": True, "tiebreaks": ["H2H", "WINS", "SB"]},
    ),
    "table_league": Preset(
        _("League at larger tables"),
        _("A rotation over weeks. All its tables are known at the start, and play when they can."),
        {"format": "rotation", "planned_rounds": 6, "any_order": True, "tiebreaks": ["WINS", "SHARE", "H2H"]},
    ),
    "divisions": Preset(
        _("League in divisions"),
        _("All play all in their division, over weeks, and some go up and down. For two-player games."),
        {"format": "divisions", "any_order": True, "tiebreaks": ["H2H", "WINS", "SB"]},
    ),
    "table_divisions": Preset(
        _("League in divisions, at larger tables"),
        _("A rotation in each division, over weeks, and some go up and down."),
        {
            "format": "table_divisions",
            "planned_rounds": 6,
            "any_order": True,
            "tiebreaks": ["WINS", "SHARE", "H2H"],
        },
    ),
    "pairs": Preset(
        _("Round robin of pairs"),
        _("Players enter with a partner, and every pair plays every other."),
        {"format": "round_robin", "in_pairs": True, "tiebreaks": ["H2H", "WINS", "SB"]},
    ),
    "knockout": Preset(
        _("Knockout"),
        _("Seeded by rating. The best of each table go on."),
        {"format": "knockout", "first_round": "rating", "tiebreaks": []},
    ),
    "groups": Preset(
        _("Groups, then a knockout"),
        _("All play all in their group, and the top four play for the title. For two-player games."),
        {"format": "groups", "first_round": "rating", "tiebreaks": ["H2H", "WINS", "SB"], "finalists": 4},
    ),
    "double_elimination": Preset(
        _("Double elimination"),
        _("A knockout in which everyone has a second chance. For two-player games."),
        {"format": "double_elimination", "first_round": "rating", "tiebreaks": []},
    ),
    "open": Preset(
        _("Open night"),
        _("No rounds. People start tables when they like, each with its own game."),
        {"format": "open", "tiebreaks": ["WINS"]},
    ),
    "keizer": Preset(
        _("Keizer ladder"),
        _("Week after week, whoever came is paired with a neighbour on the ladder. For two-player games."),
        {"format": "keizer", "tiebreaks": [], "signup_open": True},
        is_modelled=True,
    ),
    "partners": Preset(
        _("Rotating partners"),
        _("Two against two, with a new partner each round. You collect your sides' scores."),
        {
            "format": "partners",
            "places_count": False,
            "score_scale": "1",
            "tiebreaks": ["WINS", "SPREAD"],
        },
        is_modelled=True,
    ),
    "team-championship": Preset(
        _("Team championship"),
        _("A different game each round, at tables of four. Teammates never meet."),
        {
            "format": "rotation",
            "planned_rounds": 4,
            "table_sizes": [4],
            "points_by_place": {"4": ["5", "3", "2", "1"]},
            "bye_points": "0",
            "tiebreaks": ["SHARE"],
            "game_each_round": True,
            "team_tiebreaks": ["FIRSTS", "SECONDS", "THIRDS"],
        },
        is_modelled=True,
    ),
    "catan": Preset(
        _("Catan tournament"),
        _("Only wins earn points. Victory points, up to 10 a match, break ties."),
        {
            "format": "rotation",
            "table_sizes": [4, 3],
            "points_by_place": {"4": ["1", "0", "0", "0"], "3": ["1", "0", "0"]},
            "score_cap": "10",
            "bye_points": "0",
            "tiebreaks": ["SCORE", "SHARE", "SECONDS", "THIRDS"],
        },
        is_modelled=True,
    ),
    "carcassonne": Preset(
        _("Carcassonne tournament"),
        _("A Swiss of duels. The opponents' points break ties, and then spread."),
        {"format": "swiss", "table_sizes": [2], "bye_points": "1", "tiebreaks": ["BH-C1", "SPREAD"]},
        is_modelled=True,
    ),
    "scrabble": Preset(
        _("Scrabble tournament"),
        _("A Swiss of duels, ranked by wins and then spread."),
        {
            "format": "swiss",
            "table_sizes": [2],
            "bye_points": "1",
            "bye_spread": "50",
            "tiebreaks": ["SPREAD"],
        },
        is_modelled=True,
    ),
    "chess": Preset(
        _("Chess tournament"),
        _("Paired by FIDE's Dutch system, with half-point byes. Gamut is not FIDE-endorsed software."),
        {
            "format": "dutch",
            "planned_rounds": 5,
            "table_sizes": [2],
            "bye_points": "1",
            "half_byes_allowed": 2,
            "tiebreaks": ["BH-C1", "BH", "SB"],
        },
        is_modelled=True,
    ),
    "riichi-ema": Preset(
        _("Riichi, European rules"),
        _("Start from 30,000, with an uma of 15,000 and 5,000."),
        {
            "format": "rotation",
            "table_sizes": [4],
            "points_by_place": {"4": ["15000", "5000", "-5000", "-15000"]},
            "score_scale": "1",
            "score_base": "30000",
            "required_sum": "120000",
            "bye_points": "0",
            "tiebreaks": [],
        },
        is_modelled=True,
    ),
    "riichi-oka": Preset(
        _("Riichi, with oka"),
        _("Start from 25,000 and return 30,000, with an uma of 20 and 10. The winner takes the oka."),
        {
            "format": "rotation",
            "table_sizes": [4],
            "points_by_place": {"4": ["40", "10", "-10", "-20"]},
            "score_scale": "0.001",
            "score_base": "30000",
            "required_sum": "100000",
            "earlier_seat_wins_ties": True,
            "bye_points": "0",
            "tiebreaks": [],
        },
        is_modelled=True,
    ),
}


def of_club(club: Club) -> dict[str, Preset]:
    return {saved.pk: Preset(saved.name, "", saved.settings) for saved in club.presets.all()}


def find(club: Club, key: str) -> Preset:
    if preset := PRESETS.get(key) or of_club(club).get(key):
        return preset
    raise Refusal("bad-preset", gettext("The presets are: %(known)s.") % {"known": in_a_row(PRESETS)})
