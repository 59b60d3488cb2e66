from queue import Empty, SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from config import queueing


@pytest.fixture
def server(request):
    """`send` queues a request, and a slow one lasts until `finish` is set. `begun` has their names."""
    dispatcher = queueing.Dispatcher(in_turn=getattr(request, "param", False))
    begun, finish = SimpleQueue(), Event()

    def send(name, *, slow=False):
        def service():
            begun.put(name)
            if slow:
                finish.wait()

        headers = {"GAMUT_CAN_WAIT": "1"} if name == "poll" else {}
        path = "/c/meeples/practice/game/" if name == "practice" else "/c/practice/"
        request = SimpleNamespace(headers=headers, path=path)
        dispatcher.add_task(SimpleNamespace(requests=[request], service=service))

    dispatcher.start()
    yield SimpleNamespace(send=send, begun=begun, finish=finish)
    finish.set()
    dispatcher.shutdown()


def keep_busy(server, *names):
    for name in names:
        server.send(name, slow=True)
        assert server.begun.get(timeout=30) == name


def test_a_poll_gives_way_to_a_rush(server):
    keep_busy(server, "report", "confirmation")
    server.send("poll")
    server.send("page")
    assert server.begun.get(timeout=30) == "page"
    with pytest.raises(Empty):
        server.begun.get(timeout=0.2)
    server.finish.set()
    assert server.begun.get(timeout=30) == "poll"


def test_practice_games_have_one_thread_and_hold_up_nothing_else(server):
    keep_busy(server, "practice")
    for name in "practice", "page":
        server.send(name)
    assert server.begun.get(timeout=30) == "page"
    with pytest.raises(Empty):
        server.begun.get(timeout=0.2)
    server.finish.set()
    assert server.begun.get(timeout=30) == "practice"


def test_practice_games_wait_for_other_requests(server, monkeypatch):
    monkeypatch.setattr(queueing, "_MOST_SECONDS_OF_REST", 600)
    keep_busy(server, "report")
    server.send("practice")
    with pytest.raises(Empty):
        server.begun.get(timeout=0.2)
    server.finish.set()
    assert server.begun.get(timeout=30) == "practice"


@pytest.mark.parametrize(("patience", "busy"), [(600, ["export"]), (0.1, ["report", "confirmation"])])
def test_but_not_to_one_long_request_nor_for_ever(server, monkeypatch, patience, busy):
    monkeypatch.setattr(queueing, "_SECONDS_GIVEN_WAY", patience)
    keep_busy(server, *busy)
    server.send("poll")
    assert server.begun.get(timeout=30) == "poll"


@pytest.mark.parametrize("server", [True], indirect=True)
def test_requests_take_turns_but_get_past_a_slow_one(server, monkeypatch):
    keep_busy(server, "export")
    server.send("page")
    assert server.begun.get(timeout=30) == "page"

    monkeypatch.setattr(queueing, "_SECONDS_FOR_A_TURN", 600)
    keep_busy(server, "report")
    server.send("confirmation")
    with pytest.raises(Empty):
        server.begun.get(timeout=0.2)
    server.finish.set()
    assert server.begun.get(timeout=30) == "confirmation"
