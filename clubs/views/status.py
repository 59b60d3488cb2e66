"""Whether the jobs are getting done, the notices get through, and the disk has room."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubs import disk, jobs, sweeper
from clubs.models import Job, Notice, Role
from clubs.notices import health
from clubs.pages import ClubRequest, club_page, operator_page, paged


@operator_page
def server_status(request: HttpRequest) -> HttpResponse:
    return _status(request, Job.objects.all(), Notice.objects.all())


@club_page(Role.ORGANISER)
def club_status(request: ClubRequest) -> HttpResponse:
    return _status(request, request.club.jobs.all(), Notice.objects.filter(receiver__club=request.club))


def _status(request: HttpRequest, visible: QuerySet[Job], notices: QuerySet[Notice]) -> HttpResponse:
    if request.method == "POST":
        jobs.retry(get_object_or_404(visible, pk=request.POST.get("retry", "")))
        return redirect(request.path)
    listed = visible.filter(state__in=[Job.State.FAILED, *jobs.UNFINISHED]).select_related("club")
    thoughts = listed.filter(queue=jobs.THINKING)  # a game's own page tells of its job, and retries it
    listed = listed.exclude(queue=jobs.THINKING)
    context = {
        "page": paged(request, listed.order_by("state", "created_at")),
        "workers": sweeper.live_workers(),
        "held_up": jobs.are_held_up(),
        "thoughts_waiting": thoughts.exclude(state=Job.State.FAILED).count(),
        "thoughts_failed": thoughts.filter(state=Job.State.FAILED).count(),
        "notices": health.of(notices),
        "room": disk.room(),
        "disk_warning": disk.warning(),
        "free_bytes": disk.free_bytes(),
        "database_file": disk.database_file(),
    }
    return render(request, "clubs/status.html", context)
