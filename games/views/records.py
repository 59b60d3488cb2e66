"""Submitting a record, and its page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from games.forms import RecordForm
from games.services import records
from games.views.matches import match_or_404


@club_page(Role.PLAYER)
def submit(request: ClubRequest, match_id: str | None = None) -> HttpResponse:
    match = match_or_404(request, match_id) if match_id else None
    form = RecordForm(request.POST or None, request.FILES or None)
    if match:
        del form.fields["unrated"]
    if form.is_valid():
        with refusals_to(form):
            typed = form.cleaned_data
            unrated = typed.get("unrated", "")
            return redirect(
                records.submit_record(typed["text"], actor=request.actor, match=match, unrated=unrated)
            )
    return render(request, "games/record_submit.html", {"form": form, "match": match})


@club_page()
def record_page(request: ClubRequest, record_id: str) -> HttpResponse:
    record = get_object_or_404(request.club.records, pk=record_id)
    form = RecordForm(request.POST or None, initial={"text": record.text})
    if form.is_valid():
        with refusals_to(form):
            records.mend_record(record, form.cleaned_data["text"], actor=request.actor)
            return redirect(record)
        record = request.club.records.get(pk=record_id)
    context = {"record": record, "form": form, "may_mend": records.may_mend(record, request.actor)}
    return render(request, "games/record.html", context)


@club_page(Role.PLAYER)
@require_POST
def discard(request: ClubRequest, record_id: str) -> HttpResponse:
    record = get_object_or_404(request.club.records, pk=record_id)
    records.discard_record(record, actor=request.actor)
    return redirect(record.match) if record.match else redirect("games:matches", request.club.slug)
