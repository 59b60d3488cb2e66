from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from clubs import languages
from clubs.models import Link, User
from clubs.notices import mailboxes
from clubs.pages import SESSION_LINKS, go_next, open_page


@open_page
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """The choice is a cookie, so it needs no account. The reader's mail follows it."""
    response = go_next(request, "clubs:index")
    if (code := request.POST.get("language", "")) in dict(languages.on_offer()):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            code,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        links = Link.objects.filter(pk__in=request.session.get(SESSION_LINKS, {}).values())
        mailboxes.change_language(code, request.user if isinstance(request.user, User) else None, links)
    return response
