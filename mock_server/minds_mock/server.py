"""Runs an ASGI application on a socket, in this thread or in the background."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from minds_mock.protocol import HttpProtocol

IDLE_SECONDS = 3600  # a client paused in a debugger keeps its connection
BACKLOG = 2048

# A cut stream is unfinished on purpose.
logging.getLogger("uvicorn.error").addFilter(lambda record: "without completing response" not in str(record.msg))


def listen(host: str, port: int) -> socket.socket:
    """Connections queue from here on, so the address can be announced before the server runs."""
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


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http=HttpProtocol,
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

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drops the connections first, which ends delayed replies at once."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


@contextmanager
def serve_in_background(app: ASGIApp, port: int = 0) -> Iterator[str]:
    """Serves on loopback from a thread, and gives the base URL."""
    with listen("127.0.0.1", port) as listener:
        server = Server(app)
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],), name="minds-mock", daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
