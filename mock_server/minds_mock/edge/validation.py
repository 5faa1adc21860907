"""Checks values against the spec's schemas, and words each fault as a field and what was expected there."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl

import jsonschema_rs
import msgspec
from starlette.types import Scope

from minds_mock.edge.body import too_deep
from minds_mock.errors import ApiError, invalid
from minds_mock.models.words import shorten
from minds_openapi.spec import Operation, Schema

_EXPECTED = {
    "type": "{}",
    "enum": "one of {}",
    "const": "{}",
    "minLength": "at least {} character(s)",
    "maxLength": "at most {} characters",
    "minItems": "at least {} item(s)",
    "maxItems": "at most {} items",
    "minimum": "at least {}",
    "maximum": "at most {}",
}


class Validator:
    def __init__(self, schema: Schema, name: str = "") -> None:
        self._schema = schema
        self._name = name
        self._compiled = jsonschema_rs.Draft202012Validator(schema, offline=True)

    def check(self, value: Any) -> None:
        try:
            self._compiled.validate(value)
        except jsonschema_rs.ValidationError as error:
            raise self._explain(error) from None
        except ValueError:  # the validator's own limit on depth
            raise too_deep() from None

    def _explain(self, error: jsonschema_rs.ValidationError) -> ApiError:
        *steps, keyword = error.schema_path
        schema, value = _descend(self._schema, steps), error.instance
        field = _field_name([self._name, *error.instance_path])
        hint = f". {schema['x-hint']}" if "x-hint" in schema else ""
        if keyword in ("required", "dependentRequired") and "x-expected" not in schema:
            missing = _field_name([self._name, *error.instance_path, error.kind.as_dict()["property"]])
            together = f"; send {' and '.join(schema[keyword])} together" if keyword == "dependentRequired" else ""
            return invalid(missing, f"this field is required{together}{hint}")
        if keyword == "additionalProperties":
            unknown = shorten(error.kind.as_dict()["unexpected"][0], 80)
            return invalid(field, f"expected only {', '.join(schema['properties'])}, got {unknown}")
        problem = f"expected {schema.get('x-expected') or _expected(str(keyword), schema)}, got {_sample(value)}{hint}"
        if "x-message" in schema:
            summary = schema["x-message"].replace("{value}", shorten(str(value), 80))
            return ApiError(400, summary, f"{summary} ({field}: {problem})")
        return invalid(field, problem)


class Parameters:
    """An operation's path, query and header parameters."""

    def __init__(self, operation: Operation) -> None:
        self._declared = [
            (each["name"], each["in"], each["schema"], Validator(each["schema"], each["name"]))
            for each in operation.parameters
        ]

    def read(self, scope: Scope, headers: dict[bytes, bytes]) -> dict[str, Any]:
        values = {}
        for name, location, schema, validator in self._declared:
            value: Any
            if location == "path":
                value = scope["path_params"][name]
            elif location == "header":
                value = headers.get(name.encode(), b"").decode("latin-1") or None
            else:
                value = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)).get(name)
                if value and schema["type"] == "integer" and re.fullmatch(r"-?[0-9]{1,18}", value):
                    value = int(value)
            if value is not None:
                validator.check(value)
                values[name] = value
            elif "default" in schema:
                values[name] = schema["default"]
        return values


def _descend(node: Any, steps: Sequence[str | int]) -> Any:
    for step in steps:
        node = node[step]
    return node


def _field_name(steps: Sequence[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".") or "body"


def _expected(keyword: str, schema: Schema) -> str:
    wanted = schema[keyword]
    if isinstance(wanted, list):
        wanted = (" or " if keyword == "type" else ", ").join(map(str, wanted))
    return _EXPECTED.get(keyword, f"a value that fits '{keyword}': {{}}").format(wanted)


def _sample(value: Any) -> str:
    if isinstance(value, list):
        return f"an array of {len(value)}"
    return shorten(msgspec.json.encode(value).decode(), 80)
