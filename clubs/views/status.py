"""Whether the jobs are getting done."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from clubs import jobs
from clubs.models import Job, Role, Worker
from clubs.pages import ClubRequest, club_page, operator_page, paged

_SILENCE_OF_A_LIVE_WORKER = timedelta(seconds=30)


@operator_page
def server_status(request: HttpRequest) -> HttpResponse:
    return _status(request, Job.objects.all())


@club_page(Role.ORGANISER)
def club_status(request: ClubRequest) -> HttpResponse:
    return _status(request, request.club.jobs.all())


def _status(request: HttpRequest, visible: QuerySet[Job]) -> HttpResponse:
    if request.method == "POST":
        jobs.retry(get_object_or_404(visible, pk=request.POST.get("retry", "")))
        return redirect(request.path)
    listed = visible.filter(state__in=[Job.State.FAILED, *jobs.UNFINISHED]).select_related("club")
    context = {
        "page": paged(request, listed.order_by("state", "created_at")),
        "workers": Worker.objects.filter(seen_at__gt=timezone.now() - _SILENCE_OF_A_LIVE_WORKER).count(),
    }
    return render(request, "clubs/status.html", context)
