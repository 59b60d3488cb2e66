"""Pages that keep themselves current, at almost no cost while nothing changes.

A page carries a stamp: a keyed digest of the few rows that say whether it has changed. Its polls send the
stamp back. If it still holds, the answer is an empty 204, given before the session or the club is read.
Stamps cannot be forged, so only someone who was shown the page gets that answer; every other request goes
through the page's own access rule. A room's phones all send the same stamp, so one that was found to hold
is trusted for a quarter of a second without a query.

When a page has changed, polls take turns to have it drawn, so that they never crowd out the results that
are coming in. A poll whose turn does not come gets the 204 too, and asks again in a few seconds.
"""

import hmac
import re
import time
from collections.abc import Callable, Iterable
from functools import cached_property, partial, wraps
from threading import Lock
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from clubs.pages import View

_STAMP = re.compile(r"([\w-]{1,40})\.[0-9a-f]{32}", re.ASCII)
_ANY_ID = "<id>"
_SECONDS_TRUSTED = 0.25
_SECONDS_IN_LINE = 0.03
_SECONDS_OF_REST = 2


class Watch:
    """The rows that a page depends on, given an id. The SQL is built once: that is most of a query's cost."""

    def __init__(self, rows: Callable[[str], Iterable["QuerySet[Any, Any]"]]) -> None:
        self._rows = rows
        self._turn = Lock()
        self._rests_until = 0.0
        self._trusted = "", 0.0  # a stamp, and until when

    def stamp(self, watched_id: str) -> str:
        """Take it before reading what the page shows, so that no change falls between the two."""
        state = [watched_id]
        with connection.cursor() as cursor:
            for sql, params in self._queries:
                cursor.execute(sql, [watched_id if param == _ANY_ID else param for param in params])
                state += sorted(map(repr, cursor.fetchall()))
        return f"{watched_id}.{hmac.digest(self._key, repr(state).encode(), 'sha256').hex()[:32]}"

    def page(self, view: View) -> View:
        """Answer a poll whose stamp still holds, and leave everything else to `view`."""

        @wraps(view)
        def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            seen = _STAMP.fullmatch(request.META.get("HTTP_GAMUT_SEEN", ""))
            response = self._poll(seen, partial(view, request, **kwargs)) if seen else view(request, **kwargs)
            if response is None:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            add_never_cache_headers(response)  # a stored copy would restart its clock
            return response

        return answer

    def _poll(self, seen: re.Match[str], draw: Callable[[], HttpResponseBase]) -> HttpResponseBase | None:
        now, (trusted, until) = time.monotonic(), self._trusted
        if now < until and hmac.compare_digest(seen[0], trusted):
            return None
        current = self.stamp(seen[1])
        if hmac.compare_digest(seen[0], current):
            self._trusted = current, now + _SECONDS_TRUSTED
            return None
        if now < self._rests_until or not self._turn.acquire(timeout=_SECONDS_IN_LINE):
            return None
        try:
            response = draw()
            if self.stamp(seen[1]) != current:  # out of date already, so more changes are on their way
                self._rests_until = time.monotonic() + _SECONDS_OF_REST
            return response
        finally:
            self._turn.release()

    @cached_property
    def _queries(self) -> list[tuple[str, tuple[Any, ...]]]:
        return [rows.order_by().query.sql_with_params() for rows in self._rows(_ANY_ID)]

    @cached_property
    def _key(self) -> bytes:
        return f"polling {settings.SECRET_KEY}".encode()
