"""Checks values against the spec, with another validator than the mock's."""

from functools import cache
from typing import Any, Literal

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match
from referencing import Registry

from minds_openapi.spec import Schema, api_spec, without_bases

Source = Literal["guide", "vendor"]
_LEFT_OUT = {"guide": ("vendor", "conflict", "inferred"), "vendor": ("inferred",)}
# Naming them fails at once if a package for one is missing; otherwise any string would pass.
_FORMATS = FormatChecker(["date-time", "email", "uri"])


def validator_for(schema: Schema) -> Draft202012Validator:
    return Draft202012Validator(schema, format_checker=_FORMATS, registry=Registry())


def misfit(validator: Draft202012Validator, value: Any) -> str | None:
    """Where and why the value does not fit, if it does not."""
    error = best_match(validator.iter_errors(value))
    return error and f"{error.json_path}: {error.message}"


@cache
def named_schema(name: str, source: Source) -> Draft202012Validator:
    return validator_for(without_bases(api_spec().schema(name), _LEFT_OUT[source]))


@cache
def success_schema(operation: str, status: int, source: Source) -> Draft202012Validator | None:
    """None for a response without a body."""
    content = api_spec().operations[operation].responses[str(status)].get("content")
    return content and validator_for(without_bases(content["application/json"]["schema"], _LEFT_OUT[source]))
