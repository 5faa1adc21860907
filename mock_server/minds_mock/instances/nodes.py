"""A schema as a graph: 2020-12 keywords, nodes in place of subschemas, and references as `allOf`."""

from collections.abc import Iterator
from typing import Any

# A number is an integer or a fraction; with the two apart, types can be intersected and negated as sets.
KINDS_OF_TYPE = {
    "object": frozenset({"object"}),
    "array": frozenset({"array"}),
    "string": frozenset({"string"}),
    "number": frozenset({"integer", "fraction"}),
    "integer": frozenset({"integer"}),
    "boolean": frozenset({"boolean"}),
    "null": frozenset({"null"}),
}
ALL_KINDS = frozenset[str]().union(*KINDS_OF_TYPE.values())

UNEVALUATED = frozenset({"unevaluatedItems", "unevaluatedProperties"})
HOLDS_ONE = UNEVALUATED | {
    "not",
    "if",
    "then",
    "else",
    "items",
    "contains",
    "additionalProperties",
    "propertyNames",
}
HOLDS_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
HOLDS_MAP = frozenset({"properties", "patternProperties", "dependentSchemas"})
IN_PLACE = frozenset({"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"})


class Node:
    """One subschema. Those that the search makes up have no `key`: they steer it but are not validated."""

    __slots__ = ("hints", "key", "keywords", "path", "reach", "size")

    def __init__(self, keywords: dict[str, Any], path: str = "", key: str = "") -> None:
        self.keywords = keywords
        self.path = path
        self.key = key
        self.hints: dict[str, Any] = {}  # annotations that suggest a value without constraining it
        self.reach = 1  # its weight with every subschema that applies in place written out
        self.size: float = 1  # about how many parts its smallest value has

    def in_place(self) -> Iterator["Node"]:
        """The subschemas that apply to the same value as this one."""
        for keyword, held in self.keywords.items():
            if keyword in IN_PLACE:
                if keyword in HOLDS_ONE:
                    yield held
                else:
                    yield from held.values() if keyword in HOLDS_MAP else held

    def is_false(self) -> bool:
        return not self.keywords.get("type", ALL_KINDS)

    def target(self) -> "Node":
        """The node itself or, if it only wraps another, that one."""
        node = self
        while len(node.keywords.get("allOf", ())) == 1 and len(node.keywords) == 1:
            node = node.keywords["allOf"][0]
        return node


Nodes = tuple[Node, ...]

ANYTHING = Node({})
NOTHING = Node({"type": frozenset()})
AN_OBJECT = Node({"type": KINDS_OF_TYPE["object"]})
A_STRING = Node({"type": KINDS_OF_TYPE["string"]})
