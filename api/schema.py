"""How an operation appears in the OpenAPI document."""

import inspect
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from api import idempotency, paging
from api.errors import ErrorSerializer
from api.fields import Input
from api.operations import Operation
from clubs.access import Role

_ERRORS = {
    400: "The request cannot be read, or is not sound.",
    401: "A token is needed, or this one is unknown or revoked.",
    403: "The caller may not do this.",
    404: "There is no such thing, or the caller may not know of it.",
    409: "The request is sound, but not as things now stand.",
    429: "Too many requests. See `Retry-After`.",
    503: "The database does not answer, or its disk is full.",
}
_WRITE_ERRORS = {
    413: "The body is too large.",
    415: "The body's `Content-Type` is not one that is taken.",
    422: "The `Idempotency-Key` was sent before with a different request.",
}
_SUCCESSES = {200: "Done.", 201: "Made.", 202: "Under way: poll the job.", 204: "Done."}
_KEY = OpenApiParameter(
    idempotency.HEADER,
    location=OpenApiParameter.HEADER,
    pattern=idempotency.PATTERN,
    description="Sent again with the same key within 24 hours, the request takes effect once.",
)
_LOCATION = OpenApiParameter(
    "Location", location=OpenApiParameter.HEADER, description="The job's address.", response=[202]
)


def described(operation: Operation, tag: str) -> Any:
    """The decorator that tells drf-spectacular of this operation."""
    is_write, role = operation.method != "get", operation.role
    takes = operation.takes if operation.takes is not Input else None
    name = operation.handler.__name__
    rule = "anyone who may see the club" if role == Role.VISITOR else f"{role.name.lower()} and above"

    responses: dict[Any, OpenApiResponse] = {
        (operation.status, media_type): OpenApiResponse(OpenApiTypes.BINARY, "The file.")
        for media_type in operation.downloads
    }
    if not responses:
        gives = operation.gives
        shape = paging.page_shape(gives) if gives and operation.is_paged else gives
        responses[operation.status] = OpenApiResponse(shape, _SUCCESSES[operation.status])
    for status, meaning in sorted((_ERRORS | _WRITE_ERRORS if is_write else _ERRORS).items()):
        responses[status] = OpenApiResponse(ErrorSerializer, meaning)

    security: list[Any] = [{"token": []}, *([{}] if role == Role.VISITOR else [])]
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        description=f"{inspect.getdoc(operation.handler) or ''}\n\nFor {rule}.".strip(),
        tags=[tag],
        parameters=[_KEY, _LOCATION] if is_write else [takes] if takes else [],
        request=takes if is_write else None,
        responses=responses,
        auth=security,
        extensions={"x-role": role.name.lower()},
    )


def close_bodies(result: dict[str, Any], **hook_arguments: Any) -> dict[str, Any]:
    """Have the document say that a request's unknown fields are refused."""
    for name, shape in result["components"]["schemas"].items():
        if name.endswith("Request"):
            shape["additionalProperties"] = False
    return result
