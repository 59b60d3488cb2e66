import logging
from collections.abc import Callable
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from config.logs import PRIVATE_LINK, warn_once

logger = logging.getLogger(__name__)

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"

Handler = Callable[[HttpRequest], HttpResponse]


def explain_proxy_mistakes(get_response: Handler) -> Handler:
    """A TLS proxy that is set up wrongly would show only as endless redirects, or as forms that fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.is_secure() or request.path == "/healthz":
            return get_response(request)
        sender, claimed = request.META.get("REMOTE_ADDR"), request.headers.get("X-Forwarded-Proto")
        if claimed == "https" and settings.SECURE_SSL_REDIRECT:
            warn_once(
                logger,
                f"X-Forwarded-Proto came from {sender}, but GAMUT_TRUSTED_PROXY is {settings.TRUSTED_PROXY}. "
                f"If that is your proxy, set GAMUT_TRUSTED_PROXY={sender}.",
            )
            message = _("The server does not trust the proxy in front of it. Its log says what to set.")
            return HttpResponse(message, content_type="text/plain; charset=utf-8", status=400)
        if claimed == "https":
            warn_once(logger, "A proxy serves this site over TLS. Set GAMUT_URL to its https:// address.")
        elif settings.SECURE_SSL_REDIRECT and not claimed:
            warn_once(
                logger,
                f"A request from {sender} had no X-Forwarded-Proto, so it was sent to {settings.SITE_URL}. "
                "If that is your proxy, make it send X-Forwarded-Proto: https, or the redirects never end.",
            )
        return get_response(request)

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, nothing from another host, and no frame round any page but an embed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        policy = _POLICY if may_be_framed else f"{_POLICY}; frame-ancestors 'none'"
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def keep_a_pages_language(get_response: Handler) -> Handler:
    """An open page's scripts name its language, since another tab may have chosen a new one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (code := request.headers.get("Gamut-Language")) in dict(settings.LANGUAGES):
            translation.activate(code)
        return get_response(request)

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
