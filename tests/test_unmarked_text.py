"""Finds text that was never marked for translation: on every page, and in every branch of every template."""

import re
from html.parser import HTMLParser

import pytest
from django.test import Client

from clubs import languages
from scripts.messages import APPS, ROOT
from tests.factories import client_for
from tests.test_access import PAGES, fill, visits
from tests.world import MARK, World

# The same in every language.
_NAMES = "Gamut|Zodiac Zoo|Continuum|Discord|Slack|Excel|Mac OS Roman|Elo|API|HTTP|CSV|PGN|TRF|JSON|QR|UTC"
_FORMATS = "xlsx|UTF-8|UTF-16"
_CODES = (
    r"[HB][lmtz]{2}|[Ss]tandard|[Ss]mall|[Tt]wo-pandas|[Rr]ed-rim|start, pause, add, reset|\w{12} \(json\)"
)
# What `World` has typed. It also stands inside sentences and attributes, where it cannot be marked.
_TYPED = rf"{MARK}(\.csv| [A-Za-z]+( late)?)?|(owner|organiser|scorer)-\w{{12}}|meeples|24100234-FIDE"
_KEPT = re.compile(rf"https?://\S+|\b({_NAMES}|{_FORMATS}|{_CODES}|{_TYPED}|[KMGT]B)(?!\w)", re.ASCII)
_SHEETS_HEADINGS = re.compile(r"\b(Date|Winner|Loser)\b")
_WORD = re.compile(r"(?<![\w@])[A-Za-z]{2,}(?![\w@])", re.ASCII)  # so not a place such as b2n
_SHOWN_ATTRIBUTE = re.compile(r"alt|title|placeholder|aria-label|data-confirm")
_VOID = {"br", "col", "hr", "img", "input", "link", "meta"}
_NOT_PROSE = {"code", "pre", "script", "style", "textarea"}
_TEMPLATE_SYNTAX = re.compile(
    r"{% block (?:id|body_class|live|pace) %}.*?{% endblock %}"  # these hold attributes
    r"|{% (blocktranslate|comment)\b.*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)


class _Prose(HTMLParser):
    """What a reader sees or hears, less what the page says is not to be translated."""

    def __init__(self):
        super().__init__()
        self.texts, self._skipped = [], []

    def handle_starttag(self, tag, attrs):
        if self._skipped or tag in _NOT_PROSE or ("translate", "no") in attrs:
            self._skipped += [] if tag in _VOID else [tag]
        else:
            self.texts += [value for name, value in attrs if value and _SHOWN_ATTRIBUTE.fullmatch(name)]

    def handle_endtag(self, tag):
        if self._skipped[-1:] == [tag]:
            self._skipped.pop()

    def handle_data(self, data):
        if not self._skipped:
            self.texts.append(data)


def in_latin_letters(html):
    prose = _Prose()
    prose.feed(html)
    return [" ".join(text.split()) for text in prose.texts if _WORD.search(_KEPT.sub("", text))]


def test_the_search_finds_unmarked_text_and_only_that():
    page = '<p title="Hint">Γύρος <b>Round</b> Gamut b2n <i translate="no"><br>pass</i> <input alt="Go"></p>'
    assert in_latin_letters(page) == ["Hint", "Round", "Go"]


def test_no_template_has_words_of_its_own():
    found = {
        str(path.relative_to(ROOT)): texts
        for app in APPS
        for path in (ROOT / app).rglob("*.html")
        if (texts := in_latin_letters(_TEMPLATE_SYNTAX.sub(" ", path.read_text(encoding="utf-8"))))
    }
    assert found == {}


@pytest.mark.slow
def test_every_page_is_wholly_in_the_pseudo_language(db, pseudo_language, no_chance):
    found = {}
    with languages.speaking(pseudo_language):
        world = World(public=True)
    world.club.language = pseudo_language
    world.club.save()
    paths = [fill(route, world.arguments) for route in PAGES if route != "sign-out/"]
    paths += [fill(route, world.draft_arguments) for route in PAGES if "<event_id>" in route]
    paths += [f"/rules/{game}/{page}" for game in ("chess", "zodiac-zoo") for page in ("", "kit/")]
    for client in Client(), client_for(world.player), client_for(world.owner):
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language
        for path in paths:
            for response, text, _writes in visits(client, path):
                assert response.status_code < 500, path
                if response.get("Content-Type", "").startswith("text/html"):
                    text = _SHEETS_HEADINGS.sub("", text) if "/imports/" in path else text
                    found |= dict.fromkeys(in_latin_letters(text), path)
    assert not found, "\n".join(f"{path}: {text[:150]}" for text, path in found.items())
