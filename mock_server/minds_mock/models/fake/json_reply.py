"""A Mind's reply as JSON: for a `response_format`, or for a prompt that asks for JSON in words."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import UNSET

from minds_mock.models.fake.reply import ReplyValues
from minds_mock.models.fake.speech import Speech
from minds_mock.models.fake.template import schema_asked_for
from minds_mock.models.protocol import Answer, RequestError
from minds_mock.sampler import Preferences, Schema, SchemaRefused, compile_schemas


async def answer_in_json(speech: Speech) -> Answer | None:
    """Returns nothing if the prompt only speaks of JSON, and does not ask for it."""
    json_format = speech.prompt.options.json_format
    if json_format and json_format.schema:
        value = await sample(json_format.schema, lambda: ReplyValues(speech), "response_format.json_schema.schema")
    else:
        value = await _as_the_prompt_asks(speech)
        if json_format and not isinstance(value, dict):
            value = {"answer": speech.as_one_text() if value is UNSET else value}
    if value is UNSET:
        return None
    content = msgspec.json.encode(value).decode()
    citations = [chunk.citation() for chunk in speech.evidence.chunks]
    return Answer(content, value if json_format else UNSET, citations=citations)


async def sample(schema: Schema, make_preferences: Callable[[], Preferences], field: str) -> Any:
    """Returns a value for a schema of the request, or raises `RequestError` with its field."""
    try:
        return await schema.sample(make_preferences)
    except SchemaRefused as refusal:
        raise RequestError(f"{field} at #{refusal.path}", refusal.reason) from None


async def _as_the_prompt_asks(speech: Speech) -> Any:
    for text in reversed(speech.instructions):
        if asked := schema_asked_for(text):
            try:
                [schema] = await compile_schemas([asked])
                return await schema.sample(lambda: ReplyValues(speech))
            except SchemaRefused:
                continue  # a schema in a prompt is only text, which the API does not refuse
    return UNSET
