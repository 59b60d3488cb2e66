from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.pages import open_page


@open_page
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case RequestDataTooBig():
            message = _("The form's text is over the limit of %(megabytes).1f MB. Go back and shorten it.")
            return _refuse(message % {"megabytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20}, 413)
        case DisallowedHost():
            return _refuse(_("This is not the address that the server was set up with, in GAMUT_URL."), 400)
    return _refuse(_("The request has too many fields, or a malformed one."), 400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _refuse(_("The form is out of date, or cookies are off. Go back, reload and send it again."), 403)


def _refuse(message: str, status: int) -> HttpResponse:
    """Drawn without the request, which may be unreadable."""
    return HttpResponse(render_to_string("bad_request.html", {"cause": message}), status=status)
