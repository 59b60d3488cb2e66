"""Paging by the last row's sort key, so that a late page costs what the first does and skips nothing.

The REST framework's cursor keeps one column and an offset of at most 1,000, which a busy date exceeds.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from api.fields import Input, Output


class PageQuery(Input):
    """A list's filters subclass this. Their `source` is usually the lookup to filter by."""

    limit = serializers.IntegerField(min_value=1, max_value=500, default=50, help_text="Rows a page.")
    cursor = serializers.CharField(required=False, help_text="Follow `next`, which sets this.")


class Rows(NamedTuple):
    """A list whose page needs more loading. A queryset's `order_by` must be unique, and never null."""

    rows: QuerySet[Any] | Sequence[Any]
    complete: Callable[[list[Any]], Sequence[Any]] = list


@cache
def page_shape(row: type[Output]) -> type[Output]:
    fields = {
        "results": row(many=True),
        "next": serializers.CharField(allow_null=True, help_text="The address of the next page."),
    }
    return type(row.__name__.removesuffix("Serializer") + "PageSerializer", (Output,), fields)


def page(request: Request, listed: Any, limit: int, cursor: str | None) -> dict[str, Any]:
    rows, complete = listed if isinstance(listed, Rows) else Rows(listed)
    order = [str(name) for name in rows.query.order_by] if isinstance(rows, QuerySet) else []
    signer = signing.Signer(salt=f"api.paging {request.path} {order}")
    try:
        position = signer.unsign_object(cursor) if cursor else None
    except signing.BadSignature:
        raise serializers.ValidationError({"cursor": _("It is not from this list. Start again.")}) from None

    if isinstance(rows, QuerySet):
        assert order
        found = list((rows.filter(_after(order, position)) if position else rows)[: limit + 1])
        position = [str(getattr(row, name.lstrip("-"))) for row in found[limit - 1 : limit] for name in order]
    else:
        found = list(rows[position or 0 :][: limit + 1])
        position = (position or 0) + limit
    following = replace_query_param(request.build_absolute_uri(), "cursor", signer.sign_object(position))
    return {"results": complete(found[:limit]), "next": following if len(found) > limit else None}


def _after(order: list[str], values: list[str]) -> Q:
    """`a >= 1 AND (a > 1 OR b > 2)`, a form in which the databases seek in an index."""
    name, way = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    beyond = Q(**{f"{name}__{way}": values[0]})
    if len(order) == 1:
        return beyond
    return Q(**{f"{name}__{way}e": values[0]}) & (beyond | _after(order[1:], values[1:]))
