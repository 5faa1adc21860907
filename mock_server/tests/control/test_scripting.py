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


def parts(*texts):
    return {"role": "user", "content": [{"type": "text", "text": text} for text in texts]}


@pytest.mark.parametrize("condition", [{"contains": "my refund"}, {"equals": "where is my refund?"}])
@pytest.mark.parametrize(
    "turn",
    [
        [parts("Where is my", "refund?")],
        [parts("Where is my ref", "und?")],
        [parts("Where is  my "), {"role": "system", "content": "Be brief."}, {"role": "user", "content": "refund?"}],
    ],
)
def test_a_script_matches_a_turn_however_it_is_split(api, minds, condition, turn):
    minds.script("Matched", **condition)
    earlier = [parts("Where is my refund?"), {"role": "assistant", "content": "Soon."}]
    assert api.complete("Thanks", history=earlier).json()["content"] != "Matched"
    assert api.complete(None, history=earlier + turn).json()["content"] == "Matched"


def test_a_script_can_match_on_the_system_prompt_and_on_a_mind_yet_to_be_created(api, minds):
    minds.script("Arr.", system="a PIRATE", always=True)
    minds.script("Nora here.", mind_name="Nora Lind")
    chat, pirate = api.chat(), {"role": "system", "content": "You are a pirate."}
    api.say(chat, **pirate)
    assert api.complete("Are you a pirate?").json()["content"] != "Arr."
    assert [reply.json()["content"] for reply in (api.complete(history=[pirate]), api.say(chat))] == ["Arr.", "Arr."]
    assert api.ask(api.new_mind()).json()["content"] == "Nora here."


@pytest.mark.parametrize(("last_replies", "ending"), [([], "Sleet"), (["It is grim."], "It is grim.")])
def test_a_standing_tool_call_is_made_once_in_each_conversation(api, minds, weather_tool, last_replies, ending):
    minds.script({"tool_calls": [CALL]}, *last_replies, contains="weather", always=True)
    histories = [[parts("The weather?")], [parts("And the weather?")]]
    for history in histories:
        (call,) = api.complete(None, history=history, tools=[weather_tool]).json()["tool_calls"]
        history += [{"role": "assistant", "content": "", "tool_calls": [call]}]
        history += [{"role": "tool", "tool_call_id": call["id"], "content": "Sleet"}]
    for history in histories:
        assert ending in api.complete(None, history=history, tools=[weather_tool]).json()["content"]


def test_one_call_tells_what_was_left_unused_and_why(minds_server, api_for):
    def misspell():
        with minds_server.sandbox() as sandbox:
            sandbox.script("One", "Two")
            sandbox.script("Never", contains="refnud")
            sandbox.script("Standing", contains="never", always=True)
            sandbox.script("Spare", contains="never", optional=True)
            sandbox.fail("delay", seconds=0, times=9)
            sandbox.fail("rate_limit", operation="deleteChat")
            api_for(sandbox).complete("A refund?")
            assert api_for(sandbox).control("POST", "/verify").status_code == 409

    with pytest.raises(UnusedError) as unused:
        misspell()
    assert str(unused.value).splitlines()[1:] == [
        "- script-1 gave only 1 of its 2 replies: no question came that it could answer",
        "- script-2 was never used: no question came that it could answer",
        "- the fault rate_limit never struck: no request for deleteChat came in which it could happen",
    ]
