"""What lies under `/api/v1/` besides the operations."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from api.errors import NotFound
from api.routes import Endpoint
from clubs.errors import Refusal
from clubs.languages import in_english
from clubs.pages import open_page


class Index(Endpoint):
    schema = None

    def get(self, request: Request) -> Response:
        routes = {"clubs": "api:list_clubs", "schema": "api:schema", "docs": "api:docs"}
        return Response({name: request.build_absolute_uri(reverse(route)) for name, route in routes.items()})


class Schema(Endpoint):
    schema = None
    authentication_classes = []

    def get(self, request: Request) -> HttpResponse:
        usual = "json" if "json" in request.headers.get("Accept", "") else "yaml"
        match request.query_params.get("format", usual):
            case "json":
                return HttpResponse(_document(OpenApiJsonRenderer), content_type="application/json")
            case "yaml":
                return HttpResponse(_document(OpenApiYamlRenderer), content_type="application/yaml")
        raise Refusal("bad-format", _("The formats are: json, yaml."))


@cache
@in_english
def _document(renderer: type[Any]) -> bytes:
    """Kept, because anyone may ask for it and it takes a second to make."""
    schema = SchemaGenerator().get_schema(request=None, public=True)  # type: ignore[no-untyped-call]
    return bytes(renderer().render(schema, renderer_context={}))


class Unknown(Endpoint):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if resolve(request.path_info + "/").url_name != "unknown":
            raise NotFound("not-found", _("The API's addresses end with a slash. Add one."))
        raise NotFound("not-found", _("The API has no such address. %s lists them.") % reverse("api:docs"))


@open_page
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
