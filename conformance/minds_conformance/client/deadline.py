"""A limit on the time of a whole exchange."""

import socket
import threading
from contextlib import suppress
from typing import Any, Self

import httpx


class Deadline:
    """httpx times each read, so a target that sends a byte now and then would never time out."""

    def __init__(self, seconds: float) -> None:
        self._timer = threading.Timer(seconds, self._hang_up)
        self._timer.daemon = True
        self._socket: socket.socket | None = None
        self._passed = False

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._timer.cancel()
        if self._socket:
            self._socket.close()
        says_more = isinstance(error, KeyboardInterrupt | httpx.ConnectError | httpx.ConnectTimeout)
        if self._passed and not says_more:
            raise httpx.ReadTimeout("the deadline has passed")

    def trace(self, event: str, details: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            # A duplicate, as TLS takes over the original.
            self._socket = details["return_value"].get_extra_info("socket").dup()

    def _hang_up(self) -> None:
        self._passed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
