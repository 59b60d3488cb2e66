"""Importing results: `upload`, then `choose` until the preview is right, then `start`."""

import time
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit, jobs, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club
from transfer import readers
from transfer.imports import correcting, events, packing, records, remembering, saving, starting, undoing
from transfer.imports.choices import Choices
from transfer.imports.planning import Plan, Undecided, read, reading
from transfer.imports.preview import describe, guessed
from transfer.models import Import, Upload
from transfer.readers import limits

_DRAFTS_LAST = timedelta(days=7)


def upload(name: str, data: bytes, choices: Choices | None = None, *, actor: Actor) -> Import:
    """Keep a file as a draft, and preview it. Nothing else in the club changes."""
    actor.require(Role.ORGANISER)
    with reading():
        limits.check_size(len(data))
    packed = packing.pack(data)
    with writing(actor, Role.ORGANISER):
        drafts = actor.club.imports.filter(state=Import.State.DRAFT)
        drafts.filter(created_at__lt=timezone.now() - _DRAFTS_LAST).delete()
        import_ = Import.objects.create(club=actor.club, user=actor.user)
        Upload.objects.create(of=import_, name=names.tidy(name)[-200:], data=packed)
    choose(import_, choices or Choices(), actor=actor)
    return import_


def upload_of(import_: Import) -> Upload | None:
    """Its `name`, `choices` and `preview`, without loading the file. None once the import is over."""
    return Upload.objects.defer("data").filter(of=import_).first()


def choose(import_: Import, choices: Choices, *, actor: Actor) -> None:
    """Replace a draft's choices and preview it again: at once if it is small, or else by `import_.job`."""
    with writing(actor, Role.ORGANISER, import_.club_id):
        _require_draft(import_)
        uploads = Upload.objects.filter(of=import_)
        uploads.update(choices=asdict(choices), preview=None)
        is_small = uploads.alias(size=Length("data")).filter(size__lte=packing.SMALL_BYTES).exists()
        import_.job = None if is_small else saving.enqueue("import.preview", import_)
        import_.save()
    if is_small:
        make_preview(import_)


def make_preview(import_: Import) -> None:
    """A preview has `problem`, with the `choice` that would settle it, if the file cannot be imported yet."""
    if not (file := Upload.objects.filter(of=import_).first()):
        return
    preview = _preview_of(file, choices_of(file, import_.club), import_.club)
    with writing(Actor.system(import_.club), Role.ORGANISER):
        if (current := upload_of(import_)) and current.choices == file.choices:
            Upload.objects.filter(of=import_).update(preview=preview)


def choices_of(file: Upload, club: Club) -> Choices:
    """The club's earlier choices join a file's own once, so that any of them can be taken back."""
    if not file.is_recalled:
        given = file.choices
        recalled = asdict(remembering.recall(club, packing.unpack(file.data), Choices.of(given)))
        with writing(Actor.system(club), Role.ORGANISER):
            if (current := upload_of(file.of)) and current.choices == given:
                Upload.objects.filter(pk=file.pk).update(choices=recalled, is_recalled=True)
        file.choices = recalled
    return Choices.of(file.choices)


def _preview_of(file: Upload, choices: Choices, club: Club) -> dict[str, Any]:
    options = choices.for_reading(club)
    preview: dict[str, Any] = {"problem": "", "choice": ""}
    preview["encodings"] = list(map(asdict, readers.encodings(packing.unpack(file.data), options)))
    history = None
    try:
        history = read(file.data, options)
        if history.matches:
            del file.data  # to make room for the plan
        plan = Plan(club, history, choices)
        preview |= describe(plan)
        plan.check()
    except Refusal as refusal:
        preview |= {"problem": refusal.message, "choice": getattr(refusal, "choice", "")}
    outline, tried = history and history.outline, history
    if preview["problem"] and not preview.get("matches"):
        if not (history and history.matches):
            outline, tried = readers.attempt(packing.unpack(file.data), options)
        preview["guessed"] = guessed(club, tried, choices) if tried and outline else []
    preview["outline"] = outline and asdict(outline)
    return preview


def start(import_: Import, *, actor: Actor) -> None:
    """Import a draft, by `import_.job`. Starting twice changes nothing."""
    with writing(actor, Role.ORGANISER, import_.club_id):
        _refresh(import_)
        if import_.state in (Import.State.QUEUED, Import.State.SAVING, Import.State.DONE):
            return
        _require_draft(import_)
        file = upload_of(import_)
        if file and file.preview and file.preview["problem"]:
            raise Undecided(file.preview["problem"], file.preview["choice"])
        import_.state, import_.user = Import.State.QUEUED, actor.user
        import_.job = saving.enqueue("import.save", import_)
        import_.save()


def start_at_once(history: readers.History, choices: Choices, *, actor: Actor) -> tuple[Plan, Import | None]:
    """For a command, which has read the file itself. There is no import if there is nothing to save."""
    actor.require(Role.ORGANISER)
    while True:
        while not is_free(actor.club):
            if not jobs.run_next():
                time.sleep(0.1)
        plan = Plan(actor.club, history, choices)
        plan.check()
        if plan.is_empty:
            return plan, None
        import_ = Import(club=actor.club, user=actor.user)
        if saving.begin(import_, plan, actor=actor):
            return plan, import_
        del plan  # before another is made


def is_free(club: Club) -> bool:
    """Whether an import can begin. If dead or undone ones are in the way, some of their rows are cleared."""
    with writing(Actor.system(club), Role.ORGANISER):
        if busy := club.imports.filter(state=Import.State.SAVING).select_related("job").first():
            if busy.job and busy.job.effective.state in jobs.UNFINISHED:
                return False
            undoing.withdraw(busy, Import.State.STOPPED)
    return not undoing.clear_slice(club)


def discard(import_: Import, *, actor: Actor) -> None:
    """Delete a draft, or stop an import that is under way. None of it will have been seen."""
    with writing(actor, Role.ORGANISER, import_.club_id):
        _refresh(import_)
        if import_.state == Import.State.DONE:
            raise Conflict("import-done", _("This import has finished. It can be undone."))
        if import_.state == Import.State.DRAFT:
            Import.objects.filter(pk=import_.pk).delete()
        elif import_.state in Import.PENDING:
            undoing.withdraw(import_, Import.State.STOPPED)


def discard_pending(*, actor: Actor) -> None:
    """Erasing a person calls this, since a file that is not imported yet may name them."""
    with writing(actor, Role.ORGANISER):
        for import_ in actor.club.imports.filter(state__in=Import.PENDING):
            discard(import_, actor=actor)


def undo(import_: Import, *, actor: Actor) -> None:
    """Remove an import's matches and take back its corrections. Undoing twice changes nothing."""
    actor.require(Role.ORGANISER, import_.club_id)
    _refresh(import_)
    earliest = saving.earliest_rated(import_)
    with writing(actor, Role.ORGANISER):
        state_when_read = import_.state
        _refresh(import_)
        if import_.state == Import.State.UNDONE:
            return
        if {import_.state, state_when_read} != {Import.State.DONE}:
            raise Conflict("import-not-done", _("Only a finished import can be undone."))
        if actor.club.imports.filter(state=Import.State.SAVING).exists():
            raise Conflict("import-running", _("Another import is being saved. Wait for it, or stop it."))
        correcting.take_back(import_.corrections, actor=actor)
        events.take_back(import_, actor=actor)
        starting.take_back(import_)
        records.take_back(import_)
        undoing.withdraw(import_, Import.State.UNDONE)
        audit.log(actor, "import.undone", import_, before={"matches": import_.counts["matches"]})
        saving.announce(import_, earliest)


def _refresh(import_: Import) -> None:
    try:
        import_.refresh_from_db()
    except Import.DoesNotExist:
        raise Conflict("import-gone", _("This file has been discarded.")) from None


def _require_draft(import_: Import) -> None:
    _refresh(import_)
    if import_.state != Import.State.DRAFT:
        raise Conflict("import-started", _("This import has already been started."))
