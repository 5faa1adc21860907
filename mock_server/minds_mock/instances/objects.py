"""Candidates for an object: with optional properties first, then with only what it must have."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from . import limits
from .combinations import MISSING, combinations
from .nodes import A_STRING, NOTHING, Node, Nodes
from .places import Place
from .shapes import Shape, scope_of

if TYPE_CHECKING:
    from .search import Search

MAX_OPTIONAL = 8
MAX_USELESS_NAMES = 12


class Members:
    """The names that a shape requires and declares, and the schemas that apply to any name."""

    def __init__(self, search: Search, shape: Shape) -> None:
        self.shape = shape
        self.required = dict.fromkeys(chain.from_iterable(shape.every("required")))
        self.declared = dict.fromkeys(chain.from_iterable(shape.every("properties")))
        self.optional = [name for name in self.declared if name not in self.required]
        self.order = [*self.declared, *(name for name in self.required if name not in self.declared)]
        search.budget.spend(4 + sum(map(len, (*shape.every("required"), *shape.every("properties")))) // 4)

    def schemas(self, search: Search, name: str) -> Nodes:
        return search.remember((self.shape, name), self._schemas, search, name)

    def _schemas(self, search: Search, name: str) -> Nodes:
        shape = self.shape
        search.budget.spend(2 + len(shape.parts) // 2)
        if "propertyNames" in shape.keywords and not search.accepts(
            tuple(shape.every("propertyNames")), name
        ):
            return (NOTHING,)
        found: list[Node] = []
        for part in shape.parts:
            own = _own_schemas(search, part, name)
            found += own
            if not own and "unevaluatedProperties" in part.keywords:
                inner = scope_of(part, shape, search.budget)[1:]
                if not any(
                    "unevaluatedProperties" in p.keywords or _own_schemas(search, p, name) for p in inner
                ):
                    found.append(part.keywords["unevaluatedProperties"])
        return tuple(dict.fromkeys(found))


def _own_schemas(search: Search, part: Node, name: str) -> list[Node]:
    keywords = part.keywords
    found = [keywords["properties"][name]] if name in keywords.get("properties", ()) else []
    if "patternProperties" in keywords:
        by_pattern = keywords["patternProperties"].items()
        found += [member for pattern, member in by_pattern if pattern.matches(name, search.budget)]
    if not found and "additionalProperties" in keywords:
        found.append(keywords["additionalProperties"])
    return found


def rules_out_objects(search: Search, shape: Shape) -> bool:
    """A quick look for a contradiction, which saves trying every combination of the choices left."""
    members = Members(search, shape)
    if len(members.required) > shape.count_range("minProperties", "maxProperties")[1]:
        return True
    for name in members.order:
        nodes = members.schemas(search, name) if name in members.required else ()
        if len(nodes) > 1:
            merged = search.shape(nodes)
            listed = min(merged.every("enum"), key=len, default=None)
            if not merged.kinds or (listed and not any(search.accepts(nodes, value) for value in listed)):
                return True
    return False


def objects(search: Search, shape: Shape, place: Place) -> Iterator[dict[str, Any]]:
    members = search.remember((shape, Members), Members, search, shape)
    least, most = shape.count_range("minProperties", "maxProperties")
    if max(least, len(members.required)) > min(most, limits.VALUE_PARTS):
        search.blame(
            shape, f"it needs more than {min(most, limits.VALUE_PARTS):,} properties, the most allowed"
        )
        return

    def values_of(name: str, position: int = 0) -> Iterator[Any]:
        return search.values(members.schemas(search, name), place.inside(shape, name, position))

    def arranged(found: dict[str, Any]) -> dict[str, Any]:
        search.budget.spend(len(members.order) // 8)
        return {name: found[name] for name in members.order if name in found} | found

    bare = {}
    for name in members.required:
        bare[name] = next(values_of(name), MISSING)
        if bare[name] is MISSING:
            if not members.schemas(search, name)[0].key:
                search.blame(shape, f"it both requires and forbids the property {name[:200]!r}")
            return

    def extended(found: dict[str, Any], names: Iterator[str], size: int) -> dict[str, Any]:
        found = dict(found)
        while len(found) < size and (name := next(names, None)) is not None:
            if name not in found:
                position = 0 if name in members.declared else len(found)
                if (value := next(values_of(name, position), MISSING)) is not MISSING:
                    found[name] = value
        return found

    def other_names() -> Iterator[str]:
        return chain(members.optional, _invented_names(search, members, place))

    generous = bare
    if place.room and (members.optional or not members.declared):
        generous = extended(bare, _worth_adding(search, members, place), min(most, len(bare) + MAX_OPTIONAL))
    if len(generous) < least:
        generous = extended(generous, other_names(), least)
        if len(generous) < least:
            search.blame(shape, f"it needs {least:,} properties, and only {len(generous):,} were found")
            return
    yield arranged(generous) if len(generous) > len(bare) or len(bare) > 1 else generous

    if len(bare) < least:
        bare = extended(bare, other_names(), least)
    selections = [list(bare)]
    if len(bare) < len(generous):
        yield arranged(bare)
        selections.append(list(generous))
    # One more property if there is room for it, otherwise another in place of the last optional one.
    kept = bare if len(bare) < most else dict(list(bare.items())[: max(len(members.required), most - 1)])
    for name in islice(other_names(), 2 * MAX_OPTIONAL if len(kept) < most else 0):
        if len(larger := extended(kept, iter((name,)), most)) > len(kept):
            yield arranged(larger)
            selections.append(list(larger))
    for names in selections:
        for values in combinations(len(names), lambda index: values_of(names[index])):  # noqa: B023
            yield arranged(dict(zip(names, values, strict=True)))


def _worth_adding(search: Search, members: Members, place: Place) -> Iterator[str]:
    names = members.optional
    if len(names) > MAX_OPTIONAL:
        search.budget.spend(len(names))
        names = search.question.mentioned_first(names)[: 4 * MAX_OPTIONAL]
    elif not members.declared and _is_map(members.shape):
        names = list(islice(_invented_names(search, members, place), 1))
    for name in names:
        if all(node.size <= place.room for node in members.schemas(search, name)):
            yield name


def _is_map(shape: Shape) -> bool:
    described = (*shape.every("additionalProperties"), *shape.every("propertyNames"))
    return "patternProperties" in shape.keywords or any(node.keywords for node in described)


def _invented_names(search: Search, members: Members, place: Place) -> Iterator[str]:
    """Names that the schema allows without declaring them: for each pattern in turn, then for none."""
    shape = members.shape
    rules = (*shape.every("propertyNames"), A_STRING)
    patterns = chain.from_iterable(shape.every("patternProperties"))
    sources = [(*rules, search.remember(pattern, Node, {"pattern": pattern})) for pattern in patterns]
    search.budget.spend(len(sources))
    for nodes in (*sources, rules):
        useless = 0
        for name in search.values(nodes, Place(0, "key", trail=place.trail)):
            if name not in members.declared and search.shape(members.schemas(search, name)).kinds:
                yield name
            elif (useless := useless + 1) > MAX_USELESS_NAMES + len(members.declared):
                break
