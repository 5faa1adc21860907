"""Gets a Mind's answer from a real model, and holds it to what the API promises."""

import re
from collections.abc import Callable
from typing import Any

import jsonschema_rs
import msgspec
from msgspec import UNSET

from minds_mock.models.protocol import Answer, Json, JsonFormat, ModelError, Prompt, Survey, Tool, ToolCall
from minds_mock.models.remote.endpoint import FormatRejected, ModelEndpoint, RemoteReply
from minds_mock.models.remote.messages import chat_messages, declared, portable_name
from minds_mock.models.remote.narrowing import narrowed

MAX_RATINGS = 101  # listed for a Study's scale

_THINKING = re.compile(r"(?s)^\s*<think>.*?</think>")
_CODE_FENCE = re.compile(r"(?s)```(?:json)?(.*?)```")
_CITATION_MARKER = re.compile(r" ?\[\[CITE:[^\]]*\]\]")


class RemoteModel:
    def __init__(self, endpoint: ModelEndpoint) -> None:
        self._endpoint = endpoint

    async def answer(self, prompt: Prompt) -> Answer:
        options = prompt.options
        messages = chat_messages(prompt)
        reply = None
        if options.tools:
            reply = await self._endpoint.complete({"messages": messages, **_tool_fields(prompt)})
            if calls := await self._calls(reply, prompt, messages):
                return Answer(_text_of(reply) if reply.tool_calls else "", tool_calls=calls)
        if options.json_format:
            answer = await self._in_format(options.json_format, messages)
        elif options.survey and options.survey.kind != "qualitative":
            answer = await self._for_survey(options.survey, messages)
        else:
            answer = Answer(await self._in_prose(reply, prompt, messages))
        if not answer.content:
            raise ModelError("the model's reply was empty")
        answer.citations = [chunk.citation() for chunk in prompt.retrieved]
        if not options.json_format:
            answer.picture = prompt.picture_subject
            if options.citation_markers:
                answer.content += "".join(f" [[CITE:{position}]]" for position in range(len(answer.citations)))
        return answer

    async def _in_prose(self, reply: RemoteReply | None, prompt: Prompt, messages: list[Json]) -> str:
        """A model that was not trained on tools copies the last result. It is then asked the question again."""
        text = _text_of(reply or await self._endpoint.complete({"messages": messages}))
        if messages[-1]["role"] == "tool" and text.startswith("{") and "json" not in prompt.question.lower():
            again = {"role": "user", "content": f"Those are all the results. Now answer in words: {prompt.question}"}
            text = _text_of(await self._endpoint.complete({"messages": [*messages, again]}))
        return text

    # Tools

    async def _calls(self, reply: RemoteReply, prompt: Prompt, messages: list[Json]) -> list[ToolCall]:
        """Returns the reply's calls to the caller's tools. It enforces `tool_choice`, which many ignore."""
        options = prompt.options
        tools = {portable_name(tool.name): tool for tool in options.tools}
        calls: list[ToolCall] = []
        for call in reply.tool_calls or ():
            tool = tools.get(call.function.name)
            if tool is None or (calls and not options.parallel_calls):
                continue
            given = call.function.arguments or {}
            arguments = _decoded(given) if isinstance(given, str) else given
            if not isinstance(arguments, dict) or (tool.strict and not tool.schema.fits(arguments)):
                arguments = await self._arguments(tool, messages)
            calls.append(ToolCall(tool.name, arguments))
        if options.must_call and not calls:
            tool = await self._choose_tool(prompt, messages)
            calls.append(ToolCall(tool.name, await self._arguments(tool, messages)))
        return calls

    async def _choose_tool(self, prompt: Prompt, messages: list[Json]) -> Tool:
        tools = prompt.unanswered(prompt.options.tools) or prompt.options.tools
        if len(tools) == 1:
            return tools[0]
        by_name = {tool.name: tool for tool in tools}
        listed = "\n".join(f"{tool.name}: {tool.description}" for tool in tools)
        schema = _record(tool={"type": "string", "enum": list(by_name)})
        _, value = await self._json(messages, f"Choose the tool to call next.\n{listed}", schema, _check_for(schema))
        if value is UNSET:
            raise ModelError("the model called no tool, though tool_choice demands a call")
        return by_name[value["tool"]]

    async def _arguments(self, tool: Tool, messages: list[Json]) -> Json:
        task = f"Write the arguments for a call to the tool {tool.name} ({tool.description})."
        _, value = await self._json(messages, task, tool.parameters, tool.schema.fits)
        if not isinstance(value, dict):
            raise ModelError(f"the model gave no arguments that fit the tool {tool.name}")
        return value

    # JSON

    async def _in_format(self, wanted: JsonFormat, messages: list[Json]) -> Answer:
        """A value that misses its schema is left as text, without `parsed`: the soft miss that the API allows."""
        fits = wanted.schema.fits if wanted.schema else _is_object
        text, value = await self._json(messages, wanted.description, wanted.raw_schema, fits)
        return Answer(text) if value is UNSET else Answer(msgspec.json.encode(value).decode(), parsed=value)

    async def _for_survey(self, survey: Survey, messages: list[Json]) -> Answer:
        listed: list[Any] = list(survey.options)
        if survey.scale:
            listed = list(range(survey.scale[0], survey.scale[1] + 1)[:MAX_RATINGS])
        value_schema: Json = {"enum": listed}
        if survey.kind == "multiselect":
            value_schema = {"type": "array", "items": value_schema, "minItems": 1, "maxItems": len(listed)}
        schema = _record(reason={"type": "string"}, answer=value_schema)
        task = "Give your reason in your own words, and then your answer."
        text, value = await self._json(messages, task, schema, _check_for(schema))
        if value is UNSET:
            return Answer(text)
        picks = value["answer"] if survey.kind == "multiselect" else [value["answer"]]
        short = ", ".join(dict.fromkeys(map(str, picks)))
        return Answer(value["reason"] or short, value=short)

    async def _json(
        self, messages: list[Json], task: str, schema: Json | None, fits: Callable[[Any], bool]
    ) -> tuple[str, Any]:
        """Asks for JSON, and once more if it does not fit. Returns the last text, and its value or UNSET."""
        demand = f"{task}\nAnswer with JSON only."
        if schema is not None:
            demand += f" It must fit this JSON Schema: {msgspec.json.encode(schema).decode()}"
        system, *conversation = messages
        messages = [{"role": "system", "content": f"{system['content']}\n\n{demand.strip()}"}, *conversation]
        for enforced in (schema, narrowed(schema)):
            text = _text_of(await self._complete_as_json(messages, enforced))
            value = _decoded(text)
            if value is not UNSET and fits(value):
                return text, value
            correction = {"role": "user", "content": "That does not fit the schema. Answer again, with JSON only."}
            messages = [*messages, {"role": "assistant", "content": text}, correction]
        return text, UNSET

    async def _complete_as_json(self, messages: list[Json], schema: Json | None) -> RemoteReply:
        """Tries the spellings of `response_format` that endpoints know, from the standard one to none at all."""
        formats: list[Json] = [{"type": "json_object"}]
        if schema is not None:
            standard = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
            formats = [standard, {"type": "json_object", "schema": schema}, *formats]
        for response_format in formats:
            try:
                return await self._endpoint.complete({"messages": messages, "response_format": response_format})
            except FormatRejected:
                continue
        return await self._endpoint.complete({"messages": messages})


def _tool_fields(prompt: Prompt) -> Json:
    options = prompt.options
    tools = [declared(tool) for tool in options.tools]
    fields: Json = {"tools": tools}
    if options.must_call and len(tools) == 1:
        fields["tool_choice"] = {"type": "function", "function": {"name": tools[0]["function"]["name"]}}
    elif options.must_call:
        fields["tool_choice"] = "required"
    if not options.parallel_calls:
        fields["parallel_tool_calls"] = False
    return fields


def _text_of(reply: RemoteReply) -> str:
    """Returns the content without a reasoning model's thoughts, or markers that it copied from the history."""
    return _CITATION_MARKER.sub("", _THINKING.sub("", reply.content or "")).strip()


def _decoded(text: str) -> Any:
    for candidate in (text, *_CODE_FENCE.findall(text)):
        try:
            return msgspec.json.decode(candidate)
        except (ValueError, RecursionError):
            continue
    return UNSET


def _is_object(value: Any) -> bool:
    return isinstance(value, dict)


def _record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _check_for(schema: Json) -> Callable[[Any], bool]:
    return jsonschema_rs.Draft202012Validator(schema).is_valid
