import pytest

from tests.api.calling import Api


@pytest.fixture
def api(owner):
    return Api.of(owner)
