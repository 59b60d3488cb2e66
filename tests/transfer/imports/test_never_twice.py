"""Whatever is done to a sheet or to the club between imports, no match is added a second time unasked."""

import datetime as dt
import os
from dataclasses import dataclass
from decimal import Decimal
from random import Random

import pytest

from clubs.errors import Refusal
from clubs.services.players import rename_player
from games.results import Result
from games.services.catalogue import add_game
from games.services.matches import void_match
from games.services.reports import report_result
from transfer import readers
from transfer.catalogue.merging import merge_games
from transfer.imports import saving, services
from transfer.imports.choices import Choices
from transfer.people.erasing import erase_player
from transfer.people.merging import merge_players

NAMES = ["Ana", "Ben", "Cy", "Dai", "Eve", "Flo", "Gus"]
SEEDS = range(*map(int, os.environ.get("GAMUT_SHEETS", "20").split("-")))  # how many, or from-to
ONCE_FAILED = (195, 211, 213)


@dataclass
class Line:
    number: int  # It goes in as the variant, by which nothing is recognised.
    day: dt.date
    game: str
    scores: dict[str, int]

    @property
    def order(self):
        return sorted(self.scores, key=self.scores.get, reverse=True)


class Story:
    def __init__(self, actor, seed):
        self.actor, self.club, self.rng = actor, actor.club, Random(seed)
        self.has_scores = seed % 3 > 0
        self.seats = (2, 2) if seed % 4 in (1, 2) else (3, 4)
        self.names, self.game = list(NAMES), "Catan"
        self.lines, self.day, self.written, self.done = [], dt.date(2024, 1, 1), 0, []

    def grow(self, nights):
        for _night in range(nights):
            self.day += dt.timedelta(7)
            for _table in range(self.rng.randint(1, 3)):
                self.lines.append(self.line(self.day))

    def line(self, day):
        players = self.rng.sample(self.names, self.rng.randint(*self.seats))
        self.written += 1
        return Line(self.written, day, self.game, dict(zip(players, self.points(players), strict=True)))

    def points(self, players):
        return self.rng.sample(range(20, 99), len(players))

    def text(self):
        rows = ["game_id,date,game,variant,player," + ("score" if self.has_scores else "rank")]
        for number, line in enumerate(self.lines, 1):
            for rank, name in enumerate(line.order, 1):
                figure = line.scores[name] if self.has_scores else rank
                rows.append(f"{number},{line.day},{line.game},v{line.number},{name},{figure}")
        return "\n".join(rows).encode()

    def bring(self):
        choices = Choices(skip_bad=True, changed=self.rng.choice(["leave", "correct"]))
        self.done.append(choices.changed)
        history = readers.read(self.text(), choices.for_reading(self.club))
        plan, import_ = services.start_at_once(history, choices, actor=self.actor)
        if import_:  # The ratings play no part, so no job is run.
            while saving.save_chunk(import_, actor=self.actor):
                pass
            saving.publish(import_, actor=self.actor)
        return plan

    def player(self):
        return self.rng.choice(list(self.club.players.filter(erased=False)))

    def match(self):
        return self.rng.choice(list(self.club.matches.confirmed()))

    def rescore_a_line(self):
        line = self.rng.choice(self.lines)
        line.scores = dict(zip(line.scores, self.points(line.scores), strict=True))

    def redate_a_line(self):
        self.rng.choice(self.lines).day -= dt.timedelta(self.rng.randint(1, 9))

    def retype_every_date(self):
        by = dt.timedelta(self.rng.choice([-365, -3, 1, 120]))
        for line in self.lines:
            line.day += by
        self.day = max(self.day, self.day + by)

    def rewrite_the_last_line(self):
        last = max(self.lines, key=lambda line: (line.day, self.lines.index(line)))
        self.day += dt.timedelta(1)
        other = self.line(self.day)
        last.day, last.scores = other.day, other.scores

    def delete_a_line(self):
        self.lines.remove(self.rng.choice(self.lines))

    def insert_a_line(self):
        at = self.rng.randrange(len(self.lines))
        line = self.line(self.lines[at].day)
        # Of two equal rows, nothing says which is the old one.
        if all(line.day != other.day or line.order != other.order for other in self.lines):
            self.lines.insert(at, line)

    def replace_a_player(self):
        line = self.rng.choice(self.lines)
        if absent := [name for name in self.names if name not in line.scores]:
            line.scores[self.rng.choice(absent)] = line.scores.popitem()[1]

    def respell_a_name(self):
        old = self.names.pop(self.rng.randrange(len(self.names)))
        self.names.append(old + "a")
        for line in self.lines:
            if old in line.scores:
                line.scores[old + "a"] = line.scores.pop(old)

    def clear_a_name(self, name=None):
        name = name or self.rng.choice(self.names)
        for line in self.lines:
            if len(line.scores) > 2:
                line.scores.pop(name, None)

    def respell_the_game(self):
        self.game += "s"
        for line in self.lines:
            line.game = self.game

    def shuffle(self):
        self.rng.shuffle(self.lines)

    def sort_by_date(self):
        self.lines.sort(key=lambda line: line.day, reverse=self.rng.random() < 0.5)

    def sort_by_winner(self):
        self.lines.sort(key=lambda line: max(line.scores, key=line.scores.get))

    def erase(self):
        player = self.player()
        name = player.name
        erase_player(player, actor=self.actor)
        if self.rng.random() < 0.5:
            self.clear_a_name(name)
            self.names = [each for each in self.names if each != name] + [f"New{len(self.done)}"]

    def rename(self):
        rename_player(self.player(), f"Renamed{len(self.done)}", actor=self.actor)

    def merge(self):
        into = self.player()
        for other in self.club.players.filter(erased=False):
            try:
                merge_players(other, into, actor=self.actor)
            except Refusal:  # They have met.
                continue
            return

    def merge_the_game(self):
        merge_games(self.match().game, add_game(f"Game{len(self.done)}", actor=self.actor), actor=self.actor)

    def correct(self):
        match = self.match()
        places = self.rng.sample(range(1, match.seats.count() + 1), match.seats.count())
        results = [Result(place, Decimal(50 - place) if self.has_scores else None) for place in places]
        report_result(match, results, actor=self.actor)

    def void(self):
        void_match(self.match(), actor=self.actor)


MISHAPS = [
    *(Story.rescore_a_line, Story.redate_a_line, Story.replace_a_player, Story.respell_a_name),
    *(Story.clear_a_name, Story.respell_the_game, Story.shuffle, Story.retype_every_date),
    *(Story.rewrite_the_last_line, Story.delete_a_line, Story.insert_a_line),
    *(Story.sort_by_date, Story.sort_by_winner),
    *(Story.erase, Story.rename, Story.merge, Story.merge_the_game, Story.correct, Story.void),
]
LOSSES = {"delete_a_line", "rewrite_the_last_line", "clear_a_name", "erase"}


@pytest.mark.parametrize(
    "seed", [n if n < 2 else pytest.param(n, marks=pytest.mark.slow) for n in sorted({*SEEDS, *ONCE_FAILED})]
)
def test_only_new_lines_are_added(organiser, seed):
    story = Story(organiser, seed)
    story.grow(8)
    story.bring()
    for _week in range(4):
        for mishap in story.rng.sample(MISHAPS, 3):
            story.done.append(mishap.__name__)
            mishap(story)
        had = set(story.club.matches.values_list("pk", flat=True))
        story.grow(1)
        plan = story.bring()
        lines = dict(story.club.matches.values_list("pk", "variant"))
        added = {lines[pk] for pk in lines.keys() - had}
        assert not added & {lines[pk] for pk in had}, " ".join(story.done)
        # A line that seats two merged players is left out. Only a match that has vanished raises a question.
        newest = {f"v{line.number}" for line in story.lines if line.day == story.day}
        asked = {change.row.occasion.variant for change in plan.changes}
        assert len(newest - added - asked) <= plan.counts["left_out"], " ".join(story.done)
        if story.has_scores and LOSSES.isdisjoint(story.done):
            assert not newest & asked, " ".join(story.done)
