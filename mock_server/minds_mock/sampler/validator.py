"""Judges a value against any node of a schema, with jsonschema-rs.

The nodes are written back as the properties of one schema, so `{"7": value}` is checked against node 7.
"""

import threading
from typing import Any

import jsonschema_rs

from .budget import Budget
from .errors import SchemaRefused
from .nodes import HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, Node
from .patterns import ENGINE_OPTIONS

COMPOUND = HOLDS_ONE | HOLDS_LIST | HOLDS_MAP | {"pattern"}
SHORT_ENUM = 16


class ValueValidator:
    def __init__(self, nodes: list[Node]) -> None:
        # jsonschema-rs passes a keyword no context, so each thread leaves its budget here.
        current = self._current = threading.local()

        class Step:
            """Pays for a visit to a subschema. Once the budget is spent it fails, which ends the validation."""

            def __init__(self, parent_schema: dict[str, Any], value: Any, schema_path: list[str | int]) -> None:
                self.backtracks = value

            def validate(self, instance: Any) -> None:
                current.budget.spend()
                if self.backtracks and isinstance(instance, str):
                    current.budget.spend((len(instance) // 100) ** 2)

        definitions = {}
        for node in nodes:
            if not _is_simple(node):
                backtracks = "pattern" in node.keywords and node.keywords["pattern"].backtracks
                definitions[node.key] = _written(node)
                if backtracks or node.in_place():
                    definitions[node.key] = {"allOf": [{"step": backtracks}, definitions[node.key]]}
        schema = {"$defs": definitions, "properties": {node.key: _use(node) for node in nodes}}
        try:
            self._validator = jsonschema_rs.Draft202012Validator(
                schema, validate_formats=True, offline=True, pattern_options=ENGINE_OPTIONS, keywords={"step": Step}
            )
        except jsonschema_rs.ValidationError as error:
            paths = (node.path for node in nodes if node.key in error.instance_path[1:2])
            raise SchemaRefused(next(paths, ""), "it uses a pattern or keyword that cannot be compiled") from None

    def accepts(self, node: Node, value: Any, budget: Budget) -> bool:
        self._current.budget = budget
        verdict = self._validator.is_valid({node.key: value})
        budget.spend()  # raises if a step could not be paid, in which case the verdict means nothing
        return verdict


def _is_simple(node: Node) -> bool:
    """Whether it is cheaper to copy the node than to refer to it."""
    return COMPOUND.isdisjoint(node.keywords) and len(node.keywords.get("enum", ())) <= SHORT_ENUM


def _use(node: Node) -> Any:
    if _is_simple(node):
        return _written(node)
    return {"$ref": f"#/$defs/{node.key}"}


def _written(node: Node) -> Any:
    """The node as JSON Schema."""
    written: dict[str, Any] = {}
    for keyword, held in node.keywords.items():
        if keyword == "type" and not held:
            return False
        if keyword == "type":
            written[keyword] = list(held)
        elif keyword == "pattern":
            written[keyword] = held.portable
        elif keyword == "patternProperties":
            written[keyword] = {}
            for pattern, member in held.items():  # two spellings can come to the same pattern
                written[keyword].setdefault(pattern.portable, {"allOf": []})["allOf"].append(_use(member))
        elif keyword in HOLDS_ONE:
            written[keyword] = _use(held)
        elif keyword in HOLDS_LIST:
            written[keyword] = [_use(item) for item in held]
        elif keyword in HOLDS_MAP:
            written[keyword] = {name: _use(member) for name, member in held.items()}
        else:
            written[keyword] = held
    return written
