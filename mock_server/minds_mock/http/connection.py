"""The client's connection: noticing that the client has left, and dropping it on purpose."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

HEARTBEAT_SECONDS = 15
CUT_AFTER_SECONDS = 0.25  # a browser throws away what arrives together with the end of the connection
CLOSE_EXTENSION = "minds_mock.close"  # in the scope's state: a function that closes the connection


class CancelOnDisconnect:
    """Cancels a `with` block when the client leaves, and raises `ClientDisconnect`.

    It starts watching only if the block waits for something, which few requests do.
    """

    def __init__(self, receive: Receive, heartbeat: Callable[[], Awaitable[None]] | None = None) -> None:
        self._receive = receive
        self._heartbeat = heartbeat
        self._watcher: asyncio.Task[None] | None = None
        self._client_left = False

    def __enter__(self) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._task = task
        self._start = task.get_loop().call_soon(self._start_watching)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._start.cancel()
        if self._watcher:
            self._watcher.cancel()
        if self._client_left and kind is asyncio.CancelledError:
            self._task.uncancel()
            raise ClientDisconnect from None

    def _start_watching(self) -> None:
        self._watcher = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while True:
            try:
                await asyncio.wait_for(_disconnect(self._receive), HEARTBEAT_SECONDS)
                break
            except TimeoutError:
                if self._heartbeat:
                    await self._heartbeat()
        self._client_left = True
        self._task.cancel()


async def drop_connection(scope: Scope, receive: Receive, send: Send) -> None:
    """Closes the connection without a response."""
    if close := scope.get("state", {}).get(CLOSE_EXTENSION):
        close()
        await _disconnect(receive)
    else:  # another server than the mock's: it closes the connection when a response stays unfinished
        await send({"type": "http.response.start", "status": 200, "headers": []})


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
