import os
import random
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connections
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from clubs.access import Role
from tests import factories, pseudo
from tests.processes import MANAGE, Process, serving, shared_environment

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-sync"]
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test may not skip for want of a service."""
    report = yield
    if report.skipped and os.environ.get("CI") and "../shared" not in str(report.longrepr):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def _remove_redis_keys():
    yield
    if settings.REDIS_URL:
        import redis

        client = redis.Redis.from_url(settings.REDIS_URL)
        for key in client.scan_iter(f"{os.environ['GAMUT_REDIS_PREFIX']}*"):
            client.delete(key)


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active in the thread, which here is the next test's too."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def pseudo_locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo.write_catalogue(folder)
    return folder


@pytest.fixture
def pseudo_language(settings, pseudo_locales):
    """Puts the pseudo-language on offer, and gives its code."""
    settings.LOCALE_PATHS = [pseudo_locales]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Ψευδο")]
    return pseudo.CODE


@pytest.fixture
def no_chance(monkeypatch):
    """Seeds every id, secret, deal and draw, which all come from `SystemRandom`."""
    seeded = random.Random(1)
    for method in ("random", "getrandbits", "randbytes"):
        monkeypatch.setattr(random.SystemRandom, method, staticmethod(getattr(seeded, method)))


@pytest.fixture
def club(db):
    return factories.make_club()


@pytest.fixture
def organiser(club):
    return factories.staff(club)


@pytest.fixture
def owner(club):
    return factories.staff(club, Role.OWNER)


@pytest.fixture
def server(transactional_db):
    """The real server on the test database; with Redis, a real worker process too."""
    environment = shared_environment()
    with ExitStack() as stack:
        processes = (
            [stack.enter_context(Process([*MANAGE, "worker"], env=environment))] if settings.REDIS_URL else []
        )
        processes.append(stack.enter_context(serving(env=environment)))
        yield processes[-1]
    for process in processes:
        assert "Traceback" not in process.output, process.output


@pytest.fixture
def browse(server, monkeypatch):
    """Opens a page on `server` in a browser profile of its own: `browse(actor, phone=True)`.

    A script error or a breach of the content security policy fails the test. With GAMUT_SCREENSHOTS set to a
    folder, `page.shot(name)` saves a picture there.
    """
    from playwright.sync_api import expect, sync_playwright

    names = [
        os.environ.get("GAMUT_CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH, or named by GAMUT_CHROMIUM")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop in this thread
    expect.set_options(timeout=30_000)
    faults = []

    def open_page(actor=None, *, phone=False, dark=False):
        size, scheme = PHONE if phone else LAPTOP, "dark" if dark else "light"
        page = browser.new_page(base_url=server.url, viewport=size, has_touch=phone, color_scheme=scheme)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        folder = os.environ.get("GAMUT_SCREENSHOTS")
        page.shot = lambda name: folder and page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
        if actor:
            page.goto(factories.link_for(actor))
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield open_page
        browser.close()
        connections.close_all()  # one opened inside Playwright's loop would keep the test database in use
    assert not faults
