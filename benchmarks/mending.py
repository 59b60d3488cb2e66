"""How often mending offers the original move after one wrong character, and what the search costs.

A slip changes one character of one move in a finished record: either to another of its kind (a chip for
a chip, a file for a file), or to any key at all. Only slips that make the record illegal or unreadable
count. Half the records are typed as people do, in the other spellings and without their passes.
"""

import argparse
import string
import time
from collections.abc import Callable, Iterator
from operator import truediv
from random import Random

from games.engines import PASS, Engine, get_engine
from games.notation import (
    Status,
    Verdict,
    WrittenMove,
    random_record,
    replace_move,
    suggest,
    verify,
    write_record,
)

TARGETS = {"Zodiac Zoo": 92, "Continuum": 99}
NAMES = ["Ana", "Ben", "Zoë", "Dai"]
SLIPS_PER_RECORD = 4

Slip = Callable[[Engine, str, Random], str]


def slip_of_a_kind(engine: Engine, word: str, rng: Random) -> str:
    """A change that leaves a readable move, as when a chip or a space is misread."""
    for _ in range(1000):
        changed = slip_of_any_key(engine, word, rng)
        try:
            engine.read_move(changed, engine.variants[0])
        except ValueError:
            continue
        if changed[0] not in "06789":  # No set has such chips, so they would be too easy to find.
            return changed
    return word


def slip_of_any_key(engine: Engine, word: str, rng: Random) -> str:
    at = rng.randrange(len(word))
    return word[:at] + rng.choice(string.ascii_lowercase + string.digits + "@=+") + word[at + 1 :]


def finished_record(engine: Engine, rng: Random) -> Verdict:
    players = NAMES[: rng.choice(engine.player_counts)]
    verdict = verify(
        random_record(engine, players, seed=rng.getrandbits(32), variant=rng.choice(engine.variants))
    )
    record = verdict.record
    assert record
    if rng.random() < 0.5:
        return verdict

    def respell(move: str) -> str:
        spellings = engine.spellings(move, record.variant)
        return rng.choice([text for text in spellings if len(text) == len(move)])

    legs = [[respell(move) for move in moves if move != PASS] for moves in record.legs]
    return verify(write_record(engine, record.setup, players, legs, result=record.claimed))


def failing_records(engine: Engine, slip: Slip, rng: Random) -> Iterator[tuple[Verdict, WrittenMove, str]]:
    """Each failing verdict, with the move and the record as they were before the slip."""
    while True:
        record = finished_record(engine, rng).record
        assert record
        moves = [written for leg in record.moves for written in leg]
        for written in rng.sample(moves, SLIPS_PER_RECORD):
            text = replace_move(record.text, written.leg, written.number, slip(engine, written.text, rng))
            verdict = verify(text)
            if verdict.status in (Status.ILLEGAL, Status.UNREADABLE):
                yield verdict, written, record.text


def measure(engine: Engine, slip: Slip, count: int, seed: int) -> str:
    first = among_three = 0
    costs, replays = [], []
    for _, (verdict, original, original_text) in zip(
        range(count), failing_records(engine, slip, Random(seed)), strict=False
    ):
        assert verdict.record
        start = time.process_time()
        for _ in range(3):
            verify(original_text)
        replays.append((time.process_time() - start) / 3)
        start = time.process_time()
        suggestions = suggest(verdict)
        costs.append(time.process_time() - start)
        offered = [(s.leg, s.move, engine.read_move(s.text, verdict.record.variant)) for s in suggestions]
        wanted = (original.leg, original.number, original.move)
        first += wanted in offered[:1]
        among_three += wanted in offered
    return (
        f"among three {among_three / count:6.1%} (target {TARGETS[engine.name]}%)   "
        f"first {first / count:6.1%}   "
        f"{1000 * sum(costs) / count:4.1f} ms a record, as long as {sum(costs) / sum(replays):.0f} replays "
        f"({max(map(truediv, costs, replays)):.0f} at most)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slips", type=int, default=1000, help="failing records for each line")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for game in TARGETS:
        for label, slip in (("of its kind", slip_of_a_kind), ("any key", slip_of_any_key)):
            print(f"{game:<11}{label:<12}{measure(get_engine(game), slip, options.slips, options.seed)}")


if __name__ == "__main__":
    main()
