"""Reads a schema of any draft, or of OpenAPI 3.0, into nodes, and refuses what is malformed.

Generators mix the drafts' spellings whatever their `$schema` says, so all spellings are taken everywhere.
"""

from typing import Any

import msgspec

from .budget import Budget
from .errors import SchemaRefused
from .formats import is_local_time
from .nodes import ALL_TYPES, HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, Node, check_composition, estimate_sizes
from .patterns import Pattern
from .references import References, Scope, pointer

NODE_STEPS = 5  # to read a subschema and compile it for the validator
MAX_COUNT = 2**31
BOUNDS = frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"})
COUNTS = frozenset(end + what for end in ("min", "max") for what in ("Length", "Items", "Properties", "Contains"))
SIMPLE = {"enum": (list, "a list"), "format": (str, "a string"), "uniqueItems": (bool, "true or false")}
ANNOTATIONS = frozenset({"description", "default", "examples", "example", "contentEncoding", "contentMediaType"})
REFERENCES = frozenset({"$ref", "$dynamicRef", "$recursiveRef"})
DEPENDENCIES = frozenset({"dependentSchemas", "dependentRequired", "dependencies"})


class Reader:
    def __init__(self, encoded: bytes, budget: Budget) -> None:
        budget.spend(len(encoded) // 50)
        self._budget = budget
        self._document = msgspec.json.decode(encoded)
        self._ignores_ref_siblings = "/draft-0" in str(self._document.get("$schema"))
        has_ids = b'"$id"' in encoded or b'"id":"' in encoded or b'nchor":' in encoded
        self._references = References(self._document, has_ids, budget)
        self._nodes: list[Node] = []
        self._node_of: dict[tuple[int, Scope], Node] = {}
        self._unread: list[tuple[Node, dict[str, Any], Scope]] = []
        self._patterns: dict[str, Pattern] = {}

    def read(self) -> list[Node]:
        """All the nodes that the root leads to, the root first."""
        self._node(self._document, "", ())
        for node, schema, scope in self._unread:  # grows while it is read
            self._fill(node, schema, scope)
        for node in self._nodes:
            check_composition(node, self._budget)
        estimate_sizes(self._nodes, self._budget)
        return self._nodes

    def _node(self, schema: Any, path: str, scope: Scope) -> Node:
        if schema is True:
            return self._new({}, path)
        if schema is False or schema == {"not": {}}:
            return self._new({"type": frozenset()}, path)
        if not isinstance(schema, dict):
            raise SchemaRefused(path, "a schema must be an object or a boolean")
        scope = self._references.scope_at(schema, scope)
        if (id(schema), scope) not in self._node_of:
            node = self._node_of[id(schema), scope] = self._new({}, path)
            self._unread.append((node, schema, scope))
        return self._node_of[id(schema), scope]

    def _new(self, keywords: dict[str, Any], path: str) -> Node:
        self._budget.spend(NODE_STEPS)
        node = Node(keywords, path, key=str(len(self._nodes)))
        self._nodes.append(node)
        return node

    def _fill(self, node: Node, schema: dict[str, Any], scope: Scope) -> None:
        if schema.get("nullable") is True:
            inner = self._new({}, node.path)
            node.keywords["anyOf"] = [inner, self._new({"type": frozenset({"null"})}, node.path)]
            node = inner
        keywords, path = node.keywords, node.path
        also: list[Node] = []  # what must hold beside the node's own keywords
        for keyword, value in self._modernised(schema).items():
            if keyword in ANNOTATIONS:
                node.annotations[keyword] = value
            elif keyword == "contentSchema":
                node.annotations[keyword] = self._node(value, f"{path}/{keyword}", scope)
            elif keyword in REFERENCES:
                target, target_path = self._references.resolve(schema, keyword, path, scope)
                also.append(self._node(target, target_path, scope))
            elif keyword == "const":
                also.append(self._new({"enum": [value]}, path))
            elif keyword in DEPENDENCIES:
                also.append(self._new({"dependentSchemas": self._map(keyword, value, path, scope)}, path))
            elif keyword == "pattern":
                keywords[keyword] = self._pattern(value, path)
            elif keyword == "items" and isinstance(value, list):
                keywords["prefixItems"] = self._list(keyword, value, path, scope)
            elif keyword == "additionalItems" and isinstance(schema.get("items"), list):
                keywords["items"] = self._node(value, f"{path}/{keyword}", scope)
            elif keyword in HOLDS_ONE:
                keywords[keyword] = self._node(value, f"{path}/{keyword}", scope)
            elif keyword in HOLDS_LIST:
                keywords[keyword] = self._list(keyword, value, path, scope)
            elif keyword in HOLDS_MAP:
                keywords[keyword] = self._map(keyword, value, path, scope)
            elif keyword in BOUNDS or keyword in COUNTS or keyword in SIMPLE or keyword in ("type", "required"):
                keywords[keyword] = _checked(keyword, value, path)
        if also:
            keywords["allOf"] = also + keywords.get("allOf", [])
        if keywords.get("prefixItems") == []:
            del keywords["prefixItems"]
        if "pattern" in keywords and is_local_time(keywords.get("format", ""), keywords["pattern"]):
            del keywords["format"]

    def _modernised(self, schema: dict[str, Any]) -> dict[str, Any]:
        if self._ignores_ref_siblings and "$ref" in schema:
            return {keyword: schema[keyword] for keyword in ("$ref", "description") if keyword in schema}
        for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
            if isinstance(schema.get(exclusive), bool):
                schema = dict(schema)
                if schema.pop(exclusive) and inclusive in schema:
                    schema[exclusive] = schema.pop(inclusive)
        return schema

    def _list(self, keyword: str, value: Any, path: str, scope: Scope) -> list[Node]:
        if not isinstance(value, list) or (not value and keyword.endswith("Of")):
            raise SchemaRefused(path, f"{keyword} must be a list of one or more schemas")
        return [self._node(item, f"{path}/{keyword}/{index}", scope) for index, item in enumerate(value)]

    def _map(self, keyword: str, value: Any, path: str, scope: Scope) -> dict[Any, Node]:
        if not isinstance(value, dict):
            raise SchemaRefused(path, f"{keyword} must be an object")
        members: dict[Any, Node] = {}
        for name, member in value.items():
            where = pointer(f"{path}/{keyword}", name)
            if keyword in DEPENDENCIES and isinstance(member, list):
                members[name] = self._new({"required": _checked("required", member, where)}, where)
            elif keyword == "patternProperties":
                members[self._pattern(name, where)] = self._node(member, where, scope)
            else:
                members[name] = self._node(member, where, scope)
        return members

    def _pattern(self, source: Any, path: str) -> Pattern:
        if not isinstance(source, str):
            raise SchemaRefused(path, "pattern must be a string")
        if source not in self._patterns:
            try:
                self._patterns[source] = Pattern(source, self._budget)
            except ValueError as error:
                raise SchemaRefused(path, f"the pattern {source[:200]!r} {error}") from None
        return self._patterns[source]


def _checked(keyword: str, value: Any, path: str) -> Any:
    """The value of a keyword that holds plain data, in the form that nodes keep."""
    if keyword == "type":
        return _types(value, path)
    if keyword == "required":
        if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
            raise SchemaRefused(path, "required must be a list of property names")
        return list(dict.fromkeys(value))
    if keyword in SIMPLE:
        expected, description = SIMPLE[keyword]
        if not isinstance(value, expected):
            raise SchemaRefused(path, f"{keyword} must be {description}")
        return value
    if type(value) not in (int, float):
        raise SchemaRefused(path, f"{keyword} must be a number")
    if keyword == "multipleOf" and value <= 0:
        raise SchemaRefused(path, "multipleOf must be greater than 0")
    if keyword in COUNTS:
        if value < 0 or value % 1:
            raise SchemaRefused(path, f"{keyword} must be a whole number, 0 or more")
        return min(int(value), MAX_COUNT)
    return value


def _types(value: Any, path: str) -> frozenset[str]:
    names = value if isinstance(value, list) else [value]
    if not names or not all(isinstance(name, str) and name in ALL_TYPES for name in names):
        raise SchemaRefused(path, f"type must be one of {', '.join(sorted(ALL_TYPES))}, or a list of them")
    if "number" in names:
        return frozenset([*names, "integer"])
    return frozenset(names)
