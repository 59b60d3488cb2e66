"""From a request's query or body to plain data that either database can hold."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from api.errors import TooLarge
from clubs.errors import Refusal

MOST_BODY_BYTES = 2 * 2**20  # the largest record fits, however it is escaped
_MOST_DEPTH = 8
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return json.loads(stream.read())
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(_("The body is not JSON: %s.") % error) from error


def read_query(request: Request, shape: type[serializers.Serializer[Any]]) -> Any:
    query = _plain(request.query_params, shape)
    if query.get("format") == "json" and "format" not in shape._declared_fields:
        del query["format"]
    return _checked(query)


def read_body(request: Request, shape: type[serializers.Serializer[Any]], most_bytes: int) -> Any:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > most_bytes:
        raise TooLarge("too-large", _("The body is over the limit of %d MB.") % (most_bytes // 2**20))
    body = request.data
    if isinstance(body, QueryDict):
        body = _plain(body, shape)
    elif not isinstance(body, dict):
        raise ParseError(_("The body must be a JSON object."))
    return _checked(body)


def _plain(form: QueryDict, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for name, values in form.lists():
        is_list = isinstance(shape._declared_fields.get(name), serializers.ListField)
        if len(values) > 1 and not is_list:
            raise serializers.ValidationError({name[:50]: _("Give it only once.")})
        plain[name] = values if is_list else values[0]
    return plain


def _checked(value: Any, depth: int = 0) -> Any:
    if depth > _MOST_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _checked(inner, depth + 1)
    elif isinstance(value, str) and _NOT_TEXT.search(value):
        raise Refusal("not-text", _("Text cannot hold a NUL character or half of a surrogate pair."))
    elif isinstance(value, float) and not math.isfinite(value):
        raise ParseError(_("A number must be finite."))
    return value


def _too_deep() -> ParseError:
    return ParseError(_("The JSON is nested more than %d deep.") % _MOST_DEPTH)
