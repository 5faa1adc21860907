"""Several nodes that apply to one value, merged."""

from typing import Any

from .budget import Budget
from .choices import CHOICE_KEYWORDS, Choice, choices_of
from .keywords import BOUNDS, LARGEST_COUNT
from .nodes import ALL_KINDS, Node, Nodes

TYPE_ORDER = ("string", "number", "boolean", "object", "array", "null")
TYPE_SUGGESTED_BY = {
    **dict.fromkeys(("properties", "required", "additionalProperties", "patternProperties"), "object"),
    **dict.fromkeys(("minProperties", "propertyNames", "dependentSchemas"), "object"),
    **dict.fromkeys(("items", "prefixItems", "contains", "minItems", "uniqueItems"), "array"),
    **dict.fromkeys((*BOUNDS, "multipleOf"), "number"),
}


class Shape:
    """The `parts` all hold, and one option of each of the `choices` is still to be picked."""

    __slots__ = ("choices", "hints", "keywords", "kinds", "parts", "path", "types")

    def __init__(self, nodes: Nodes, budget: Budget, base: "Shape | None" = None) -> None:
        """With a `base`, `nodes` is the option picked for its first choice."""
        self.parts: dict[Node, None] = dict(base.parts) if base else {}
        self.choices: list[Choice] = base.choices[1:] if base else []
        pending = list(reversed(nodes))
        while pending:
            node = pending.pop()
            if node not in self.parts:
                self.parts[node] = None
                if "allOf" in node.keywords:
                    budget.spend(len(node.keywords["allOf"]))
                    pending += reversed(node.keywords["allOf"])
                if not CHOICE_KEYWORDS.isdisjoint(node.keywords):
                    self.choices[:0] = choices_of(node, budget)
        budget.spend(6 + len(self.parts) + len(self.choices) // 16)

        self.path: str = base.path if base else nodes[0].target().path if nodes else ""
        self.kinds = ALL_KINDS
        self.keywords: dict[str, list[Any]] = {}  # each keyword, with the value that each part gives it
        self.hints: dict[str, Any] = {}
        for part in self.parts:
            for keyword, held in part.keywords.items():
                if keyword == "type":
                    self.kinds &= held
                else:
                    self.keywords.setdefault(keyword, []).append(held)
            if part.hints:
                self.hints = part.hints | self.hints
        self.types = self._types()

    def every(self, keyword: str) -> Any:
        return self.keywords.get(keyword, ())

    def count_range(self, least: str, most: str) -> tuple[int, int]:
        keywords = self.keywords
        low = max(keywords[least]) if least in keywords else 0
        return low, min(keywords[most]) if most in keywords else LARGEST_COUNT

    def suggestions(self) -> list[Any]:
        """The schema's own examples and default, which need not be valid."""
        if not self.hints:
            return []
        examples = self.hints.get("examples")
        found = examples[:3] if isinstance(examples, list) else []
        found += [self.hints.get("example"), self.hints.get("default")]
        return [value for value in found if isinstance(value, str | int | float) and value != ""]

    def _types(self) -> list[str]:
        """The types allowed, those that the other keywords speak of first."""
        allowed = ["number" if kind in ("integer", "fraction") else kind for kind in self.kinds]
        if len(allowed) == 1:
            return allowed
        suggested = [TYPE_SUGGESTED_BY[keyword] for keyword in self.keywords if keyword in TYPE_SUGGESTED_BY]
        return [name for name in dict.fromkeys((*suggested, *TYPE_ORDER)) if name in allowed]


def scope_of(node: Node, shape: Shape, budget: Budget) -> list[Node]:
    """The parts of the shape whose properties and items count as evaluated for the node's `unevaluated*`."""
    scope, seen = [node], {node}
    for part in scope:
        for inner in part.in_place():
            budget.spend(1)
            if inner in shape.parts and inner not in seen:
                seen.add(inner)
                scope.append(inner)
    return scope
