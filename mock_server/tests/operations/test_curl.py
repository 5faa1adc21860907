"""Each kind of request that the vendor's guide shows, sent with curl."""

import json

import pytest

TIDE = {
    "name": "get_tide",
    "description": "Look up the tide in a port",
    "parameters": {
        "type": "object",
        "properties": {"port": {"type": "string"}, "unit": {"type": "string", "enum": ["metres", "feet"]}},
        "required": ["port"],
    },
}
BERTH = {
    "name": "book_berth",
    "description": "Reserve a place in a marina",
    "parameters": {"type": "object", "properties": {"nights": {"type": "integer", "minimum": 1, "maximum": 9}}},
}
VERDICT = {
    "type": "object",
    "properties": {"mood": {"enum": ["glad", "cross"]}, "score": {"type": "number", "minimum": 0, "maximum": 1}},
    "required": ["mood", "score"],
}
FILES = [
    {"url": "https://example.com/almanac.pdf", "name": "Almanac", "type": "application/pdf"},
    {"path": "chat/user-1/meeting-notes.docx", "name": "Minutes"},
]


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


TIDE_ROUND = [
    user("When is the tide in Brest?"),
    {"role": "assistant", "content": "", "tool_calls": [{"id": "c1", "name": "get_tide", "arguments": {}}]},
    {"role": "tool", "tool_call_id": "c1", "content": '{"high": "06:42"}'},
]
COMPLETIONS = {
    "a question": ({"messages": [user("How were programs punched?")]}, "Jacquard"),
    "a history": ({"messages": [user("Hm."), {"role": "assistant", "content": "Use oak."}, user("Why oak?")]}, "oak"),
    "files": ({"messages": [user("Sum these up", metadata={"attachedFiles": FILES})]}, "shorter trial"),
    "a greeting": ({"messages": []}, "I am Ada Lovelace"),
    "a model": ({"messages": [user("Who are you?")], "model": "gpt-6-luna"}, "Ada Lovelace"),
    "a schema": (
        {
            "messages": [user("Judge this: I am glad.")],
            "response_format": {"type": "json_schema", "json_schema": {"name": "verdict", "schema": VERDICT}},
        },
        '"parsed":{"mood":"glad"',
    ),
    "any JSON": ({"messages": [user("Three ideas")], "response_format": {"type": "json_object"}}, '"parsed":{'),
    "a tool": ({"messages": TIDE_ROUND[:1], "tools": [TIDE]}, '"name":"get_tide"'),
    "a tool's result": ({"messages": TIDE_ROUND, "tools": [TIDE]}, "06:42"),
    "two tools": (
        {"messages": [user("Check the tide and book a berth")], "tools": [TIDE, BERTH], "parallel_tool_calls": True},
        '"name":"book_berth"',
    ),
}


@pytest.fixture
def curl(program, run, minds):
    headers = ["-H", f"Authorization: Bearer {minds.api_key}", "-H", "Content-Type: application/json"]
    command = [program("curl"), "-sS", "--fail", "-X", "POST", *headers]
    return lambda path, body: run(*command, minds.base_url + path, "-d", json.dumps(body, indent=2))


@pytest.mark.parametrize(("body", "expected"), COMPLETIONS.values(), ids=COMPLETIONS)
def test_a_completion(curl, api, body, expected):
    assert expected in curl(api.completion_path(), body)


def test_a_chat_of_several_turns(curl, minds):
    chat = json.loads(curl("/api/v1/chats", {"name": "Boats", "mindId": minds.mind_id}))["data"]["id"]
    curl(f"/api/v1/chats/{chat}/messages", {"content": "My boat is a ketch."})
    assert "ketch" in curl(f"/api/v1/chats/{chat}/messages", {"content": "What kind of boat is mine?"})
