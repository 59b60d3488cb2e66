"""A person's own e-mail address, the pages that mail links to, and letting a club send."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from clubs import live
from clubs.models import Audience, Receiver, Role
from clubs.notices import kinds, mailboxes, receivers
from clubs.notices.channels import mail
from clubs.notices.sending import notices_topic
from clubs.pages import ClubRequest, club_page, go_next, open_page, refusals_to


class AddressForm(forms.Form):
    address = forms.CharField(
        label=gettext_lazy("E-mail address"),
        max_length=mailboxes.MOST_CHARACTERS,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


@never_cache
@club_page(Role.PLAYER)
def own_mail(request: ClubRequest) -> HttpResponse:
    if not mail.is_set_up() or not request.actor.player:
        return redirect("tournaments:me", request.club.slug)
    return _mailbox(request, Audience.PLAYERS)


@never_cache
@club_page(Role.SCORER)
def desk_mail(request: ClubRequest) -> HttpResponse:
    return _mailbox(request, Audience.DESK) if mail.is_set_up() else redirect(request.club)


def _mailbox(request: ClubRequest, audience: Audience) -> HttpResponse:
    actor, form = request.actor, AddressForm(request.POST if "address" in request.POST else None)
    if "remove" in request.POST:
        mailboxes.remove_address(audience, actor=actor)
        messages.success(request, _("Your address is removed."))
        return redirect(request.path)
    if "choose" in request.POST:
        mailboxes.choose_notices(request.POST.getlist("kinds"), audience, actor=actor)
        messages.success(request, _("Your choice is saved."))
        return redirect(request.path)
    if form.is_valid():
        with refusals_to(form):
            mailboxes.give_address(form.cleaned_data["address"], audience, actor=actor)
            return redirect(request.path)
    stamp, receiver = live.stamp(actor.club.pk, notices_topic(actor.club.pk)), mailboxes.own(actor, audience)
    context = {
        "stamp": stamp,
        "form": form,
        "receiver": receiver,
        "confirmation": receiver and receiver.notices.filter(kind=mailboxes.Confirmation.code).last(),
        "kinds": kinds.on_offer(audience, actor.club.pk),
        "wanted": kinds.wanted_by(receiver) if receiver else [],
        "is_held": receivers.is_held(actor.club),
    }
    return render(request, "clubs/mailbox.html", context)


# Programs that scan mail open its links, so only a POST does anything. The secret stands in for a CSRF token:
# a mail program's own button sends no cookie (RFC 8058).
@open_page
@never_cache
@csrf_exempt
def confirm_mail(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST" and (receiver := mailboxes.by_secret(secret).first()):
        mailboxes.confirm(receiver)
    return _from_a_mail(request, secret, "clubs/mail_confirm.html")


@open_page
@never_cache
@csrf_exempt
def stop_mail(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST" and (receiver := mailboxes.by_secret(secret).first()):
        mailboxes.stop(receiver)
    return _from_a_mail(request, secret, "clubs/mail_stop.html")


def _from_a_mail(request: HttpRequest, secret: str, template: str) -> HttpResponse:
    receiver: Receiver | None = mailboxes.by_secret(secret).first()
    if not receiver:
        return render(request, "clubs/mail_gone.html" if mail.is_set_up() else "404.html", status=404)
    return render(request, template, {"state": receiver.state, "sender": receiver.club.name})


@club_page(Role.OWNER)
@require_POST
def allow_sending(request: ClubRequest) -> HttpResponse:
    receivers.allow_sending(actor=request.actor)
    messages.success(request, _("Notices are sent from now on."))
    return go_next(request, request.club)
