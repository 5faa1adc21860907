"""A sandbox's time."""

import time
from datetime import UTC, datetime, timedelta

START = datetime(2026, 1, 1, 9, tzinfo=UTC)


class Clock:
    """Gives dates that move only when a test advances them, so that replies repeat."""

    def __init__(self) -> None:
        self.advanced = 0.0
        self.advance(0)

    def advance(self, seconds: float) -> None:
        self.advanced += seconds
        now = START + timedelta(seconds=self.advanced)
        self.timestamp = now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        self.milliseconds = round(now.timestamp() * 1000)

    def monotonic(self) -> float:
        """Returns the time for rate windows, which also pass by themselves."""
        return time.monotonic() + self.advanced
