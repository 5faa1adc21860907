"""Assembles the mock as an ASGI application."""

from functools import cache

from starlette.applications import Starlette
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_fixtures.model import World
from minds_mock.api.handlers import HANDLERS
from minds_mock.control.scripting import read_fixture_scripts
from minds_mock.edge.cors import ApiCors
from minds_mock.edge.endpoint import Endpoint, Log
from minds_mock.edge.pages import page_routes
from minds_mock.errors import ApiError
from minds_mock.models.fake import FakeModel
from minds_mock.models.protocol import Model
from minds_mock.state.directory import Directory
from minds_mock.state.sandbox import Sandboxes
from minds_openapi.spec import api_spec

CONTROL_PREFIX = "/_mock"


class _Segment(StringConvertor):
    regex = "[^/]*"  # an empty id gets the API's 400, not the router's 404


register_url_convertor("minds_segment", _Segment())


def create_app(world: World, seed: int = 0, log: Log | None = None, *, model: Model | None = None) -> ASGIApp:
    operations = api_spec().operations
    if unhandled := operations.keys() - HANDLERS.keys():
        raise LookupError(f"the spec has operations without a handler: {', '.join(sorted(unhandled))}")
    directory = Directory(world)
    sandboxes = Sandboxes(directory, seed, read_fixture_scripts(directory))

    @cache
    def control_app() -> ASGIApp:
        from minds_mock.control.app import create_control_app  # late: it would slow down every start

        return create_control_app(sandboxes)

    async def control(scope: Scope, receive: Receive, send: Send) -> None:
        await control_app()(scope, receive, send)

    async def refuse(request: Request, cause: Exception) -> Response:
        known = cause if isinstance(cause, HTTPException) else HTTPException(500, "The mock has a bug")
        error = ApiError(known.status_code, known.detail)
        path = request.scope["path"]
        if log:
            log(request.method, path, error.status, error)
        return JSONResponse(error.envelope(path), error.status, known.headers)

    api_routes = [
        Route(
            operation.path.replace("}", ":minds_segment}"),
            Endpoint(operation, HANDLERS[operation.id], sandboxes, model or FakeModel(), log),
            methods=[operation.method],
            name=operation.id,
        )
        for operation in operations.values()
    ]
    app = Starlette(
        routes=[*api_routes, *page_routes(), Mount(CONTROL_PREFIX, control)],
        exception_handlers={HTTPException: refuse, Exception: refuse},
    )
    app.router.redirect_slashes = False
    return ApiCors(app)
