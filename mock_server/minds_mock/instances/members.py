"""Which properties an object may or must have, and the schemas that apply to each."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from .nodes import NOTHING, Node, Nodes
from .shapes import Shape, scope_of

if TYPE_CHECKING:
    from .search import Search


class Members:
    def __init__(self, search: Search, shape: Shape) -> None:
        self.shape = shape
        self.required = dict.fromkeys(chain.from_iterable(shape.every("required")))
        self.declared = dict.fromkeys(chain.from_iterable(shape.every("properties")))
        self.optional = [name for name in self.declared if name not in self.required]
        # A union's tag often has a default and so is optional, yet parsers need it to pick a branch.
        self.tags = [
            name
            for properties in shape.every("properties")
            for name, node in properties.items()
            if name not in self.required and len(node.target().keywords.get("enum", ())) == 1
        ]
        self.order = [*self.declared, *(name for name in self.required if name not in self.declared)]
        search.budget.spend(4 + sum(map(len, (*shape.every("required"), *shape.every("properties")))))

    def schemas(self, search: Search, name: str) -> Nodes:
        return search.remember((self.shape, name), self._schemas, search, name)

    def _schemas(self, search: Search, name: str) -> Nodes:
        shape = self.shape
        search.budget.spend(2 + len(shape.parts) // 2)
        if "propertyNames" in shape.keywords and not search.accepts(tuple(shape.every("propertyNames")), name):
            return (NOTHING,)
        found: list[Node] = []
        for part in shape.parts:
            own = _own_schemas(search, part, name)
            found += own
            if not own and "unevaluatedProperties" in part.keywords:
                inner = scope_of(part, shape, search.budget)[1:]
                if not any("unevaluatedProperties" in p.keywords or _own_schemas(search, p, name) for p in inner):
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
            search.budget.spend(len(nodes) // 2)
            if not merged.kinds or (listed and not any(search.accepts(nodes, value) for value in listed)):
                return True
    return False
