"""The control API as an ASGI application, built from its spec like the Chat API."""

from contextlib import suppress

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_mock.control.guard import check_caller
from minds_mock.control.operations import HANDLERS, Command
from minds_mock.control.scripting import control_spec
from minds_mock.edge.intake import Intake
from minds_mock.edge.responder import Responder
from minds_mock.errors import ApiError
from minds_mock.state.sandbox import Sandboxes
from minds_openapi.spec import Operation


class ControlEndpoint:
    def __init__(self, operation: Operation, sandboxes: Sandboxes) -> None:
        self.handler = HANDLERS[operation.id]
        self.intake = Intake(operation)
        self.sandboxes = sandboxes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        with suppress(ClientDisconnect):
            try:
                check_caller(headers)
                received = await self.intake.take(scope, receive, headers)
                if received.error:
                    raise received.error
                status, body = self.handler(
                    Command(self.sandboxes, received.parameters, received.body, len(received.raw))
                )
            except ApiError as error:
                status, body = error.status, error.envelope(scope["path"])
            await Responder(receive, send).send_json(status, b"" if body is None else msgspec.json.encode(body))


def create_control_app(sandboxes: Sandboxes) -> ASGIApp:
    routes = [
        Route(
            operation.path,
            ControlEndpoint(operation, sandboxes),
            methods=[operation.method],
            name=operation.id,
        )
        for operation in control_spec().operations.values()
    ]
    return Router([*routes, Route("/openapi.json", _spec)], redirect_slashes=False)


async def _spec(request: Request) -> Response:
    return JSONResponse(control_spec().document)
