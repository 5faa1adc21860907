"""Tools, tool histories and schemas. They use only the keywords that the guide lists."""

from collections.abc import Callable
from typing import Any

from minds_conformance.checks.bodies import Json, conversation, user
from minds_conformance.checks.expect import Expect, expect, show
from minds_conformance.checks.schemas import validator_for
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss
from minds_conformance.target import Override


def record(**properties: Json) -> Json:
    """Returns the schema of an object with exactly these properties."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def tool(name: str, description: str = "Does nothing", **properties: Json) -> Json:
    return {"name": name, "description": description, "parameters": record(**properties)}


def json_schema(schema: Json, **fields: Any) -> Json:
    return {"type": "json_schema", "json_schema": {"name": "result", "schema": schema, **fields}}


TEXT: Json = {"type": "string"}
WEATHER = tool("get_weather", "Get the current weather in a city", city=TEXT)
CLOCK = tool("getLocalTime", "Get the local time in a city", city=TEXT)
WEATHER_QUESTION = "What is the weather in Berlin?"
SMALL_SCHEMA = record(greeting=TEXT, formal={"type": "boolean"})

# Each bound shuts out what a model would write if that one keyword were dropped on the way to it.
_CRATE: dict[str, Json] = {
    "colour": {"type": "string", "enum": ["umber", "ochre"], "description": "The colour of the crate"},
    "size": {"type": "integer", "enum": [17, 23]},
    "serial": {"type": "integer", "minimum": 70000},
    "floor": {"type": "integer", "maximum": -3},
    "shelf": {"type": "integer", "minimum": 412, "maximum": 413},
    "weight": {"type": "number", "minimum": 1250.5, "maximum": 1251},
    "remark": {"type": "string", "minLength": 60},
    "label": {"type": "string", "maxLength": 3},
    "corners": {"type": "array", "items": {"type": "integer", "minimum": 200, "maximum": 300}, "minItems": 5},
    "damages": {"type": "array", "items": TEXT, "maxItems": 0},
    "fragile": {"type": "boolean"},
    "insurer": {"type": "null"},
    # These survive only a conversion that keeps case, other scripts, leading zeros and values that count as false.
    "homePort": {"type": "string", "enum": ["Tromsø 東京"]},
    "dock": {"type": "string", "enum": ["007"]},
    "dents": {"type": "integer", "enum": [0]},
}
_NESTED = {name: _CRATE[name] for name in ("colour", "shelf", "remark", "label", "damages", "fragile")}
# Again inside an object inside an array, as a server may convert only a schema's first level.
EVERY_KEYWORD: dict[str, Json] = _CRATE | {
    "boxes": {"type": "array", "minItems": 2, "maxItems": 2, "items": record(contents=record(**_NESTED))}
}
EVERY_TOOL_KEYWORD = EVERY_KEYWORD | {"code": {"type": "string", "pattern": "^[A-Z]{3}-[0-9]{4}$"}}
EVERY_FORMAT: dict[str, Json] = {
    "due": {"type": "string", "format": "date-time"},
    "contact": {"type": "string", "format": "email"},
    "tracking": {"type": "string", "format": "uri"},
}
CRATE_QUESTION = "Register a crate for shipping. Invent all of its details."


def call(call_id: str, name: str = "get_weather", **changes: Any) -> Json:
    return {"id": call_id, "name": name, "arguments": {"city": "Berlin"}, **changes}


def calls(*made: Json) -> Json:
    return {"role": "assistant", "content": "", "tool_calls": list(made)}


def result(call_id: str, content: str = "Mild, 18 degrees", **fields: Any) -> Json:
    return {"role": "tool", "tool_call_id": call_id, "content": content, **fields}


def history(*messages: Json, question: str = WEATHER_QUESTION) -> Json:
    """Always with its tools: a server may refuse a call to a tool that the request does not declare."""
    return conversation(user(question), *messages, tools=[WEATHER, CLOCK])


def called(reply: Reply) -> list[Any]:
    return [dig(made, "name") for made in reply.items("tool_calls")]


def expect_call(reply: Reply, name: str | None = None) -> Expect:
    """Expects a call to this tool, or to any."""
    names = called(reply)
    holds = name in names if name else bool(names)
    return expect(reply).status(200).that(holds, f"a call to {name or 'a tool'}", f"calls to {show(names)}", Miss)


def expect_no_call(reply: Reply) -> None:
    expect(reply).that(not called(reply), "no tool call", f"calls to {show(called(reply))}")


def expect_fit(reply: Reply, schema: Json, *path: str | int) -> Expect:
    verifier = expect(reply).status(200)
    return verifier.conforms(
        reply.get(*path), validator_for(schema), f"a value that fits the schema in {path[-1]}", Miss
    )


def force_a_call(ask: Callable[..., Reply], model: Override) -> Reply:
    return ask(WEATHER_QUESTION, model=model.model, provider=model.provider, tools=[WEATHER], tool_choice="required")
