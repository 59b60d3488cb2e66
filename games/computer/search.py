"""Finds the best move by successive halving: in each round the moves share the playouts equally, and the
worse half is dropped. That needs no more playouts than there happen to be, however many moves there are.
"""

from collections.abc import Sequence
from itertools import cycle
from math import ceil, log2
from random import Random
from statistics import fmean

from games.computer.budget import Budget, Limit
from games.computer.experience import Experience, Turn
from games.computer.judging import WON, Judge
from games.computer.tree import Node
from games.engines import Engine, State

_LONGEST_PLAYOUT = 200  # moves, after which a game that may never end is judged as it stands
_CALIBRATING_PLAYOUTS = 6
_EXPERIENCE_WEIGHT = 40  # in a move's own playouts
_MOST_LISTED = 500_000  # moves in the tree, which bounds the memory of a long search


class Search:
    """One decision, for the player on turn in the last of `legs`."""

    def __init__(self, engine: Engine, legs: Sequence[State], budget: Budget, rng: Random) -> None:
        self._state = legs[-1]
        self._budget = budget
        self._rng = rng
        self._judge = Judge(engine, legs)
        self._experience = Experience(self._judge.players)
        self._impressions: dict[Node, float] = {}
        self._listed = 0

    def best_of(self, moves: Sequence[str]) -> str:
        self._calibrate(self._budget.share(0.1))
        self._glance_at(self._rng.sample(moves, len(moves)), self._budget.share(0.3))
        finalists: list[Node] = []
        while not finalists and (unsolved := [node for node in self._impressions if not node.exact]):
            finalists = self._halve(unsolved)
        finalists += [node for node in self._impressions if node.exact]
        certain_wins = [node for node in finalists if node.exact and node.value >= WON]
        return max(certain_wins or finalists, key=self._estimate).turn[1]

    def _calibrate(self, limit: Limit) -> None:
        endings: list[State] = []
        while not endings or (len(endings) < _CALIBRATING_PLAYOUTS and self._budget.lasts(limit)):
            endings.append(self._state.copy())
            self._play_out(endings[-1], [], limit)
        self._judge.calibrate(endings)

    def _glance_at(self, moves: Sequence[str], limit: Limit) -> None:
        """Note what each move gains at once. Those for which there is no time are out of the running."""
        player, glances = self._state.turn, {}
        for move in moves:
            node, after = Node((player, move)), self._state.copy()
            after.play(move)
            values = self._judge.values(after)
            node.exact = values if after.is_over else None
            glances[node] = values[player - 1]
            self._budget.work_done += 1
            if not self._budget.lasts(limit):
                break
        usual = fmean(glances.values())
        self._impressions = {node: value - usual for node, value in glances.items()}

    def _halve(self, nodes: list[Node]) -> list[Node]:
        """The last move left, or none if those left are solved before the budget is spent."""
        budget = self._budget
        for rounds_left in range(max(ceil(log2(len(nodes))), 1), 0, -1):
            limit = budget.share(1 / rounds_left)
            nodes.sort(key=self._estimate, reverse=True)
            del nodes[2**rounds_left :]
            if not budget.lasts(budget.end):
                break
            self._share_playouts(nodes, limit)
            nodes = [node for node in nodes if not node.exact]
        return sorted(nodes, key=self._estimate)[-1:]

    def _share_playouts(self, nodes: list[Node], limit: Limit) -> None:
        unsolved = len(nodes)
        for node in cycle(nodes):
            if not unsolved or not self._budget.lasts(limit):
                return
            if not node.exact:
                self._visit(node)
                unsolved -= bool(node.exact)

    def _estimate(self, node: Node) -> float:
        if node.exact:
            return node.value
        expected = self._experience.expects(node.turn, self._impressions[node])
        return (node.total + _EXPERIENCE_WEIGHT * expected) / (node.visits + _EXPERIENCE_WEIGHT)

    def _visit(self, node: Node) -> None:
        """Follow the best replies as far as the tree goes, play on at random, and learn from the end."""
        state, path = self._state.copy(), [node]
        state.play(node.turn[1])
        while not state.is_over and self._has_replies(path[-1], state):
            path.append(path[-1].reply_to_try(state.turn))
            state.play(path[-1].turn[1])
        self._budget.work_done += len(path)
        turns = [step.turn for step in path]
        if state.is_over:
            values = path[-1].exact = self._judge.values(state)
        elif self._play_out(state, turns, self._budget.end):
            values = self._judge.values(state)
        else:
            return  # The budget is spent, and half a playout would mislead.
        self._experience.learn(turns, values)
        reply = None
        for step in reversed(path):
            values, reply = step.record(values, reply), step

    def _has_replies(self, node: Node, state: State) -> bool:
        """The more replies there may be, the more visits a move needs before they are worth listing."""
        is_ripe = node.visits > len(self._impressions) // 16
        if node.untried is None and is_ripe and self._listed < _MOST_LISTED:
            player, moves = state.turn, state.legal_moves()
            node.untried = self._rng.sample(moves, len(moves))
            node.untried.sort(key=lambda move: self._experience.expects((player, move)))
            self._listed += len(moves)
        return node.untried is not None

    def _play_out(self, state: State, turns: list[Turn], limit: Limit) -> bool:
        """Play on at random, noting the turns. False if the limit cut that short."""
        budget, rng = self._budget, self._rng
        for _ in range(_LONGEST_PLAYOUT):
            if state.is_over:
                break
            if not budget.lasts(limit):
                return False
            move = state.playout_move(rng)
            turns.append((state.turn, move))
            state.play(move)
            budget.work_done += 1
        return True
