"""Rewrites the spellings of older drafts and of OpenAPI 3.0 as 2020-12, whatever `$schema` claims."""

from typing import Any

from .budget import Budget
from .patterns import Pattern

OLD_KEYWORDS = frozenset({"const", "dependencies", "dependentRequired", "exclusiveMinimum", "exclusiveMaximum"})


LOCAL_TIMES = ("09:30", "09:30:00", "09:30:00.000")


def forbids_time_zone(format_name: str, pattern: Pattern, budget: Budget) -> bool:
    """Some generators label a local time `time` or `date-time`, formats that require the zone it lacks."""
    if format_name not in ("time", "date-time") or "Z" in pattern.portable:
        return False
    times = [("2025-01-15T" if format_name == "date-time" else "") + time for time in LOCAL_TIMES]
    local = [time for time in times if pattern.matches(time, budget)]
    return bool(local) and not any(pattern.matches(time + zone, budget) for time in times for zone in ("Z", "+00:00"))


def ignores_ref_siblings(document: Any) -> bool:
    return isinstance(document, dict) and "/draft-0" in str(document.get("$schema", ""))


def modernised(schema: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """One level of the schema in today's keywords, and the caller's own name for each that was renamed."""
    is_tuple = isinstance(schema.get("items"), list)
    if not is_tuple and OLD_KEYWORDS.isdisjoint(schema):
        return schema, {}
    schema = dict(schema)
    renamed = {}
    if is_tuple:
        renamed = {"prefixItems": "items", "items": "additionalItems"}
        schema["prefixItems"] = schema.pop("items")
        if "additionalItems" in schema:
            schema["items"] = schema["additionalItems"]
    for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(exclusive), bool) and schema.pop(exclusive) and inclusive in schema:
            schema[exclusive] = schema.pop(inclusive)
    if "const" in schema:
        if "enum" not in schema:
            schema["enum"] = [schema["const"]]
        elif isinstance(schema.get("allOf", []), list):
            schema["allOf"] = [*schema.get("allOf", ()), {"enum": [schema["const"]]}]
    return schema, renamed
