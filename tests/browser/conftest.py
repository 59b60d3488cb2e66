import pytest

from tests.clubs.notices.mail_server import MailServer


@pytest.fixture
def smtp(monkeypatch):
    """Ask for it before `browse`, whose server reads the environment."""
    with MailServer() as server:
        monkeypatch.setenv("EMAIL_URL", server.url)
        yield server
