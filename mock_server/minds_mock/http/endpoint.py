"""The way of every request to the API: read, authenticate, limit, call the handler, respond, record."""

import math
import re
from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from minds_mock.errors import ApiError, rate_limited
from minds_mock.http.connection import CancelOnDisconnect, drop_connection
from minds_mock.http.requests import ApiRequest, Payload, RequestReader
from minds_mock.http.responses import (
    FAULTS_AFTER,
    FAULTS_BEFORE,
    as_api_error,
    error_response,
    json_response,
    spoiled,
    stand_in,
)
from minds_mock.http.streams import STREAMS, Outcome, failing
from minds_mock.models.protocol import Model
from minds_mock.operations.call import Call, Events, Handler, Result
from minds_mock.sandbox.faults import Fault
from minds_mock.sandbox.journal import CLIENT_LEFT, DROPPED, Entry
from minds_mock.sandbox.sandbox import KEY_SEPARATOR, Sandbox, Sandboxes
from minds_openapi.spec import Operation

Log = Callable[[Entry, ApiError | None], None]

HIDDEN = "[hidden]"
SECRET_HEADERS = {"authorization", "proxy-authorization", "cookie", "x-api-key", "api-key", "apikey"}
_SECRET_IN_QUERY = re.compile(r"((?:^|&)[\w-]*(?:key|token)=)[^&]*", re.IGNORECASE)


class Backend(Struct):
    """What all endpoints share."""

    sandboxes: Sandboxes
    model: Model
    log: Log | None = None


class RequestContext:
    """One request on its way to its response."""

    def __init__(self, backend: Backend, operation_id: str, request: ApiRequest, payload: Payload) -> None:
        self.request = request
        self.payload = payload
        self.headers: dict[str, str] = {}  # of the response
        self.rate_limit_fault: Fault | None = None
        self._log = backend.log
        sandbox, user = _identify(backend.sandboxes, request)
        self.call = Call(
            operation=operation_id,
            method=request.method,
            path=request.sent_path,
            sandbox=sandbox,
            user=user,
            model=backend.model,
            public_url=request.public_url,
            parameters=payload.parameters,
            raw_body=payload.raw,
        )

    def record(self, status: int, response: Any, error: ApiError | None = None, streamed: bool = False) -> None:
        """Writes the journal entry and the log line."""
        call, payload = self.call, self.payload
        sent = msgspec.Raw(payload.raw) if payload.is_json else payload.raw.decode(errors="replace") or None
        query = self.request.scope["query_string"].decode("latin-1")
        entry = Entry(
            operation=call.operation,
            method=call.method,
            path=call.path,
            query=query and _SECRET_IN_QUERY.sub(rf"\1{HIDDEN}", query),
            headers=_without_secrets(self.request.header_values),
            account=call.user,
            request=sent,
            status=status,
            response=response,
            streamed=streamed,
            faults=call.faults,
            generations=call.generations,
        )
        call.sandbox.journal.record(entry)
        if self._log:
            self._log(entry, error)

    def record_stream(self, outcome: Outcome) -> None:
        if isinstance(outcome, ClientDisconnect):
            self.record(CLIENT_LEFT, None, streamed=True)
        elif isinstance(outcome, ApiError):
            self.record(outcome.status, outcome.envelope(self.call.path), outcome, streamed=True)
        else:
            self.record(200, outcome, streamed=True)


class Endpoint:
    """Serves one operation of the spec, as an ASGI application."""

    def __init__(self, operation: Operation, handler: Handler, backend: Backend) -> None:
        self._operation_id = operation.id
        self._handler = handler
        self._backend = backend
        self._reader = RequestReader(operation, handler)
        self._stream = STREAMS.get(operation.id)
        self._fixed_headers = _fixed_headers(operation)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = ApiRequest(scope, receive)
        try:
            payload = await self._reader.read(request)
        except ClientDisconnect:
            return
        exchange = RequestContext(self._backend, self._operation_id, request, payload)
        try:
            with CancelOnDisconnect(receive):
                response = await self._respond(exchange)
        except ClientDisconnect:
            exchange.record(CLIENT_LEFT, None)
            return
        await response(scope, receive, send)

    async def _respond(self, exchange: RequestContext) -> ASGIApp:
        call = exchange.call
        exchange.headers |= self._fixed_headers
        if exchange.payload.error:
            exchange.headers |= exchange.payload.error.headers  # an unread body closes the connection in any case
        if call.user and call.sandbox.faults.pending:
            if delay := call.fault("delay"):
                call.delay = delay.seconds
            # Taken together, so that a test of retries gets them in the order in which it set them.
            fault = call.fault("rate_limit", *FAULTS_BEFORE)
            if fault and fault.kind != "rate_limit":
                return await _intercept(exchange, fault)
            exchange.rate_limit_fault = fault

        error = None
        try:
            status, body = await self.handle(exchange)
        except Exception as exception:
            error = as_api_error(exception)
            exchange.headers |= error.headers
            if self._stream and self._stream.carries(error, exchange.payload.body):
                return self._open_stream(exchange, failing(error))
            response = error_response(error, call.path, exchange.headers)
        else:
            if isinstance(body, AsyncGenerator):
                return self._open_stream(exchange, body)
            response = json_response(status, body, exchange.headers)

        await call.spend_delay()
        record = partial(exchange.record, response.status_code, _as_json(response), error)
        if call.user and (fault := call.fault(*FAULTS_AFTER)):
            record()
            return spoiled(response, fault.kind)
        return partial(_send_then, response, record)

    async def handle(self, exchange: RequestContext) -> Result:
        """Authenticates and counts a request, and gives it to the handler if it fits the spec."""
        call, payload = exchange.call, exchange.payload
        if not call.user:
            if payload.error and payload.error.status == 413:
                raise payload.error
            raise ApiError(401, "Unauthorized", "Send a valid key as 'Authorization: Bearer <key>'")
        meter = call.meter
        exchange.headers["ratelimit-limit"] = str(meter.account.rate_limit)
        if exchange.rate_limit_fault:
            raise rate_limited(math.ceil(exchange.rate_limit_fault.seconds))
        exchange.headers["ratelimit-remaining"] = str(meter.count_request())
        if payload.error:
            raise payload.error
        if self._reader.takes_body:
            return await self._handler(call, payload.body)
        return await self._handler(call)

    def _open_stream(self, exchange: RequestContext, events: Events) -> ASGIApp:
        assert self._stream is not None
        return self._stream(exchange.call, events, exchange.headers, exchange.record_stream)


async def _send_then(
    response: Response, record: Callable[[], None], scope: Scope, receive: Receive, send: Send
) -> None:
    """Records while the client reads. No other request is served in between, so a test with a reply finds its entry."""
    await response(scope, receive, send)
    record()


def _as_json(response: Response) -> msgspec.Raw | None:
    return msgspec.Raw(response.body) if response.body else None


async def _intercept(exchange: RequestContext, fault: Fault) -> ASGIApp:
    """Answers for the network, so that the request never reaches the API."""
    await exchange.call.spend_delay()
    response = stand_in(fault)
    if response is None:
        exchange.record(DROPPED, None)
        return drop_connection
    exchange.record(response.status_code, bytes(response.body).decode() or None)
    return response


def _identify(sandboxes: Sandboxes, request: ApiRequest) -> tuple[Sandbox, str]:
    """Returns the key's sandbox and account. A key in the wrong place has no account, but still finds its journal."""
    scheme, _, key = request.header_values.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return sandboxes.identify(key.strip())
    for value in (*request.header_values.values(), *request.query_params.values()):
        if KEY_SEPARATOR in value:
            return sandboxes.identify(value)[0], ""
    return sandboxes.identify("")


def _without_secrets(headers: dict[str, str]) -> dict[str, str]:
    shown = dict(headers)
    for name in SECRET_HEADERS.intersection(headers):
        scheme, space, _ = headers[name].partition(" ")
        shown[name] = f"{scheme} {HIDDEN}" if space and scheme.isalpha() else HIDDEN
    return shown


def _fixed_headers(operation: Operation) -> dict[str, str]:
    """Returns the response headers to which the spec gives a default, such as `Cache-Control`."""
    headers = {}
    for response in operation.responses.values():
        for name, header in response.get("headers", {}).items():
            if "default" in header.get("schema", {}):
                headers[name.lower()] = str(header["schema"]["default"])
    return headers
