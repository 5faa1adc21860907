"""Candidates for an array: with an item where that is cheap, then shorter and longer ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import limits
from .combinations import MISSING, combinations
from .negation import negated
from .nodes import Node, Nodes
from .shapes import Shape, scope_of

if TYPE_CHECKING:
    from .places import Place
    from .search import Search

EXTRA_LENGTHS = 3
SHORT_ARRAY = 5  # in a longer one, too few combinations are free of duplicates to look for them
MAX_DUPLICATES = 200  # in a row, beyond the number of items so far


def arrays(search: Search, shape: Shape, place: Place) -> Iterator[list[Any]]:
    least, most = shape.count_range("minItems", "maxItems")
    quotas = [
        (part.keywords["contains"], part.keywords.get("minContains", 1), part.keywords.get("maxContains"))
        for part in (shape.parts if "contains" in shape.keywords else ())
        if "contains" in part.keywords
    ]
    least = max([least, *(count for _, count, _ in quotas)])
    if least > most:
        search.blame(shape, f"it needs at least {least:,} items but allows at most {most:,}")
        return
    builder = ArrayBuilder(search, shape, place, quotas)
    rest_size = max([1, *(node.size for node in builder.schemas_at(builder.prefix_length))])
    if least > limits.VALUE_PARTS or limits.VALUE_PARTS < (least - builder.prefix_length) * rest_size < 1e300:
        search.blame(shape, f"its smallest value has more than {limits.VALUE_PARTS:,} parts")
        return

    wished = builder.prefix_length or int(rest_size <= place.room)
    first = min(most, max(least, wished if place.room else 0))
    longest = least + builder.prefix_length * bool(quotas) + sum(count for _, count, _ in quotas)
    longer = range(least + 1, min(most, longest + EXTRA_LENGTHS) + 1)
    layouts = []
    for length in dict.fromkeys((first, least, *longer)):
        if built := builder.build(length):
            layouts.append(built[0])
            yield built[1]
        elif length == least and not quotas:
            break
    for layout in layouts:
        yield from builder.every_filling(layout)


class ArrayBuilder:
    def __init__(self, search: Search, shape: Shape, place: Place, quotas: list[tuple[Node, int, int | None]]) -> None:
        self.search = search
        self.shape = shape
        self.place = place
        self.quotas = quotas  # a schema, and how many items must and may match it
        self.prefix_length = max(map(len, shape.every("prefixItems")), default=0)
        self.is_unique = any(shape.every("uniqueItems"))

    def values(self, nodes: Nodes, index: int) -> Iterator[Any]:
        position = 0 if "repeatedItems" in self.shape.keywords else index
        return self.search.values(nodes, self.place.inside(self.shape, self.place.name, position))

    def schemas_at(self, index: int, is_contained: bool = False) -> Nodes:
        index = min(index, self.prefix_length)
        return self.search.remember((self.shape, index, is_contained), self._schemas_at, index, is_contained)

    def build(self, length: int) -> tuple[list[Nodes], list[Any]] | None:
        """An array of that length, and the schemas that each of its items was built from."""
        layout, items = [], []
        matches = [0] * len(self.quotas)
        seen: set[Hashable] = set()
        streams: dict[Nodes, Iterator[Any]] = {}
        for index in range(length):
            item = MISSING
            self.search.budget.spend(2 + 2 * len(self.quotas))
            for nodes in self._demands(index, matches):
                if self.is_unique:
                    item = self._unseen(nodes, index, seen, streams)
                else:
                    item = next(self.values(nodes, index), MISSING)
                if item is not MISSING:
                    layout.append(nodes)
                    items.append(item)
                    break
            else:
                if self.is_unique and items:
                    reason = f"it needs {length:,} different items, and only {len(items):,} were found"
                    self.search.blame(self.shape, reason)
                return None
            for number, (wanted, _, _) in enumerate(self.quotas):
                matches[number] += self.search.accepts((wanted,), item)
        return layout, items

    def every_filling(self, layout: list[Nodes]) -> Iterator[list[Any]]:
        for items in combinations(len(layout), lambda index: self.values(layout[index], index)):
            self.search.budget.spend(2 * len(items))
            if not self.is_unique or len(set(map(self._identity, items))) == len(items):
                yield items
            elif len(items) > SHORT_ARRAY:
                return

    def _demands(self, index: int, matches: list[int]) -> Iterator[Nodes]:
        """What to ask of the next item: to count for all the open quotas, for one of them, or for none."""
        short, full = [], []
        for (wanted, least, most), count in zip(self.quotas, matches, strict=True):
            if count < least:
                short.append(wanted)
            elif most is not None and count >= most:
                full.append(self.search.remember(("not", wanted), negated, wanted))
        if len(short) > 1:
            yield (*self.schemas_at(index, True), *short, *full)
        for wanted in short:
            yield (*self.schemas_at(index, True), wanted, *full)
        yield (*self.schemas_at(index), *full)
        for wanted, _, _ in self.quotas if "unevaluatedItems" in self.shape.keywords else ():
            yield (*self.schemas_at(index, True), wanted, *full)

    def _unseen(self, nodes: Nodes, index: int, seen: set[Hashable], streams: dict[Nodes, Iterator[Any]]) -> Any:
        # The item made for this position reads best. The shared stream is sure to reach every value.
        own = islice(self.values(nodes, index), 1 if nodes not in streams else 0)
        for item in own:
            if self._is_new(item, seen):
                return item
        if nodes not in streams:
            streams[nodes] = self.values(nodes, 0)
        candidates = islice(streams[nodes], len(seen) + MAX_DUPLICATES)
        return next((item for item in candidates if self._is_new(item, seen)), MISSING)

    def _is_new(self, item: Any, seen: set[Hashable]) -> bool:
        count = len(seen)
        seen.add(self._identity(item))
        return len(seen) > count

    def _identity(self, value: Any) -> Hashable:
        """Equal for values that JSON Schema takes to be equal: 1 and 1.0, but not 1 and true."""
        self.search.budget.spend(1 + (len(value) // 8 if isinstance(value, str) else 0))
        if isinstance(value, dict):
            return frozenset([(name, self._identity(member)) for name, member in value.items()])
        if isinstance(value, list):
            return ("array", *[self._identity(item) for item in value])
        return isinstance(value, bool), value

    def _schemas_at(self, index: int, is_contained: bool) -> Nodes:
        self.search.budget.spend(2 + len(self.shape.parts) // 2)
        found = []
        for part in self.shape.parts:
            if own := _own_schema(part, index):
                found.append(own)
            elif "unevaluatedItems" in part.keywords and not is_contained:
                inner = scope_of(part, self.shape, self.search.budget)[1:]
                if not any("unevaluatedItems" in p.keywords or _own_schema(p, index) for p in inner):
                    found.append(part.keywords["unevaluatedItems"])
        return tuple(found)


def _own_schema(part: Node, index: int) -> Node | None:
    prefix = part.keywords.get("prefixItems", ())
    schema: Node | None = prefix[index] if index < len(prefix) else part.keywords.get("items")
    return schema
