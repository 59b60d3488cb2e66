"""A phone that sends what a browser with Gamut's scripts would. `config/static/site/` has those scripts."""

import html
import json
import re
import time
from http.client import HTTPConnection, HTTPResponse
from http.cookies import SimpleCookie
from threading import Lock
from typing import Any
from urllib.parse import urlencode

_FRAGMENT = re.compile(r' id="([\w-]+)"[^>]* data-live(?:="([^"]*)")? data-stamp="([^"]+)"')


class Phone:
    """It may poll in one thread while it is used in another, and then has a connection for each."""

    def __init__(self, port: int) -> None:
        self._port, self._idle = port, list[HTTPConnection]()
        self._cookies = SimpleCookie()
        self._is_polling, self._writes = Lock(), 0
        self._path = self._shown = self.secret = ""
        self.stamps: dict[str, tuple[str, str]] = {}  # by fragment, outermost first: its address and stamp
        self.acknowledged_at = 0.0
        self.is_locked = False  # and so its page does not poll

    def open(self, path: str) -> None:
        response, text = self._send("GET", path)
        if response.status == 302:
            self.open(response.headers["Location"])
        else:
            self._path = path
            self._show(text)

    def poll(self, *, by_the_clock: bool = True) -> None:
        """Ask which fragments are out of date, and fetch them. The page's own holds the others."""
        pace = {"Gamut-Can-Wait": "1"} if by_the_clock else {}
        with self._is_polling:
            shown = dict(self.stamps)
            seen = urlencode([("seen", stamp) for _address, stamp in shown.values()])
            stale = json.loads(self._send("GET", f"/poll?{seen}", None, "poll", **pace)[1])["stale"]
            wanted = {name: address for name, (address, stamp) in dict(self.stamps).items() if stamp in stale}
            for address in [self._path] if "live" in wanted else wanted.values():
                writes, text = self._writes, self._send("GET", address, None, "refresh", **pace)[1]
                if writes == self._writes:
                    self._show(text)

    def submit(self, action: str, **typed: str) -> None:
        """Send the form whose address ends so, with its hidden fields. It is answered with its card."""
        [(address, inside)] = re.findall(rf'action="([^"]+/{action}/)"(.*?)</form>', self._shown, re.S)
        fields = dict(re.findall(r'<input type="(?:hidden|text)" name="(\w+)" value="([^"]*)"', inside))
        response, text = self._post(address, "form", **fields | typed)
        if "Content-Location" not in response.headers:
            raise RuntimeError(f"{address} refused the form")
        self.acknowledged_at, self._writes = time.monotonic(), self._writes + 1
        self._show(text)

    def practise(self, club: str) -> None:
        """Take a step against the hardest computer: start a game, make a move, or look for the reply."""
        if "/practice/" not in self._path or self.shows('id="again"'):
            self.open(f"/c/{club}/practice/new/continuum/")
            self.open(self._post(self._path, "", level="hard")[0].headers["Location"])
        elif taps := re.search(r'id="taps"[^>]*>(.*?)</script>', self._shown):
            [revision] = re.findall(r'data-revision="(\d+)"', self._shown)
            move = next(iter(json.loads(taps[1])))
            self._show(self._post(f"{self._path}act/", "form", revision=revision, tapped=move)[1])
        else:
            self._show(self._send("GET", self._path, None, "refresh")[1])

    def shows(self, markup: str) -> bool:
        return markup in self._shown

    def call_api(self, path: str, body: dict[str, Any]) -> Any:
        headers = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        text = self._send("POST", path, json.dumps(body), "", **headers)[1]
        self.acknowledged_at = time.monotonic()
        return json.loads(text)

    def _show(self, text: str) -> None:
        if 'id="live"' in text:
            self.stamps.clear()
        if 'id="own-ratings"' not in text or 'id="live"' in text:
            self._shown = text
        for name, address, stamp in _FRAGMENT.findall(text):
            self.stamps[name] = html.unescape(address), stamp

    def _post(self, path: str, purpose: str, **fields: str) -> tuple[HTTPResponse, str]:
        body = urlencode({"csrfmiddlewaretoken": self._cookies["csrftoken"].value, **fields})
        return self._send(
            "POST", path, body, purpose, **{"Content-Type": "application/x-www-form-urlencoded"}
        )

    def _send(
        self, method: str, path: str, body: str | None = None, purpose: str = "", **headers: str
    ) -> tuple[HTTPResponse, str]:
        headers["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in self._cookies.items())
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = HTTPConnection("127.0.0.1", self._port, timeout=120)
        connection.request(method, path, body, headers | ({"Gamut-Live": purpose} if purpose else {}))
        response = connection.getresponse()
        text = response.read().decode()
        self._idle.append(connection)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}")
        return response, text
