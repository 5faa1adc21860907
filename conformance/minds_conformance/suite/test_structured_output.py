import pytest

from minds_conformance.checks.bodies import (
    HELLO,
    LITERAL_JSON,
    MODELS,
    NOTE,
    Json,
    ask,
    assistant,
    conversation,
    system,
    user,
    without,
)
from minds_conformance.checks.bundles import completion_with
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import TOPICS, Fact, new_fact
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.refusals import expect_completions_refused
from minds_conformance.checks.replies import completion, forcing_model, structured_completion
from minds_conformance.checks.tools import (
    EVERY_KEYWORD,
    SMALL_SCHEMA,
    TEXT,
    WEATHER,
    called,
    expect_fit,
    json_schema,
    record,
    tool,
)
from minds_conformance.checks.twins import given_accepted, given_tools_work, may_generate
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, Reply, decode_json
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import free, full
from minds_conformance.target import KnowledgeOnly

SCHEMA = record(**EVERY_KEYWORD)
FORMAT = json_schema(SMALL_SCHEMA)
AS_JSON = "List three colours as a JSON object."


def _expect_json_text(reply: Reply) -> None:
    """Prose without `parsed` is the miss that the vendor allows now and then. Anything else is the server's doing."""
    content, parsed = reply.get("content"), reply.get("parsed")
    verifier = expect(reply).status(200)
    verifier.that(parsed is not ABSENT, "parsed", f"only the content {show(content)}", Miss)
    is_its_text = isinstance(content, str) and decode_json(content) == parsed
    verifier.that(is_its_text, "the JSON text of parsed in content", show(content))


@requirement("structured.schema")
@pytest.mark.parametrize("provider", MODELS)
def test_parsed_fits_the_schema(owner: Api, provider: str) -> None:
    persistently(owner, lambda attempt: expect_fit(structured_completion(owner, provider, attempt), SCHEMA, "parsed"))


def _with_a_small_schema(owner: Api, attempt: int) -> Reply:
    """Under the name that the large one has, which a server may cache it by. The history is no obstacle."""
    earlier = system(NOTE["content"]), user("Good morning."), assistant()
    body = conversation(*earlier, user(reworded(HELLO, attempt)), response_format=FORMAT)
    return completion(owner, body, attempt)


@requirement("structured.schema")
@full
def test_the_default_model_follows_a_schema_too(owner: Api) -> None:
    structured_completion(owner, "openai")
    persistently(owner, lambda attempt: expect_fit(_with_a_small_schema(owner, attempt), SMALL_SCHEMA, "parsed"))


@requirement("structured.content")
@pytest.mark.parametrize("provider", MODELS)
def test_content_is_the_json_text(owner: Api, provider: str) -> None:
    persistently(owner, lambda attempt: _expect_json_text(structured_completion(owner, provider, attempt)))


@requirement("structured.content")
def test_an_answer_from_knowledge_is_still_json(owner: Api, restricted: KnowledgeOnly) -> None:
    """Citations are added after generating, and must stay out of the text."""
    body = ask(restricted.grounded_question, response_format=json_schema(record(answer=TEXT)))
    persistently(owner, lambda _: _expect_json_text(owner.complete(body, restricted.id)))


@requirement("structured.json-object")
def test_json_object_gives_json(owner: Api) -> None:
    def attempt(number: int) -> None:
        _expect_json_text(owner.complete(ask(reworded(AS_JSON, number), response_format={"type": "json_object"})))

    persistently(owner, attempt)


@requirement("structured.text")
def test_text_has_no_parsed(owner: Api) -> None:
    reply = completion_with(owner, messages=[user(LITERAL_JSON)])
    expect(reply, "a request without response_format").status(200).lacks("parsed")


@requirement("structured.text-type")
def test_the_type_text_has_no_parsed(owner: Api) -> None:
    expect(owner.complete(ask(LITERAL_JSON, response_format={"type": "text"}))).status(200).lacks("parsed")


@requirement("structured.options")
def test_description_and_strict_are_optional(owner: Api) -> None:
    for provider in MODELS:
        expect(structured_completion(owner, provider)).status(200)
    lenient = _beside_tools(owner, 0)
    if lenient.status != 200:
        lenient = owner.complete(without(lenient.request.body, "tools"))
    expect(lenient, "strict: false").status(200)


def _beside_tools(owner: Api, attempt: int) -> Reply:
    response_format = json_schema(SMALL_SCHEMA, strict=False)
    return completion(owner, ask(reworded(HELLO, attempt), tools=[WEATHER], response_format=response_format), attempt)


@requirement("structured.with-tools")
def test_structured_output_works_beside_tools(owner: Api) -> None:
    given_tools_work(owner)

    def attempt(number: int) -> None:
        reply = expect(_beside_tools(owner, number)).status(200).reply
        if not called(reply):
            _expect_json_text(reply)

    persistently(owner, attempt)


def _described_value(owner: Api, fact: Fact, holder: str, attempt: int) -> tuple[bool, Reply]:
    """Only the field's description says which of three facts it is for."""
    first, last = new_fact(owner, TOPICS[2]), new_fact(owner, TOPICS[3])
    earlier = user(f"{first.statement} {fact.statement} {last.statement}"), assistant()
    field: Json = {"type": "string", "description": f"The {TOPICS[1]}"}
    fields: Json = {"response_format": json_schema(record(first=field))}
    if holder == "a tool":
        fields = {"tools": [tool("fill_in", "Fill in the form", first=field)], "tool_choice": "required"}
        fields |= forcing_model(owner)
    reply = owner.complete(conversation(*earlier, user(reworded("Please fill in the form.", attempt)), **fields))
    value = show([reply.get("parsed"), reply.get("tool_calls")])
    return fact.is_told_in(value), reply


@requirement("structured.descriptions")
@needs("recall")
@full
@pytest.mark.parametrize("holder", ["a format", "a tool"])
def test_a_fields_description_guides_the_model(owner: Api, holder: str) -> None:
    """Each of the two is the other's control."""
    fact = new_fact(owner, TOPICS[1])

    def attempt(number: int) -> None:
        holds, reply = _described_value(owner, fact, holder, number)
        verifier = expect(reply, f"a described field of {holder}").status(200)
        verifier.that(holds, f"the value {show(fact.answer)}", show(reply.said or reply.get("tool_calls")), Miss)

    def guides_in_the_other(number: int, _: Reply) -> bool:
        return _described_value(owner, fact, "a format" if holder == "a tool" else "a tool", number)[0]

    persistently(owner, attempt, [guides_in_the_other])


@requirement("structured.invalid")
@free
def test_a_malformed_format_is_refused(owner: Api) -> None:
    if may_generate(owner):
        given(structured_completion(owner, "openai"), "a valid response_format").status(200)
    else:
        given_accepted(owner, ask(response_format=FORMAT), "a valid response_format")
    named = FORMAT["json_schema"]
    formats = {
        "an unknown type": {"type": "xml"},
        "no type": without(FORMAT, "type"),
        "a string": "json_object",
        "no json_schema": {"type": "json_schema"},
        "no name": {**FORMAT, "json_schema": without(named, "name")},
        "a string as the schema": {**FORMAT, "json_schema": {**named, "schema": "object"}},
        "no schema": {**FORMAT, "json_schema": without(named, "schema")},
    }
    bodies = {what: ask(AS_JSON, response_format=each) for what, each in formats.items()}
    expect_completions_refused(owner, bodies, essential=["an unknown type", "no type", "no json_schema", "no name"])
