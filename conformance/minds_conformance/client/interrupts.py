"""Ctrl-C and SIGTERM end a run, but not between creating a chat and learning its id."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _State(threading.local):
    shielded = False
    pending = False


_state = _State()


@contextmanager
def interruptible(on_signal: Callable[[], None]) -> Iterator[None]:
    """Within the block, both signals raise KeyboardInterrupt."""

    def handle(*_: object) -> None:
        on_signal()
        if _state.shielded and not _state.pending:
            _state.pending = True  # a second signal does not wait
        else:
            raise KeyboardInterrupt

    previous = [signal.signal(number, handle) for number in _SIGNALS]
    try:
        yield
    finally:
        for number, handler in zip(_SIGNALS, previous, strict=True):
            signal.signal(number, handler)


@contextmanager
def shielded() -> Iterator[None]:
    """Holds back a first signal until the block ends."""
    if _state.shielded:
        yield
        return
    _state.shielded = True
    try:
        yield
    finally:
        _state.shielded = False
        if _state.pending:
            _state.pending = False
            raise KeyboardInterrupt
