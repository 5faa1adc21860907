"""Replies that several rules judge. They keep a run's cost down, and are the valid twins of refusals."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from minds_conformance.checks.bodies import (
    HELLO,
    MODELS,
    NOTE,
    Json,
    ask,
    assistant,
    override,
    system,
    text_part,
    user,
)
from minds_conformance.checks.chats import open_chat, selection
from minds_conformance.checks.expect import as_set_up, given
from minds_conformance.checks.facts import Fact, expect_recall, new_fact, reworded
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import (
    CLOCK,
    CRATE_QUESTION,
    EVERY_KEYWORD,
    SMALL_SCHEMA,
    WEATHER,
    WEATHER_QUESTION,
    json_schema,
    record,
)
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_openapi.spec import api_spec

MAX_NAME: int = api_spec().schema("ShortEndUserName")["maxLength"]
LANGUAGES: list[str] = api_spec().schema("CompletionRequest")["properties"]["language"]["enum"]
UNORDERED = [
    user("Good morning."),
    user("Are you there?"),
    system("Be brief."),
    assistant(""),
    assistant(),
    user(f"\n {HELLO} "),
]
ASSISTANT_LAST = [assistant("Good morning."), user(HELLO), assistant("Well,")]
IN_PARTS = [
    user([text_part("Good"), text_part("morning.")]),
    assistant([text_part("Hello.")]),
    user([text_part(HELLO)]),
]

# Fields of a completion that only have to be accepted. Each rides along with one of the listed models.
_RIDERS: list[Json] = [
    {"endUserName": None, "messages": UNORDERED},
    {"endUserName": "", "messages": IN_PARTS},
    {"endUserName": "Zoë O'Neill", "conformanceProbe": {"unknown": True}},
    {"userDisplayName": None, "messages": ASSISTANT_LAST},
    {"userName": None, "responseMode": "sync", "tools": []},
    {"userDisplayName": "", "tools": [{**WEATHER, "strict": True}], "tool_choice": "auto", "parallel_tool_calls": True},
    {"userName": "", "sourcePolicy": "request_only", "participants": [f"Guest {number}" for number in range(100)]},
    {"tool_choice": "required", "sourcePolicy": "auto"},
]
_BUNDLES = [
    {**({"model": model} if model else {}), **({"language": language} if language else {}), **(riders or {})}
    for model, language, riders in zip_longest((m for ids in MODELS.values() for m in ids), LANGUAGES, _RIDERS)
]


@shared
def _completion(owner: Api, body: Json, mind: str | None, attempt: int) -> Reply:
    return owner.complete(body, mind)


def completion(owner: Api, body: Json, attempt: int = 0, mind: str | None = None) -> Reply:
    """Each `attempt` of a check that depends on the model sends the request anew."""
    return _completion(owner, body, mind, attempt)


def _riding(send: Callable[[Json], Reply], bundles: list[Json], fields: Json) -> Reply:
    for bundle in bundles:
        if all(bundle.get(name, ...) == value for name, value in fields.items()):
            reply = send(bundle)
            if reply.status == 200:
                return reply
    return send(fields)


def completion_with(owner: Api, **fields: Any) -> Reply:
    """A completion that has these fields. It has others too, unless that one is refused."""
    return _riding(lambda sent: completion(owner, ask() | sent), _BUNDLES, fields)


def plain_completion(owner: Api) -> Reply:
    return completion(owner, ask())


def forced_call(owner: Api, attempt: int = 0) -> Reply:
    """The question matches the other tool, and the forced one is not the first."""
    body = ask(WEATHER_QUESTION, tools=[WEATHER, CLOCK], tool_choice={"name": CLOCK["name"]})
    return completion(owner, body, attempt)


@shared
def created(owner: Api, kind: str) -> Reply:
    return owner.create_chat(selection(owner, kind))


@shared
def first_reply(owner: Api, kind: str) -> Reply:
    return open_chat(owner, kind).say()


@shared
def first_note(owner: Api, kind: str) -> Reply:
    return open_chat(owner, kind).note()


def given_completions_work(owner: Api) -> None:
    given(plain_completion(owner), "a plain question").status(200)


def given_tools_work(owner: Api) -> None:
    given(forced_call(owner), "a request with tools").status(200)


def given_creating_works(owner: Api, kind: str = "single") -> None:
    given(created(owner, kind), "a valid selection").succeeded()


def given_messages_work(owner: Api, kind: str = "single") -> None:
    given(first_reply(owner, kind), "a valid message").status(200)


@shared
def forced_call_in_chat(owner: Api, attempt: int) -> Reply:
    return open_chat(owner).say(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required")


@shared
def recalled(owner: Api, kind: str) -> Fact:
    """Plants a fact in a new chat and gets it back."""
    chat, fact = open_chat(owner, kind), new_fact(owner)
    chat.tell(fact)
    expect_recall(chat.say, fact)
    return fact


# Fields of a message that only have to be accepted, each riding along with one provider.
_CHAT_RIDERS: dict[str, Json] = {
    "openai": {"endUserName": None},
    "anthropic": {"endUserName": ""},
    "google": {"endUserName": "É" * MAX_NAME},
}


_BY_ALIAS: Json = {"message": HELLO, "role": "user", "userName": None, **override("google")}


@shared
def _message(owner: Api, kind: str, fields: Json) -> Reply:
    return open_chat(owner, kind).send(fields if "message" in fields else {"content": HELLO, **fields})


def message_with(owner: Api, kind: str = "single", **fields: Any) -> Reply:
    """Like `completion_with`, for the first message of a chat."""
    bundles = [override(name) | riders for name, riders in _CHAT_RIDERS.items() if kind == "single"]
    return _riding(partial(_message, owner, kind), [*bundles, _BY_ALIAS], fields)


@shared
def recalled_from_note(owner: Api, kind: str) -> None:
    chat, fact = open_chat(owner, kind), new_fact(owner)
    for note in (NOTE["content"], fact.statement, "Be polite."):
        given(chat.note(note)).status(200)
    expect_recall(chat.say, fact)


def given_recall_works(owner: Api) -> None:
    """That a Mind does not repeat a fact proves something only if it can."""
    with as_set_up():
        recalled(owner, "single")


def structured_completion(owner: Api, provider: str, attempt: int) -> Reply:
    """One schema with every keyword. Each provider gets another choice of the format's optional fields."""
    optional: dict[str, Json] = {"openai": {}, "anthropic": {"strict": True}, "google": {"description": "A crate"}}
    response_format = json_schema(record(**EVERY_KEYWORD), **optional[provider])
    body = ask(reworded(CRATE_QUESTION, attempt), response_format=response_format, **override(provider))
    return completion(owner, body, attempt)


def plain_stream(owner: Api, attempt: int = 0) -> Reply:
    """With a format, so that the result shows whether a stream keeps more than the content."""
    return completion(owner, ask(responseMode="stream", response_format=json_schema(SMALL_SCHEMA)), attempt)
