"""Generators, the oracle and the safety check, with no request sent."""

from itertools import islice

import pytest

from minds_conformance.checks.bodies import ask, conversation, text_part, user
from minds_conformance.checks.tools import WEATHER, call, calls, history, json_schema, result
from minds_conformance.client.api import Api
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, SEND, Step
from minds_conformance.fuzz.cases import histories, odd_strings
from minds_conformance.fuzz.cases.drawing import hypothesis_confined_to
from minds_conformance.fuzz.cases.schedule import schedule
from minds_conformance.fuzz.cases.specimens import specimens
from minds_conformance.fuzz.oracle.faults import faults_of
from minds_conformance.fuzz.oracle.judge import describe
from minds_conformance.fuzz.safety import is_safe
from minds_conformance.fuzz.trees import walk
from minds_openapi.spec import api_spec

MIND = "4774888e-0a03-40d7-979b-39b47c4c049c"


def test_a_seed_decides_the_cases_even_with_no_fixtures(stage, open_session, tmp_path):
    stage.keep_only_the_minimum()

    def cases(seed, count=100):
        return list(islice(schedule(Api.of(open_session(seed=seed))), count))

    with hypothesis_confined_to(tmp_path):
        assert cases(5) == cases(5)
        assert cases(5, 10) != cases(6, 10)


def _string_places(schema, place=()):
    types = schema.get("type", [])
    if "string" in types:
        yield place
    for name, inner in schema.get("properties", {}).items():
        yield from _string_places(inner, (*place, name))
    for inner in (*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])):
        yield from _string_places(inner, place)


@pytest.mark.parametrize("operation", [CREATE, SEND, COMPLETE])
@pytest.mark.parametrize("odd", [odd_strings.ALL_AT_ONCE, odd_strings.LONG], ids=["all", "long"])
def test_every_string_field_of_the_spec_gets_the_odd_strings(open_session, operation, odd):
    session = open_session()
    reached = {
        tuple(key for key in place if isinstance(key, str))
        for step in odd_strings.in_each_field(specimens(Api.of(session)), odd)
        if step.operation == operation and is_safe(step, session.settings.target)
        for place, node in walk(step.body)
        if isinstance(node, str) and odd in node
    }
    wanted = {place for place in _string_places(api_spec().operations[operation].body) if place[-1] != "url"}
    assert wanted - reached == set()


def test_every_corruption_of_a_history_breaks_a_must():
    for step in histories.each_corruption():
        assert {describe(fault)[0] for fault in faults_of(step)} == {"MUST"}


@pytest.mark.parametrize(
    "step",
    [
        Step(CREATE, {"mindId": f" {MIND}\n"}),
        Step(CREATE, {"mindId": MIND, "mindIds": None, "name": 7}),
        Step(SEND, {"content": 7, "message": "Hello"}),
        Step(SEND, {"content": "Hello", "role": "system", "model": "gpt-6-luna"}),
        Step(COMPLETE, b""),
        Step(COMPLETE, ask(tool_choice="other")),
        Step(COMPLETE, ask(model="gpt-3", provider="OpenAI", language="other")),
        Step(COMPLETE, ask(tools=[WEATHER, WEATHER], sourcePolicy="knowledge_only")),
        Step(COMPLETE, history(calls(call("a", arguments='{"city": "Berlin"}')), result("a"))),
    ],
    ids=range(9),
)
def test_what_a_lenient_server_may_accept_is_no_fault(step):
    assert faults_of(step) == []


def test_unsafe_steps_are_recognised(open_session):
    target = open_session().settings.target
    thread = {"studyId": target.study_response.study_id.upper(), "messageId": "m"}
    unsafe = [
        Step(COMPLETE, ask("See https://files.invalid")),
        Step(COMPLETE, conversation(user([text_part("See files.invalid")]))),
        Step(COMPLETE, conversation(user("Hello", {"url": "other"}))),
        Step(COMPLETE, ask(response_format=json_schema({"$ref": "other"}))),
        Step(COMPLETE, ask(generateImage=True)),
        Step(COMPLETE, ask(generateImage=[])),
        Step(SEND, b'{"content": "http://files.invalid"'),
        Step(CREATE, {"mindId": MIND, "responseThread": thread}),
        Step(DELETE, stranger="/../other"),
    ]
    assert [step for step in unsafe if is_safe(step, target)] == []
