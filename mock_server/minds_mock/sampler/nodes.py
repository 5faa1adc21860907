"""A schema as a graph of nodes, and what takes the whole graph to tell: loops, sizes and contradictions."""

from math import inf
from typing import Any

from .budget import Budget
from .errors import SchemaRefused

MAX_COMPOSITION_DEPTH = 32  # of $ref, allOf and the like on one value; the validator follows them on the native stack
ALL_TYPES = frozenset({"object", "array", "string", "number", "integer", "boolean", "null"})

# The keywords that hold one subschema, a list of them, and a map of them.
UNEVALUATED = frozenset({"unevaluatedItems", "unevaluatedProperties"})
HOLDS_ONE = UNEVALUATED | {"not", "if", "then", "else", "items", "contains", "additionalProperties", "propertyNames"}
HOLDS_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
HOLDS_MAP = frozenset({"properties", "patternProperties", "dependentSchemas"})

RANGES = {
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
}


class Node:
    """One subschema, in the keywords of draft 2020-12, with nodes for its subschemas and `allOf` for a reference.

    Its `type` is a set, which has "integer" whenever it has "number".
    """

    def __init__(self, keywords: dict[str, Any], path: str = "", key: str = "") -> None:
        self.keywords = keywords
        self.path = path
        self.key = key  # its name in the validator; a node that the builder makes up has none
        self.annotations: dict[str, Any] = {}
        self.size: float = 1  # about how many parts its smallest value has; infinite if it has no value

    def in_place(self) -> list["Node"]:
        """The subschemas that apply to the same value as this one."""
        found: list[Node] = []
        for keyword, held in self.keywords.items():
            if keyword in ("allOf", "anyOf", "oneOf"):
                found += held
            elif keyword in ("not", "if", "then", "else"):
                found.append(held)
            elif keyword == "dependentSchemas":
                found += held.values()
        return found

    def required_parts(self) -> list["Node"]:
        """The schemas of the properties that an object must have."""
        properties = self.keywords.get("properties", {})
        return [properties[name] for name in self.keywords.get("required", ()) if name in properties]


Nodes = tuple[Node, ...]

AN_OBJECT = Node({"type": frozenset({"object"})})
A_STRING = Node({"type": frozenset({"string"})})


def check_composition(node: Node, budget: Budget, above: Nodes = ()) -> None:
    """Visits all that applies in place, as the validator will, and refuses a loop or too deep a nest."""
    if node in above:
        raise SchemaRefused(node.path, "its references lead back to it without describing a value")
    if len(above) > MAX_COMPOSITION_DEPTH:
        raise SchemaRefused(node.path, f"it is composed deeper than the mock's limit of {MAX_COMPOSITION_DEPTH}")
    for part in node.in_place():
        budget.spend()
        check_composition(part, budget, (*above, node))


def estimate_sizes(nodes: list[Node], budget: Budget) -> None:
    """Sets each node's size. Sizes start infinite and shrink until they settle, so endless recursion stays infinite."""
    for node in nodes:
        node.size = inf
    has_changed = True
    while has_changed:
        budget.spend(len(nodes) // 2)
        has_changed = False
        for node in reversed(nodes):
            size = _size(node)
            if size < node.size:
                node.size = size
                has_changed = True


def contradiction(node: Node, above: Nodes = ()) -> SchemaRefused:
    """Says where and why a node of infinite size has no value."""
    if node in above:
        return SchemaRefused(node.path, "it must contain itself, so no value of it ever ends")
    for part in (*node.keywords.get("allOf", ()), *node.required_parts()):
        if part.size == inf:
            return contradiction(part, (*above, node))
    for type_name in sorted(node.keywords.get("type", ())):
        if _has_empty_range(node, type_name):
            least, most = RANGES[type_name]
            return SchemaRefused(node.path, f"its {least} is greater than its {most}")
    return SchemaRefused(node.path, "no value can fit it")


def _size(node: Node) -> float:
    keywords = node.keywords
    if keywords.get("enum") == []:
        return inf
    size = inf
    for type_name in keywords.get("type", ("null",)):
        size = min(size, _size_as(node, type_name))
    for part in keywords.get("allOf", ()):
        size = max(size, part.size)
    for keyword in ("anyOf", "oneOf"):
        if keyword in keywords:
            size = max(size, min(option.size for option in keywords[keyword]))
    return size


def _size_as(node: Node, type_name: str) -> float:
    keywords = node.keywords
    if _has_empty_range(node, type_name):
        return inf
    size: float = 1
    if type_name == "object":
        size += sum(part.size for part in node.required_parts())
    elif type_name == "array" and "items" in keywords:
        repeated = keywords.get("minItems", 0) - len(keywords.get("prefixItems", ()))
        if repeated > 0:
            size += repeated * float(keywords["items"].size)
    return size


def _has_empty_range(node: Node, type_name: str) -> bool:
    if type_name not in RANGES:
        return False
    least, most = RANGES[type_name]
    return bool(node.keywords.get(least, -inf) > node.keywords.get(most, inf))
