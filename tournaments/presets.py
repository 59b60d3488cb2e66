"""The kinds of evening that a new event starts from."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.models import Game
from tournaments.models import Event


class Preset(NamedTuple):
    name: str | Promise
    summary: str | Promise
    settings: dict[str, Any]


PRESETS = {
    "swiss": Preset(
        _("Swiss evening"),
        _("Each round seats players on similar points. Good for any number."),
        {"format": Event.Format.SWISS, "planned_rounds": 3},
    ),
    "swiss_final": Preset(
        _("Swiss with a final"),
        _("Three Swiss rounds, then the top four play for the title."),
        {"format": Event.Format.SWISS, "planned_rounds": 3, "finalists": 4},
    ),
    "rotation": Preset(
        _("Rotation"),
        _("A fixed schedule: everyone meets new people, and the seats rotate."),
        {"format": Event.Format.ROTATION, "planned_rounds": 3, "tiebreaks": ["WINS", "SHARE", "H2H"]},
    ),
    "round_robin": Preset(
        _("Round robin"),
        _("Everyone plays everyone. For two-player games."),
        {"format": Event.Format.ROUND_ROBIN, "tiebreaks": ["H2H", "WINS", "SB"]},
    ),
    "knockout": Preset(
        _("Knockout"),
        _("Seeded by rating. The best of each table go on."),
        {"format": Event.Format.KNOCKOUT, "first_round": Event.Order.RATING, "tiebreaks": []},
    ),
    "open": Preset(
        _("Open night"),
        _("No rounds. People start tables when they like, each with its own game."),
        {"format": Event.Format.OPEN, "tiebreaks": ["WINS"]},
    ),
}


def usual_table_sizes(game: Game | None) -> list[int]:
    """All that an engine seats, largest first; otherwise what most clubs use."""
    if game and game.engine:
        return sorted((size for size in game.engine.player_counts if 2 <= size <= 8), reverse=True)
    return [4, 3]
