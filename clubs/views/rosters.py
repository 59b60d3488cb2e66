"""The check that a pasted list passes before anything is stored, wherever it is pasted."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from clubs import names, receipts
from clubs.models import Player
from clubs.pages import ClubRequest, next_path
from clubs.rosters import Listed, Pairs, Roster, Wanted, read_roster
from clubs.rosters.columns import Column
from clubs.services.players import known_names, twins_of
from clubs.speech import in_a_row, in_quotes


def pasted_roster(
    request: ClubRequest, form: BaseForm, columns: Sequence[Column] = (), pairs: Pairs = Pairs.NEVER
) -> Roster:
    """The form's `roster`, read with the answers that its check page has sent."""
    answers = dict(answer.partition(":")[::2] for answer in request.POST.getlist("answer"))
    answers.update([request.POST.get("change", "").partition(":")[::2]])
    return read_roster(
        form.cleaned_data["roster"], Wanted(columns, pairs, known_names(request.club)), answers
    )


def is_accepted(request: ClubRequest, roster: Roster) -> bool:
    """Plain names go straight in. Anything else must be just what the check page showed."""
    if "change" in request.POST or roster.problem:
        return False
    return roster.is_plain or request.POST.get("accept") == _digest(roster)


def check_page(
    request: ClubRequest,
    form: BaseForm,
    roster: Roster,
    *,
    button: str,
    draft_id: str,
    notes: Sequence[str] = (),
) -> HttpResponse:
    """`draft_id` is the id of the form that the list was pasted into, which gets it back on a reload."""
    context = {
        "form": form,
        "roster": roster,
        "rows": [_row(each, roster) for each in roster.listed],
        "digest": _digest(roster),
        "button": button,
        "draft_id": draft_id,
        "notes": notes,
        "next": next_path(request),
    }
    return TemplateResponse(request, "clubs/roster_check.html", context)


def shortened(items: Iterable[object]) -> str:
    """A list that fits in a message."""
    return Truncator(in_a_row(items)).chars(300)


def say_left_out(request: ClubRequest, roster: Roster) -> None:
    if roster.left_out:
        lines = shortened(in_quotes(names.tidy(line)) for line in roster.left_out)
        messages.info(request, _("Left out, as no name: %(lines)s.") % {"lines": lines})


def warn_of_twins(request: ClubRequest, new: Sequence[Player]) -> None:
    if twins := list(twins_of(request.club, new)):
        text = _(
            "The club already has %(names)s, with other accents or spaces. If you meant them, merge the two."
        )
        messages.warning(request, text % {"names": shortened(twins)})


def _digest(roster: Roster) -> str:
    return receipts.digest(repr([asdict(each) for each in roster.listed]))


def _row(listed: Listed, roster: Roster) -> dict[str, object]:
    known = roster.wanted.known
    return {
        "people": [(each.name, known and names.key(each.name) not in known) for each in listed.people],
        "cells": [" / ".join(listed.shown(column)) for column in roster.columns],
    }
