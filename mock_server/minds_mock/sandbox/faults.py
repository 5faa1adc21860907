"""Failures that a test has asked for. control/openapi.yaml describes each kind."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

FaultKind = Literal[
    "rate_limit",
    "plan_limit",
    "not_ready",
    "metering_down",
    "generation_error",
    "unsupported_capability",
    "stream_error",
    "stream_cut",
    "summary_failure",
    "summary_delay",
    "delay",
    "training_failure",
    "training_hold",
    "ingestion_failure",
    "ingestion_hold",
    "bad_gateway",
    "gateway_timeout",
    "connection_drop",
    "response_lost",
    "response_cut",
    "broken_json",
    "raw_response",
]


class RawResponse(Struct):
    status: int = 200
    headers: dict[str, str] = {}
    body: str = ""


class Fault(Struct):
    kind: FaultKind
    times: int = 1
    seconds: float = 1
    operation: str | None = None
    method: str | None = None
    path: str | None = None  # `*` stands for any text
    response: RawResponse | None = None
    optional: bool = False  # it need not strike

    def matches(self, operation: str, method: str, path: str) -> bool:
        if self.operation not in (None, operation):
            return False
        if self.method is not None and self.method.upper() != method:
            return False
        return self.path is None or fnmatchcase(path, self.path)

    def why_unused(self) -> str:
        wanted = " ".join(filter(None, (self.operation, self.method, self.path)))
        request = f"request for {wanted}" if wanted else "request"
        problem = f"the fault {self.kind} never struck: no {request} came in which it could happen"
        if self.path and not self.path.startswith(("/api/v1/", "/v1/", "*", "/*")):
            return f"{problem}; a path is matched whole, with its /api/v1"
        return problem


class Faults:
    def __init__(self) -> None:
        self.pending: list[Fault] = []

    def take(self, kinds: Collection[FaultKind], operation: str, method: str, path: str) -> Fault | None:
        """Uses up the oldest matching fault once. It is called only where a fault of these kinds could happen."""
        for position, fault in enumerate(self.pending):
            if fault.kind in kinds and fault.matches(operation, method, path):
                fault.optional = True  # it has struck
                fault.times -= 1
                if not fault.times:
                    del self.pending[position]
                return fault
        return None

    def unused(self) -> list[str]:
        """Says which faults should have struck and did not."""
        return [fault.why_unused() for fault in self.pending if not fault.optional]
