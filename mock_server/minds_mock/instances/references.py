"""Finds what a `$ref` points to, inside the one document. Nothing is ever fetched."""

from typing import Any
from urllib.parse import unquote, urljoin

from .budget import Budget
from .errors import SchemaRefused

# urljoin resolves relative ids only against a scheme that it knows.
DEFAULT_BASE = "https://schema.invalid/"
DATA_KEYWORDS = frozenset({"const", "enum", "default", "examples", "example"})
NAMED_SCHEMAS = frozenset(
    {"properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies"}
)


def pointer(path: str, name: str) -> str:
    return f"{path}/{name.replace('~', '~0').replace('/', '~1')}"


class References:
    def __init__(self, document: Any, has_ids: bool, budget: Budget) -> None:
        self.budget = budget
        self.places: dict[str, tuple[Any, str]] = {DEFAULT_BASE: (document, "")}
        self.bases: dict[int, str] = {}
        self.dynamic_anchors: dict[str, tuple[Any, str]] = {}
        if has_ids:
            self._index(document)

    def resolve(self, holder: dict[str, Any], keyword: str, path: str) -> tuple[Any, str]:
        """The schema that `holder[keyword]` names, and that schema's path."""
        reference = holder[keyword]
        if not isinstance(reference, str):
            raise SchemaRefused(path, f"{keyword} must be a string")
        address, _, fragment = reference.partition("#")
        base = self._join(self.bases.get(id(holder), DEFAULT_BASE), address)
        fragment = unquote(fragment)
        if keyword != "$ref" and fragment in self.dynamic_anchors:
            return self.dynamic_anchors[fragment]
        if base not in self.places:
            raise SchemaRefused(path, f"{keyword} {reference[:200]!r} points outside this schema")
        try:
            if fragment and not fragment.startswith("/"):
                return self.places[f"{base}#{fragment}"]
            target, target_path = self.places[base]
            for token in fragment.split("/")[1:]:
                name = token.replace("~1", "/").replace("~0", "~")
                target = target[int(name) if isinstance(target, list) and name.isdigit() else name]
        except (LookupError, TypeError, ValueError):
            raise SchemaRefused(path, f"{keyword} {reference[:200]!r} points to nothing") from None
        return target, target_path + fragment

    def _index(self, document: Any) -> None:
        # Breadth first, so that the outermost dynamic anchor of a name is the one kept.
        queue = [(document, "", DEFAULT_BASE)]
        for value, path, base in queue:
            members: list[tuple[str, Any]] = []
            if isinstance(value, list):
                self.budget.spend(len(value) * (1 + len(path) // 200))
                members = [(f"{path}/{i}", item) for i, item in enumerate(value) if isinstance(item, dict)]
            elif isinstance(value, dict):
                base = self.bases[id(value)] = self._register(value, path, base)
                for keyword, held in value.items():
                    named = held if keyword in NAMED_SCHEMAS and isinstance(held, dict) else {}
                    self.budget.spend((1 + len(named)) * (1 + (len(path) + len(keyword)) // 200))
                    if named:
                        members += [(pointer(f"{path}/{keyword}", name), named[name]) for name in named]
                    elif keyword not in DATA_KEYWORDS and isinstance(held, dict | list):
                        members.append((pointer(path, keyword), held))
            queue += [(member, member_path, base) for member_path, member in members]

    def _register(self, schema: dict[str, Any], path: str, base: str) -> str:
        anchors = [schema.get("$anchor"), schema.get("$dynamicAnchor")]
        identifier = schema.get("$id", schema.get("id"))
        if isinstance(identifier, str):
            address, _, fragment = identifier.partition("#")
            anchors.append(fragment)
            # Some generators put a bare `id` on definitions and still point to them from the root.
            if address:
                named = self._join(base, address)
                self.places.setdefault(named, (schema, path))
                if "$id" in schema or not path or "/" in address or "." in address:
                    base = named
        for anchor in anchors:
            if anchor and isinstance(anchor, str):
                self.places.setdefault(f"{base}#{anchor}", (schema, path))
        dynamic = "" if schema.get("$recursiveAnchor") is True else schema.get("$dynamicAnchor")
        if isinstance(dynamic, str):
            self.dynamic_anchors.setdefault(dynamic, (schema, path))
        return base

    def _join(self, base: str, address: str) -> str:
        self.budget.spend((15 if address else 1) + (len(base) + len(address)) // 20)
        try:
            return urljoin(base, address) if address else base
        except ValueError:
            return address
