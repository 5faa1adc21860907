"""One jsonschema-rs validator that judges a value against any node, and pays for its work in steps.

The nodes are written back as the properties of one schema, so `{"7": value}` is checked against node 7.
"""

from contextvars import ContextVar
from typing import Any

import jsonschema_rs

from .budget import Budget, scan_steps
from .errors import SchemaRefused
from .nodes import HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, IN_PLACE, UNEVALUATED, Node
from .patterns import ENGINE_OPTIONS

HOLDS_SCHEMAS = HOLDS_ONE | HOLDS_LIST | HOLDS_MAP
SHARED_WHEN_PRESENT = HOLDS_SCHEMAS | {"pattern"}
LONG_LIST = 64

_budget: ContextVar[Budget] = ContextVar("budget")


class Toll:
    """A keyword that charges the budget. Once that is spent every toll fails, which ends the validation."""

    def __init__(self, parent_schema: dict[str, Any], value: Any, schema_path: list[str | int]) -> None:
        self.steps, self.lookarounds = value

    def validate(self, instance: Any) -> None:
        length = len(instance) if isinstance(instance, str | list | dict) else 0
        _budget.get().spend(scan_steps(self.steps, self.lookarounds, length))


class Validator:
    def __init__(self, nodes: list[Node]) -> None:
        self._referenced: set[str] = set()
        bodies = {node.key: self._body(node) for node in nodes}
        schema = {
            "$defs": {key: bodies[key] for key in self._referenced},
            "properties": {key: _ref(key) if key in self._referenced else bodies[key] for key in bodies},
        }
        try:
            self._is_valid = jsonschema_rs.Draft202012Validator(
                schema,
                validate_formats=True,
                offline=True,
                pattern_options=ENGINE_OPTIONS,
                keywords={"toll": Toll},
            ).is_valid
        except jsonschema_rs.ValidationError as error:
            key = str(error.instance_path[1]) if len(error.instance_path) > 1 else "0"
            path = next((node.path for node in nodes if node.key == key), "")
            raise SchemaRefused(path, "it uses a pattern or keyword that cannot be compiled") from None

    def accepts(self, node: Node, value: Any, budget: Budget) -> bool:
        _budget.set(budget)
        verdict = self._is_valid({node.key: value})
        budget.spend(2)  # raises if a toll could not be paid, in which case the verdict means nothing
        return verdict

    def _use(self, node: Node) -> Any:
        keywords = node.keywords
        if SHARED_WHEN_PRESENT.isdisjoint(keywords) and len(keywords.get("enum", ())) < LONG_LIST:
            return self._body(node)
        self._referenced.add(node.key)
        return _ref(node.key)

    def _body(self, node: Node) -> Any:
        if node.is_false():
            return False
        body: dict[str, Any] = {}
        toll = lookarounds = 0
        for keyword, held in node.keywords.items():
            if keyword == "type":
                held = ["number" if kind == "fraction" else kind for kind in held]
            elif keyword == "pattern":
                toll += held.match_steps
                lookarounds = held.lookarounds
                held = held.portable
            elif keyword == "patternProperties":
                toll += sum(pattern.match_steps for pattern in held) * 4
                held = self._by_pattern(held)
            elif keyword in HOLDS_SCHEMAS:
                if keyword in IN_PLACE or keyword == "contains":
                    toll += 2 if keyword in HOLDS_ONE else 2 + len(held) // 4
                elif keyword in UNEVALUATED:
                    toll += node.reach
                if keyword in HOLDS_ONE:
                    held = self._use(held)
                elif keyword in HOLDS_LIST:
                    held = [self._use(item) for item in held]
                else:
                    held = {name: self._use(member) for name, member in held.items()}
            elif keyword in ("enum", "required"):
                toll += len(held) // LONG_LIST
            body[keyword] = held
        if lookarounds_on_names := sum(p.lookarounds for p in node.keywords.get("patternProperties", ())):
            body = {"allOf": [{"propertyNames": {"toll": [0, lookarounds_on_names]}}, body]}
        return {"allOf": [{"toll": [toll, lookarounds]}, body]} if toll else body

    def _by_pattern(self, members: dict[Any, Node]) -> dict[str, Any]:
        written: dict[str, Any] = {}
        for pattern, member in members.items():
            # Two spellings can come to the same pattern.
            twin, schema = written.get(pattern.portable), self._use(member)
            written[pattern.portable] = schema if twin is None else {"allOf": [twin, schema]}
        return written


def _ref(key: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{key}"}
