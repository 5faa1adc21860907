"""Server-sent events: the two formats of stream that the API has, their heartbeats and their cuts."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from minds_mock.errors import ApiError
from minds_mock.http.connection import CUT_AFTER_SECONDS, CancelOnDisconnect
from minds_mock.http.responses import as_api_error
from minds_mock.operations.call import Call, Events, Json

Outcome = Json | ApiError | ClientDisconnect  # the last event, or what ended the stream


class EventStream:
    """A response that sends a handler's events. A subclass says how they are written."""

    def __init__(self, call: Call, events: Events, headers: dict[str, str], on_end: Callable[[Outcome], None]) -> None:
        self.call = call
        self._events = events
        self._headers = headers | {"content-type": "text/event-stream", "cache-control": "no-cache"}
        self._on_end = on_end
        self._is_cut = call.fault("stream_cut") is not None
        self._has_written = False

    @staticmethod
    def carries(error: ApiError, body: Any) -> bool:
        """Whether an error from before the first event is sent as an event, rather than with its HTTP status."""
        return False

    def opening(self) -> bytes:
        return b""

    def encode(self, event: Json) -> bytes:
        raise NotImplementedError

    def ending(self, error: ApiError | None) -> bytes:
        raise NotImplementedError

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        headers = [(name.encode(), value.encode()) for name, value in self._headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await self._write(self.opening())
        outcome = await self._send_events(receive)
        self._on_end(outcome)
        if isinstance(outcome, ClientDisconnect):
            return
        ending = self.ending(outcome if isinstance(outcome, ApiError) else None)
        if self._is_cut:
            await self._write(ending)
            await asyncio.sleep(CUT_AFTER_SECONDS)  # then the server drops the unfinished response
        else:
            await send({"type": "http.response.body", "body": ending})

    async def _send_events(self, receive: Receive) -> Outcome:
        last: Json = {}
        try:
            with CancelOnDisconnect(receive, self._send_heartbeat):
                async with aclosing(self._events) as events:
                    async for last in events:
                        await self._write(self.encode(last))
                await self.call.spend_delay()
        except ClientDisconnect as disconnect:
            return disconnect
        except Exception as error:
            return as_api_error(error)
        return last

    async def _send_heartbeat(self) -> None:
        await self._send({"type": "http.response.body", "body": b": heartbeat\n\n", "more_body": True})

    async def _write(self, frames: bytes) -> None:
        """Sends frames. Of a stream that is cut, only the first ones arrive."""
        if frames and not (self._is_cut and self._has_written):
            self._has_written = True
            await self._send({"type": "http.response.body", "body": frames, "more_body": True})


class CompletionStream(EventStream):
    """Named events: `start`, then `result` or `error`, then `done`."""

    PADDING = b":" + b" " * 2048 + b"\n\n"  # makes proxies pass the stream on

    @staticmethod
    def carries(error: ApiError, body: Any) -> bool:
        is_malformed = error.status == 400 and "errorType" not in error.data
        return getattr(body, "response_mode", None) == "stream" and not is_malformed

    def opening(self) -> bytes:
        return self.PADDING + _named("start", {"type": "start", "timestamp": self.call.sandbox.clock.milliseconds})

    def encode(self, event: Json) -> bytes:
        return _named("result", event)

    def ending(self, error: ApiError | None) -> bytes:
        done = _named("done", {"type": "done"})
        if error is None:
            return done
        event = {"type": "error", "status": error.status, "message": error.summary}
        if "errorType" in error.data:
            event["errorType"] = error.data["errorType"]
        return _named("error", event) + done


class StudyStream(EventStream):
    """Events without names, which their `type` tells apart. The last is `done` or `error`."""

    def encode(self, event: Json) -> bytes:
        return b"data: %b\n\n" % msgspec.json.encode(event)

    def ending(self, error: ApiError | None) -> bytes:
        if error is None:
            return self.encode({"type": "done"})
        event = {"type": "error", "statusCode": error.status, "statusMessage": error.summary}
        if error.data:
            event["data"] = error.data
        return self.encode(event)


STREAMS: dict[str, type[EventStream]] = {"createCompletion": CompletionStream, "askStudy": StudyStream}


async def failing(error: ApiError) -> Events:
    """Returns a stream's events when it has nothing to send but an error."""
    raise error
    yield  # makes this a generator


def _named(name: str, data: Json) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
