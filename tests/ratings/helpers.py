from datetime import date, timedelta

from clubs.access import Actor
from games.models import Game
from games.results import Result
from games.services.lineups import Lineup
from games.services.reports import report_casual
from ratings.models import HistoryLine
from ratings.selectors import Listing
from tests.factories import make_game, make_players, play, run_jobs

FIRST_DAY = date(2024, 1, 1)
NAMES = ["Ana", "Ben", "Cy", "Dai", "Eve", "Flo"]


def day(number):
    return FIRST_DAY + timedelta(days=number)


def random_results(rng):
    return {name: rng.randrange(2, 11) for name in rng.sample(NAMES, rng.choice([2, 3, 4]))}


def play_days(club, rng, count, *, start=0, **options):
    """One random match a day, rated."""
    matches = [play(club, random_results(rng), day=day(start + n), **options) for n in range(count)]
    run_jobs()
    return matches


def system(club):
    return Actor.system(club)


def listing(club, game="Catan", as_of=None):
    return Listing(club, game and Game.objects.get(club=club, name=game), as_of)


def table(club, game="Catan", as_of=None):
    """A list, exactly, in a form that can be compared between clubs."""
    entries = listing(club, game, as_of).entries()
    return {str(e.player): (e.rating, e.deviation, e.matches, e.last_played, e.status) for e in entries}


def story(club, game="Catan"):
    """All that is stored of a list: its rows, every line of every history, and its tally."""
    shown = listing(club, game)
    if not shown.last_step:
        return {}, [], None
    lines = HistoryLine.objects.filter(calculation=shown.last_step.calculation).order_by(
        "step", "player__name"
    )
    fields = [
        "player__name",
        "step",
        "date",
        "mean_before",
        "mean",
        "variance",
        "expected_finish",
        "is_latest",
    ]
    return table(club, game), list(lines.values_list(*fields)), shown.last_step.tally


def play_sides(club, *sides, game="Catan", roles=(), **options):
    """A confirmed match between sides such as "Ana Ben", the winners first. "?" is a guest."""
    seats = [(number, name) for number, side in enumerate(sides, 1) for name in side.split()]
    players = [None if name == "?" else make_players(club, name)[0] for _, name in seats]
    entered = [Result(number, role=roles[at] if roles else None) for at, (number, _) in enumerate(seats)]
    lineup = Lineup(players, sides=[number for number, _ in seats])
    return report_casual(make_game(club, game), lineup, entered, actor=system(club), **options).match


def old_game(club, name="Catan"):
    """As the upgrade from version 1.0.0 leaves it."""
    Game.objects.filter(pk=make_game(club, name).pk).update(rates_sides=False)
    return make_game(club, name)
