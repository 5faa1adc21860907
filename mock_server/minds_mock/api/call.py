"""One authenticated request whose shape fits the spec."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct

from minds_mock.models.protocol import Model
from minds_mock.state.faults import Fault
from minds_mock.state.journal import Generation
from minds_mock.state.meter import Meter
from minds_mock.state.sandbox import Sandbox

Json = dict[str, Any]
Result = tuple[int, Json | None]


class Call(Struct):
    operation: str
    path: str
    parameters: Json
    body: Json
    raw_body: bytes
    headers: dict[bytes, bytes]
    sandbox: Sandbox
    user: str  # the account's handle
    meter: Meter
    model: Model
    sleep: Callable[[float], Awaitable[None]]  # raises when the client leaves
    delay: float = 0
    faults: list[str] = []
    generations: list[Generation] = []

    def new_id(self) -> str:
        return self.sandbox.ids.for_request(self.user + self.path.lower(), self.raw_body)

    def fault(self, kind: str) -> Fault | None:
        faults = self.sandbox.faults
        fault = faults.take(kind, self.operation) if faults.pending else None
        if fault:
            self.faults.append(kind)
        return fault

    async def linger(self) -> None:
        """Spends an injected delay. Handlers call this where the real service is slow."""
        if self.delay:
            seconds, self.delay = self.delay, 0
            await self.sleep(seconds)


Handler = Callable[[Call], Awaitable[Result]]
