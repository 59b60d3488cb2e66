"""A club's results as rows, in the plain layout that an import reads back."""

from collections.abc import Iterator, Sequence

from clubs.models import Club
from games.models import Game, Match
from transfer.cells import Cell

HEADINGS = (
    *("game_id", "date", "player", "seat", "score", "rank"),
    *("game", "variant", "player_id", "team", "unrated"),
)


def result_rows(club: Club, game: Game | None = None) -> Iterator[Sequence[Cell]]:
    """The headings, then a row for each seat of each confirmed match, in the order played.

    A guest has neither a name nor an id. An erased player has an id alone, which ties their seats together.
    """
    matches = Match.objects.confirmed().filter(club=club, **({"game": game} if game else {}))
    rows = matches.order_by("date", "sequence", "seats__position").values_list(
        *("sequence", "date", "seats__player__name", "seats__number", "seats__score", "seats__rank"),
        *("game__name", "variant", "seats__player", "seats__player__number", "seats__team", "unrated"),
    )
    yield HEADINGS
    for *start, player_id, number, team, unrated in rows.iterator():
        # The second Sam's id ends in -2, so that they are still the second Sam after an import.
        yield (*start, f"{player_id}-{number}" if player_id and number > 1 else player_id, team, unrated)
