"""The order of a busy server's requests: what people do comes before what pages do by the clock.

A poll that waits is no loss. Its phone asks for nothing more meanwhile, and it then gets a newer page.
It waits even if a thread is free, since it would slow the writer for whose lock the others are queueing.

Games against the computer come last of all. Anyone may play them, so they have one thread, and while other
pages are in use they get a small share of its time.
"""

import re
import time
from collections.abc import Callable
from threading import Event
from typing import Any

from waitress.task import ThreadedTaskDispatcher

_THREADS_FOR_PEOPLE, _THREADS_FOR_POLLS = 5, 2
_SECONDS_GIVEN_WAY = 10  # and no longer, since a page gives a request fifteen
_SECONDS_FOR_A_TURN = 0.25
_PRACTICE = re.compile(r"/+(c|api/v1/clubs)/[^/]+/practice/")
_SECONDS_IN_USE = 5  # after a request that a person made
_REST_FOR_EACH_SECOND_OF_PRACTICE = 4
_MOST_SECONDS_OF_REST = 1


class _Task:
    def __init__(self, connection: Any, wait: Callable[[], object]) -> None:
        self._connection, self._wait = connection, wait
        self.done = Event()

    def service(self) -> None:
        self._wait()
        try:
            self._connection.service()
        finally:
            self.done.set()

    def cancel(self) -> None:
        self._connection.cancel()


class Dispatcher:
    """Takes the place of waitress's one pool of threads.

    With `in_turn`, a request waits a moment for the one before it. Threads that share SQLite only hand the
    interpreter back and forth at each row, so they are kept for getting past a slow request.
    """

    def __init__(self, *, in_turn: bool = False) -> None:
        self._people, self._polls = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._practice = ThreadedTaskDispatcher()
        self._in_use_until = self._practice_began = self._thread_time = 0.0
        self._in_turn = in_turn
        self._last_done = Event()
        self._last_done.set()

    def start(self) -> None:
        self._people.set_thread_count(_THREADS_FOR_PEOPLE)
        self._polls.set_thread_count(_THREADS_FOR_POLLS)
        self._practice.set_thread_count(1)

    def add_task(self, connection: Any) -> None:
        task: Any
        if _PRACTICE.match(getattr(connection.requests[0], "path", "")):  # a malformed request has none
            task = _Task(connection, self._rest)
            self._practice.add_task(task)
        elif "GAMUT_CAN_WAIT" in connection.requests[0].headers:  # see `site/live.js`
            until = time.monotonic() + _SECONDS_GIVEN_WAY
            task = _Task(connection, lambda: self._give_way(until))
            self._polls.add_task(task)
        else:
            self._in_use_until = time.monotonic() + _SECONDS_IN_USE
            previous_done = self._last_done
            task = _Task(connection, lambda: self._in_turn and previous_done.wait(_SECONDS_FOR_A_TURN))
            self._last_done = task.done
            self._people.add_task(task)

    def shutdown(self) -> None:
        self._people.shutdown()
        self._polls.shutdown()
        self._practice.shutdown()

    def _rest(self) -> None:
        """Before a practice game's request, make up for the one before it, and let the others finish."""
        worked = time.thread_time() - self._thread_time
        latest = time.monotonic() + _MOST_SECONDS_OF_REST
        if time.monotonic() < self._in_use_until:
            owed = self._practice_began + worked * (1 + _REST_FOR_EACH_SECOND_OF_PRACTICE) - time.monotonic()
            time.sleep(min(max(owed, 0), _MOST_SECONDS_OF_REST))
        while self._people.active_count + self._polls.active_count and time.monotonic() < latest:
            time.sleep(0.005)
        self._practice_began, self._thread_time = time.monotonic(), time.thread_time()

    def _give_way(self, until: float) -> None:
        # One request alone, such as a long export, is no rush.
        while self._people.active_count > 1 and time.monotonic() < until:
            time.sleep(0.05)
