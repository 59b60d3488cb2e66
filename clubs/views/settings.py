"""Running the club: its settings, its roles and its audit log."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import audit, names
from clubs.forms import ClubForm, RoleForm
from clubs.models import AuditLine, Club, Link, Role
from clubs.pages import ClubRequest, club_page, paged, refusals_to, search_key
from clubs.services import clubs, links

_LINES_SEARCHED = 5000  # a line has no words until it is shown, so the database cannot search it


@club_page(Role.OWNER)
def settings(request: ClubRequest) -> HttpResponse:
    form = ClubForm(request.POST or None, instance=Club.objects.get(pk=request.club.pk))
    if form.is_valid():
        with refusals_to(form):
            clubs.edit_club(actor=request.actor, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("clubs:settings", request.club.slug)
    context = {
        "form": form,
        "role_form": RoleForm(),
        "members": request.club.memberships.select_related("user").order_by("-role", "user__username"),
        "invitations": Link.objects.live().filter(club=request.club, kind=Link.Kind.INVITATION),
    }
    return render(request, "clubs/settings.html", context)


@club_page(Role.OWNER)
@require_POST
def invite(request: ClubRequest) -> HttpResponse:
    if (form := RoleForm(request.POST)).is_valid():
        links.invite(form.cleaned_data["role"], actor=request.actor)
        messages.success(request, _("Pass on the link below. It works once, within two weeks."))
    return redirect("clubs:settings", request.club.slug)


@club_page(Role.OWNER)
@require_POST
def revoke_invitation(request: ClubRequest, link_id: str) -> HttpResponse:
    link = get_object_or_404(request.club.links, pk=link_id, kind=Link.Kind.INVITATION)
    links.revoke_invitation(link, actor=request.actor)
    return redirect("clubs:settings", request.club.slug)


@club_page(Role.OWNER)
@require_POST
def member(request: ClubRequest, membership_id: str) -> HttpResponse:
    membership = get_object_or_404(request.club.memberships, pk=membership_id)
    if "remove" in request.POST:
        clubs.set_role(membership, None, actor=request.actor)
    elif (form := RoleForm(request.POST)).is_valid():
        clubs.set_role(membership, form.cleaned_data["role"], actor=request.actor)
    messages.success(request, _("The roles are saved."))
    if membership.user == request.actor.user:
        return redirect("clubs:index")
    return redirect("clubs:settings", request.club.slug)


@club_page(Role.ORGANISER)
def audit_log(request: ClubRequest) -> HttpResponse:
    lines = request.club.audit_lines.all()
    subject = request.GET.get("about")
    return show_log(request, lines.filter(subject_id=subject) if subject else lines)


def show_log(request: ClubRequest, lines: QuerySet[AuditLine], about: object = None) -> HttpResponse:
    lines = lines.select_related("user", "player", "token")
    if key := search_key(request):
        latest = audit.word(lines[:_LINES_SEARCHED])
        page = paged(request, [line for line in latest if key in names.key(_text_of(line))])
    else:
        page = paged(request, lines)
        page[:] = audit.word(page)
    context = {"page": page, "about": about, "lines_searched": _LINES_SEARCHED}
    return render(request, "clubs/audit.html", context)


def _text_of(line: audit.WordedLine) -> str:
    changes = (part for change in line.changes for part in change)
    return " ".join([line.who, line.action, str(line.subject or ""), *changes])
