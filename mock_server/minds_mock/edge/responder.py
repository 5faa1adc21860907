"""Writes a response as plain JSON or as an event stream."""

import asyncio

import msgspec
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Send

from minds_mock.errors import ApiError

HEARTBEAT_SECONDS = 15
JSON_TYPE = (b"content-type", b"application/json")
STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]
PADDING = b":" + b" " * 2048 + b"\n\n"  # makes proxies pass the stream on


class Responder:
    def __init__(self, receive: Receive, send: Send) -> None:
        self.headers: list[tuple[bytes, bytes]] = []
        self.stream_time: int | None = None  # milliseconds; set when the client asked for a stream
        self.cut = False
        self._receive = receive
        self._send = send
        self._opened = False

    async def sleep(self, seconds: float) -> None:
        """Waits, with heartbeats in a stream. A client that leaves ends the wait and the request."""
        if self.stream_time is not None:
            await self._write(b"")
        while seconds > 0:
            try:
                await asyncio.wait_for(self._disconnect(), min(seconds, HEARTBEAT_SECONDS))
            except TimeoutError:
                seconds -= HEARTBEAT_SECONDS
                if self._opened and seconds >= 0:
                    await self._write(b": heartbeat\n\n")
            else:
                raise ClientDisconnect

    def streams(self, error: ApiError | None) -> bool:
        """A fault in the request's shape keeps its HTTP status; a model's refusal does not."""
        malformed = error is not None and error.status == 400 and "errorType" not in error.data
        return self._opened or (self.stream_time is not None and not malformed)

    async def send_json(self, status: int, payload: bytes) -> None:
        headers = self.headers
        if payload:
            headers += (JSON_TYPE, (b"content-length", b"%d" % len(payload)))
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
        await self._send({"type": "http.response.body", "body": payload})

    async def send_stream(self, payload: bytes, error: ApiError | None) -> None:
        if self.cut:
            # Returning with the response unfinished makes the server drop the connection.
            return await self._write(b"")
        if error:
            kind = {"errorType": error.data["errorType"]} if "errorType" in error.data else {}
            outcome = _event("error", status=error.status, message=error.summary, **kind)
        else:
            outcome = b"event: result\ndata: %b\n\n" % payload
        return await self._write(outcome + _event("done"), last=True)

    async def _write(self, events: bytes, last: bool = False) -> None:
        if not self._opened:
            self._opened = True
            await self._send({"type": "http.response.start", "status": 200, "headers": self.headers + STREAM_HEADERS})
            events = PADDING + _event("start", timestamp=self.stream_time) + events
        await self._send({"type": "http.response.body", "body": events, "more_body": not last})

    async def _disconnect(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass


def _event(name: str, **fields: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode({"type": name, **fields}))
