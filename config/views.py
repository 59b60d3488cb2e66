from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from clubs.models import Club
from clubs.pages import open_page


@open_page
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
