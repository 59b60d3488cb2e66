from random import Random

import pytest

from games.practice import services


@pytest.fixture(autouse=True)
def _fixed_deals(monkeypatch):
    monkeypatch.setattr(services, "SystemRandom", lambda: Random(7))
