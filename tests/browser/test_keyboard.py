"""An evening without a mouse or a finger."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.using import shows
from tests.factories import as_player
from tests.processes import wait_until
from tests.tournaments.evenings import names
from tournaments import selectors

pytestmark = pytest.mark.slow

MOST_TABS = 80
SCORES = {"Ana": 7, "Ben": 10, "Cy": 4, "Dai": 8}
WHERE_FROM_FOCUS = """target => {
    const focused = document.activeElement;
    return [target === focused, target.compareDocumentPosition(focused) === Node.DOCUMENT_POSITION_FOLLOWING];
}"""
# Why someone could not tell where the focus is, or null if they can.
FOCUS_FAULT = """() => {
    const element = document.activeElement, name = element.outerHTML.slice(0, 120);
    if (element === document.body) return "the focus is lost";
    const {outlineStyle, outlineWidth} = getComputedStyle(element);
    if (outlineStyle === "none" || parseFloat(outlineWidth) < 2) return `no ring around ${name}`;
    const [box] = element.getClientRects();
    if (!box) return `${name} is hidden`;
    // A live page may have moved since the key was pressed.
    if (box.bottom < 4 || box.top > innerHeight - 4) element.scrollIntoView({block: "center"});
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const onTop = document.elementFromPoint(box.x + box.width / 2, y);
    return element.contains(onTop) ? null : `${name} is out of sight`;
}"""


class Keys:
    """A page that is only read, and sent keys. Every stop on the way must show the focus."""

    def __init__(self, page):
        self.page = page

    def sees_focus(self):
        """A button that has just appeared takes a moment before it can be hit."""
        with suppress(AssertionError):
            wait_until(lambda: self.page.evaluate(FOCUS_FAULT) is None, "the focus", 30)
        assert self.page.evaluate(FOCUS_FAULT) is None

    def keeps_focus(self):
        """What had it may have gone, but Tab need not start from the top again."""
        expect(self.page.locator("main :focus")).to_be_visible()

    def reach(self, target):
        expect(target).to_be_visible()
        self.page.wait_for_load_state()
        for _ in range(MOST_TABS):
            is_there, lies_behind = target.evaluate(WHERE_FROM_FOCUS)
            if is_there:
                return
            self.page.keyboard.press("Shift+Tab" if lies_behind else "Tab")
            self.sees_focus()
        raise AssertionError(f"Tab does not lead to {target}")

    def use(self, name):
        control = self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name))
        self.reach(control.or_(self.page.locator("summary", has_text=name)).first)
        self.page.keyboard.press("Enter")

    def follow(self, name):
        with self.page.expect_navigation():
            self.use(name)

    def type(self, label, text):
        self.reach(self.page.get_by_label(label, exact=True))
        self.page.keyboard.type(text)


def test_an_evening_from_its_creation_to_the_final_standings(browse, organiser):
    desk = Keys(browse(organiser))
    desk.follow("New event")
    desk.type("Its name", "Catan")
    desk.type("Players at a table", "4")
    desk.type("Rounds", "2")
    desk.page.keyboard.press("Tab")
    shows(desk.page.locator("#rules"), "2 rounds")
    desk.sees_focus()
    desk.follow("Create the event")
    desk.type("Names", "\n".join(SCORES))
    desk.follow("Enter them")
    desk.follow("Draw the tables")
    desk.follow("Publish")

    # Round 1 is reported and confirmed by players, and each page changes under its reader's focus.
    ana, ben = (Keys(browse(as_player(organiser.club.players.get(name=name)))) for name in ("Ana", "Ben"))
    desk.reach(desk.page.get_by_role("link", name="No-show or time"))
    ben.reach(ben.page.get_by_role("link", name="Table 1"))
    ana.use("Enter the result")
    for name, score in SCORES.items():
        ana.type(f"Score of {name}", str(score))
    ana.use("Report the result")
    shows(ana.page, "Waiting for a tablemate")
    ana.keeps_focus()
    ana.reach(ana.page.get_by_role("button", name="Withdraw my report"))
    shows(desk.page, "Confirm 1 undisputed report")
    expect(desk.page.get_by_role("link", name="No-show or time")).to_be_focused()
    shows(ben.page, "Is this right?")
    expect(ben.page.get_by_role("link", name="Table 1")).to_be_focused()
    ben.use("Confirm")
    for person, news in [(ben, "The result counts"), (ana, "The result counts"), (desk, "check the draft")]:
        shows(person.page, news)
        person.keeps_focus()

    # Round 2 is typed at the desk, where the first score has the focus and Enter moves on.
    desk.follow("Publish")
    desk.follow("Type results")
    [table] = selectors.overview(organiser.club.events.get()).current.tables
    for name in names(table):
        expect(desk.page.get_by_label(f"Score of {name}")).to_be_focused()
        desk.page.keyboard.type(f"{SCORES[name]}\n")
    desk.follow("Save the results")
    desk.follow("Finish the event")
    desk.follow("Final standings")
    expect(desk.page.locator(".standings summary")).to_contain_text(["Ben", "Dai", "Ana", "Cy"])
    desk.use("Dai")
    expect(desk.page.locator(".standings details[open] .why")).to_be_visible()
