"""Compiles the schemas of one request: from the cache, on the event loop or on a thread."""

import asyncio
from collections.abc import Sequence
from typing import Any

import msgspec

from . import limits
from .budget import Budget, NeedsThread, OutOfSteps
from .cache import SchemaCache
from .caller_schema import CallerSchema
from .errors import SchemaRefused

_cache = SchemaCache(limits.CACHE_BYTES)
_encode = msgspec.json.Encoder().encode


async def compile_schemas(schemas: Sequence[dict[str, Any]]) -> list[CallerSchema]:
    """Raises `SchemaRefused` for the first schema that is malformed, impossible or oversized."""
    compiled: list[CallerSchema] = []
    steps_left, inline_left = limits.CALL_STEPS, limits.INLINE_CALL_STEPS
    try:
        for schema in schemas:
            encoded = _encoded(schema)
            found = _cache.get(encoded)
            # A cached schema is charged like a new one, so that no verdict depends on what is cached.
            if found is None or found.steps > steps_left:
                try:
                    found = _compile(encoded, Budget(steps_left, min(inline_left, limits.INLINE_STEPS)))
                    inline_left -= found.steps
                except NeedsThread:
                    inline_left -= limits.INLINE_STEPS
                    found = await asyncio.to_thread(_compile, encoded, Budget(steps_left))
                _cache.put(encoded, found)
            steps_left -= found.steps
            compiled.append(found)
    except SchemaRefused as refusal:
        raise SchemaRefused(refusal.path, refusal.reason, index=len(compiled)) from None
    return compiled


def _encoded(schema: dict[str, Any]) -> bytes:
    try:
        encoded = _encode(schema)
    except (ValueError, TypeError, RecursionError):
        raise SchemaRefused("", "it cannot be written as JSON") from None
    if len(encoded) > limits.SCHEMA_BYTES:
        raise SchemaRefused("", f"it is larger than {limits.SCHEMA_BYTES:,} bytes")
    return encoded


def _compile(encoded: bytes, budget: Budget) -> CallerSchema:
    try:
        return CallerSchema(encoded, budget)
    except OutOfSteps:
        reason = f"no value was found within the {limits.CALL_STEPS:,} steps that a request's schemas may take"
    except (RecursionError, ValueError):
        # How msgspec and jsonschema-rs turn down data past their own limits.
        reason = "it holds data that is nested too deeply or a number that is too large"
    raise SchemaRefused(budget.path, reason)
