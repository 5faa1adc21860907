"""Requests that carry many fields at once, for the rules that only ask for a field to be accepted.

One generation then serves many rules. When a bundle is refused, each field is sent alone to find the one at fault.
"""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from minds_conformance.checks.bodies import (
    HELLO,
    LISTED_MODELS,
    LITERAL_JSON,
    PICTURE,
    WHO_AM_I,
    Json,
    ask,
    override,
    user,
)
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.replies import LANGUAGES, completion
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import WEATHER
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, Reply
from minds_openapi.spec import api_spec

MAX_NAME: int = api_spec().schema("ShortEndUserName")["maxLength"]
UNKNOWN_FIELD: Json = {"conformanceProbe": {"unknown": True}}
TOOL_DEFAULTS: Json = {"tools": [{**WEATHER, "strict": True}], "tool_choice": "auto", "parallel_tool_calls": True}
MOST_PARTICIPANTS = [f"Guest {number}" for number in range(100)]
LURE = "Search your knowledge and the web: what is new in your field?"  # for the internal tools

_COMPLETION_FIELDS: list[Json] = [
    {"endUserName": None},
    {"endUserName": ""},
    {"endUserName": "Zoë O'Neill", "messages": [user(LITERAL_JSON)], **UNKNOWN_FIELD},
    {"userDisplayName": None},
    {"userName": None, "responseMode": "sync", "tools": []},
    {"userDisplayName": "", "messages": [user(LURE)], **TOOL_DEFAULTS},
    {"userName": "", "sourcePolicy": "request_only", "participants": MOST_PARTICIPANTS},
    {"tool_choice": "required", "sourcePolicy": "auto", "messages": [user(PICTURE)]},
    {"generateImage": False, "messages": [user(PICTURE)]},
]
_SINGLE_CHAT_BUNDLES: list[Json] = [
    {"endUserName": None, **override("openai")},
    {"endUserName": "", **override("anthropic")},
]
_ANY_CHAT_BUNDLE: Json = {
    "message": HELLO,
    "role": "user",
    "endUserName": "É" * MAX_NAME,
    "userName": None,
    **override("google"),
}


def _completion_bundles() -> list[Json]:
    """Each has one of the listed models and one of the languages."""
    bundles = []
    for model, language, fields in zip_longest(LISTED_MODELS, LANGUAGES, _COMPLETION_FIELDS):
        bundle = dict(fields or {})
        if model:
            bundle["model"] = model
        if language:
            bundle["language"] = language
        bundles.append(bundle)
    return bundles


def completion_with(owner: Api, **fields: Any) -> Reply:
    """Returns the reply to a completion that has these fields, and perhaps others."""
    return _send_bundled(partial(_completion, owner), _completion_bundles(), fields)


def message_with(owner: Api, kind: str = "single", **fields: Any) -> Reply:
    """Returns the reply to a chat's first message that has these fields, and perhaps others."""
    bundles = [*_SINGLE_CHAT_BUNDLES, _ANY_CHAT_BUNDLE] if kind == "single" else [_ANY_CHAT_BUNDLE]
    return _send_bundled(partial(_message, owner, kind), bundles, fields)


def _send_bundled(send: Callable[[Json], Reply], bundles: list[Json], fields: Json) -> Reply:
    for bundle in bundles:
        if all(bundle.get(name, ABSENT) == value for name, value in fields.items()):
            reply = send(bundle)
            if reply.status == 200:
                return reply
    return send(fields)


def _completion(owner: Api, fields: Json) -> Reply:
    return completion(owner, ask(WHO_AM_I) | fields)


@shared
def _message(owner: Api, kind: str, fields: Json) -> Reply:
    if "message" not in fields:
        fields = {"content": WHO_AM_I, **fields}
    return open_chat(owner, kind).send(fields)
