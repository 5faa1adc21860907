"""A sandbox's time."""

import time
from datetime import UTC, datetime, timedelta

START = datetime(2026, 1, 1, 9, tzinfo=UTC)


class Clock:
    """Dates in bodies move only when a test advances them, so they repeat. Rate windows also pass in real time."""

    def __init__(self) -> None:
        self.advanced = 0.0

    def now(self) -> datetime:
        return START + timedelta(seconds=self.advanced)

    def timestamp(self) -> str:
        return self.now().isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def milliseconds(self) -> int:
        return round(self.now().timestamp() * 1000)

    def monotonic(self) -> float:
        return time.monotonic() + self.advanced
