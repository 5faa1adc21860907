"""Small requests that between them have every field of the spec. The sweeps change them one place at a time."""

from minds_conformance.checks.bodies import (
    HELLO,
    NOTE,
    Json,
    ask,
    assistant,
    conversation,
    override,
    system,
    text_part,
    user,
)
from minds_conformance.checks.tools import TEXT, WEATHER, call, calls, json_schema, record, result, tool
from minds_conformance.client.api import Api
from minds_conformance.fuzz.generators.chats import chat_selections
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep

UNKNOWN_ID = "5e1f0c7a-93b4-4d26-8a1e-c04f7b92d6e3"
_PORT = tool("findPort", "Find a port", sea={"type": "string", "enum": ["North Sea"], "description": "The sea"})
# Both a chat's message and a completion take these.
_OPTIONS: list[Json] = [
    {"endUserName": "Zoë O'Neill", **override("openai")},
    {"userDisplayName": "Ana Lima"},
    {"userName": "Li Wei", "conformanceProbe": "An unknown field"},
    {"response_format": json_schema(record(greeting=TEXT), description="A greeting", strict=True)},
    {"tools": [_PORT | {"strict": True}], "tool_choice": {"name": _PORT["name"]}},
]
_ROUND = [calls(call("call_a")), result("call_a", "It is mild.", name=WEATHER["name"])]
_FILE = {
    "path": "minds-conformance/none",
    "name": "A memo",
    "type": "audio/mpeg",
    "description": "A voice memo",
    "transcription": "Good day.",
}
_IMAGE_PART = {"type": "image", "image": "aW1hZ2U="}
_FILE_PART = {"type": "file", "data": "ZmlsZQ==", "mediaType": "text/plain"}
_CALL_PART = {"type": "tool-call", "toolCallId": "call_a", "toolName": WEATHER["name"], "input": {}}


def example_steps(owner: Api) -> list[FuzzStep]:
    steps = []
    for operation, bodies in _valid_bodies(owner).items():
        steps += [FuzzStep(operation, body, is_valid=True) for body in bodies]
    for operation, bodies in _other_bodies(owner).items():
        steps += [FuzzStep(operation, body) for body in bodies]
    return steps


def _valid_bodies(owner: Api) -> dict[str, list[Json]]:
    return {
        CREATE: [*chat_selections(owner), {"mindId": owner.mind, "name": "A chat", "description": "About engines"}],
        SEND: [
            {"content": HELLO, "role": "user"},
            {"message": "Good morning."},
            NOTE,
            *({"content": HELLO, **options} for options in _OPTIONS),
        ],
        COMPLETE: [
            conversation(system("Be brief."), user("Good morning."), assistant("Good evening."), user(HELLO)),
            conversation(user([text_part("Good afternoon.")])),
            conversation(user(HELLO), *_ROUND, tools=[WEATHER], tool_choice="auto", parallel_tool_calls=True),
            ask(language="en", generateImage=False),
            *(ask(**options) for options in _OPTIONS),
        ],
    }


def _other_bodies(owner: Api) -> dict[str, list[Json]]:
    """Returns bodies that name things that do not exist, or of which no source says that they are accepted."""
    return {
        CREATE: [
            {"mindId": owner.mind, "responseThread": {"studyId": UNKNOWN_ID, "messageId": "answer_1"}},
            {"audienceIds": [UNKNOWN_ID]},
        ],
        SEND: [
            {"content": HELLO, "clientRequestId": UNKNOWN_ID},
            {"content": HELLO, "tools": [WEATHER], "tool_choice": "auto"},
        ],
        COMPLETE: [
            conversation(user(HELLO, _FILE) | {"name": "Sam Doe"}),
            conversation(user([text_part(HELLO), _IMAGE_PART])),
            conversation(user([text_part(HELLO), _FILE_PART])),
            conversation(user(HELLO), assistant([_CALL_PART]), user(HELLO)),
            ask(responseMode="sync", sourcePolicy="auto", citationMarkers="none", participants=["A guest"]),
            ask(modelConnection={"id": UNKNOWN_ID, "revision": 1}),
        ],
    }
