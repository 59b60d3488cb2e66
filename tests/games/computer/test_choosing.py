"""Every search here is bounded by work, or by a clock that the test moves, so none depends on chance."""

import doctest
from itertools import count
from random import Random

import pytest

import games.computer
from benchmarks.computer import Heap, Heaps, greedy
from games.computer import Level, NoMove, choose_move
from games.engines import Engine, State, all_engines, get_engine
from tests.games.computer.tables import CONTINUUM, DOTS, NIM, ZOO, after, opening, perfect_lead, random_leg

KINDS = [
    pytest.param(engine, variant, players, id=f"{engine.slug}-{variant}-{players}")
    for engine in [*all_engines(), NIM, DOTS]
    if engine.computer_plays
    for variant in engine.variants
    for players in engine.player_counts
]


def test_the_example_in_the_docstring_runs():
    failed, tried = doctest.testmod(games.computer)
    assert tried
    assert not failed


@pytest.mark.parametrize(("engine", "variant", "players"), KINDS)
def test_it_plays_a_whole_match_legally_at_any_level_and_touches_no_state(engine, variant, players):
    legs, rng = [], Random(1)
    for leg in range(1, engine.legs(players) + 1):
        legs.append(state := opening(engine, variant, players, leg=leg))
        while not state.is_over:
            before = state.turn, state.legal_moves(), engine.outcome(legs)
            move = choose_move(engine, legs, level=rng.choice(list(Level)), work=rng.choice([0, 1, 150]))
            assert (state.turn, state.legal_moves(), engine.outcome(legs)) == before
            assert move in before[1]
            state.play(move)


@pytest.mark.parametrize(("engine", "variant", "players"), KINDS)
def test_a_playouts_moves_are_legal(engine, variant, players):
    rng = Random(1)
    for seed in range(10):
        state = opening(engine, variant, players, seed)
        while not state.is_over:
            legal = state.legal_moves()
            assert {state.playout_move(rng) for _ in range(5)} <= set(legal)
            state.play(rng.choice(legal))


@pytest.mark.parametrize("variant", ZOO.variants)
def test_a_playout_of_zodiac_zoo_may_open_with_any_move(variant):
    state, rng = opening(ZOO, variant), Random(1)
    assert {state.playout_move(rng) for _ in range(5000)} == set(state.legal_moves())


def test_the_seed_settles_the_move():
    def moves():
        return [choose_move(ZOO, [opening(ZOO)], work=500, seed=seed) for seed in range(5)]

    assert moves() == moves()
    assert len(set(moves())) > 1


def assert_perfect(engine, state, work):
    move = choose_move(engine, [state], work=work)
    assert perfect_lead(engine, after(state, move)) == perfect_lead(engine, state)


def test_it_plays_nim_perfectly_from_every_position():
    waiting, met = [opening(NIM)], set()
    while waiting:
        state = waiting.pop()
        key = state.turn, *state.taken, frozenset(state.resting)
        if not state.is_over and key not in met:
            met.add(key)
            assert_perfect(NIM, state, work=20_000)
            waiting += [after(state, move) for move in state.legal_moves()]
    assert len(met) > 50


@pytest.mark.parametrize(("engine", "variant", "left"), [(ZOO, "two-pandas", 5), (DOTS, "standard", 5)])
@pytest.mark.parametrize("seed", range(6))
def test_it_plays_an_ending_perfectly(engine, variant, left, seed):
    state = opening(engine, variant, seed=seed)
    assert_perfect(engine, after(state, *random_leg(state, seed)[:-left]), work=100_000)


def test_it_stops_thinking_once_the_ending_is_solved():
    clock = count().__next__
    choose_move(NIM, [after(opening(NIM), "take2", "take2", "take2")], seconds=10**6, clock=clock)
    assert clock() < 1000


class Gift(State):
    """Player 1 keeps two points, or takes ten from one of the others."""

    def __init__(self, points=(0, 0, 0), is_over=False):
        self.turn, self._points, self._is_over = 1, list(points), is_over

    @property
    def is_over(self):
        return self._is_over

    def legal_moves(self):
        return [] if self.is_over else ["keep", "rob2", "rob3"]

    def play(self, move):
        player, points = (1, 2) if move == "keep" else (int(move[-1]), -10)
        self._points[player - 1] += points
        self._is_over = True

    def scores(self):
        return tuple(self._points)


class Gifts(Engine):
    slug = name = "gifts"
    player_counts = (3,)

    def legs(self, players):
        return 2

    def start(self, setup, leg=1):
        return Gift()

    def read_move(self, text, variant):
        return text


@pytest.mark.parametrize(
    ("first_leg", "only_win"), [((0, 5, -5), "rob2"), ((0, -5, 5), "rob3"), ((0, 1, 1), "keep")]
)
def test_earlier_legs_decide_what_wins_the_match(first_leg, only_win):
    assert choose_move(Gifts(), [Gift(first_leg, is_over=True), Gift()], work=100) == only_win


@pytest.mark.parametrize("moves", [2, 5000])
def test_it_keeps_to_its_time_in_a_game_without_an_end(moves, monkeypatch):
    played, play = [], Heap.play
    monkeypatch.setattr(Heap, "play", lambda heap, move: (played.append(move), play(heap, move)))
    move = choose_move(Heaps(), [Heap(moves)], seconds=1000, clock=lambda: len(played))
    assert 1000 <= len(played) <= 1005
    assert int(move) % 10 == min(moves - 1, 9)


def legs_won(engine, variant, players, player, others, legs):
    won = 0
    for seed in range(legs):
        state, rng, seat = opening(engine, variant, players, seed), Random(seed), seed % players + 1
        while not state.is_over:
            state.play((player if state.turn == seat else others)(engine, state, rng))
        won += engine.outcome([state]).ranks[seat - 1] == 1
    return won


def at_level(level):
    return lambda engine, state, rng: choose_move(engine, [state], level=level, work=10**9, seed=rng.random())


def test_taking_the_most_points_at_once_beats_easy_and_loses_to_medium():
    assert legs_won(ZOO, "small", 2, greedy, at_level(Level.EASY), 20) > 10
    assert legs_won(ZOO, "small", 2, at_level(Level.MEDIUM), greedy, 10) > 5
    assert legs_won(CONTINUUM, "standard", 3, at_level(Level.MEDIUM), greedy, 9) > 3


def test_what_it_refuses():
    chess, state = get_engine("chess"), opening(NIM)
    with pytest.raises(NoMove, match="does not play Chess"):
        choose_move(chess, [opening(chess)], work=10)
    with pytest.raises(NoMove, match="over"):
        choose_move(NIM, [after(state, *random_leg(state, 1))], work=10)
    with pytest.raises(TypeError, match="needs a bound"):
        choose_move(NIM, [state])
