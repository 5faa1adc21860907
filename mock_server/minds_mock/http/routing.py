"""Routes: one for each operation of a spec, other names for the API's paths, and an answer where there is none."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.routing import BaseRoute, Match, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_mock.errors import ApiError
from minds_mock.http.endpoint import Backend, Endpoint, RequestContext
from minds_mock.operations.call import Result
from minds_openapi.spec import Operation, full_spec

BASE = "/api/v1"
OLD_NAMES = {"sparks": "minds", "groups": "audiences", "panels": "studies"}
_API_PATH = re.compile(r"(?:/api)?/v1/(?P<resource>[^/]*)(?P<rest>.*)", re.DOTALL)


class _Segment(StringConvertor):
    regex = "[^/]*"  # an empty id gets the API's 400, not the router's 404


register_url_convertor("minds_segment", _Segment())


def route_for(operation: Operation, endpoint: ASGIApp, prefix: str = "") -> Route:
    path = prefix + operation.path.replace("}", ":minds_segment}")
    return Route(path, endpoint, methods=[operation.method], name=operation.id)


def router(routes: Sequence[BaseRoute], otherwise: Callable[[], ASGIApp]) -> ASGIApp:
    """Routes requests. What `otherwise` builds gets the rest, also those with a known path and a wrong method."""
    return Router([*routes, LazyMount("", otherwise)], redirect_slashes=False)


class LazyMount(BaseRoute):
    """Sends every path with a prefix to an application that is built at its first request, to keep the start short."""

    def __init__(self, prefix: str, build: Callable[[], ASGIApp]) -> None:
        self._prefix = prefix
        self._build = build

    @cached_property
    def _app(self) -> ASGIApp:
        return self._build()

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.FULL if scope["path"].startswith(self._prefix) else Match.NONE), {}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)


class Addresses:
    """Serves the base `/v1`, and the resources' old names if asked to, by rewriting the path."""

    def __init__(self, app: ASGIApp, old_paths: bool, public_url: str | None) -> None:
        self._app = app
        self._old_paths = old_paths
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["public_url"] = self._public_url
        path = scope.get("path", "")
        if self._old_paths or path.startswith("/v1/"):
            scope = {**scope, "sent_path": path, "path": current_path(path, self._old_paths)}
        await self._app(scope, receive, send)


def current_path(path: str, renames: bool) -> str:
    """Returns a path of the API under the base `/api/v1`, and with today's name of its resource if `renames`."""
    parts = _API_PATH.fullmatch(path)
    if parts is None:
        return path
    resource = OLD_NAMES.get(parts["resource"], parts["resource"]) if renames else parts["resource"]
    return f"{BASE}/{resource}{parts['rest']}"


class NoRoute(Endpoint):
    """Answers a request that matches no operation with what was probably meant. Faults and the journal apply."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(Operation(id="", method="", path="", body={}), self.handle, backend)

    async def handle(self, exchange: RequestContext) -> Result:
        raise explain_miss(exchange.request.method, exchange.request.scope["path"], full_spec().operations.values())


def explain_miss(method: str, path: str, operations: Iterable[Operation], prefix: str = "") -> ApiError:
    """Returns the 404 or 405 for a request that matches none of the operations."""
    from difflib import get_close_matches  # late: few runs need it

    methods_by_path: dict[str, list[str]] = {}
    for operation in operations:
        methods_by_path.setdefault(prefix + operation.path, []).append(operation.method)
    if (current := current_path(path, renames=True)) != path:
        hint = f"This path has an old name; today it is {current[:200]}. minds-mock --old-paths serves the old ones"
        return ApiError(404, f"Not Found. {hint}")
    for template, methods in methods_by_path.items():
        if re.fullmatch(re.sub(r"{\w+}", "[^/]*", template), path):
            return _wrong_method(method, template, methods)

    shape = re.sub(r"[0-9a-fA-F-]{16,}", "{}", path[:200])
    templates = {re.sub(r"{\w+}", "{}", template): template for template in methods_by_path}
    hint = "The mock does not serve this path; /docs lists those that it does"
    for nearest in get_close_matches(shape, templates, n=1, cutoff=0.75):
        template = templates[nearest]
        hint = f"The mock does not serve this path; the nearest is {' or '.join(methods_by_path[template])} {template}"
    return ApiError(404, f"Not Found. {hint}")


def _wrong_method(method: str, template: str, methods: list[str]) -> ApiError:
    hint = f"The mock serves only {' and '.join(methods)} on {template}"
    if method == "GET" and template.endswith("/messages"):
        hint += f"; a Study chat's messages are in GET {BASE}/studies/{{chatId}}"
    error = ApiError(405, f"Method Not Allowed. {hint}")
    error.headers["allow"] = ", ".join(methods)
    return error
