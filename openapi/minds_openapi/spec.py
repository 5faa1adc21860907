"""Reads OpenAPI documents into operations and self-contained schemas."""

from collections.abc import Collection
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from msgspec import Struct

Json = dict[str, Any]
Schema = dict[str, Any]

SPEC_PATH = Path(__file__).with_name("openapi.yaml")
RESOURCES_PATH = Path(__file__).with_name("resources.yaml")
METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")


class Operation(Struct, frozen=True, kw_only=True):
    id: str
    method: str
    path: str
    tags: list[str] = []
    parameters: list[Json] = []  # the path's and its own
    body: Schema | None = None  # as JSON
    form: Schema | None = None  # as multipart/form-data
    body_required: bool = False
    max_bytes: int | None = None
    responses: Json = {}


class Spec:
    """An OpenAPI document whose references are replaced by what they point at.

    A reference to itself stays in a recursive schema, which then carries the document's components.
    """

    def __init__(self, document: Json) -> None:
        self.document = document
        self._resolved: Json = {}
        self._resolving: set[str] = set()
        self._has_recursion = False

    @cached_property
    def operations(self) -> dict[str, Operation]:
        """The operations by id, in the document's order."""
        operations = {}
        for path, item in self._inline(self.document["paths"]).items():
            for method in item:
                if method in METHODS:
                    operation = _read_operation(path, item, method)
                    operations[operation.id] = operation
        return operations

    def schema(self, name: str) -> Schema:
        return self._self_contained(self._follow(f"#/components/schemas/{name}"))

    def _follow(self, reference: str) -> Any:
        if reference in self._resolving:
            self._has_recursion = True
            return {"$ref": reference}
        if reference not in self._resolved:
            target: Any = self.document
            for step in unquote(reference).split("/")[1:]:
                step = step.replace("~1", "/").replace("~0", "~")
                target = target[int(step)] if isinstance(target, list) else target[step]
            self._resolving.add(reference)
            self._resolved[reference] = self._inline(target)
            self._resolving.remove(reference)
        return self._resolved[reference]

    def _inline(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        inlined: Json = {}
        for key, value in node.items():
            if key == "$ref" and isinstance(value, str):
                inlined = self._follow(value) | inlined
            elif key == "schema" and isinstance(value, dict):
                inlined[key] = self._self_contained(self._inline(value))
            else:
                inlined[key] = self._inline(value)
        return inlined

    def _self_contained(self, schema: Schema) -> Schema:
        if self._has_recursion:
            return schema | {"components": self.document["components"]}
        return schema


def _read_operation(path: str, item: Json, method: str) -> Operation:
    entry = item[method]
    parameters = {}
    for parameter in item.get("parameters", []) + entry.get("parameters", []):
        parameters[parameter["in"], parameter["name"]] = parameter
    body = entry.get("requestBody", {})
    schemas = {media_type: media.get("schema", {}) for media_type, media in body.get("content", {}).items()}
    return Operation(
        id=entry.get("operationId", f"{method} {path}"),
        method=method.upper(),
        path=path,
        tags=entry.get("tags", []),
        parameters=list(parameters.values()),
        body=schemas.get("application/json"),
        form=schemas.get("multipart/form-data"),
        body_required=body.get("required", False),
        max_bytes=entry.get("x-max-bytes"),
        responses={str(status): response for status, response in entry.get("responses", {}).items()},
    )


def parse_document(text: bytes) -> Json:
    document: Json = yaml.load(text, yaml.CSafeLoader)
    return document


@cache
def api_spec() -> Spec:
    """Returns the spec of the Chat API, which is what the gate judges."""
    return Spec(parse_document(SPEC_PATH.read_bytes()))


@cache
def full_spec() -> Spec:
    """Returns the spec of all that the mock serves: the Chat API and the resources around it, as one document."""
    chat = api_spec().document
    resources = parse_document(RESOURCES_PATH.read_bytes().replace(b"openapi.yaml#", b"#"))
    components = {}
    for kind, definitions in chat["components"].items():
        components[kind] = definitions | resources["components"].get(kind, {})
    return Spec(
        {
            **chat,
            "tags": chat["tags"] + resources["tags"],
            "paths": chat["paths"] | resources["paths"],
            "components": components,
        }
    )


def without_bases(schema: Any, bases: Collection[str]) -> Any:
    """Returns a response schema with nothing left that rests only on one of `bases`."""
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
