from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from config.logs import PRIVATE_LINK

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, and nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware


def keep_links_out_of_referrers(get_response: Handler) -> Handler:
    """A page at a private link would name it in each request for a style sheet, which a proxy logs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if PRIVATE_LINK.search(unquote(request.get_full_path())):  # or in a `next`
            response["Referrer-Policy"] = "strict-origin"  # with `no-referrer`, forms fail the CSRF check
        return response

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """PostgreSQL fails on a NUL in a query, and SQLite does not. The API has its own answer to one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            typed = (
                value
                for data in (request.GET, request.POST)
                for _, values in data.lists()
                for value in values
            )
            if "\0" in request.path or any("\0" in value for value in typed):
                message = _("Text cannot hold a NUL character.")
                return HttpResponse(message, content_type="text/plain; charset=utf-8", status=400)
        return get_response(request)

    return middleware
