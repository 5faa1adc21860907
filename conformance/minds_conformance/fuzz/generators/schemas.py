"""Generates requests with a schema of the guide's keywords, as a response format or as a tool's parameters."""

from random import Random

from minds_conformance.checks.bodies import Json, ask
from minds_conformance.checks.tools import CRATE_QUESTION, json_schema
from minds_conformance.fuzz.scenario import COMPLETE, SEND, FuzzStep

MAX_DEPTH = 2
# Some are also keywords of JSON Schema, which a server that rewrites schemas can mistake them for.
_PROPERTY_NAMES = ("colour", "size", "serial", "label", "stops", "dueDate", "type", "name", "items", "description")
_WORDS = ("umber", "ochre", "Teal", "very dark", "écru", "7", "null")
_FORMATS = ("date-time", "email", "uri")
_PATTERNS = ("^[A-Z]{3}-[0-9]{4}$", "^[a-z]+$", "^(in|out)_[0-9]{2}$")
_SIMPLE_SORTS = ("string", "integer", "number", "string enum", "integer enum", "boolean", "null")


def random_schema_request(random: Random) -> FuzzStep:
    options: Json
    if random.random() < 0.5:
        options = {"response_format": json_schema(_object(random, MAX_DEPTH, _SIMPLE_SORTS))}
    else:
        # The guide lists these two keywords for tools only.
        parameters = _object(random, MAX_DEPTH, (*_SIMPLE_SORTS, "format", "pattern"))
        tool = {"name": "register_crate", "description": "Register a crate", "parameters": parameters}
        options = {"tools": [tool], "tool_choice": random.choice(["required", {"name": tool["name"]}])}
    if random.random() < 0.2:
        return FuzzStep(SEND, {"content": CRATE_QUESTION, **options}, is_valid=True)
    return FuzzStep(COMPLETE, ask(CRATE_QUESTION, **options), is_valid=True)


def _object(random: Random, depth: int, sorts: tuple[str, ...]) -> Json:
    names = random.sample(_PROPERTY_NAMES, random.randint(1, 4))
    schema = {
        "type": "object",
        "properties": {name: _value(random, depth, sorts) for name in names},
        "required": names[: random.randint(1, len(names))],
    }
    return schema | random.choice([{}, {"additionalProperties": False}])


def _value(random: Random, depth: int, sorts: tuple[str, ...]) -> Json:
    """Returns the schema of a property. A short value always fits it."""
    nested = ("array", "object") * 2 if depth else ()
    match random.choice([*sorts, *nested]):
        case "object":
            return _object(random, depth - 1, sorts)
        case "array":
            bounds = _bounds(random, "minItems", "maxItems", random.randint(0, 3))
            return {"type": "array", "items": _value(random, depth - 1, sorts), **bounds}
        case "string":
            # With room to spare, as a model cannot count characters.
            return {"type": "string", **_bounds(random, "minLength", "maxLength", random.randint(0, 40), room=10)}
        case "integer":
            lowest = random.choice([0, random.randint(-100_000, 100_000)])
            return {"type": "integer", **_bounds(random, "minimum", "maximum", lowest)}
        case "number":
            return {"type": "number", **_bounds(random, "minimum", "maximum", random.randint(-4000, 4000) / 4)}
        case "string enum":
            return {"type": "string", "enum": random.sample(_WORDS, random.randint(1, 3))}
        case "integer enum":
            return {"type": "integer", "enum": random.sample(range(-50, 51), random.randint(1, 3))}
        case "format":
            return {"type": "string", "format": random.choice(_FORMATS)}
        case "pattern":
            return {"type": "string", "pattern": random.choice(_PATTERNS)}
        case "boolean":
            return {"type": "boolean", "description": "Either will do"}
        case _:
            return {"type": "null"}


def _bounds(random: Random, lower: str, upper: str, lowest: float, room: int = 0) -> Json:
    """Returns a lower bound, an upper bound, both or neither."""
    low, high = {lower: lowest}, {upper: lowest + room + random.randint(0, 3)}
    return random.choice([low, high, low | high, {}])
