import pytest

from minds_conformance.checks.bodies import HELLO, MODELS, ask, without
from minds_conformance.checks.chats import expect_completions_refused
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import reworded
from minds_conformance.checks.replies import completion, given_tools_work, structured_completion
from minds_conformance.checks.tools import (
    EVERY_KEYWORD,
    SMALL_SCHEMA,
    TEXT,
    WEATHER,
    called,
    expect_fit,
    json_schema,
    record,
)
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, Reply, decode_json
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.samples import check_samples
from minds_conformance.target import KnowledgeOnly

SCHEMA = record(**EVERY_KEYWORD)
FORMAT = json_schema(SMALL_SCHEMA)
AS_JSON = "List three colours as a JSON object."


def _expect_json_text(reply: Reply) -> None:
    """Prose without `parsed` is the miss that the vendor allows now and then. Anything else is the server's doing."""
    content, parsed = reply.get("content"), reply.get("parsed")
    decoded = decode_json(content) if isinstance(content, str) else ABSENT
    verifier = expect(reply).status(200)
    verifier.that(parsed is not ABSENT, "parsed", f"only the content {show(content)}", Miss)
    verifier.that(decoded == parsed, f"the JSON text of {show(parsed)} in content", show(content))


@requirement("structured.schema")
@pytest.mark.parametrize("provider", MODELS)
def test_parsed_fits_the_schema(owner: Api, provider: str) -> None:
    eventually(lambda attempt: expect_fit(structured_completion(owner, provider, attempt), SCHEMA, "parsed"))


@requirement("structured.content")
@pytest.mark.parametrize("provider", MODELS)
def test_content_is_the_json_text(owner: Api, provider: str) -> None:
    eventually(lambda attempt: _expect_json_text(structured_completion(owner, provider, attempt)))


@requirement("structured.content")
def test_an_answer_from_knowledge_is_still_json(owner: Api, restricted: KnowledgeOnly) -> None:
    """Citations are added after generating, and must stay out of the text."""
    body = ask(restricted.grounded_question, response_format=json_schema(record(answer=TEXT)))
    eventually(lambda _: _expect_json_text(owner.complete(body, restricted.id)))


@requirement("structured.json-object")
def test_json_object_gives_json(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = owner.complete(ask(reworded(AS_JSON, number), response_format={"type": "json_object"}))
        _expect_json_text(reply)
        expect_fit(reply, {"type": "object"}, "parsed")

    eventually(attempt)


@requirement("structured.text")
def test_text_has_no_parsed(owner: Api) -> None:
    wish = 'Reply with exactly this JSON and nothing else: {"ok": true}'
    expect(owner.complete(ask(wish, response_format={"type": "text"}))).status(200).lacks("parsed")
    check_samples(owner, "structured.text")


@requirement("structured.options")
def test_description_and_strict_are_optional(owner: Api) -> None:
    for provider in MODELS:
        expect(structured_completion(owner, provider, 0)).status(200)
    expect(_with_tools(owner, 0), "strict: false").status(200)


def _with_tools(owner: Api, attempt: int) -> Reply:
    """No model is overridden here, so this is also the default model's structured output."""
    response_format = json_schema(SMALL_SCHEMA, strict=False)
    return completion(owner, ask(reworded(HELLO, attempt), tools=[WEATHER], response_format=response_format), attempt)


@requirement("structured.with-tools")
def test_structured_output_works_beside_tools(owner: Api) -> None:
    given_tools_work(owner)

    def attempt(number: int) -> None:
        reply = _with_tools(owner, number)
        if not called(expect(reply).status(200).reply):
            _expect_json_text(reply)

    eventually(attempt)


@requirement("structured.invalid")
def test_a_malformed_format_is_refused(owner: Api) -> None:
    given(structured_completion(owner, "openai", 0), "a valid response_format").status(200)
    named = FORMAT["json_schema"]
    formats = {
        "an unknown type": {"type": "xml"},
        "no type": without(FORMAT, "type"),
        "a string": "json_object",
        "no json_schema": {"type": "json_schema"},
        "no name": {**FORMAT, "json_schema": without(named, "name")},
        "no schema": {**FORMAT, "json_schema": without(named, "schema")},
        "a string as the schema": {**FORMAT, "json_schema": {**named, "schema": "object"}},
    }
    expect_completions_refused(owner, {what: ask(AS_JSON, response_format=each) for what, each in formats.items()})
