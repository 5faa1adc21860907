"""Finds what a `$ref` or a `$dynamicRef` points to, inside the one document. Nothing is ever fetched."""

from typing import Any
from urllib.parse import unquote, urljoin

from .budget import Budget
from .errors import SchemaRefused

DEFAULT_BASE = "https://schema.invalid/"  # urljoin resolves relative ids only against a scheme that it knows
MAX_PATH = 1000
DATA_KEYWORDS = frozenset({"const", "enum", "default", "examples", "example"})
MAP_KEYWORDS = frozenset({"properties", "patternProperties", "$defs", "definitions", "dependentSchemas"})

Target = tuple[Any, str]  # a schema and its path
Scope = tuple[str, ...]  # the resources with dynamic anchors that lie on the way to a schema, outermost first


def pointer(path: str, name: str) -> str:
    """The JSON pointer to a member, cut short if it is too long to show."""
    escaped = name.replace("~", "~0").replace("/", "~1")
    return f"{path}/{escaped}"[:MAX_PATH]


class References:
    def __init__(self, document: Any, has_ids: bool, budget: Budget) -> None:
        self._budget = budget
        self._targets: dict[str, Target] = {DEFAULT_BASE: (document, "")}
        self._bases: dict[int, str] = {}
        self._dynamic_anchors: dict[str, dict[str, Target]] = {}  # by resource, then by name
        if has_ids:
            self._index(document, "", DEFAULT_BASE)

    def scope_at(self, schema: Any, outer: Scope) -> Scope:
        base = self._bases.get(id(schema), DEFAULT_BASE)
        if base in self._dynamic_anchors and base not in outer:
            return (*outer, base)
        return outer

    def resolve(self, holder: dict[str, Any], keyword: str, path: str, scope: Scope) -> Target:
        reference = holder[keyword]
        if not isinstance(reference, str):
            raise SchemaRefused(path, f"{keyword} must be a string")
        address, _, fragment = reference.partition("#")
        base = urljoin(self._bases.get(id(holder), DEFAULT_BASE), address)
        fragment = unquote(fragment)
        if base not in self._targets:
            raise SchemaRefused(path, f"{keyword} {reference[:200]!r} points outside this schema")
        if keyword != "$ref" and fragment in self._dynamic_anchors.get(base, ()):
            for resource in scope:
                if fragment in self._dynamic_anchors[resource]:
                    return self._dynamic_anchors[resource][fragment]
        try:
            return self._follow(base, fragment)
        except (LookupError, TypeError, ValueError):
            raise SchemaRefused(path, f"{keyword} {reference[:200]!r} points to nothing") from None

    def _follow(self, base: str, fragment: str) -> Target:
        if fragment and not fragment.startswith("/"):
            return self._targets[f"{base}#{fragment}"]
        target, path = self._targets[base]
        for token in fragment.split("/")[1:]:
            name = token.replace("~1", "/").replace("~0", "~")
            target = target[int(name)] if isinstance(target, list) else target[name]
        return target, path + fragment

    def _index(self, value: Any, path: str, base: str) -> None:
        """Notes the id and the anchors of every schema within the value."""
        self._budget.spend(1 + len(base) // 100)
        if isinstance(value, list):
            for index, item in enumerate(value):
                self._index(item, f"{path}/{index}", base)
        elif isinstance(value, dict):
            base = self._register(value, path, base)
            for keyword, held in value.items():
                if keyword in MAP_KEYWORDS and isinstance(held, dict):
                    for name, member in held.items():
                        self._index(member, pointer(f"{path}/{keyword}", name), base)
                elif keyword not in DATA_KEYWORDS and isinstance(held, dict | list):
                    self._index(held, pointer(path, keyword), base)

    def _register(self, schema: dict[str, Any], path: str, base: str) -> str:
        """Notes one schema, and returns the base of the references in it."""
        anchors = [schema.get("$anchor"), schema.get("$dynamicAnchor")]
        identifier = schema.get("$id", schema.get("id"))
        if isinstance(identifier, str):
            address, _, fragment = identifier.partition("#")
            anchors.append(fragment)
            named = urljoin(base, address)
            self._targets.setdefault(named, (schema, path))
            # Some generators put a bare `id` on definitions and still point to them from the root.
            if "$id" in schema or not path or "/" in address or "." in address:
                base = named
        for anchor in anchors:
            if anchor and isinstance(anchor, str):
                self._targets.setdefault(f"{base}#{anchor}", (schema, path))
        dynamic_anchor = "" if schema.get("$recursiveAnchor") is True else schema.get("$dynamicAnchor")
        if isinstance(dynamic_anchor, str):
            self._dynamic_anchors.setdefault(base, {})[dynamic_anchor] = (schema, path)
        self._bases[id(schema)] = base
        return base
