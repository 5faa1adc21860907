"""The oracle and the safety check, with no request sent."""

from random import Random

import pytest

from minds_conformance.checks.bodies import HELLO, ask, assistant, conversation, system, text_part, user
from minds_conformance.checks.histories import BROKEN_HISTORIES
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, call, calls, history, json_schema, result, tool
from minds_conformance.fuzz.generators.histories import broken_history
from minds_conformance.fuzz.oracle.invalid import reasons_to_refuse
from minds_conformance.fuzz.oracle.kinds import level_of
from minds_conformance.fuzz.oracle.replies import server_error_kind
from minds_conformance.fuzz.oracle.valid import is_acceptable, is_promised
from minds_conformance.fuzz.safety import is_safe
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, DELETE, SEND, FuzzStep

MIND = "4774888e-0a03-40d7-979b-39b47c4c049c"

UNJUDGED = [
    (CREATE, {"mindId": f" {MIND}\n"}),
    (CREATE, {"mindId": MIND, "mindIds": None, "name": 7}),
    (SEND, {"content": 7, "message": "Hello"}),
    (SEND, {"content": "Hello", "role": "system", "model": "gpt-6-luna"}),
    (COMPLETE, b""),
    (COMPLETE, ask(tool_choice="other")),
    (COMPLETE, ask(model="gpt-3", provider="OpenAI", language="other")),
    (COMPLETE, ask(tools=[WEATHER, WEATHER], sourcePolicy="knowledge_only")),
    (COMPLETE, history(calls(call("a", arguments='{"city": "Berlin"}')), result("a"))),
    (COMPLETE, conversation(user(HELLO), assistant())),
]
SHOULD_BE_REFUSED = [
    (CREATE, {"mindIds": [MIND, "other"]}),
    (SEND, {"content": 7}),
    (SEND, {"content": ""}),
    (SEND, {"content": HELLO, "modelConnection": {"id": MIND, "revision": 1}}),
    (COMPLETE, [1]),
    (COMPLETE, conversation(user(7))),
    (COMPLETE, ask(tools=[tool("")])),
    (COMPLETE, ask(tools=[WEATHER], tool_choice={"name": "other"})),
    (COMPLETE, ask(response_format={"other": 1})),
    (COMPLETE, history(calls(call("a")), result("a", name="other"))),
]
MUST_BE_REFUSED = [
    (CREATE, {"mindId": MIND, "mindIds": [MIND]}),
    (SEND, {}),
    (SEND, {"content": HELLO, "provider": "openai"}),
    (COMPLETE, conversation({"role": "user"})),
    (COMPLETE, ask(tools=[{"description": "Nameless", "parameters": {}}])),
    (COMPLETE, ask(response_format={"type": "json_schema"})),
]


@pytest.mark.parametrize(
    ("requests", "levels"), [(UNJUDGED, set()), (SHOULD_BE_REFUSED, {"SHOULD"}), (MUST_BE_REFUSED, {"MUST"})]
)
def test_a_refusal_is_a_must_only_where_the_guide_promises_it(requests, levels):
    for operation, body in requests:
        assert set(map(level_of, reasons_to_refuse(FuzzStep(operation, body)))) == levels, body


def test_acceptance_is_a_must_only_where_the_guide_promises_it():
    uri = tool("open", link={"type": "string", "format": "uri"})
    usual = [
        FuzzStep(SEND, {"content": HELLO, "tools": [WEATHER]}),
        FuzzStep(COMPLETE, ask(unknown=1)),
        FuzzStep(COMPLETE, ask(responseMode="stream")),
        FuzzStep(COMPLETE, ask(tools=[uri])),
        FuzzStep(COMPLETE, ask(tools=[WEATHER], response_format=json_schema(SMALL_SCHEMA))),
        FuzzStep(COMPLETE, ask(tools=[WEATHER], tool_choice="required", model="claude-opus-5-5")),
        FuzzStep(COMPLETE, conversation(user(HELLO), system("Be brief."), user(HELLO))),
        FuzzStep(COMPLETE, conversation(user([text_part(HELLO)]))),
        FuzzStep(COMPLETE, history(calls(call("a"), call("b")), result("b"), result("a"))),
    ]
    assert [step for step in usual if not is_acceptable(step) or is_promised(step)] == []
    assert is_promised(FuzzStep(COMPLETE, history(calls(call("a"), call("b")), result("a"), result("b"))))
    assert not is_acceptable(FuzzStep(COMPLETE, conversation(user(HELLO), assistant())))


def test_only_a_long_prompt_may_overwhelm_the_model():
    long = "x" * 70_000
    assert level_of(server_error_kind(FuzzStep(SEND, {"content": long}))) == "SHOULD"
    assert level_of(server_error_kind(FuzzStep(SEND, {"content": long, "role": "system"}))) == "MUST"
    assert level_of(server_error_kind(FuzzStep(COMPLETE, ask(userName=long)))) == "MUST"


@pytest.mark.parametrize("rule", BROKEN_HISTORIES)
def test_the_oracle_sees_each_broken_history_as_the_suite_does(rule):
    random = Random(1)
    for _ in range(20):
        assert rule in reasons_to_refuse(broken_history(random, rule))


def test_unsafe_steps_are_recognised(open_session):
    target = open_session().settings.target
    thread = {"studyId": target.study_response.study_id.upper(), "messageId": "m"}
    unsafe = [
        FuzzStep(COMPLETE, ask("See https://files.invalid")),
        FuzzStep(COMPLETE, conversation(user([text_part("See files.invalid")]))),
        FuzzStep(COMPLETE, conversation(user("Hello", {"url": "other"}))),
        FuzzStep(COMPLETE, ask(response_format=json_schema({"$ref": "other"}))),
        FuzzStep(COMPLETE, ask(generateImage=True)),
        FuzzStep(COMPLETE, ask(generateImage=[])),
        FuzzStep(SEND, b'{"content": "http://files.invalid"'),
        FuzzStep(CREATE, {"mindId": MIND, "responseThread": thread}),
        FuzzStep(DELETE, unknown_id_suffix="/../other"),
    ]
    assert [step for step in unsafe if is_safe(step, target)] == []
