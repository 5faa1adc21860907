"""openapi.yaml as operations and self-contained schemas."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

Schema = dict[str, Any]

SPEC_PATH = Path(__file__).with_name("openapi.yaml")


class Operation(Struct, frozen=True):
    id: str
    method: str
    path: str
    tags: list[str]
    parameters: list[dict[str, Any]]
    body: Schema | None
    max_bytes: int | None
    responses: dict[str, Any]


class Spec:
    """An OpenAPI document with its references replaced by what they point at."""

    def __init__(self, path: Path) -> None:
        self.document: dict[str, Any] = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        self._resolved: dict[str, Any] = {}
        self.operations = {
            entry["operationId"]: self._operation(method, template, self._inline(entry))
            for template, methods in self.document["paths"].items()
            for method, entry in methods.items()
        }

    def schema(self, name: str) -> Schema:
        schema: Schema = self._follow(f"#/components/schemas/{name}")
        return schema

    @staticmethod
    def _operation(method: str, path: str, entry: dict[str, Any]) -> Operation:
        body = entry.get("requestBody")
        return Operation(
            id=entry["operationId"],
            method=method.upper(),
            path=path,
            tags=entry.get("tags", []),
            parameters=entry.get("parameters", []),
            body=body and body["content"]["application/json"]["schema"],
            max_bytes=entry.get("x-max-bytes"),
            responses=entry["responses"],
        )

    def _follow(self, reference: str) -> Any:
        if reference not in self._resolved:
            _, _, kind, name = reference.split("/")
            self._resolved[reference] = self._inline(self.document["components"][kind][name])
        return self._resolved[reference]

    def _inline(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        own = {key: self._inline(value) for key, value in node.items() if key != "$ref"}
        return {**self._follow(node["$ref"]), **own} if "$ref" in node else own


@cache
def api_spec() -> Spec:
    return Spec(SPEC_PATH)


def full_spec() -> Spec:
    """Returns the spec of all that the mock serves: the Chat API and the operations around it."""
    return api_spec()


def without_bases(schema: Any, bases: Collection[str]) -> Any:
    """A response schema with nothing left that rests only on one of `bases`."""
    if isinstance(schema, list):
        return [without_bases(item, bases) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if _basis_of(schema, "everything") in bases:
        return {}
    kept = {}
    for keyword, value in schema.items():
        if keyword != "x-basis" and _basis_of(schema, keyword) not in bases:
            kept[keyword] = without_bases(value, bases)
    if "required" in kept:
        fields = schema.get("properties", {})
        kept["required"] = [
            name for name in kept["required"] if _basis_of(fields.get(name, {}), "presence") not in bases
        ]
    return kept


def _basis_of(schema: Schema, keyword: str) -> str:
    marks: str | dict[str, str] = schema.get("x-basis", {})
    if isinstance(marks, str):
        return marks
    return marks.get(keyword, "guide")
