"""The command's output. Whoever started the mock may never read it, and that must not stop the server."""

import os
import queue
import threading
from contextlib import suppress

MAX_WAITING_LINES = 10_000


def printable(text: str) -> str:
    """Escapes what a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


class Console:
    """Writes to a file descriptor from a thread of its own. While nobody reads, further lines are dropped."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write_lines, daemon=True)
        self._writer.start()

    def write(self, text: str) -> None:
        if self._lines.qsize() >= MAX_WAITING_LINES:
            self._dropped += 1
            return
        if self._dropped:
            self._lines.put(f"({self._dropped} lines were dropped while nobody read this output)\n")
            self._dropped = 0
        self._lines.put(text)

    def close(self) -> None:
        """Gives the waiting lines a moment to be read."""
        self._lines.put(None)
        self._writer.join(timeout=0.5)

    def _write_lines(self) -> None:
        while (text := self._lines.get()) is not None:
            data = text.encode(errors="backslashreplace")
            with suppress(OSError):  # as after `minds-mock | head`
                while data:
                    data = data[os.write(self._descriptor, data) :]
