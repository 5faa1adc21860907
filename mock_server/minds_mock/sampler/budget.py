"""The one bound on the sampler's work. It counts steps, not seconds, so that results do not depend on the machine."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from .errors import OutOfSteps

MAX_STEPS = 200_000  # about a second; a typical schema takes a hundred
INLINE_STEPS = 3_000  # more than this would keep other requests waiting

T = TypeVar("T")


class Budget:
    def __init__(self, limit: int = MAX_STEPS) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfSteps


async def run_within(limit: int, work: Callable[[Budget], T]) -> T:
    """Does the work on the event loop if it is short, and otherwise starts it again on a thread."""
    try:
        return work(Budget(min(limit, INLINE_STEPS)))
    except OutOfSteps:
        return await asyncio.to_thread(work, Budget(limit))
