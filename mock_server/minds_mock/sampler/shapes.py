"""Merges the nodes that apply to one value, so that a candidate can be made from all their keywords at once."""

from math import inf
from typing import Any

from .budget import Budget
from .nodes import ALL_TYPES, Node, Nodes
from .patterns import Pattern

MAX_KEPT = 2000
TYPE_ORDER = ("string", "number", "integer", "boolean", "object", "array", "null")
TYPE_SUGGESTED_BY = {
    **dict.fromkeys(("properties", "required", "additionalProperties", "patternProperties", "minProperties"), "object"),
    **dict.fromkeys(("items", "prefixItems", "contains", "minItems"), "array"),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), "number"),
}
TYPE_NAMES = {str: "string", float: "number", int: "integer", bool: "boolean", dict: "object", list: "array"}


class Shape:
    """All of the `parts` hold, and so must one option of each of the `choices`."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        self.parts = dict.fromkeys(nodes)
        self.keywords: dict[str, Any] = {}  # the tightest of each bound, and otherwise the first value given
        unread = list(self.parts)
        for part in unread:  # grows while it is read
            self._merge(part)
            for inner in part.keywords.get("allOf", ()):
                if inner not in self.parts:
                    self.parts[inner] = None
                    unread.append(inner)
        unions = self.every("anyOf") + self.every("oneOf")
        self.choices: list[list[Node]] = [options for options in unions if self.parts.keys().isdisjoint(options)]
        self.innermost = unread[-1] if unread else None  # the same node each time that a recursion comes round
        self.types = self._types()
        self.is_constant = len(self.keywords.get("enum", ())) == 1
        self.required = self._names("required")
        self.declared = self._names("properties")
        self.optional = [name for name in self.declared if name not in self.required]
        self._declared_schemas: dict[str, Nodes] = {}

    @property
    def is_map(self) -> bool:
        """Whether it describes an object's entries without naming them."""
        if self.declared:
            return False
        rules = self.every("additionalProperties") + self.every("propertyNames")
        return "patternProperties" in self.keywords or any(rule.keywords and rule.size != inf for rule in rules)

    def every(self, keyword: str) -> list[Any]:
        """The value that each part gives to a keyword."""
        if keyword not in self.keywords:
            return []
        return [part.keywords[keyword] for part in self.parts if keyword in part.keywords]

    def _names(self, keyword: str) -> dict[str, None]:
        """The names that any part lists under `required` or `properties`, in order."""
        found: dict[str, None] = {}
        for names in self.every(keyword):
            found.update(dict.fromkeys(names))
        return found

    def property_schemas(self, name: str) -> Nodes:
        if name not in self.declared:
            return self._find_property_schemas(name)
        if name not in self._declared_schemas:
            self._declared_schemas[name] = self._find_property_schemas(name)
        return self._declared_schemas[name]

    def _find_property_schemas(self, name: str) -> Nodes:
        found = []
        for part in self.parts:
            own = []
            if name in part.keywords.get("properties", ()):
                own.append(part.keywords["properties"][name])
            for pattern, member in part.keywords.get("patternProperties", {}).items():
                if pattern.matches(name):
                    own.append(member)
            if not own and "additionalProperties" in part.keywords:
                own.append(part.keywords["additionalProperties"])
            found += own
        return tuple(found or self.every("unevaluatedProperties"))

    def item_schemas(self, index: int) -> Nodes:
        found = []
        for part in self.parts:
            if index < len(part.keywords.get("prefixItems", ())):
                found.append(part.keywords["prefixItems"][index])
            elif "items" in part.keywords:
                found.append(part.keywords["items"])
        return tuple(found or self.every("unevaluatedItems"))

    def _merge(self, part: Node) -> None:
        merged = self.keywords
        for keyword, held in (part.annotations | part.keywords).items():
            if keyword not in merged:
                merged[keyword] = held
            elif keyword == "type":
                merged[keyword] = merged[keyword] & held
            elif keyword == "enum":
                merged[keyword] = min(merged[keyword], held, key=len)
            elif keyword.startswith(("min", "exclusiveMin", "unique")):
                merged[keyword] = max(merged[keyword], held)
            elif keyword.startswith(("max", "exclusiveMax")):
                merged[keyword] = min(merged[keyword], held)

    def _types(self) -> list[str]:
        """The types allowed, those that the other keywords speak of first."""
        allowed = self.keywords.get("type", ALL_TYPES)
        if len(allowed) == 1:
            return list(allowed)
        suggested = [TYPE_SUGGESTED_BY[keyword] for keyword in self.keywords if keyword in TYPE_SUGGESTED_BY]
        if self.keywords.get("enum"):
            suggested.insert(0, TYPE_NAMES.get(type(self.keywords["enum"][0]), "null"))
        return [name for name in dict.fromkeys((*suggested, *TYPE_ORDER)) if name in allowed]


class Shapes:
    """The shapes of one schema. Each is merged once, as long as there are not too many to keep."""

    def __init__(self) -> None:
        self._shapes: dict[Nodes, Shape] = {}
        self._pattern_nodes: dict[Pattern, Node] = {}

    def of(self, nodes: Nodes, budget: Budget) -> Shape:
        shape = self._shapes.get(nodes)
        if shape is None:
            shape = Shape(nodes)
            if len(self._shapes) < MAX_KEPT:
                self._shapes[nodes] = shape
        budget.spend(1 + len(shape.parts) + len(shape.declared) // 10)
        return shape

    def node_for(self, pattern: Pattern) -> Node:
        """Returns a node for the strings that match a pattern."""
        return self._pattern_nodes.setdefault(pattern, Node({"pattern": pattern}))

    def allows_object(self, nodes: Nodes, budget: Budget) -> bool:
        """Whether an object can fit, going by types and enums alone."""
        shape = self.of(nodes, budget)
        listed = shape.keywords.get("enum", [{}])
        if "object" not in shape.types or not any(isinstance(value, dict) for value in listed):
            return False
        if not shape.choices:
            return True
        return any(self.allows_object((option,), budget) for option in shape.choices[0])
