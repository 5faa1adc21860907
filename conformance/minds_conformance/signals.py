"""Turns Ctrl-C, SIGTERM and SIGHUP into KeyboardInterrupt, so that a run can report and clean up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def handle_signals(handler: Callable[[], None]) -> dict[signal.Signals, Any]:
    """Calls `handler` for each signal that asks the process to end. Returns the earlier handlers."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a hang-up is meant to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return {number: signal.signal(number, lambda *_: handler()) for number in numbers}


@contextmanager
def on_signal(handler: Callable[[], None]) -> Iterator[None]:
    """Like `handle_signals`, until the block ends."""
    earlier = handle_signals(handler)
    try:
        yield
    finally:
        for number, earlier_handler in earlier.items():
            signal.signal(number, earlier_handler)


def interrupt() -> None:
    raise KeyboardInterrupt
