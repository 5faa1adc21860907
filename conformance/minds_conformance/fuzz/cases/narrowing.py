"""A request schema, narrowed to the fields that the guide gives and to values that no server could object to."""

from minds_conformance.checks.bodies import MODELS, Json
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER

_LETTER = "A-Za-z0-9éñßЖ研究😀"
_WORDS = {"type": "string", "pattern": f"^[{_LETTER}]{{1,9}}([,:&'\"?-]? [{_LETTER}]{{1,9}}){{0,3}}$"}
_IDENTIFIER = {"type": "string", "pattern": "^get_[a-z0-9]{1,12}$"}
# Histories have a generator of their own. The rest need a fixture, or no source says what is acceptable.
_LEFT_OUT = ("tool_calls", "tool_call_id", "metadata", "responseThread", "modelConnection")


def narrowed(body: Json, minds: list[str], audiences: list[str]) -> Json:
    special: dict[str, Json | None] = {
        "mindId": {"type": "string", "enum": minds},
        "mindIds": _some_of(minds),
        "audienceIds": _some_of(audiences) if audiences else None,
        "description": _WORDS,
        "model": {"type": "string", "enum": [model for models in MODELS.values() for model in models]},
        "generateImage": {"type": "boolean", "const": False},
        "tool_choice": {"type": "string", "enum": ["auto", "required", "none"]},
        "messages.role": {"type": "string", "enum": ["user", "assistant", "system"]},
        "messages.content": _WORDS,
        "messages.name": None,
        "tools.name": _IDENTIFIER,
        "tools.parameters": {"const": WEATHER["parameters"]},
        "response_format.json_schema.name": _IDENTIFIER,
        "response_format.json_schema.schema": {"const": SMALL_SCHEMA},
    }
    return _narrow(body, "", special) or {}


def _some_of(ids: list[str]) -> Json:
    return {"type": "array", "maxItems": 3, "items": {"type": "string", "enum": ids}}


def _narrow(schema: Json, path: str, special: dict[str, Json | None]) -> Json | None:
    if schema.get("x-basis") == "vendor" or path.rpartition(".")[2] in _LEFT_OUT:
        return None
    if path in special:
        return special[path]
    if schema["type"] == "array":
        return {"type": "array", "maxItems": 5, "items": _narrow(schema["items"], path, special)}
    if schema["type"] == "object":
        inner = {
            name: _narrow(each, f"{path}.{name}".lstrip("."), special) for name, each in schema["properties"].items()
        }
        kept = {key: schema[key] for key in ("type", "required", "dependentRequired") if key in schema}
        properties = {name: each for name, each in inner.items() if each}
        return kept | {"properties": properties, "additionalProperties": False}
    if "enum" in schema or schema["type"] == "boolean":
        return {key: schema[key] for key in ("type", "enum") if key in schema}
    return _WORDS | {"type": schema["type"]}
