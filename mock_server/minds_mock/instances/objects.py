"""Candidates for an object: with optional properties first, then with only what it must have."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from . import limits
from .combinations import MISSING, combinations
from .members import Members
from .nodes import A_STRING, Node, Nodes
from .places import Place
from .vocabulary import MAP_KEY

if TYPE_CHECKING:
    from .search import Search
    from .shapes import Shape

MAX_OPTIONAL = 8
MAX_VARIATIONS = 16
MAX_USELESS_NAMES = 12

Object = dict[str, Any]


def objects(search: Search, shape: Shape, place: Place) -> Iterator[Object]:
    members = search.remember((shape, Members), Members, search, shape)
    least, most = shape.count_range("minProperties", "maxProperties")
    most = min(most, limits.VALUE_PARTS)
    if max(least, len(members.required)) > most:
        search.blame(shape, f"it needs more than {most:,} properties, the most allowed")
        return
    builder = ObjectBuilder(search, members, place)
    bare = builder.required()
    if bare is None:
        return
    generous = builder.extended(bare, builder.worth_adding(), min(most, len(bare) + MAX_OPTIONAL))
    if len(generous) < least:
        generous = builder.extended(generous, builder.other_names(), least)
        if len(generous) < least:
            search.blame(shape, f"it needs {least:,} properties, and only {len(generous):,} were found")
            return
    yield builder.arranged(generous)

    bare = builder.extended(bare, builder.other_names(), least)
    selections = [list(bare)]
    if len(bare) < len(generous):
        yield builder.arranged(bare)
        selections.append(list(generous))
    # One more property if there is room for it, otherwise another in place of the last optional one.
    kept = dict(islice(bare.items(), max(len(members.required), most - 1)))
    for name in islice(builder.other_names(), MAX_VARIATIONS if len(kept) < most else 0):
        if len(larger := builder.extended(kept, (name,), most)) > len(kept):
            yield builder.arranged(larger)
            selections.append(list(larger))
    for names in selections:
        yield from builder.every_filling(names)


class ObjectBuilder:
    def __init__(self, search: Search, members: Members, place: Place) -> None:
        self.search = search
        self.members = members
        self.shape = members.shape
        self.place = place
        self.hopeless: set[Nodes] = set()  # schemas for which no value was found

    def values(self, name: str, position: int = 0) -> Iterator[Any]:
        self.search.budget.spend(2 + len(name) // 8)
        nodes = self.members.schemas(self.search, name)
        return self.search.values(nodes, self.place.inside(self.shape, name, position))

    def required(self) -> Object | None:
        found = {}
        for name in self.members.required:
            found[name] = next(self.values(name), MISSING)
            if found[name] is MISSING:
                if any(node.is_false() for node in self.members.schemas(self.search, name)):
                    self.search.blame(self.shape, f"it both requires and forbids the property {name[:200]!r}")
                return None
        return found

    def extended(self, found: Object, names: Iterable[str], size: int) -> Object:
        """A copy with those of the names that can have a value, up to `size` properties."""
        found = dict(found)
        for name in names if len(found) < size else ():
            if name not in found:
                value = next(self.values(name, 0 if name in self.members.declared else len(found)), MISSING)
                if value is MISSING:
                    self.hopeless.add(self.members.schemas(self.search, name))
                else:
                    found[name] = value
                    if len(found) == size:
                        break
        return found

    def every_filling(self, names: list[str]) -> Iterator[Object]:
        for values in combinations(len(names), lambda index: self.values(names[index])):
            yield self.arranged(dict(zip(names, values, strict=True)))

    def arranged(self, found: Object) -> Object:
        """In the order in which the schema declares the properties."""
        self.search.budget.spend((len(self.members.order) + len(found)) // 8)
        return {name: found[name] for name in self.members.order if name in found} | found

    def worth_adding(self) -> Iterator[str]:
        yield from self.members.tags
        if not self.place.room:
            return
        names = self.members.optional
        if len(names) > MAX_OPTIONAL:
            self.search.budget.spend(len(names))
            names = self.search.question.mentioned_first(names)[: 4 * MAX_OPTIONAL]
        elif not self.members.declared and _is_map(self.shape):
            names = list(islice(self._invented_names(), 1))
        for name in names:
            for node in self.members.schemas(self.search, name):
                if node.size > self.place.room:
                    break
            else:
                yield name

    def other_names(self) -> Iterator[str]:
        return chain(self.members.optional, self._invented_names())

    def _invented_names(self) -> Iterator[str]:
        """Names that the schema allows without declaring them: for each pattern in turn, then for none."""
        search, members = self.search, self.members
        rules = (*self.shape.every("propertyNames"), A_STRING)
        patterns = chain.from_iterable(self.shape.every("patternProperties"))
        sources = [(*rules, search.remember(pattern, Node, {"pattern": pattern})) for pattern in patterns]
        search.budget.spend(len(sources))
        attempts = [(source, MAP_KEY) for source in (*sources, rules)]
        for source, topic in (*attempts, (rules, "key")):  # words, should digits all be ruled out
            useless = 0
            for name in search.values(source, Place(0, topic, trail=self.place.trail)):
                if name not in members.declared and members.schemas(search, name) not in self.hopeless:
                    yield name
                elif (useless := useless + 1) > MAX_USELESS_NAMES + len(members.declared):
                    break


def _is_map(shape: Shape) -> bool:
    described = (*shape.every("additionalProperties"), *shape.every("propertyNames"))
    return "patternProperties" in shape.keywords or any(node.keywords and not node.is_false() for node in described)
