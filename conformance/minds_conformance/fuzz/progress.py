"""Tells the user what the fuzzer will do, and how far it has got."""

import time
from collections.abc import Callable

from minds_conformance.fuzz.limits import SEARCH_SECONDS
from minds_reports.text import count

INTERVAL = 20  # seconds between two lines


def describe_plan(seed: int, sweeps: int, max_time: float | None) -> str:
    search = f"for {SEARCH_SECONDS:g} s" if max_time is None else f"until {max_time:g} s have passed"
    return f"Fuzzing with seed {seed}: sweeps of {sweeps} scenarios, then random ones {search}"


class SweepProgress:
    def __init__(self, total: int, announce: Callable[[str], None]) -> None:
        self._total = total
        self._done = 0
        self._announce = announce
        self._started = time.monotonic()
        self._last_line = self._started

    def __str__(self) -> str:
        return f"{self._done} of {self._total} scenarios"

    def seconds_for(self, scenarios: int) -> float:
        """Returns how long that many scenarios take at the pace so far."""
        return scenarios * (time.monotonic() - self._started) / max(1, self._done)

    def advance(self) -> None:
        self._done += 1
        if time.monotonic() - self._last_line > INTERVAL:
            self._last_line = time.monotonic()
            minutes = max(1, round(self.seconds_for(self._total - self._done) / 60))
            self._announce(f"{self} swept; about {count(minutes, 'minute')} to go")
