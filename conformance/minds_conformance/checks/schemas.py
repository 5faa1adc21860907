"""Checks values against the spec, with another validator than the mock's."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, cast

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from referencing import Registry

from minds_openapi.spec import Schema, api_spec, without_bases

Source = Literal["guide", "vendor"]
MAX_MISFITS = 20
MAX_VALUE = 80  # characters of a value that a message shows
_LEFT_OUT = {"guide": ("vendor", "conflict", "inferred"), "vendor": ("inferred",)}
# Naming them fails at once if a package for one is missing; otherwise any string would pass.
_FORMATS = FormatChecker(["date-time", "email", "uri"])
_INDEX = re.compile(r"\[\d+\]")


def validator_for(schema: Schema) -> Draft202012Validator:
    return Draft202012Validator(schema, format_checker=_FORMATS, registry=Registry())


def misfits(validator: Draft202012Validator, value: Any) -> list[str]:
    """Returns "path: problem" for each way in which the value does not fit. The items of an array count as one."""
    found: dict[tuple[str, str], str] = {}
    for error in validator.iter_errors(value):
        for cause in _causes(error):
            path = _INDEX.sub("[]", cause.json_path)
            kind = cause.message if cause.validator == "required" else str(cause.validator)
            found.setdefault((path, kind), f"{path}: {_problem(cause)}")
    return list(found.values())[:MAX_MISFITS]


def _causes(error: ValidationError) -> Iterator[ValidationError]:
    """Yields the error itself, or for `anyOf` and `oneOf` those of the branch that the value is closest to."""
    if not error.context:
        yield error
        return
    distances = {}
    for position, branch in enumerate(cast(list[Schema], error.validator_value)):
        errors = [inner for inner in error.context if inner.relative_schema_path[0] == position]
        distances[position] = -_required_fields_present(branch, error.instance), len(errors)
    closest = min(distances, key=distances.__getitem__)
    for inner in error.context:
        if inner.relative_schema_path[0] == closest:
            yield from _causes(inner)


def _required_fields_present(schema: Schema | bool, value: Any) -> int:
    if isinstance(schema, dict) and isinstance(value, dict):
        return len(value.keys() & schema.get("required", []))
    return 0


def _problem(error: ValidationError) -> str:
    """Returns the validator's message, with the value as short JSON."""
    if isinstance(error.instance, dict):
        shown = "an object"
    elif isinstance(error.instance, list):
        shown = "an array"
    elif isinstance(error.instance, str):
        shown = json.dumps(error.instance[:MAX_VALUE], ensure_ascii=False)
    else:
        shown = json.dumps(error.instance)
    if error.message.startswith(repr(error.instance)):
        return shown + error.message.removeprefix(repr(error.instance))
    return error.message


@cache
def named_schema(name: str, source: Source) -> Draft202012Validator:
    return validator_for(without_bases(api_spec().schema(name), _LEFT_OUT[source]))


@cache
def success_schema(operation: str, status: int, source: Source) -> Draft202012Validator | None:
    """Returns None for a response without a body."""
    content = api_spec().operations[operation].responses[str(status)].get("content")
    if not content:
        return None
    return validator_for(without_bases(content["application/json"]["schema"], _LEFT_OUT[source]))
