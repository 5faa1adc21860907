"""What a handler is given, and what it returns."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

from msgspec import Struct

from minds_fixtures.model import Account
from minds_mock.ids import as_uuid
from minds_mock.models.protocol import Model
from minds_mock.sandbox.faults import Fault, FaultKind
from minds_mock.sandbox.journal import Generation
from minds_mock.sandbox.meter import Meter
from minds_mock.sandbox.sandbox import Sandbox

Json = dict[str, Any]
Events = AsyncGenerator[Json, None]
Result = tuple[int, Json | Events | None]  # a status, and a body or the events of a stream
Handler = Callable[..., Awaitable[Result]]


class File(Struct):
    name: str
    media_type: str
    content: bytes


class Form(Struct):
    """A multipart body."""

    fields: dict[str, str]
    files: dict[str, File]


class Call(Struct, kw_only=True):
    """One request to an operation. When a handler gets it, its key is valid and its shape fits the spec."""

    operation: str
    method: str
    path: str  # as it was sent
    sandbox: Sandbox
    user: str  # the account's handle; empty for a wrong key
    model: Model
    public_url: Callable[[], str]  # gives the mock's address as the client knows it
    parameters: Json = {}
    raw_body: bytes = b""
    delay: float = 0  # seconds that a fault has yet to spend
    faults: list[str] = []  # the kinds that have struck
    generations: list[Generation] = []
    journalled_characters: int = 0  # of the generations' context

    @property
    def meter(self) -> Meter:
        return self.sandbox.meter(self.user)

    @property
    def account(self) -> Account:
        return self.meter.account

    @property
    def user_id(self) -> str:
        return self.account.id or self.user

    @property
    def now(self) -> str:
        return self.sandbox.clock.timestamp

    def path_id(self, name: str) -> str:
        """Returns a UUID of the path, in lower case."""
        value: str = self.parameters[name]
        return value.lower()

    def new_id(self) -> str:
        return self.sandbox.ids.next_for(self.user + self.path.lower(), self.raw_body)

    def new_uuid(self) -> str:
        return as_uuid(self.new_id())

    def fault(self, *kinds: FaultKind) -> Fault | None:
        """Lets a waiting fault of these kinds strike this request."""
        if not self.sandbox.faults.pending:
            return None
        fault = self.sandbox.faults.take(kinds, self.operation, self.method, self.path)
        if fault:
            self.faults.append(fault.kind)
        return fault

    async def spend_delay(self) -> None:
        """Waits out an injected delay. Handlers call this where the real service is slow."""
        if self.delay:
            seconds, self.delay = self.delay, 0
            await asyncio.sleep(seconds)
