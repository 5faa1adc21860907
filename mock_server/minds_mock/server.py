"""Runs an ASGI application on a socket, with uvicorn."""

import asyncio
import logging
import os
import socket
from typing import Any, cast

from starlette.types import ASGIApp
from uvicorn.config import Config
from uvicorn.protocols.http.zttp_impl import ZttpProtocol
from uvicorn.server import Server as UvicornServer

from minds_mock.http.connection import CLOSE_EXTENSION

IDLE_SECONDS = 3600  # a client paused in a debugger keeps its connection
BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Opens the socket. Connections queue from here on, so the address can be announced before the server runs."""
    family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    # Without IPPROTO_TCP, asyncio leaves Nagle's algorithm on and each response waits 40 ms.
    listener = socket.socket(family, kind, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(UvicornServer):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            Config(
                app,
                interface="asgi3",
                http=_Protocol,
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=IDLE_SECONDS,
                backlog=BACKLOG,
            )
        )
        logging.getLogger("uvicorn.error").addFilter(_is_not_about_a_cut)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drops the connections first, which ends delayed replies at once."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _is_not_about_a_cut(record: logging.LogRecord) -> bool:
    """A response that a fault cuts is unfinished on purpose."""
    return "without completing response" not in str(record.msg)


class _Protocol(ZttpProtocol):
    """HTTP/1.1 by zttp. It is as fast as httptools, which drops the body of Java's `Upgrade: h2c` requests."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._coalescing = _CoalescingTransport(transport, self.loop)
        self.transport = cast(asyncio.Transport, self._coalescing)
        self.app_state = {CLOSE_EXTENSION: transport.abort}

    def on_response_complete(self) -> None:
        self._coalescing.flush()
        super().on_response_complete()


class _CoalescingTransport:
    """Holds writes until the response ends or pauses. Each write costs a system call, and wakes the client."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._loop = loop
        self._held: list[bytes] = []
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self.flush)
        self._held.append(data)

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def flush(self) -> None:
        if self._held and not self._transport.is_closing():
            self._transport.write(b"".join(self._held))
        self._held.clear()
