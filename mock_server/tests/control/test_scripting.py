import pytest

from minds_mock.testing import ControlError, StartError, UnusedError

CITATION = {"id": "a", "displaySource": "Handbook", "similarity": 0.5}
CALL = {"name": "get_weather", "arguments": {"city": "Oslo"}}
NEEDS_A = {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object", "required": ["a"]}}}


def contents(api, times):
    return [api.complete().json()["content"] for _ in range(times)]


def test_replies_come_in_sequence_and_then_the_mind_takes_over(api, minds):
    minds.script("One", "Two")
    *scripted, own = contents(api, 3)
    assert scripted == ["One", "Two"]
    assert own not in ("", *scripted)
    assert api.last_generation().why_unscripted == ["script-1: its replies are used up"]


def test_passing_scripts_go_first_and_then_the_newest_standing_one(api, minds):
    minds.script("Old", always=True)
    minds.script("First")
    minds.script("Lead-in", "New", always=True)
    minds.script("Second")
    assert contents(api, 5) == ["First", "Second", "Lead-in", "New", "New"]


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ({"mind": "maya"}, "it is for the Mind 9bf44ab0"),
        ({"mind": "9BF44AB0-9D83-42EC-B941-C0AB7610E949"}, "it is for the Mind 9bf44ab0"),
        ({"operation": "sendMessage"}, "it is for sendMessage"),
        ({"contains": "REFUND"}, "does not contain 'REFUND'"),
    ],
)
def test_a_script_waits_for_its_request_and_the_journal_says_why(api, minds, condition, reason):
    script = minds.script("Yours", **condition)
    api.complete()
    assert reason in api.last_generation().why_unscripted[0]
    assert api.say(api.chat("maya"), "A refund?").json()["content"] == "Yours"
    assert api.last_generation().script == script


def test_each_mind_of_a_chat_and_a_study_can_have_its_own_reply(api, minds):
    minds.script({"content": "Yes!", "value": "9"}, mind="ada", always=True)
    minds.script({"content": "No.", "value": "2"}, mind="maya", always=True)
    assert [each["content"] for each in api.say(api.chat("ada", "maya")).json()["messages"]] == ["Yes!", "No."]
    assert api.say(api.study(), "Rate it").json()["outputData"]["audiences"][0]["value"] == "5.5"


def test_tool_calls_json_and_citations(api, minds, weather_tool):
    minds.script({"tool_calls": [CALL, CALL | {"id": "mine"}]}, {"parsed": {"a": 1}, "citations": [CITATION]})
    generated, mine = api.complete(tools=[weather_tool]).json()["tool_calls"]
    assert (generated["arguments"], mine["id"]) == ({"city": "Oslo"}, "mine")
    result = api.stream(response_format=NEEDS_A)["result"]
    assert (result["content"], result["parsed"], result["metadata"]) == (
        '{"a":1}',
        {"a": 1},
        {"ragCitations": [CITATION]},
    )


def test_prose_in_answer_to_a_schema_is_the_vendor_s_soft_miss(api, minds):
    minds.script("Sorry, no.")
    assert api.complete(response_format=NEEDS_A).json().keys() == {"messageId", "content"}


@pytest.mark.minds_allow_unused
@pytest.mark.parametrize(
    ("reply", "fields", "reason"),
    [
        ({"parsed": {"a": 1}}, {}, "no JSON response_format"),
        ({"parsed": {"b": 1}}, {"response_format": NEEDS_A}, "does not fit the request's schema"),
        ({"content": "Text"}, {"tool_choice": "required"}, "needs a tool call"),
        ({"tool_calls": [CALL]}, {"tool_choice": "none"}, "does not let the Mind call"),
        ({"tool_calls": [CALL]}, {"mind": "solveig"}, "does not let the Mind call"),
        ({"tool_calls": [CALL, CALL]}, {"parallel_tool_calls": False}, "parallel_tool_calls is false"),
        ({"tool_calls": [CALL | {"arguments": {}}]}, {}, "do not fit the parameters"),
    ],
)
def test_a_reply_that_the_request_rules_out_is_not_given(api, minds, weather_tool, reply, fields, reason):
    minds.script(reply)
    api.complete(tools=[weather_tool], **fields)
    assert reason in api.last_generation().why_unscripted[0]
    with pytest.raises(UnusedError, match=f"script-1 was never used: .*{reason}"):
        minds.verify()


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        ({}, "replies[0]"),
        ({"text": "Hi"}, "replies[0]"),
        ({"content": "Hi", "citations": [CITATION | {"similarity": 2}]}, "replies[0].citations[0].similarity"),
        ({"content": "{}", "parsed": {"a": 1}}, "replies[0].content"),
        ({"tool_calls": [CALL | {"name": "WEB_SEARCH"}]}, "replies[0].tool_calls[0].name"),
        ({"tool_calls": [CALL | {"arguments": "{}"}]}, "replies[0].tool_calls[0].arguments"),
        ({"tool_calls": [CALL | {"id": "same"}] * 2}, "replies[0].tool_calls"),
    ],
)
def test_a_reply_that_the_spec_forbids_is_refused_when_it_is_added(minds, reply, field):
    with pytest.raises(ControlError) as refusal:
        minds.script(reply)
    assert str(refusal.value).startswith(f"{field}: expected")


def test_scripts_from_the_fixtures_file_come_back_with_a_reset(own_server):
    api = own_server("scripts: [{mind: ada, replies: [{content: Once}]}]")
    before = contents(api, 2)
    api.sandbox.reset()
    assert (before.count("Once"), contents(api, 1)) == (1, ["Once"])


@pytest.mark.parametrize(
    ("script", "key"),
    [("{mind: nobody, replies: [{content: Hi}]}", r"\.mind"), ("{replies: [{content: 42}]}", r"\.replies"), ("Hi", "")],
)
def test_a_bad_script_in_the_fixtures_file_is_named(own_server, script, key):
    with pytest.raises(StartError, match=rf"fixtures.yaml: scripts\[0\]{key}\S*: expected"):
        own_server(f"scripts: [{script}]")
