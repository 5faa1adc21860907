"""Restates a schema for a second try. Local servers enforce enums and patterns, but not bounds and most formats."""

from math import ceil, floor
from typing import Any

CHOICES = 11  # numbers offered for a range
PATTERNS = {
    "email": "^[a-z]{2,12}@[a-z]{2,12}[.]com$",
    "uri": "^https://[a-z]{2,12}[.]com/[a-z0-9]{0,12}$",
    "date": "^20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])$",
    "date-time": "^20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])T(0[0-9]|1[0-9]|2[0-3]):[0-5][0-9]:00Z$",
}
_NAME_MAPS = ("properties", "$defs", "definitions")
_SUBSCHEMAS = ("items", "prefixItems", "anyOf", "oneOf", "allOf", "additionalProperties")


def narrowed(schema: Any) -> Any:
    """Returns the schema with a list of numbers for each range, and a pattern for each format."""
    if isinstance(schema, list):
        return [narrowed(item) for item in schema]
    if not isinstance(schema, dict) or "enum" in schema or "const" in schema:
        return schema
    if schema.get("type") == "array" and schema.get("maxItems") == 0:
        return {"enum": [[]]}
    result = dict(schema)
    for keyword, held in schema.items():
        if keyword in _SUBSCHEMAS:
            result[keyword] = narrowed(held)
        elif keyword in _NAME_MAPS and isinstance(held, dict):
            result[keyword] = {name: narrowed(member) for name, member in held.items()}
    if schema.get("type") in ("integer", "number") and (numbers := _numbers_within(schema)):
        result["enum"] = numbers
    if str(schema.get("format")) in PATTERNS:
        result.setdefault("pattern", PATTERNS[schema["format"]])
    return result


def _numbers_within(schema: dict[str, Any]) -> list[float]:
    low: Any = schema.get("minimum", schema.get("exclusiveMinimum"))
    high: Any = schema.get("maximum", schema.get("exclusiveMaximum"))
    bounds = [bound for bound in (low, high) if bound is not None]
    if not bounds or not all(type(bound) in (int, float) and abs(bound) < 2**53 for bound in bounds):
        return []
    if low is None:
        low = high - CHOICES + 1
    if high is None:
        high = low + CHOICES - 1
    spread = [round(low + (high - low) * step / (CHOICES - 1), 6) for step in range(CHOICES)]
    if schema["type"] == "integer":
        spread = [min(max(round(number), ceil(low)), floor(high)) for number in spread]
    excluded = (schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum"))
    return [number for number in dict.fromkeys(spread) if number not in excluded]
