from django.test import Client


def test_a_request_that_cannot_be_read_gets_a_page_that_names_the_cause(db, settings):
    browser = Client(enforce_csrf_checks=True)
    stale = browser.post("/sign-in/", {"username": "olga"})
    assert (stale.status_code, "cookies are off" in stale.text) == (403, True)
    browser.get("/sign-in/")
    large = browser.post("/sign-in/", {"username": "x" * 3_000_000})
    assert (large.status_code, "limit of 2.5 MB" in large.text) == (413, True)
    settings.ALLOWED_HOSTS = ["games.example.org"]
    elsewhere = browser.get("/")
    assert (elsewhere.status_code, "GAMUT_URL" in elsewhere.text) == (400, True)
