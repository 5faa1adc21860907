"""The control API as an ASGI application, built from its spec like the API itself."""

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_mock.control.commands import HANDLERS, Command
from minds_mock.control.guard import Guard
from minds_mock.control.spec import control_spec
from minds_mock.http.cors import CONTROL_PREFIX
from minds_mock.http.pages import served_document
from minds_mock.http.requests import ApiRequest, RequestReader
from minds_mock.http.responses import as_api_error, error_response, json_response
from minds_mock.http.routing import explain_miss, route_for, router
from minds_mock.sandbox.sandbox import Sandboxes
from minds_openapi.spec import Operation


def create_control_app(sandboxes: Sandboxes, guard: Guard) -> ASGIApp:
    routes = [Route(f"{CONTROL_PREFIX}/openapi.json", _spec)]
    for operation in control_spec().operations.values():
        routes.append(route_for(operation, ControlEndpoint(operation, sandboxes, guard), CONTROL_PREFIX))
    return router(routes, otherwise=lambda: _no_route)


class ControlEndpoint:
    def __init__(self, operation: Operation, sandboxes: Sandboxes, guard: Guard) -> None:
        self._handler = HANDLERS[operation.id]
        self._reader = RequestReader(operation, self._handler)
        self._sandboxes = sandboxes
        self._guard = guard

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._respond(ApiRequest(scope, receive))
        except ClientDisconnect:
            return
        except Exception as error:
            response = error_response(as_api_error(error), scope["path"])
        await response(scope, receive, send)

    async def _respond(self, request: ApiRequest) -> Response:
        self._guard.check(request.header_values)
        payload = await self._reader.read(request)
        if payload.error:
            raise payload.error
        command = Command(self._sandboxes, payload.parameters, len(payload.raw))
        if self._reader.takes_body:
            return json_response(*self._handler(command, payload.body))
        return json_response(*self._handler(command))


async def _spec(request: Request) -> Response:
    return json_response(200, served_document(control_spec(), request))


async def _no_route(scope: Scope, receive: Receive, send: Send) -> None:
    error = explain_miss(scope["method"], scope["path"], control_spec().operations.values(), CONTROL_PREFIX)
    await error_response(error, scope["path"])(scope, receive, send)
