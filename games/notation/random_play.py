"""Records of matches that the engine plays by itself, for demonstrations and tests."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engines import Engine, Setup, State
from games.notation.writing import write_record


def random_record(
    engine: Engine,
    players: Sequence[str],
    *,
    seed: int | str,
    variant: str | None = None,
    deal: Mapping[str, str] | None = None,
    tags: Mapping[str, str] | None = None,
    skills: Sequence[int] | None = None,
) -> str:
    """A finished, verifiable record. The same arguments give the same text.

    A player with a skill of n looks at n random moves a turn and makes the one that scores best at once.
    """
    rng = Random(seed)
    variant = variant or engine.variants[0]
    setup = Setup(variant, len(players), deal or engine.deal(variant, rng), engine.editions[-1])
    states, legs = [], []
    for leg in range(1, engine.legs(len(players)) + 1):
        state = engine.start(setup, leg)
        moves = []
        while not state.is_over:
            choices = rng.choices(state.legal_moves(), k=skills[state.turn - 1] if skills else 1)
            moves.append(choices[0] if len(choices) == 1 else _best(engine, state, choices))
            state.play(moves[-1])
        states.append(state)
        legs.append(moves)
    return write_record(engine, setup, players, legs, result=engine.outcome(states).scores, tags=tags)


def _best(engine: Engine, state: State, moves: list[str]) -> str:
    def lead(move: str) -> int:
        after = state.copy()
        after.play(move)
        scores = after.scores()
        return scores[state.turn - 1] * len(scores) - sum(scores)

    return min(moves, key=lead) if engine.lowest_wins else max(moves, key=lead)
