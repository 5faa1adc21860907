"""Failures that a test has asked for."""

from msgspec import Struct


class Fault(Struct, rename="camel"):
    kind: str  # control/openapi.yaml lists the kinds
    times: int = 1
    operation: str | None = None
    seconds: float = 1


class Faults:
    def __init__(self) -> None:
        self.pending: list[Fault] = []

    def take(self, kind: str, operation: str) -> Fault | None:
        """Called where a fault of this kind could happen, so a request that fails earlier uses none up."""
        for at, fault in enumerate(self.pending):
            if fault.kind == kind and fault.operation in (None, operation):
                fault.times -= 1
                if not fault.times:
                    del self.pending[at]
                return fault
        return None
