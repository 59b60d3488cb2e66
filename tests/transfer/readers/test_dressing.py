"""Generated logs read the same however their columns are ordered, named and saved."""

import csv
import datetime as dt
import io
import random
from itertools import cycle

import pytest

from .helpers import history

NAMES = ["Ana", "Ben", "Cy", "Dov", "Zoë", "Max", "Victor", "Drew", "Jo White", "Finn O’Hara", "Edwin", "Pat"]
FACTIONS = ["Elves", "Giants", "Nomads", "Witches", "Dwarves"]
OTHER_COLUMNS = {
    "Notes": lambda rng: rng.choice(["", "", "close one", "rematch"]),
    "Location": lambda rng: rng.choice(["Library", "Pub"]),
    "Duration (min)": lambda rng: rng.randint(200, 300),
    "Season": lambda rng: 2025,
}
SIDES = [("Team 1", "Team 2"), ("team a", "team b"), ("red", "blue"), ("Home", "Away"), ("T1", "T2")]
MEMBERS = [("Player 1", "Player 2"), ("p1", "p2"), ("offense", "defense"), ("player", "partner")]


def style(rng):
    """A way to join a heading's words."""
    joint = rng.choice([" ", "_", "-", ".", ""])
    return lambda *words: joint.join(" ".join(words).split())


def doubles(rng):
    sides, members, join = rng.choice(SIDES), rng.choice(MEMBERS), style(rng)
    score = rng.choice(["score", "goals", "points"])

    def rows(names, scores):
        row = {join(side, score): points for side, points in zip(sides, scores, strict=False)}
        row |= {join(sides[at // 2], members[at % 2]): name for at, name in enumerate(names[:4])}
        return [row], {name: scores[at // 2] for at, name in enumerate(names[:4])}

    return rows


def side_by_side(rng):
    join, player, score = style(rng), rng.choice(["Player", "P", "Spieler"]), rng.choice(["score", "pts"])

    def rows(names, scores):
        row = {}
        for at, (name, points) in enumerate(zip(names[:3], scores, strict=False), 1):
            row |= {join(player, str(at)): name, join(player, str(at), score): points}
            row[join(player, str(at), "faction")] = rng.choice(FACTIONS)
        return [row], dict(zip(names[:3], scores, strict=False))

    return rows


def own_columns(rng):
    ending, extras = (
        rng.choice(["", " score", "_points"]),
        rng.sample(["faction", "rating", "cities", "wins"], 3),
    )

    def rows(names, scores):
        played = dict(zip(names[:4], scores, strict=True))
        row = {name + ending: played.get(name, "") for name in sorted(names)}
        for extra in extras:
            cells = FACTIONS if extra == "faction" else range(9)
            row |= {f"{name} {extra}": rng.choice(cells) if name in played else "" for name in sorted(names)}
        return [row], played

    return rows


def money(rng):
    columns = rng.choice([("Buy-in", "Cash out", "Profit"), ("Buy in", "Cash-out"), ("Net",)])

    def rows(names, scores):
        found = []
        for name, profit in zip(names, scores, strict=False):
            paid = rng.choice([50, 100])
            cells = (paid, paid + profit - 40, profit - 40) if columns[1:] else (profit - 40,)
            found.append({"Player": name, **dict(zip(columns, cells, strict=False))})
        return found, dict(zip(names, scores, strict=False))

    return rows


def score_pad(rng):
    heading, has_total = rng.choice([("Category", False), ("Category", True), ("For", True)])

    def rows(names, scores):
        played = dict(zip(names[:4], scores, strict=True))
        birds = {name: rng.randint(0, 9) for name in played}
        lines = {"Birds": birds, "Eggs": {name: played[name] - birds[name] for name in played}}
        lines |= {"Total": played} if has_total else {}
        return [
            {heading: line, **{n: cells.get(n, "") for n in names}} for line, cells in lines.items()
        ], played

    return rows


def one_cell(rng):
    against, size = rng.choice([" vs ", " v ", " - "]), rng.choice([1, 2])
    result = rng.choice(["Result", "Winner", "Margin"])
    signs = cycle([1, -1])

    def rows(names, scores):
        teams, (first, second) = (names[:size], names[size : 2 * size]), sorted(scores[:2])[:: next(signs)]
        sides = [" & ".join(team) for team in teams]
        cells = {"Result": f"{first}-{second}", "Winner": sides[first < second], "Margin": first - second}
        played = dict.fromkeys(teams[0], first) | dict.fromkeys(teams[1], second)
        return [{"Match": against.join(sides), result: cells[result]}], played

    return rows


def saved(rng, rows):
    headings = list(rows[0])
    rng.shuffle(headings)
    case, separator = rng.choice([str, str.lower, str.upper]), rng.choice(",;\t")
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writerows(rng.choice([[], [["Club results"]], [["Tuesday club", "spring"], []]]))
    writer.writerow(map(case, headings))
    writer.writerows([row[heading] for heading in headings] for row in rows)
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def check(layout, seed, is_date_spread):
    rng = random.Random(seed)
    rows_of, club = layout(rng), rng.sample(NAMES, 6)
    others = rng.sample(sorted(OTHER_COLUMNS), rng.randint(0, 3))
    rows, expected = [], []
    for day in range(rng.randint(4, 12)):
        own, scores = rows_of(rng.sample(club, 6), rng.sample(range(10, 80), 4))
        date = dt.date(2025, 1, 1) + dt.timedelta(weeks=day)
        about = (
            {"Year": date.year, "Month": date.month, "Day": date.day} if is_date_spread else {"Date": date}
        )
        about |= {heading: OTHER_COLUMNS[heading](rng) for heading in others}
        rows += [about | row for row in own]
        expected.append(
            {name.lower(): 1 + sum(s > own for s in scores.values()) for name, own in scores.items()}
        )
    data = saved(rng, rows)
    read = history(data)
    assert [{seat.name.lower(): seat.rank for seat in match.seats} for match in read.matches] == expected, (
        data
    )
    assert history(data, columns=read.outline.columns).matches == read.matches


@pytest.mark.parametrize("layout", [doubles, side_by_side, own_columns, money, score_pad, one_cell])
@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 40), marks=pytest.mark.slow)])
def test_a_log_reads_as_it_was_played(layout, seeds):
    for seed in seeds:
        check(layout, seed, is_date_spread=False)
        check(layout, seed, is_date_spread=True)
