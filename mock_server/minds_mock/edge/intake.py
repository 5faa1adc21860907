"""Takes in a request for an operation: its size, JSON, parameters and shape, all as the spec has them."""

from typing import Any

from msgspec import Struct
from starlette.types import Receive, Scope

from minds_mock.edge.body import decode_body, read_body
from minds_mock.edge.validation import Parameters, Validator
from minds_mock.errors import ApiError
from minds_openapi.spec import Operation

DEFAULT_MAX_BYTES = 2**20


class Received(Struct):
    raw: bytes = b""
    is_json: bool = False
    body: dict[str, Any] = {}
    parameters: dict[str, Any] = {}
    error: ApiError | None = None  # held back, as a bad key or a rate limit comes first


class Intake:
    def __init__(self, operation: Operation) -> None:
        self._limit = operation.max_bytes or DEFAULT_MAX_BYTES
        self._parameters = Parameters(operation)
        self._body = Validator(operation.body) if operation.body else None

    async def take(self, scope: Scope, receive: Receive, headers: dict[bytes, bytes]) -> Received:
        received = Received()
        try:
            if self._body:
                received.raw = await read_body(receive, headers, self._limit)
                body = decode_body(received.raw, headers)
                received.is_json = True
                self._body.check(body)
                received.body = body
            received.parameters = self._parameters.read(scope, headers)
        except ApiError as error:
            received.error = error.with_traceback(None)
        return received
