"""Work that a test stops half-way. Each kind has written other rows by the time it writes to its `table`."""

import itertools
from collections import Counter

from tests.processes import wait_until

_numbers = itertools.count(1)


class AnImport:
    """Of a new game, in a file that is saved in two chunks."""

    table, is_a_job, matches = "games_seat", True, 260

    def __init__(self, caller):
        number = next(_numbers)  # each file differs in all its rows, or it would be known from the last
        self.caller, self.game = caller, f"Game {number}"
        rows = (
            f"{number}-{match},{2000 + number}-02-01,P{seat},{seat},{number}{match:03}{seat}\n"
            for match in range(self.matches)
            for seat in range(1, 9)
        )
        text = "game_id,date,player,seat,score\n" + "".join(rows)
        self.path = f"imports/{caller.ask('POST', 'imports/', {'file': text, 'game': self.game})['id']}/"
        caller.wait_for_jobs()
        preview = caller.ask("GET", self.path)["preview"]
        assert preview["counts"]["matches"] == self.matches, preview

    def begin(self):
        self.caller.ask("POST", f"{self.path}start/", {})

    def games(self):
        return [game["id"] for game in self.caller.listed("games/") if game["name"] == self.game]

    def check_nothing_shows(self):
        assert (self.caller.ask("GET", self.path)["state"], self.games()) == ("saving", [])

    def check_it_is_done_once(self):
        assert self.caller.ask("GET", self.path)["state"] == "done"
        [game] = self.games()
        assert [len(match["seats"]) for match in self.caller.listed("matches/", f"game={game}")] == [
            8
        ] * self.matches
        assert rated_matches(self.caller, game) == {f"P{seat}": self.matches for seat in range(1, 9)}


class ComputersMove:
    """The first of a game at a distance."""

    table, is_a_job = "games_move", True

    def __init__(self, caller):
        self.caller, self.token = caller, link_of(caller, caller.players[0])

    def begin(self):
        terms = {"engine": "zodiac-zoo", "players": [None, self.caller.players[0]], "level": "easy"}
        self.path = f"plays/{self.caller.ask('POST', 'plays/', terms, token=self.token)['id']}/"

    def moves_and_turn(self):
        play = self.caller.ask("GET", self.path)
        return len(play["position"]["steps"]), play["turn"]

    def check_nothing_shows(self):
        assert self.moves_and_turn() == (0, 1)

    def check_it_is_done_once(self):
        wait_until(lambda: not self.caller.ask("GET", self.path)["computer"], "the computer's move")
        assert self.moves_and_turn() == (1, 2)


class LastMove:
    """A mate, which ends a game at a distance, counts its result and has it rated."""

    table, is_a_job = "games_report", False

    def __init__(self, caller):
        self.caller, pair = caller, caller.players[:2]
        self.tokens = [link_of(caller, player) for player in pair]
        play = caller.ask("POST", "plays/", {"engine": "chess", "players": pair}, token=self.tokens[0])
        self.path, self.game = f"plays/{play['id']}/", play["game"]
        self.names = [player["name"] for player in play["players"]]
        caller.ask("POST", f"{self.path}accept/", {}, token=self.tokens[1])
        for revision, move in enumerate(["f3", "e5", "g4"]):
            self.move(revision, move)
        self.rated_before = rated_matches(caller, self.game)

    def move(self, revision, move):
        body = {"move": move, "revision": revision}
        self.caller.ask("POST", f"{self.path}move/", body, token=self.tokens[revision % 2])

    def begin(self):
        self.move(3, "Qh4")

    def check_nothing_shows(self):
        play = self.caller.ask("GET", self.path)
        assert (play["state"], play["revision"]) == ("playing", 3)

    def check_it_is_done_once(self):
        play = self.caller.ask("GET", self.path)
        match = self.caller.ask("GET", f"matches/{play['match']}/")
        assert (play["state"], play["revision"], match["state"]) == ("finished", 4, "confirmed")
        assert [seat["rank"] for seat in match["seats"]] == [2, 1]
        assert rated_matches(self.caller, self.game) == self.rated_before + Counter(self.names)


def link_of(caller, player):
    return caller.ask("POST", f"players/{player}/link/", {})["secret"]


def rated_matches(caller, game):
    return Counter({entry["name"]: entry["matches"] for entry in caller.listed("ratings/", f"game={game}")})
