"""uvicorn's zttp protocol, with a response's head and body sent in one packet."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.zttp_impl import ZttpProtocol


class HttpProtocol(ZttpProtocol):
    """zttp is as fast as httptools, which drops the body of Java's `Upgrade: h2c` requests."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _Coalescing(transport, self.loop))


class _Coalescing:
    """Holds writes until the task that makes them pauses. Each write costs a system call, and wakes the client."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._loop = loop
        self._held: list[bytes] = []
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self._flush)
        self._held.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if self._held and not self._transport.is_closing():
            self._transport.write(b"".join(self._held))
        self._held.clear()
