"""Every kind of page passes axe-core, in the dark on a phone and in the light on a laptop."""

from pathlib import Path

import pytest

from config.settings import LANGUAGE_COOKIE_NAME
from tests.browser.kinds_of_page import kinds_of_page
from tests.conftest import LAPTOP, PHONE

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"

# A page that takes itself for hidden does not poll, so it holds still while it is checked.
HOLD_STILL = "Object.defineProperty(document, 'hidden', {value: true})"
CHECK_WIDTH = """() => {
    for (const section of document.querySelectorAll("details:not(.menu)")) section.open = true;
    for (const animation of document.getAnimations()) animation.cancel();
    const {scrollWidth, clientWidth} = document.documentElement;
    return scrollWidth > clientWidth ? [`scrolls sideways: it is ${scrollWidth} px wide`] : [];
}"""
RUN_AXE = """async () => {
    const {violations} = await axe.run({iframes: false, preload: false, resultTypes: ["violations"]});
    return violations.map(({id, nodes: [at]}) => `${id}: ${at.html.slice(0, 200)} ${at.failureSummary}`);
}"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run `npm ci --prefix tests/browser`"),
]


@pytest.fixture
def pages(transactional_db, smtp, settings, no_chance):
    """Made before the server starts, whose worker would race this process for the jobs."""
    settings.EMAIL_HOST = "127.0.0.1"  # so that the pages about mail are found
    return kinds_of_page()


@pytest.fixture
def tab(browse):
    tab = browse()
    tab.set_default_timeout(120_000)
    tab.add_init_script(path=AXE)
    tab.add_init_script(HOLD_STILL)
    return tab


def faults_of(tab):
    for scheme, size in [("dark", PHONE), ("light", LAPTOP)]:
        tab.emulate_media(color_scheme=scheme)
        tab.set_viewport_size(size)
        for fault in tab.evaluate(CHECK_WIDTH) + tab.evaluate(RUN_AXE):
            yield f"{scheme}, {size['width']} px: {fault}"


def visit(page, tab, server, language):
    cookies = {name: cookie.value for name, cookie in page.client.cookies.items()}
    cookies[LANGUAGE_COOKIE_NAME] = language
    tab.context.clear_cookies()
    tab.context.add_cookies([{"name": name, "value": it, "url": server.url} for name, it in cookies.items()])
    assert tab.goto(page.path).status == page.status, page.path
    if page.route.startswith("api/"):
        tab.wait_for_selector(".opblock-tag")  # a script draws this page


def test_every_kind_of_page_is_accessible_and_fits_a_phone(pages, tab, server):
    assert len(pages) > 100
    faults = []
    for page in pages:
        where = f"{page.route} {page.path.partition('?')[2]}"
        visit(page, tab, server, "en-gb")
        faults += [f"{where}, {fault}" for fault in faults_of(tab)]
        tab.set_viewport_size(PHONE)
        visit(page, tab, server, "de")  # which has the longest words
        faults += [f"{where}, in German: {fault}" for fault in tab.evaluate(CHECK_WIDTH)]
    assert not faults, "\n".join(faults)


def test_the_check_finds_a_fault_that_only_one_scheme_has(tab):
    tab.goto("/sign-in/")
    tab.locator("h1").evaluate("heading => heading.style.color = 'black'")
    assert [fault.split(": ")[:2] for fault in faults_of(tab)] == [["dark, 360 px", "color-contrast"]]
