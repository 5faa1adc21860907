"""Reads a schema into nodes, refusing what is malformed. Definitions that nothing uses are not read."""

from typing import Any

import msgspec

from . import limits
from .budget import Budget
from .dialects import forbids_time_zone, ignores_ref_siblings, modernised
from .errors import SchemaRefused
from .graph import estimate_sizes, measure_composition
from .keywords import PLAIN_KEYWORDS
from .nodes import HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, Node
from .patterns import Pattern
from .references import References, pointer

REFERENCE_KEYWORDS = ("$ref", "$dynamicRef", "$recursiveRef")
DEPENDENCY_KEYWORDS = ("dependentSchemas", "dependentRequired", "dependencies")
HINT_KEYWORDS = frozenset({"default", "examples", "example", "contentEncoding", "contentMediaType", "contentSchema"})
ID_MARKS = (b'"$id"', b'"id":"', b'nchor":')
NODE_STEPS = 20  # includes compiling it for the validator
# Validators that do not know `nullable` reject null, so it is made to look large and is chosen last.
NULLABLE_NULL_SIZE = 1000


class Reader:
    def __init__(self, encoded: bytes, budget: Budget) -> None:
        budget.spend(len(encoded) // 40)
        self.budget = budget
        self.encoded = encoded
        self.document = msgspec.json.decode(encoded)
        self.nodes: list[Node] = []
        self.patterns: dict[str, Pattern] = {}
        self._references: References | None = None
        self._known: dict[int, Node] = {}
        self._queue: list[tuple[Node, dict[str, Any]]] = []

    def read(self) -> Node:
        root = self._node(self.document, "")
        for node, schema in self._queue:
            self._fill(node, schema)
        has_references = self._references is not None
        measure_composition(self.nodes, has_references, self.budget)
        estimate_sizes(self.nodes, has_references, self.budget)
        return root

    def _node(self, schema: Any, path: str) -> Node:
        if isinstance(schema, bool):
            return self._new({} if schema else {"type": frozenset()}, path)
        if not isinstance(schema, dict):
            raise SchemaRefused(path, "a schema must be an object or a boolean")
        node = self._known.get(id(schema))
        if node is None:
            node = self._known[id(schema)] = self._new({}, path)
            self._queue.append((node, schema))
        return node

    def _new(self, keywords: dict[str, Any], path: str) -> Node:
        if len(self.nodes) == limits.SUBSCHEMAS:
            raise SchemaRefused(path, f"the schema has more than {limits.SUBSCHEMAS:,} subschemas")
        self.budget.spend(NODE_STEPS + len(path) // 100)
        node = Node(keywords, path, key=str(len(self.nodes)))
        self.nodes.append(node)
        return node

    def _fill(self, node: Node, original: dict[str, Any]) -> None:
        path = self.budget.path = node.path
        if original.get("nullable") is True:
            node = self._allow_null(node)
        schema, renamed = modernised(original)
        if "$ref" in schema and ignores_ref_siblings(self.document):
            schema = {"$ref": schema["$ref"]}
        keywords = node.keywords
        targets = []
        for keyword, value in schema.items():
            if keyword in PLAIN_KEYWORDS:
                keywords[keyword] = self._plain(keyword, value, path)
            elif keyword in HINT_KEYWORDS:
                is_schema = keyword == "contentSchema"
                node.hints[keyword] = self._node(value, f"{path}/{keyword}") if is_schema else value
            elif keyword == "pattern":
                keywords[keyword] = self._pattern(value, path)
            elif keyword in REFERENCE_KEYWORDS:
                targets.append(self._follow(original, keyword, path))
            elif keyword in DEPENDENCY_KEYWORDS:
                self._add_dependencies(keywords.setdefault("dependentSchemas", {}), keyword, value, path)
            elif keyword in HOLDS_ONE:
                keywords[keyword] = self._node(value, f"{path}/{renamed.get(keyword, keyword)}")
            elif keyword in HOLDS_MAP:
                keywords[keyword] = self._map(keyword, value, path)
            elif keyword in HOLDS_LIST and (value != [] or keyword != "prefixItems"):
                keywords[keyword] = self._list(renamed.get(keyword, keyword), value, path)
        if "pattern" in keywords and forbids_time_zone(keywords.get("format", ""), keywords["pattern"], self.budget):
            del keywords["format"]
        if targets:
            keywords["allOf"] = targets + keywords.get("allOf", [])

    def _allow_null(self, node: Node) -> Node:
        """Makes the node a choice between null and a new node, which is returned."""
        inner, null = self._new({}, node.path), self._new({"type": frozenset({"null"})}, node.path)
        null.size = NULLABLE_NULL_SIZE
        node.keywords["anyOf"] = [inner, null]
        return inner

    def _plain(self, keyword: str, value: Any, path: str) -> Any:
        if isinstance(value, list):
            self.budget.spend(len(value))
        try:
            return PLAIN_KEYWORDS[keyword](value)
        except ValueError as error:
            raise SchemaRefused(path, f"{keyword} {error}") from None

    def _list(self, keyword: str, value: Any, path: str) -> list[Node]:
        if not isinstance(value, list) or not value:
            raise SchemaRefused(path, f"{keyword} must be a list of one or more schemas")
        return [self._node(item, f"{path}/{keyword}/{index}") for index, item in enumerate(value)]

    def _map(self, keyword: str, value: Any, path: str) -> dict[Any, Node]:
        members = _members(keyword, value, path)
        if keyword == "patternProperties":
            return {self._pattern(name, where): self._node(schema, where) for name, schema, where in members}
        return {name: self._node(schema, where) for name, schema, where in members}

    def _add_dependencies(self, found: dict[str, Node], keyword: str, value: Any, path: str) -> None:
        for name, needs, where in _members(keyword, value, path):
            if isinstance(needs, list) or keyword == "dependentRequired":
                node = self._new({"required": self._plain("required", needs, where)}, where)
            else:
                node = self._node(needs, where)
            found[name] = self._new({"allOf": [found[name], node]}, where) if name in found else node

    def _pattern(self, source: Any, path: str) -> Pattern:
        if not isinstance(source, str):
            raise SchemaRefused(path, "pattern must be a string")
        if source not in self.patterns:
            try:
                self.patterns[source] = Pattern(source, self.budget)
            except ValueError as error:
                raise SchemaRefused(path, f"the pattern {source[:200]!r} {error}") from None
        return self.patterns[source]

    def _follow(self, schema: dict[str, Any], keyword: str, path: str) -> Node:
        if self._references is None:
            has_ids = any(mark in self.encoded for mark in ID_MARKS)
            self._references = References(self.document, has_ids, self.budget)
        return self._node(*self._references.resolve(schema, keyword, path))


def _members(keyword: str, value: Any, path: str) -> Any:
    if not isinstance(value, dict):
        raise SchemaRefused(path, f"{keyword} must be an object")
    return ((name, member, pointer(f"{path}/{keyword}", name)) for name, member in value.items())
