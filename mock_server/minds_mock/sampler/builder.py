"""Builds values part by part. Each part is a candidate that the validator has accepted; if not, the next is tried."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, islice
from math import inf
from random import Random
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from .budget import Budget
from .nodes import A_STRING, Node, Nodes
from .numbers import numbers
from .places import OPTIONAL_SIZE, Place
from .preferences import Field, Preferences
from .shapes import Shape, Shapes
from .strings import strings
from .validator import ValueValidator

MAX_MISSES = 30  # rejected candidates in a row, after which a type is given up
MAX_DEPTH = 100
BYTES_PER_STEP = 20  # of a value that is checked, which also bounds the size of the result
PREFERRED_OPTIONS = 3  # of a union, for which the caller is asked before anything is made up
MAX_OPTIONAL = 40  # optional properties considered in one object

NO_PREFERENCE = object()


class Builder:
    def __init__(self, validator: ValueValidator, shapes: Shapes, preferences: Preferences, budget: Budget) -> None:
        self.failed_at = ""  # the path of the innermost part for which no value was found
        self._validator = validator
        self._shapes = shapes
        self._preferences = preferences
        self._budget = budget

    def build(self, nodes: Nodes, place: Place) -> Any:
        """Returns a value that fits all the nodes, or UNSET if none was found or wanted."""
        alternatives = self._alternatives(nodes, place)
        leading = list(islice(alternatives, PREFERRED_OPTIONS))
        if leading and not place.is_retry:
            preferred = self._preferred(leading, nodes, place)
            if preferred is not NO_PREFERENCE:
                return preferred
        earlier_failure = self.failed_at
        values = self._made_up(chain(leading, alternatives), place)
        value = next(values, UNSET)
        if place.is_retry and value is not UNSET:
            value = self._random.choice([value, *islice(values, self._random.randrange(4))])
        if value is not UNSET or place.is_optional:
            self.failed_at = earlier_failure
        elif nodes and not self.failed_at:
            self.failed_at = nodes[0].path
        return value

    @cached_property
    def _random(self) -> Random:
        return Random(0)

    def _preferred(self, shapes: list[Shape], nodes: Nodes, place: Place) -> Any:
        """Returns the caller's value, or the emptiness that it is content with: UNSET or None."""
        if shapes[0].is_constant:
            return NO_PREFERENCE  # a union's tag often has a default and so is optional, yet parsers need it
        fields = []
        for shape in shapes:
            fields.append(self._field(shape, nodes, place))
            value = self._preferences.value(fields[-1])
            if value is not UNSET and self._accepts(nodes, value):
                return value
        if not place.containers or self._preferences.fills(fields[0]):
            return NO_PREFERENCE
        if place.is_optional:
            return UNSET
        return None if self._accepts(nodes, None) else NO_PREFERENCE

    def _values(self, nodes: Nodes, place: Place) -> Iterator[Any]:
        return self._made_up(self._alternatives(nodes, place), place)

    def _made_up(self, shapes: Iterator[Shape], place: Place) -> Iterator[Any]:
        """Yields values that fit one of the shapes, whatever the caller prefers."""
        if len(place.containers) > MAX_DEPTH:
            return
        for shape in shapes:
            if "enum" in shape.keywords:
                yield from self._accepted(_listed(shape, place), shape, place)
                continue
            for type_name in shape.types:
                yield from self._accepted(self._candidates(type_name, shape, place), shape, place)

    def _accepted(self, candidates: Iterator[Any], shape: Shape, place: Place) -> Iterator[Any]:
        misses = 0
        for candidate in candidates:
            if self._accepts(shape.nodes, candidate):
                misses = 0
                yield candidate
                continue
            if consequences := self._consequences(shape, candidate):
                yield from islice(self._values(shape.nodes + consequences, replace(place, is_optional=False)), 1)
            misses += 1
            if misses > MAX_MISSES + len(shape.keywords.get("enum", ())):
                return

    def _accepts(self, nodes: Nodes, value: Any) -> bool:
        if isinstance(value, str | list | dict):
            self._budget.spend(len(msgspec.json.encode(value)) // BYTES_PER_STEP)
        for node in nodes:  # noqa: SIM110
            if node.key and not self._validator.accepts(node, value, self._budget):
                return False
        return True

    def _consequences(self, shape: Shape, candidate: Any) -> Nodes:
        """Returns the conditional subschemas that a candidate has set off, and that it was not built from."""
        found = []
        for part in shape.parts:
            if "if" in part.keywords:
                branch = "then" if self._accepts((part.keywords["if"],), candidate) else "else"
                found.append(part.keywords.get(branch, part))
            for name, dependent in part.keywords.get("dependentSchemas", {}).items():
                if isinstance(candidate, dict) and name in candidate:
                    found.append(dependent)
        return tuple(node for node in found if node not in shape.parts)

    def _field(self, shape: Shape, nodes: Nodes, place: Place) -> Field:
        item_type = ""
        if shape.types[0] == "array":
            for item in islice(self._alternatives(shape.item_schemas(0), Place(is_retry=True)), 1):
                item_type = item.types[0]
        return Field(
            name=place.name,
            parent=place.parent,
            siblings=place.siblings,
            position=place.position,
            in_array=place.in_array,
            is_optional=place.is_optional,
            type=shape.types[0],
            item_type=item_type,
            keywords=shape.keywords,
            fits=partial(self._accepts, nodes),
        )

    # Unions

    def _alternatives(self, nodes: Nodes, place: Place) -> Iterator[Shape]:
        """Yields the shapes that result from picking one option of every `anyOf` and `oneOf`."""
        shape = self._shapes.of(nodes, self._budget)
        if not shape.types:
            return
        if not shape.choices:
            yield shape
            return
        for option in self._ranked_options(shape, place):
            yield from self._alternatives((*nodes, option), place)

    def _ranked_options(self, shape: Shape, place: Place) -> list[Node]:
        """Returns the options of a shape's first choice: the preferred one first, and null last."""
        options = [option for option in shape.choices[0] if option.size != inf]
        self._budget.spend(len(options))
        if not place.has_room(shape, self._budget):
            return sorted(options, key=lambda option: option.size)
        options.sort(key=lambda option: (option.size > OPTIONAL_SIZE, option.keywords.get("type") == {"null"}))
        tagged = {self._tag(option): option for option in options}
        tags = [tag for tag in tagged if tag]
        if len(tags) < 2 or place.is_retry:
            return options
        # The caller sees a tagged union as an enum of its tags.
        as_enum = replace(self._field(shape, (), place), type="string", keywords=shape.keywords | {"enum": tags})
        tag = self._preferences.value(as_enum)
        first = tagged[tag if tag in tags else tags[place.position % len(tags)]]
        options.remove(first)
        return [first, *options]

    def _tag(self, option: Node) -> str:
        """Returns the text that tells an option from the others: its own constant, or that of a property."""
        properties = self._shapes.of((option,), self._budget).keywords.get("properties", {})
        for part in (option, *properties.values()):
            shape = self._shapes.of((part,), self._budget)
            if shape.is_constant and shape.types[:1] == ["string"]:
                return str(shape.keywords["enum"][0])
        return ""

    # Candidates

    def _candidates(self, type_name: str, shape: Shape, place: Place) -> Iterator[Any]:
        if type_name == "null":
            yield None
        elif type_name == "boolean":
            yield from (True, False)
        elif type_name == "string":
            yield from self._strings(shape, place)
        elif type_name in ("number", "integer"):
            yield from numbers(shape, place.position, whole=type_name == "integer")
        else:
            build_one = self._object if type_name == "object" else self._array
            while (candidate := build_one(shape, place)) is not UNSET:
                yield candidate
                place = replace(place, is_retry=True, position=place.position + 1)

    def _strings(self, shape: Shape, place: Place) -> Iterator[str]:
        if content := shape.keywords.get("contentSchema"):
            value = self.build((content,), replace(place, containers=(*place.containers, shape), is_optional=False))
            if value is not UNSET:
                yield msgspec.json.encode(value).decode()
        yield from strings(shape, place.name, place.position, self._budget)

    def _object(self, shape: Shape, place: Place) -> Any:
        least = shape.keywords.get("minProperties", 0)
        most = shape.keywords.get("maxProperties", inf)
        self._budget.spend(least)
        inside = replace(place, parent=place.name, siblings=shape.declared, containers=(*place.containers, shape))
        found: dict[str, Any] = {}

        def add(name: str, is_optional: bool) -> None:
            member = replace(inside, name=name, is_optional=is_optional)
            value = self.build(shape.property_schemas(name), member)
            if value is not UNSET:
                found[name] = value

        for name in shape.required:
            add(name, is_optional=False)
            if name not in found:
                return UNSET
        for name in self._optional_names(shape, place):
            if len(found) < most:
                add(name, is_optional=True)
        if shape.is_map and place.has_room(shape, self._budget) and not place.is_retry:
            least = max(least, min(most, self._preferences.length(self._field(shape, (), place))))
        if len(found) < least:
            for name in islice(self._possible_names(shape), least + len(shape.declared) + MAX_MISSES):
                if name not in found:
                    add(name, is_optional=False)
                if len(found) == least:
                    break
        in_declared_order = {name: found[name] for name in shape.declared if name in found}
        return in_declared_order | found

    def _optional_names(self, shape: Shape, place: Place) -> Iterator[str]:
        has_room = place.has_room(shape, self._budget)
        for name in shape.optional[:MAX_OPTIONAL]:
            schemas = shape.property_schemas(name)
            if self._shapes.of(schemas, self._budget).is_constant and not place.is_retry:
                yield name
            elif place.is_retry and self._random.random() < 0.5:
                continue
            elif has_room and schemas[0].size <= OPTIONAL_SIZE:
                yield name

    def _possible_names(self, shape: Shape) -> Iterator[str]:
        """Yields the names that an object declares, and then made-up ones that it allows."""
        yield from shape.optional
        rules = (*shape.every("propertyNames"), A_STRING)
        key = Place()
        for patterns in shape.every("patternProperties"):
            for pattern, member in patterns.items():
                if member.size != inf:
                    yield from self._values((*rules, self._shapes.node_for(pattern)), key)
        yield from self._values(rules, key)

    def _array(self, shape: Shape, place: Place) -> Any:
        wanted: list[Node] = []  # what the next items must also match
        for part in shape.parts:
            if "contains" in part.keywords:
                self._budget.spend(part.keywords.get("minContains", 1))
                wanted += [part.keywords["contains"]] * part.keywords.get("minContains", 1)
        least = shape.keywords.get("minItems", 0)
        most = shape.keywords.get("maxItems", inf)
        self._budget.spend(least)
        length = max(least, min(most, self._wished_length(shape, place)))
        inside = replace(place, in_array=True, is_optional=False, containers=(*place.containers, shape))
        items = Items(is_unique=shape.keywords.get("uniqueItems", False))
        while len(items.values) < length or (wanted and len(items.values) < min(most, length + MAX_MISSES)):
            schemas = shape.item_schemas(len(items.values))
            item_place = replace(inside, position=place.position + len(items.values))
            if wanted and self._add_item(items, (*schemas, wanted[0]), item_place):
                wanted.pop(0)
            elif not self._add_item(items, schemas, item_place):
                break
        return items.values if len(items.values) >= least else UNSET

    def _wished_length(self, shape: Shape, place: Place) -> int:
        if prefixes := shape.every("prefixItems"):
            return max(map(len, prefixes))
        if not place.has_room(shape, self._budget) or any(node.size > OPTIONAL_SIZE for node in shape.item_schemas(0)):
            return 0
        if place.is_retry:
            return self._random.randrange(4)
        return self._preferences.length(self._field(shape, (), place))

    def _add_item(self, items: "Items", schemas: Nodes, place: Place) -> bool:
        item = self.build(schemas, place)
        if item is UNSET:
            return False
        if items.add(item):
            return True
        # One stream for the whole array, so that the search for a new item goes on where it stopped.
        spare = items.spare.setdefault(schemas, self._values(schemas, replace(place, is_retry=True)))
        return any(items.add(other) for other in islice(spare, len(items.values) + 10 * MAX_MISSES))


class Items:
    """The items of an array that is being built."""

    def __init__(self, is_unique: bool) -> None:
        self.values: list[Any] = []
        self.spare: dict[Nodes, Iterator[Any]] = {}
        self._is_unique = is_unique
        self._seen: set[bytes] = set()

    def add(self, item: Any) -> bool:
        """Adds the item, unless it is a forbidden duplicate."""
        if self._is_unique:
            is_whole = isinstance(item, float) and item.is_integer()  # to JSON Schema, 1.0 is 1
            identity = msgspec.json.encode(int(item) if is_whole else item, order="sorted")
            if identity in self._seen:
                return False
            self._seen.add(identity)
        self.values.append(item)
        return True


def _listed(shape: Shape, place: Place) -> Iterator[Any]:
    """Yields the values of an enum, starting at another one for each position, and null last."""
    listed = shape.keywords["enum"]
    for offset in range(len(listed)):
        value = listed[(place.position + offset) % len(listed)]
        if value is not None:
            yield value
    if None in listed:
        yield None
