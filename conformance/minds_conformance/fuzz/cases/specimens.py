"""Small bodies that between them have every field. The sweeps change them one place at a time."""

from itertools import cycle

from minds_conformance.checks.bodies import (
    HELLO,
    MODELS,
    NAME_FIELDS,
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
from minds_conformance.checks.replies import LANGUAGES
from minds_conformance.checks.tools import TEXT, WEATHER, call, calls, json_schema, record, result, tool
from minds_conformance.client.api import Api
from minds_conformance.fuzz.case import COMPLETE, CREATE, SEND, Step
from minds_conformance.fuzz.cases.selections import chat_kinds

_NOBODY = "5e1f0c7a-93b4-4d26-8a1e-c04f7b92d6e3"
_PORT = tool("find_port", "Find a port", sea={"type": "string", "enum": ["North Sea"], "description": "The sea"})
_OPTIONS: list[Json] = [
    *({field: name} for field, name in zip(NAME_FIELDS, ("Zoë O'Neill", "Ana Lima", "Li Wei"), strict=True)),
    override("openai"),
    {"response_format": json_schema(record(greeting=TEXT), description="A greeting", strict=True)},
    {"tools": [WEATHER, _PORT | {"strict": True}], "tool_choice": {"name": _PORT["name"]}},
    {"tools": [WEATHER], "tool_choice": "auto"},
    {"conformanceProbe": "An unknown field"},
]
_ROUND = [calls(call("call_a")), result("call_a", "It is mild.", name=WEATHER["name"])]
_FILE = {
    "path": "minds-conformance/none",
    "name": "A memo",
    "type": "audio/mpeg",
    "description": "A voice memo",
    "transcription": "Good day.",
}


def specimens(owner: Api) -> list[Step]:
    question, single = {"content": HELLO}, {"mindId": owner.mind}
    valid: dict[str, list[Json]] = {
        CREATE: [*chat_kinds(owner), single | {"name": "A chat", "description": "About engines"}],
        SEND: [
            question | {"role": "user"},
            {"message": "Good morning."},
            NOTE,
            *(question | option for option in _OPTIONS),
        ],
        COMPLETE: [
            conversation(system("Be brief."), user("Good morning."), assistant("Good evening."), user(HELLO)),
            conversation(user([text_part("Good afternoon.")])),
            conversation(user(HELLO), *_ROUND, tools=[WEATHER], parallel_tool_calls=True),
            ask(language="en", generateImage=False),
            *(ask(**option) for option in _OPTIONS),
        ],
    }
    unsettled: dict[str, list[Json]] = {
        CREATE: [
            single | {"responseThread": {"studyId": _NOBODY, "messageId": "answer_1"}},
            {"audienceIds": [_NOBODY]},
        ],
        SEND: [question | {"clientRequestId": "request_1"}],
        COMPLETE: [
            conversation(user(HELLO, _FILE) | {"name": "Sam"}),
            conversation(user([text_part(HELLO), {"type": "image", "image": "aW1hZ2U="}])),
            conversation(user([text_part(HELLO), {"type": "file", "data": "ZmlsZQ==", "mediaType": "text/plain"}])),
            ask(responseMode="sync", sourcePolicy="auto", citationMarkers="none", participants=["A guest"]),
            ask(modelConnection={"id": _NOBODY, "revision": 1}),
        ],
    }
    return [
        Step(operation, body, valid=group is valid)
        for group in (valid, unsettled)
        for operation, bodies in group.items()
        for body in bodies
    ]


def each_listed_value(owner: Api) -> list[Step]:
    """Every model and language, and each way to give no name, in as few generations as they fit in."""
    pairs = [{"model": model, "provider": provider} for provider, models in MODELS.items() for model in models]
    nameless: list[Json] = [{field: nothing} for field in NAME_FIELDS for nothing in (None, "")]
    formats: list[Json] = [{}, *({"response_format": {"type": kind}} for kind in ("text", "json_object"))]
    bundles = [
        {"model": pair["model"], "language": language} | name | wanted
        for pair, language, name, wanted in zip(pairs, cycle(LANGUAGES), cycle(nameless), cycle(formats))
    ]
    return [
        *(Step(COMPLETE, ask() | bundle, valid=True) for bundle in bundles),
        *(Step(SEND, {"content": HELLO} | pair | name, valid=True) for pair, name in zip(pairs, cycle(nameless))),
        Step(COMPLETE, {}, valid=True),
        Step(COMPLETE, conversation(), valid=True),
        Step(CREATE, {"mindId": owner.mind.upper(), "mindIds": [], "audienceIds": []}, valid=True),
        Step(CREATE, {"mindIds": [owner.mind, owner.mind.upper()]}, valid=True),
    ]
