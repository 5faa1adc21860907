"""The request fields that shape an answer on every route that generates: model, name, tools and format."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct, field

from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.models.protocol import JsonFormat, Options, Tool
from minds_mock.operations.call import Call, Json
from minds_openapi.spec import api_spec

if TYPE_CHECKING:
    from minds_mock.sampler import Schema

MAX_NAME: int = api_spec().schema("ShortEndUserName")["maxLength"]
MODELS: dict[str, list[str]] = api_spec().schema("Model")["x-models"]
PREFIXES: dict[str, list[str]] = api_spec().schema("Model")["x-prefixes"]


class ToolDefinition(Struct):
    name: str
    description: str
    parameters: Json
    strict: bool = True


class NamedTool(Struct):
    name: str


class NamedSchema(Struct):
    name: str
    schema: Json
    description: str = ""
    strict: bool = True


class ResponseFormat(Struct):
    type: str
    json_schema: NamedSchema | None = None


class GenerationRequest(Struct, kw_only=True, rename="camel"):
    """What a completion and a message to a chat have in common."""

    model: str | None = None
    provider: str | None = None
    end_user_name: str | None = None
    user_display_name: str | None = None
    user_name: str | None = None
    tools: list[ToolDefinition] = []
    tool_choice: str | NamedTool = field(default="auto", name="tool_choice")
    response_format: ResponseFormat | None = field(default=None, name="response_format")


async def read_options(call: Call, body: GenerationRequest) -> Options:
    name = body.end_user_name or body.user_display_name or body.user_name or ""
    options = Options(model=choose_model(call, body.model, body.provider), user_name=name.strip()[:MAX_NAME])
    if body.tools:
        options.tools = _callable_tools(await _read_tools(body.tools), body.tool_choice)
        options.must_call = body.tool_choice not in ("auto", "none")
    if body.response_format:
        options.json_format = await _read_format(body.response_format)
    return options


def choose_model(call: Call, model: str | None, provider: str | None) -> str:
    """Returns the request's model, else the first of the requested or preferred provider, else the default."""
    models = call.sandbox.world.models
    if model is None:
        provider = provider or _preferred_provider(call)
        return MODELS[provider][0] if provider else models.default
    provider = provider or _detect_provider(model)
    current = models.retired.get(model, model)
    if current not in MODELS[provider]:
        raise invalid("model", f"expected one of {', '.join(MODELS[provider])} for {provider}, got {quoted(model)}")
    return current


def _preferred_provider(call: Call) -> str | None:
    world, team = call.sandbox.world, call.account.team
    if team is None or world.teams[team].preferred_provider in world.models.ineligible_providers:
        return None
    return world.teams[team].preferred_provider


def _detect_provider(model: str) -> str:
    for provider, prefixes in PREFIXES.items():
        if model.startswith(tuple(prefixes)):
            return provider
    raise ApiError(
        400,
        f"Cannot auto-detect provider for model {quoted(model)}. "
        "Please specify a 'provider' parameter (openai, anthropic, or google).",
    )


async def _read_tools(definitions: list[ToolDefinition]) -> dict[str, Tool]:
    schemas = await _compile([tool.parameters for tool in definitions], "tools[{}].parameters")
    tools: dict[str, Tool] = {}
    for position, (tool, schema) in enumerate(zip(definitions, schemas, strict=True)):
        if tool.name in tools:
            raise invalid(f"tools[{position}].name", f"expected a unique name, got {quoted(tool.name)} twice")
        if not schema.yields_object:
            raise invalid(f"tools[{position}].parameters", 'expected the schema of an object, as in {"type": "object"}')
        tools[tool.name] = Tool(tool.name, tool.description, tool.parameters, schema, tool.strict, position)
    return tools


def _callable_tools(tools: dict[str, Tool], choice: str | NamedTool) -> list[Tool]:
    if choice == "none":
        return []
    if isinstance(choice, str):
        return list(tools.values())
    if choice.name not in tools:
        raise invalid("tool_choice.name", f"expected the name of one of the tools, got {quoted(choice.name)}")
    return [tools[choice.name]]


async def _read_format(wanted: ResponseFormat) -> JsonFormat | None:
    if wanted.type == "text":
        return None
    if wanted.type == "json_object" or wanted.json_schema is None:
        return JsonFormat()
    named = wanted.json_schema
    (schema,) = await _compile([named.schema], "response_format.json_schema.schema")
    return JsonFormat(named.name, named.description, named.schema, schema, named.strict)


async def _compile(schemas: list[Json], field_name: str) -> list[Schema]:
    from minds_mock.sampler import SchemaRefused, compile_schemas  # late: it would slow down every start

    try:
        return await compile_schemas(schemas)
    except SchemaRefused as refusal:
        raise invalid(f"{field_name.format(refusal.index)} at #{refusal.path}", refusal.reason) from None
