"""A tamperer is `async (request, forward) -> Response`, where `await forward(request)` asks what lies behind it."""

import asyncio
import json
import re
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial

CREATE, SEND, DELETE, COMPLETE, LIST = "createChat", "sendMessage", "deleteChat", "createCompletion", "listConnections"
ROUTES = {
    CREATE: r"POST /api/v1/chats",
    SEND: r"POST /api/v1/chats/([^/]*)/messages",
    DELETE: r"DELETE /api/v1/chats/([^/]*)",
    COMPLETE: r"POST /api/v1/minds/([^/]*)/completion",
    LIST: r"GET /api/v1/model-connections",
}
current_request = ContextVar("current_request")  # the one that the mock is answering, for a wrapped model


class Message:
    """`body` is the JSON object in `raw`, or {}. A change to either is what gets passed on."""

    def __post_init__(self):
        self.body, self._received = _decode(self.raw), _decode(self.raw)

    @property
    def content(self):
        return self.raw if self.body == self._received else json.dumps(self.body).encode()


@dataclass
class Request(Message):
    method: str
    path: str
    query: bytes
    headers: dict
    raw: bytes

    def _route(self):
        found = ((name, re.fullmatch(pattern, f"{self.method} {self.path}")) for name, pattern in ROUTES.items())
        return next(((name, "".join(match.groups())) for name, match in found if match), (None, ""))

    @property
    def operation(self):
        return self._route()[0]

    @property
    def id(self):
        """The chat's or Mind's id in the path."""
        return self._route()[1]

    @property
    def key(self):
        return self.headers.get("authorization", "").removeprefix("Bearer ")

    def but(self, body=None, *, key=None, id=None, method=None, path=None):
        raw = self.content if body is None else json.dumps(body).encode()
        headers = {**self.headers, **({"authorization": f"Bearer {key}"} if key else {})}
        path = path or (self.path.replace(self.id, id) if id else self.path)
        return Request(method or self.method, path, self.query, headers, raw)


@dataclass
class Response(Message):
    status: int
    headers: dict = field(default_factory=dict)  # a list as a value gives several header lines
    raw: bytes = b""
    chunked: bool = False


def error(request, status, message="Refused", **data):
    """An error that is right in every other way."""
    body = {"statusCode": status, "statusMessage": message, "message": message, "url": request.path, "error": True}
    headers = {
        "content-type": "application/json",
        "cache-control": "private, no-store",
        "ratelimit-limit": "300",
        "ratelimit-remaining": "299",
    }
    return Response(status, headers, json.dumps({**body, **({"data": data} if data else {})}).encode())


def generations(request, response):
    """What an exchange cost, as counted at the server."""
    body = response.body
    if request.operation not in (SEND, COMPLETE) or 300 <= response.status < 500 or response.status == 202:
        return 0
    if "outputData" in body:
        return sum(len(audience["answers"]) for audience in body["outputData"]["audiences"])
    refused_in_stream = b'"status":4' in response.raw
    return len(body.get("messages", ())) or int("role" not in body and not refused_in_stream)


def before(change, *operations):
    """`change(request)` edits the request, or returns a Response in place of the mock's."""

    async def tamper(request, forward):
        answer = change(request) if not operations or request.operation in operations else None
        return answer if isinstance(answer, Response) else await forward(request)

    return tamper


def after(change, *operations):
    """`change(request, response)` edits the response, or returns another."""

    async def tamper(request, forward):
        response = await forward(request)
        answer = change(request, response) if not operations or request.operation in operations else None
        return answer if isinstance(answer, Response) else response

    return tamper


def chain(*tamperers):
    """The first is nearest to the client."""

    async def tamper(request, forward):
        for each in reversed(tamperers):
            forward = partial(each, forward=forward)
        return await forward(request)

    return tamper


def tampered(app, tamper):
    async def forward(request):
        return await _ask(app, request)

    async def serve(scope, receive, send):
        raw, more = b"", True
        while more:
            message = await receive()
            raw, more = raw + message.get("body", b""), message.get("more_body")
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        response = await tamper(Request(scope["method"], scope["path"], scope["query_string"], headers, raw), forward)
        await _answer(response, send)

    return serve


async def _ask(app, request):
    content, response, parts = request.content, {}, []
    incoming = [{"type": "http.request", "body": content, "more_body": False}]

    async def receive():
        return incoming.pop() if incoming else await asyncio.Future()

    async def send(message):
        response.update(message)
        parts.append(message.get("body", b""))

    headers = {**request.headers, "content-length": str(len(content))}
    scope = {
        "type": "http",
        "scheme": "http",
        "method": request.method,
        "path": request.path,
        "query_string": request.query,
        "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers.items()],
    }
    current_request.set(request)
    await app(scope, receive, send)
    headers = {name.decode(): value.decode() for name, value in response["headers"] if name != b"content-length"}
    return Response(response["status"], headers, b"".join(parts))


async def _answer(response, send):
    content = response.content
    lines = [
        (name.encode(), str(value).encode())
        for name, values in response.headers.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    if not response.chunked and response.status != 204:
        lines.append((b"content-length", b"%d" % len(content)))
    await send({"type": "http.response.start", "status": response.status, "headers": lines})
    for start in range(0, len(content), 700):
        await send({"type": "http.response.body", "body": content[start : start + 700], "more_body": True})
    await send({"type": "http.response.body"})


def _decode(raw):
    try:
        value = json.loads(raw)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
