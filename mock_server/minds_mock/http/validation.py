"""Checks values against the spec's schemas, and words each fault as a field and what was expected there."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import jsonschema_rs
import msgspec

from minds_mock.errors import ApiError, invalid
from minds_mock.http.bodies import too_deep
from minds_mock.models.words import shorten
from minds_openapi.spec import Schema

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
    """Checks values against one schema. It is compiled at first use, which keeps the mock's start short."""

    def __init__(self, schema: Schema, name: str = "") -> None:
        self._schema = schema
        self._name = name

    @cached_property
    def _compiled(self) -> jsonschema_rs.Draft202012Validator:
        return jsonschema_rs.Draft202012Validator(self._schema, offline=True)

    def accepts(self, value: Any) -> bool:
        return self._compiled.is_valid(value)

    def check(self, value: Any) -> None:
        try:
            self._compiled.validate(value)
        except jsonschema_rs.ValidationError as error:
            raise self._explain(error) from None
        except ValueError:  # the validator's own limit on depth
            raise too_deep() from None

    def _explain(self, error: jsonschema_rs.ValidationError) -> ApiError:
        *steps, keyword = error.schema_path
        schema: Any = self._schema
        for step in steps:
            schema = schema[step]
        path, value = [self._name, *error.instance_path], error.instance
        summary = schema.get("x-message")

        if "dependentSchemas" in steps[-2:-1]:  # a field that must be absent
            path.append(steps[-1])
            problem = f"expected {schema['x-expected']}"
        elif keyword in ("required", "dependentRequired") and "x-expected" not in schema:
            missing = error.kind.as_dict()["property"]
            path.append(missing)
            summary = summary or schema.get("properties", {}).get(missing, {}).get("x-message")
            problem = "this field is required"
            if keyword == "dependentRequired":
                problem, summary = f"{problem}; send {' and '.join(schema[keyword])} together", None
        elif keyword == "additionalProperties":
            unknown = shorten(error.kind.as_dict()["unexpected"][0], 80)
            problem = f"expected only {', '.join(schema['properties'])}, got {unknown}"
        else:
            problem = f"expected {schema.get('x-expected') or _expected(str(keyword), schema)}, got {_sample(value)}"

        if "x-hint" in schema:
            problem += f". {schema['x-hint']}"
        if summary is None:
            return invalid(_field_name(path), problem)
        summary = summary.replace("{value}", shorten(str(value), 80))
        return ApiError(400, summary, f"{summary} ({_field_name(path)}: {problem})")


def _field_name(steps: Sequence[str | int]) -> str:
    name = ""
    for step in steps:
        name += f"[{step}]" if isinstance(step, int) else f".{step}"
    return name.lstrip(".") or "body"


def _expected(keyword: str, schema: Schema) -> str:
    wanted = schema[keyword]
    if isinstance(wanted, list):
        separator = " or " if keyword == "type" else ", "
        wanted = separator.join(str(each) for each in wanted)
    return _EXPECTED.get(keyword, f"a value that fits '{keyword}': {{}}").format(wanted)


def _sample(value: Any) -> str:
    if isinstance(value, list):
        return f"an array of {len(value)}"
    return shorten(msgspec.json.encode(value).decode(), 80)
