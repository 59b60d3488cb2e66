"""One declaration gives an operation its route, its access rule, its checks and its schema.

    @routes.patch("players/<slug:player_id>/", Role.ORGANISER, takes=NameSerializer, gives=PlayerSerializer)
    def rename_player(actor: Actor, player: Player, name: str) -> Player:
        ...

The function gets the actor, a row for each id in the path, and the validated fields of the query or body.
Its name is the operation's id, and its docstring the description.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path
from django.utils.cache import add_never_cache_headers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import parsing
from api.authentication import BearerAuthentication, require_caller
from api.operations import Operation
from api.schema import described
from clubs.access import Role

Handler = TypeVar("Handler", bound=Callable[..., Any])


class _AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    """The base of every view of the API."""

    authentication_classes = [BearerAuthentication]
    content_negotiation_class = _AlwaysJSON
    metadata_class = None
    http_method_names = ["get", "head", "post", "patch", "delete"]
    operations: dict[str, Operation] = {}

    def check_permissions(self, request: Request) -> None:
        if request.method not in SAFE_METHODS:
            require_caller(request.auth)  # type: ignore[arg-type]

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        operation = self.operations.get(str(request.method).lower())
        forms = [MultiPartParser] if operation and operation.upload_bytes else []
        self.parser_classes = [parsing.JSONParser, *forms]
        return super().initialize_request(request, *args, **kwargs)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class Routes:
    """The operations of one section of the schema."""

    def __init__(self, tag: str, prefix: str = "clubs/<slug:slug>/") -> None:
        self._tag, self._prefix = tag, prefix
        self._by_route: dict[str, dict[str, Operation]] = defaultdict(dict)

    def _declare(self, method: str, route: str, role: Role, **options: Any) -> Callable[[Handler], Handler]:
        # Only `admit` enforces a role, and it needs a club.
        assert role == Role.VISITOR or "<slug:slug>" in self._prefix + route
        assert role >= Role.PLAYER or method == "get"
        if not options.keys() & {"gives", "downloads"}:
            options["status"] = 204

        def register(handler: Handler) -> Handler:
            self._by_route[self._prefix + route][method] = Operation(method, handler, role, **options)
            return handler

        return register

    def get(self, route: str, role: Role, **options: Any) -> Callable[[Handler], Handler]:
        return self._declare("get", route, role, **options)

    def post(self, route: str, role: Role, **options: Any) -> Callable[[Handler], Handler]:
        return self._declare("post", route, role, **options)

    def patch(self, route: str, role: Role, **options: Any) -> Callable[[Handler], Handler]:
        return self._declare("patch", route, role, **options)

    def delete(self, route: str, role: Role, **options: Any) -> Callable[[Handler], Handler]:
        return self._declare("delete", route, role, **options)

    @property
    def operations(self) -> list[tuple[str, Operation]]:
        """Each with its route, as that was declared."""
        return [
            (route.removeprefix(self._prefix), operation)
            for route, by_method in self._by_route.items()
            for operation in by_method.values()
        ]

    @property
    def urlpatterns(self) -> list[URLPattern]:
        """A route is named after its first operation."""
        return [
            path(route, self._view(operations), name=next(iter(operations.values())).handler.__name__)
            for route, operations in self._by_route.items()
        ]

    def _view(self, operations: dict[str, Operation]) -> Callable[..., HttpResponseBase]:
        methods = {name: described(each, self._tag)(_as_method(each)) for name, each in operations.items()}
        endpoint: type[Endpoint] = type("Endpoint", (Endpoint,), {"operations": operations, **methods})
        view = endpoint.as_view()
        view.access_rule = {name: each.role for name, each in operations.items()}  # type: ignore[attr-defined]
        return view


def _as_method(operation: Operation) -> Callable[..., HttpResponseBase]:
    def method(self: Endpoint, request: Request, **arguments: str) -> HttpResponseBase:
        return operation.respond(request, **arguments)

    return method
