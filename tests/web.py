"""A browser without a screen, for tests of real servers."""

import re

import requests

PASSWORD = "four meeples walk"


class FormSession(requests.Session):
    def submit(self, url, **fields):
        """Fetch a page and post its form, as a browser would."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(url).text)[1]
        headers = {"Origin": "/".join(url.split("/")[:3])}
        return self.post(url, {"csrfmiddlewaretoken": token, **fields}, headers=headers)


def set_up(link, browser=None):
    """Follow a first start's link, and return the new owner's browser."""
    browser = browser or FormSession()
    account = {"username": "olga", "password1": PASSWORD, "password2": PASSWORD}
    browser.submit(link, **account, name="Meeples", slug="meeples", time_zone="UTC").raise_for_status()
    return browser
