"""A sandbox's record of its requests."""

from collections import OrderedDict, deque
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from minds_mock.models.protocol import Passage

JOURNAL_LIMIT = 8 * 2**20  # bytes, for one sandbox
SERVER_LIMIT = 64 * 2**20
OVERHEAD = 200  # bytes around each encoded entry

# Statuses for requests that got none, as nginx logs them.
DROPPED = 444
CLIENT_LEFT = 499


class Generation(Struct, rename="camel"):
    """One Mind's turn."""

    mind_id: str
    model: str
    question: str
    context: list[Passage]
    script: str | None = None  # the id of the script that answered
    why_unscripted: list[str] = []
    error: str | None = None  # why the model failed


class Entry(Struct, rename="camel", kw_only=True):
    """One request, and what became of it."""

    operation: str  # empty when no route matched
    method: str
    path: str
    query: str = ""
    headers: dict[str, str] = {}
    account: str
    request: Any
    status: int  # for a stream, that of its result or error event
    response: Any
    streamed: bool = False
    faults: list[str] = []
    generations: list[Generation] = []


class JournalSpace:
    """The room that the journals of a server share. When it is full, the server's oldest entry goes."""

    def __init__(self) -> None:
        self.used = 0
        self.numbers = count()
        self.holders: OrderedDict[int, Journal] = OrderedDict()  # by the entry's number

    def make_room(self) -> None:
        while self.used > SERVER_LIMIT:
            next(iter(self.holders.values())).drop_oldest()


class Journal:
    """Keeps entries encoded: their size is then exact, and the garbage collector has nothing to walk."""

    def __init__(self, space: JournalSpace) -> None:
        self._space = space
        self._entries: deque[tuple[int, bytes]] = deque()
        self._size = 0
        self._dropped = 0
        self._is_closed = False

    def record(self, entry: Entry) -> None:
        if self._is_closed:  # a delayed request can outlive its sandbox
            return
        number = next(self._space.numbers)
        encoded = msgspec.json.encode(entry)
        self._entries.append((number, encoded))
        self._space.holders[number] = self
        self._resize(len(encoded) + OVERHEAD)
        while self._size > JOURNAL_LIMIT and len(self._entries) > 1:
            self.drop_oldest()
        self._space.make_room()

    def read(self) -> dict[str, Any]:
        return {"entries": [msgspec.Raw(encoded) for _, encoded in self._entries], "dropped": self._dropped}

    def drop_oldest(self) -> None:
        number, encoded = self._entries.popleft()
        del self._space.holders[number]
        self._resize(-len(encoded) - OVERHEAD)
        self._dropped += 1

    def close(self) -> None:
        self._is_closed = True
        while self._entries:
            self.drop_oldest()

    def _resize(self, change: int) -> None:
        self._size += change
        self._space.used += change
