"""A sandbox's record of its requests."""

from collections import deque
from typing import Any

import msgspec
from msgspec import Struct

from minds_mock.models.protocol import Passage
from minds_mock.models.words import shorten
from minds_mock.state.space import MIB, Space

JOURNAL_LIMIT = 8 * MIB
ENTRY_BYTES = 64  # the object around an encoded entry
MAX_SEEN = 2 * MIB  # characters of context in one entry; a Study repeats its context for every member
SHORTENED = 200


class Generation(Struct, rename="camel"):
    """One Mind's turn."""

    mind_id: str
    model: str
    question: str
    context: list[Passage]
    script: str | None = None  # the id of the script that answered
    why_unscripted: list[str] = []


class Entry(Struct, rename="camel"):
    operation: str
    method: str
    path: str
    account: str
    request: Any
    status: int  # for a stream, that of its result or error event; 499 when the client left first
    response: Any
    streamed: bool = False
    faults: list[str] = []
    generations: list[Generation] = []


class Journal:
    """Keeps entries encoded: their size is then exact, and the garbage collector has nothing to walk."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._entries: deque[bytes] = deque()
        self._size = 0
        self._dropped = 0
        self._released = False

    def record(self, entry: Entry) -> None:
        if self._released:  # a delayed request can outlive its sandbox
            return
        if entry.generations:
            _shorten_if_huge(entry.generations)
        encoded = msgspec.json.encode(entry)
        self._entries.append(encoded)
        self._resize(len(encoded) + ENTRY_BYTES)
        while len(self._entries) > 1 and (self._size > JOURNAL_LIMIT or self._space.used > self._space.limit):
            self._resize(-len(self._entries.popleft()) - ENTRY_BYTES)
            self._dropped += 1

    def read(self) -> dict[str, Any]:
        return {"entries": [msgspec.Raw(entry) for entry in self._entries], "dropped": self._dropped}

    def release(self) -> None:
        self._released = True
        self._entries.clear()
        self._resize(-self._size)

    def _resize(self, change: int) -> None:
        self._size += change
        self._space.used += change


def _shorten_if_huge(generations: list[Generation]) -> None:
    size = 0
    for each in generations:
        size += len(each.question) + sum([len(seen.text) for seen in each.context])
    if size > MAX_SEEN:
        for each in generations:
            each.question = shorten(each.question, SHORTENED)
            each.context = [Passage(seen.source, shorten(seen.text, SHORTENED), seen.title) for seen in each.context]
