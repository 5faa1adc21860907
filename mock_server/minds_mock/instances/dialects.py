"""Rewrites the spellings of older drafts and of OpenAPI 3.0 as 2020-12, whatever `$schema` claims."""

from typing import Any

OLD_KEYWORDS = frozenset({"const", "dependencies", "dependentRequired", "exclusiveMinimum", "exclusiveMaximum"})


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
