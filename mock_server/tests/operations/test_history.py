"""Requests on which the vendor's OpenAPI document is more exact than its guide."""

import pytest

USER = {"role": "user", "content": "How is the weather?"}
CALL = {"type": "tool-call", "toolCallId": "a", "toolName": "get_weather", "input": {}}
RESULT = {
    "type": "tool-result",
    "toolCallId": "a",
    "toolName": "get_weather",
    "output": {"type": "text", "value": "Sleet"},
}
CONNECTION = {"id": "3f6c1e2a-5b7d-4c1e-9a0f-2d8e4b6a1c90", "revision": 3}
IMAGE = {"role": "user", "content": [{"type": "image", "image": "https://example.com/a.png"}]}


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"messages": [USER, {"role": "assistant", "content": "Well,"}]}, "messages[1].role"),
        ({"citationMarkers": "footnotes"}, "citationMarkers"),
        ({"messages": [IMAGE], "sourcePolicy": "knowledge_only"}, "messages[].content"),
        ({"messages": [USER | {"providerOptions": {}}]}, "messages[0].providerOptions"),
        (
            {"messages": [{"role": "user", "content": [{"type": "text", "text": "A", "providerOptions": {}}]}]},
            "messages[0].content[0].providerOptions",
        ),
        ({"modelConnection": CONNECTION | {"name": "A"}}, "modelConnection"),
        ({"modelConnection": CONNECTION | {"revision": 0}}, "modelConnection.revision"),
        ({"participants": ["x" * 201]}, "participants[0]"),
        ({"messages": [USER, {"role": "assistant", "content": [RESULT]}, USER]}, "messages[1].content"),
        ({"messages": [USER, {"role": "assistant", "content": [CALL]}, USER]}, "messages[2]"),
    ],
)
def test_what_the_vendor_refuses_is_refused(api, fields, field):
    assert api.send("POST", api.completion_path(), json=fields).json()["statusMessage"].startswith(f"{field}: ")


def test_a_tool_round_can_come_as_parts(api, weather_tool):
    thought = {"type": "reasoning", "text": "I should look it up."}
    history = [USER, {"role": "assistant", "content": [thought, CALL]}, {"role": "tool", "content": [RESULT]}]
    assert "Sleet" in api.complete(None, history=history, tools=[weather_tool]).json()["content"]


def test_a_file_without_url_or_path_is_skipped(api):
    api.complete(None, history=[USER | {"metadata": {"attachedFiles": [{"name": "a.pdf"}]}}]).raise_for_status()
    assert api.last_generation().context == []


def test_a_message_s_fields(api):
    chat = api.chat()
    assert api.say(chat, "", message="Hi").status_code == 200
    assert api.say(chat, clientRequestId="1").json()["statusMessage"].startswith("clientRequestId: ")
    assert api.say(chat, modelConnection=CONNECTION).json()["statusMessage"].startswith("modelConnection: ")


@pytest.mark.parametrize(("model", "status"), [("claude-opus-5-5", 400), ("gemini-3.5-flash-lite", 200)])
def test_which_models_refuse_a_forced_call(api, weather_tool, model, status):
    assert api.complete(model=model, tools=[weather_tool], tool_choice="required").status_code == status
