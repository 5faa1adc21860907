"""Ctrl-C, SIGTERM and SIGHUP end a run, but not between creating a chat and learning its id."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _State(threading.local):
    shielded = False
    pending = False


_state = _State()


@contextmanager
def interruptible(on_signal: Callable[[], None]) -> Iterator[None]:
    """Within the block, each signal raises KeyboardInterrupt, unless it is a SIGHUP under nohup."""

    def handle(*_: object) -> None:
        on_signal()
        if _state.shielded and not _state.pending:
            _state.pending = True  # a second signal does not wait
        else:
            raise KeyboardInterrupt

    heeded = [number for number in _SIGNALS if (number.name, signal.getsignal(number)) != ("SIGHUP", signal.SIG_IGN)]
    previous = [signal.signal(number, handle) for number in heeded]
    try:
        yield
    finally:
        for number, handler in zip(heeded, previous, strict=True):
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
