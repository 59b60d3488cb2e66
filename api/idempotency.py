"""`Idempotency-Key`: a write and its receipt are one transaction, so both are there or neither is."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.utils.encoders import JSONEncoder

from api.errors import KeyReused
from api.models import Receipt
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal

HEADER = "Idempotency-Key"
PATTERN = "^[ -~]{1,255}$"
KEPT_FOR = timedelta(hours=24)


def once(actor: Actor, key: str, request: object, write: Callable[[], Any]) -> tuple[Any, bool]:
    """What `write` gives, or gave when this key was first sent; and whether it is such a repeat.

    A twin waits for the club's lock, and then finds the receipt. A refused write leaves none.
    """
    if not re.fullmatch(PATTERN, key):
        raise Refusal("bad-key", _("An Idempotency-Key is 1 to 255 printable ASCII characters."))
    sender = actor.token or actor.player
    assert sender
    receipt = Receipt(key=_digest([sender.pk, key]), club=actor.club, request=_digest(request))
    with writing(actor, Role.PLAYER):
        Receipt.objects.filter(club=actor.club, created_at__lt=timezone.now() - KEPT_FOR).delete()
        if earlier := Receipt.objects.filter(pk=receipt.pk).first():
            return _repeat(earlier, receipt.request), True
        answer = write()
        receipt.answer = json.dumps(answer, cls=JSONEncoder)
        receipt.save(force_insert=True)
    return answer, False


def _repeat(earlier: Receipt, request: str) -> Any:
    if earlier.request != request:
        raise KeyReused("key-reused", _("This Idempotency-Key was sent before with a different request."))
    if not earlier.answer:
        raise Conflict("already-done", _("This request took effect, and its answer is no longer kept."))
    return json.loads(earlier.answer)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_file_digest).encode()).hexdigest()


def _file_digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
