"""The fields that shape an answer, on both routes that generate: name, tools and format."""

import msgspec

from minds_mock.api.call import Json
from minds_mock.errors import invalid, quoted
from minds_mock.models.protocol import JsonFormat, Options, Tool
from minds_mock.sampler import Schema, SchemaRefused, compile_schemas
from minds_openapi.spec import api_spec

MAX_NAME: int = api_spec().schema("ShortEndUserName")["maxLength"]
MAX_RECENT = 8
MAX_RECENT_BYTES = 2**20

_recent: dict[bytes, dict[str, Tool]] = {}


async def read_options(body: Json) -> Options:
    name = body.get("endUserName") or body.get("userDisplayName") or body.get("userName") or ""
    options = Options(user_name=name.strip()[:MAX_NAME])
    if tools := body.get("tools"):
        _choose(options, await _toolbox(tools), body.get("tool_choice", "auto"))
        options.parallel_calls = body.get("parallel_tool_calls") is not False
    if response_format := body.get("response_format"):
        if response_format["type"] == "json_object":
            options.json_format = JsonFormat()
        if response_format["type"] == "json_schema":
            named = response_format["json_schema"]
            (schema,) = await _compile([named["schema"]], "response_format.json_schema.schema")
            options.json_format = JsonFormat(
                named["name"], named.get("description", ""), named["schema"], schema, named.get("strict", True)
            )
    return options


async def _toolbox(declared: list[Json]) -> dict[str, Tool]:
    """An application sends the same tools with every request, so a few recent lists are kept as read."""
    key = msgspec.json.encode(declared)
    if tools := _recent.get(key):
        return tools
    tools = await _read_tools(declared)
    if len(key) + 200 * sum(tool.schema.steps for tool in tools.values()) <= MAX_RECENT_BYTES:
        if len(_recent) >= MAX_RECENT:
            _recent.clear()
        _recent[key] = tools
    return tools


async def _read_tools(declared: list[Json]) -> dict[str, Tool]:
    schemas = await _compile([tool["parameters"] for tool in declared], "tools[{}].parameters")
    tools: dict[str, Tool] = {}
    for at, (tool, schema) in enumerate(zip(declared, schemas, strict=True)):
        name = tool["name"]
        if name in tools:
            raise invalid(f"tools[{at}].name", f"expected a unique name, got {quoted(name)} twice")
        if not schema.yields_object:
            raise invalid(f"tools[{at}].parameters", 'expected the schema of an object, as in {"type": "object"}')
        tools[name] = Tool(name, tool["description"], tool["parameters"], schema, tool.get("strict", True), at)
    return tools


def _choose(options: Options, tools: dict[str, Tool], choice: str | Json) -> None:
    options.must_call = choice not in ("auto", "none")
    if isinstance(choice, dict):
        if choice["name"] not in tools:
            raise invalid("tool_choice.name", f"expected the name of one of the tools, got {quoted(choice['name'])}")
        options.tools = [tools[choice["name"]]]
    elif choice != "none":
        options.tools = list(tools.values())


async def _compile(schemas: list[Json], field: str) -> list[Schema]:
    try:
        return await compile_schemas(schemas)
    except SchemaRefused as refusal:
        raise invalid(f"{field.format(refusal.index)} at #{refusal.path}", refusal.reason) from None
