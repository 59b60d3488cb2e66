"""The process in which the computer thinks, and the way to ask it.

A thread that thought would hold the interpreter, and so slow every page of the embedded server. This process
has the lowest priority, starts at the first question, and ends when its parent does. They exchange lines of
JSON. It knows nothing of Django.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypedDict

from games.computer import Level, choose_move
from games.engines import Setup, all_engines, get_engine

_SECONDS_OF_GRACE = 30  # to start and to answer, on a machine that has better things to do


class Question(TypedDict):
    game: str
    variant: str
    players: int
    deal: dict[str, str]
    edition: int
    legs: list[list[str]]  # the moves of each, with every pass
    level: str
    seconds: float | None
    work: int | None
    seed: str


class NoAnswer(Exception):
    """The search raised an error, or its process died or hung."""


class Thinker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._one_at_a_time = threading.Lock()

    def ask(self, question: Question) -> str:
        with self._one_at_a_time:
            if not self._process or self._process.poll() is not None:
                self.stop()
                self._process = _start()
            line = _exchange(self._process, question)
            if not line.endswith(b"\n"):
                self.stop()
                raise NoAnswer("The process died, or did not answer in time.")
        reply = json.loads(line)
        if "error" in reply:
            raise NoAnswer(reply["error"])
        return str(reply["move"])

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # the same Gamut, and the same plug-ins
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows has no `nice`
    )


def _exchange(process: subprocess.Popen[bytes], question: Question) -> bytes:
    assert process.stdin
    assert process.stdout
    watchdog = threading.Timer((question["seconds"] or 0) + _SECONDS_OF_GRACE, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        _send(process.stdin, question)
        return process.stdout.readline()
    except OSError:
        return b""
    finally:
        watchdog.cancel()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(json.dumps(message).encode() + b"\n")
    pipe.flush()


def answer(question: Question) -> str:
    """The move, thought of in this process."""
    engine = get_engine(question["game"])
    setup = Setup(question["variant"], question["players"], question["deal"], question["edition"])
    legs = [engine.start(setup, number) for number in range(1, len(question["legs"]) + 1)]
    for state, moves in zip(legs, question["legs"], strict=True):
        for move in moves:
            state.play(move)
    level, seconds, work = Level(question["level"]), question["seconds"], question["work"]
    return choose_move(engine, legs, level=level, seconds=seconds, work=work, seed=question["seed"])


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    # The pipes are put out of a plug-in's reach: what it prints goes to the log.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    questions = SimpleQueue[bytes]()

    def listen() -> None:
        for line in incoming:
            questions.put(line)
        os._exit(0)  # The pipe closes however the parent ends, and even a search that hangs ends here.

    threading.Thread(target=listen, daemon=True).start()
    all_engines()  # loaded first, since at the lowest priority that can take a busy machine minutes
    if hasattr(os, "nice"):
        os.nice(19)
    while True:
        line = questions.get()
        try:
            reply = {"move": answer(json.loads(line))}
        except Exception:
            reply = {"error": traceback.format_exc()}
        with suppress(OSError):
            _send(outgoing, reply)


if __name__ == "__main__":
    _serve()
