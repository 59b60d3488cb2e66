"""One operation of the API: how its request is checked, and its answer shaped."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from django.http import HttpResponseBase
from django.urls import reverse
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from api import idempotency, paging, parsing
from api.authentication import admit
from api.fields import Input, Output
from api.visibility import find
from clubs import limits
from clubs.access import Actor, Role


@dataclass(frozen=True)
class Operation:
    method: str
    handler: Callable[..., Any]
    role: Role  # the lowest that may call it
    takes: type[Input] = Input  # a GET's query, or a write's body
    gives: type[Output] | None = None  # a page of these, if `takes` is a `PageQuery`
    status: int = 200
    upload_bytes: int = 0  # the most that a form with a file may have, where one is taken
    downloads: tuple[str, ...] = ()  # the media types of the file that the handler answers with

    @property
    def is_paged(self) -> bool:
        return issubclass(self.takes, paging.PageQuery)

    @cached_property
    def _models(self) -> dict[str, Any]:
        return get_type_hints(self.handler)

    def respond(self, request: Request, slug: str | None = None, **ids: str) -> HttpResponseBase:
        caller: Any = request.auth
        actor = admit(caller, slug, self.role) if slug else caller
        if self.method == "get":
            answer = self._answer(request, actor, ids, parsing.read_query(request, self.takes))
            return answer if self.downloads else Response(answer)

        limits.count_write(actor)
        Input(data=parsing.read_query(request, Input)).is_valid(raise_exception=True)
        is_form = request.content_type.startswith(MultiPartParser.media_type)
        body = parsing.read_body(
            request, self.takes, (is_form and self.upload_bytes) or parsing.MOST_BODY_BYTES
        )
        headers = {}
        if (key := request.headers.get(idempotency.HEADER)) is None:
            answer = self._answer(request, actor, ids, body)
        else:
            answer, is_repeat = idempotency.once(
                actor, key, [self.method, request.path, body], lambda: self._answer(request, actor, ids, body)
            )
            if is_repeat:
                headers["Idempotent-Replayed"] = "true"
        if self.status == 202:
            headers["Location"] = reverse("api:get_job", args=[slug, answer["id"]])
        return Response(answer, self.status, headers=headers)

    def _answer(self, request: Request, actor: Actor, ids: dict[str, str], sent: Any) -> Any:
        named = {name.removesuffix("_id"): pk for name, pk in ids.items()}
        rows = {
            parameter: find(actor, self._models[parameter], pk)
            for name, pk in named.items()
            for parameter in [name if name in self._models else f"{name}_"]  # as in `round_`
        }
        given = self.takes(data=sent, context={"actor": actor})
        given.is_valid(raise_exception=True)
        fields = dict(given.validated_data)
        if self.is_paged:
            assert self.gives
            limit, cursor = fields.pop("limit"), fields.pop("cursor", None)
            found = paging.page(request, self.handler(actor, **rows, **fields), limit, cursor)
            return paging.page_shape(self.gives)(found, context={"actor": actor}).data
        result = self.handler(actor, **rows, **fields)
        return self.gives(result, context={"actor": actor}).data if self.gives else result
