"""The jobs of an import. Their errors name nobody; what is wrong with a file is in its preview."""

import time
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from clubs import jobs
from clubs.access import Actor, Role
from clubs.errors import Conflict, Refusal
from clubs.models import Job
from transfer.imports import heap, saving, services, undoing
from transfer.imports.planning import Plan, read
from transfer.models import Import, Upload

_SLICE_SECONDS = 0.5


@jobs.handler("import.preview")
def preview(job: Job) -> None:
    if import_ := Import.objects.filter(pk=job.payload["import_id"], state=Import.State.DRAFT).first():
        services.make_preview(import_)
        heap.give_back()


@jobs.handler("import.save")
def save(job: Job) -> jobs.Again | dict[str, Any]:
    import_ = Import.objects.filter(pk=job.payload["import_id"]).first()
    if not import_ or import_.state in (Import.State.STOPPED, Import.State.DRAFT):
        raise Conflict("import-stopped", _("The import was stopped, and none of it was kept."))
    actor = Actor(job.club, Role.ORGANISER, import_.user)
    if import_.state == Import.State.QUEUED:
        _begin(import_, actor)
        heap.give_back()
        return jobs.Again()
    if import_.state == Import.State.SAVING:
        if _for_a_slice(lambda: saving.save_chunk(import_, actor=actor)):
            return jobs.Again(1 - import_.chunks.count() / import_.counts["chunks"])
        try:
            saving.publish(import_, actor=actor)
        except Refusal:
            services.discard(import_, actor=actor)
            raise
        return jobs.Again(1)  # The next turn reports how it ended, even if it was stopped just now.
    return {"import": import_.pk, **import_.counts}


@jobs.handler("import.clear")
def clear(job: Job) -> jobs.Again | None:
    return jobs.Again() if _for_a_slice(lambda: undoing.clear_slice(job.club)) else None


def _begin(import_: Import, actor: Actor) -> None:
    if not services.is_free(actor.club):
        time.sleep(0.05)
        return
    if not (file := Upload.objects.filter(of=import_).first()):
        return
    try:
        plan = _checked_plan(file, actor)
    except Refusal as refusal:
        code = refusal.code  # The refusal holds all that was read, so it goes before the file is read again.
    else:
        saving.begin(import_, plan, actor=actor)
        return
    services.make_preview(import_)
    Import.objects.filter(pk=import_.pk, state=Import.State.QUEUED).update(state=Import.State.DRAFT)
    raise Refusal(code, _("The file cannot be imported as it stands. Its preview says why."))


def _checked_plan(file: Upload, actor: Actor) -> Plan:
    choices = services.choices_of(file, actor.club)
    history = read(file.data, choices.for_reading(actor.club))
    del file.data  # to make room for the plan
    plan = Plan(actor.club, history, choices)
    plan.check()
    return plan


def _for_a_slice(step: Callable[[], bool]) -> bool:
    """Repeat a step for a while. Returns whether there may be more to do."""
    end = time.monotonic() + _SLICE_SECONDS
    while step():
        if time.monotonic() > end:
            return True
    return False
