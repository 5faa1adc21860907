"""Turns Ctrl-C, SIGTERM and SIGHUP into KeyboardInterrupt, so that a run can report and clean up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_signal(handler: Callable[[], None]) -> Iterator[None]:
    """Calls `handler` for each signal that asks the process to end."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a hang-up is meant to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    previous = {number: signal.signal(number, lambda *_: handler()) for number in numbers}
    try:
        yield
    finally:
        for number, earlier_handler in previous.items():
            signal.signal(number, earlier_handler)


def interrupt() -> None:
    raise KeyboardInterrupt
