"""Serves one operation of the spec: key, rate limit, handler, journal, response."""

import math
from collections.abc import Callable

import msgspec
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from minds_mock.api.call import Call, Handler, Result
from minds_mock.edge.body import TooLarge
from minds_mock.edge.intake import Intake, Received
from minds_mock.edge.responder import Responder
from minds_mock.errors import ApiError, RateLimited
from minds_mock.models.protocol import Model
from minds_mock.state.journal import Entry
from minds_mock.state.sandbox import Sandbox, Sandboxes
from minds_openapi.spec import Operation

CLIENT_LEFT = 499
Log = Callable[[str, str, int, ApiError | None], None]


class Endpoint:
    """Plain ASGI: Starlette's request and response objects would cost more than all the rules together."""

    def __init__(
        self, operation: Operation, handler: Handler, sandboxes: Sandboxes, model: Model, log: Log | None
    ) -> None:
        self.operation = operation
        self.handler = handler
        self.sandboxes = sandboxes
        self.model = model
        self.log = log
        self.intake = Intake(operation)
        success = next(iter(operation.responses.values()))
        self.can_stream = "text/event-stream" in success.get("content", {})
        self.fixed_headers = [
            (name.lower().encode(), header["schema"]["default"].encode())
            for name, header in success["headers"].items()
            if "default" in header["schema"]
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        try:
            received = await self.intake.take(scope, receive, headers)
        except ClientDisconnect:
            return
        responder = Responder(receive, send)
        responder.headers += self.fixed_headers
        if isinstance(received.error, TooLarge) and not received.error.drained:
            responder.headers.append((b"connection", b"close"))
        sandbox, user = self._identify(headers)
        if self.can_stream and not received.error and received.body.get("responseMode") == "stream":
            responder.stream_time = (sandbox or self.sandboxes.default).clock.milliseconds()

        path, call, error = scope["path"], None, None
        try:
            if sandbox is None or user is None:
                too_large = isinstance(received.error, TooLarge) and received.error
                raise too_large or ApiError(401, "Unauthorized", "Send a valid key as 'Authorization: Bearer <key>'")
            call = Call(
                self.operation.id,
                path,
                received.parameters,
                received.body,
                received.raw,
                headers,
                sandbox,
                user,
                sandbox.meter(user),
                self.model,
                responder.sleep,
            )
            status, body = await self._run(call, received, responder)
        except ApiError as refusal:
            error = refusal.with_traceback(None)
            status, body = error.status, error.envelope(path)
        except ClientDisconnect:
            status, body = CLIENT_LEFT, None

        payload = b"" if body is None else msgspec.json.encode(body)
        streamed = responder.streams(error)
        # Before the response, so that a test which has its reply also finds its entry.
        if sandbox:
            self._record(sandbox, path, call, received, status, payload, streamed)
        if self.log:
            self.log(self.operation.method, path, status, error)
        if status != CLIENT_LEFT:
            await (responder.send_stream(payload, error) if streamed else responder.send_json(status, payload))

    def _identify(self, headers: dict[bytes, bytes]) -> tuple[Sandbox | None, str | None]:
        scheme, _, key = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
        return self.sandboxes.identify(key.strip() if scheme.lower() == "bearer" else "")

    async def _run(self, call: Call, received: Received, responder: Responder) -> Result:
        if delay := call.fault("delay"):
            call.delay = delay.seconds
        try:
            _count_request(call, responder)
            if received.error:
                raise received.error
            responder.cut = responder.stream_time is not None and call.fault("stream_cut") is not None
            return await self.handler(call)
        except ApiError as refusal:
            if not responder.streams(refusal):
                responder.stream_time = None  # or a delay would open the stream
            raise
        finally:
            await call.linger()

    def _record(
        self,
        sandbox: Sandbox,
        path: str,
        call: Call | None,
        received: Received,
        status: int,
        payload: bytes,
        streamed: bool,
    ) -> None:
        request = msgspec.Raw(received.raw) if received.is_json else received.raw.decode(errors="replace") or None
        response = msgspec.Raw(payload) if payload else None
        entry = Entry(self.operation.id, self.operation.method, path, "", request, status, response, streamed)
        if call:
            entry.account, entry.faults, entry.generations = call.user, call.faults, call.generations
        sandbox.journal.record(entry)


def _count_request(call: Call, responder: Responder) -> None:
    meter, remaining = call.meter, 0
    try:
        if fault := call.fault("rate_limit"):
            raise RateLimited(math.ceil(fault.seconds))
        meter.count_request()
        remaining = meter.remaining_requests
    except RateLimited as refusal:
        responder.headers.append((b"retry-after", b"%d" % refusal.retry_after))
        raise
    finally:
        responder.headers += (
            (b"ratelimit-limit", b"%d" % meter.account.rate_limit),
            (b"ratelimit-remaining", b"%d" % remaining),
        )
