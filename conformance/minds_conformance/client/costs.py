"""Counts what a run costs the target, and keeps it under the ceiling on generations."""

import threading

from minds_conformance.client.reply import ABSENT, Reply, Transport
from minds_conformance.client.request import Request
from minds_conformance.errors import OutOfBudget, Unreachable


class Costs:
    """Shared by all workers."""

    def __init__(self, max_generations: int | None) -> None:
        self._lock = threading.Lock()
        self._max_generations = max_generations
        self._requests = 0
        self._generations = 0

    def requests(self) -> int:
        return self._requests

    def generations(self) -> int:
        return self._generations

    def reserve(self, generations: int) -> bool:
        """Counts a request and the most that it can cost, unless that would pass the ceiling."""
        with self._lock:
            ceiling = self._max_generations
            if generations and ceiling is not None and self._generations + generations > ceiling:
                return False
            self._requests += 1
            self._generations += generations
            return True

    def settle(self, reserved: int, spent: int) -> None:
        with self._lock:
            self._generations += spent - reserved


class CostTransport:
    def __init__(self, transport: Transport, costs: Costs) -> None:
        self._transport = transport
        self._costs = costs

    def send(self, request: Request) -> Reply:
        # Even a note, or a request that should be refused, reserves: a broken target may run it.
        if not self._costs.reserve(request.generations):
            raise OutOfBudget("the run has reached its ceiling on generations (--max-generations)")
        try:
            reply = self._transport.send(request)
        except Unreachable:
            self._costs.settle(request.generations, 0)
            raise
        if request.generations:
            self._costs.settle(request.generations, _generations_spent(reply))
        return reply


def _generations_spent(reply: Reply) -> int:
    request = reply.request
    if reply.outcome >= 500:
        return request.generations
    if reply.outcome >= 300 or reply.status == 202:
        return 0
    if request.sent("role") == "system" and reply.get("content") is ABSENT:
        return 0
    if reply.get("outputData") is not ABSENT:
        return request.generations
    return len(reply.items("messages")) or 1
