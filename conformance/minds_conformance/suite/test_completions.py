import re
from typing import Any

import pytest

from minds_conformance.checks.bodies import (
    GREETINGS,
    HELLO,
    Json,
    ask,
    assistant,
    conversation,
    recording,
    system,
    text_part,
    user,
    without,
)
from minds_conformance.checks.bundles import MOST_PARTICIPANTS, completion_with
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.patience import persistently
from minds_conformance.checks.refusals import expect_completions_refused
from minds_conformance.checks.replies import LANGUAGES, completion, forced_call, plain_completion
from minds_conformance.checks.tools import call, calls, history, result
from minds_conformance.checks.twins import given_completions_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, Reply
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import free, full
from minds_openapi.spec import api_spec

LIMITS = api_spec().schema("CompletionRequest")["properties"]
MAX_MESSAGES: int = LIMITS["messages"]["maxItems"]
MAX_FILES: int = LIMITS["messages"]["x-max-attachments"]
MAX_PARTS: int = LIMITS["messages"]["items"]["properties"]["content"]["maxItems"]
MAX_PARTICIPANTS: int = LIMITS["participants"]["maxItems"]


def _in_each_position(messages: dict[str, Any]) -> dict[str, Json]:
    """Returns conversations that would be valid but for one of these messages."""
    bodies = {}
    for what, message in messages.items():
        bodies[f"{what}, first"] = conversation(message, assistant(), user(HELLO))
        bodies[f"{what}, last"] = conversation(user(HELLO), assistant(), message)
        bodies[f"{what}, in the middle"] = conversation(user(HELLO), assistant(), message, assistant(), user(HELLO))
    return bodies


def _expect_refused(owner: Api, bodies: dict[str, Json], status: int | None = None) -> None:
    given_completions_work(owner)
    expect_completions_refused(owner, bodies, status, essential=list(bodies)[:1])


def _sized(messages: int = 3, parts: int = 1, files: int = 0) -> Json:
    """The files are spread over two messages, as their limit is on the total."""
    attached = [recording("Hm.", f"m{number}") for number in range(files)]
    half = files // 2
    opening = [] if messages % 2 else [system("Be brief.")]
    first = user([text_part("Hi.")] * parts, *attached[:half])
    between = [assistant(), user("Go on.")] * ((messages - 3) // 2)
    return conversation(*opening, first, *between, assistant(), user(HELLO, *attached[half:]))


@requirement("completion.reply")
def test_a_question_is_answered(owner: Api) -> None:
    def attempt(number: int) -> None:
        expect(completion(owner, ask(), number)).status(200).fits("Completion").speaks()

    persistently(owner, attempt)


@requirement("completion.message-id")
def test_the_reply_has_a_message_id(owner: Api) -> None:
    for reply in (plain_completion(owner), forced_call(owner), completion(owner, GREETINGS["empty"])):
        found = given(reply).status(200).reply.get("messageId")
        has_its_form = re.fullmatch("msg_[0-9a-f]{32}", str(found))
        expect(reply).that(has_its_form, "messageId: msg_ and 32 hex digits", show(found))


@requirement("completion.unique-ids")
def test_replies_have_ids_of_their_own(owner: Api) -> None:
    replies = [completion(owner, body) for body in (ask(), *GREETINGS.values())]
    if owner.session.settings.scope.includes("full"):
        replies.append(completion(owner, ask(), attempt=1))
    by_id: dict[str, Reply] = {}
    for reply in replies:
        message_id = given(reply).status(200).reply.get("messageId")
        first = by_id.setdefault(show(message_id), reply)
        is_new = first is reply or message_id is ABSENT
        expect(reply).after(first).that(is_new, "a new messageId", f"{show(message_id)} again")


@requirement("completion.greeting")
@pytest.mark.parametrize("messages", GREETINGS)
def test_the_mind_greets(owner: Api, messages: str) -> None:
    persistently(owner, lambda attempt: expect(completion(owner, GREETINGS[messages], attempt)).speaks())


@requirement("completion.role")
@free
def test_a_message_needs_a_known_role(owner: Api) -> None:
    messages: dict[str, Any] = {"no role": {"content": HELLO}}
    for role in ("function", "developer", "wizard"):
        messages[f"the role {role}"] = {"role": role, "content": HELLO}
    _expect_refused(owner, _in_each_position(messages))


@requirement("completion.content-required")
@free
def test_a_message_needs_content(owner: Api) -> None:
    messages: dict[str, Any] = {}
    for role in ("user", "assistant", "system"):
        messages[f"a {role} message without content"] = {"role": role}
    messages |= {"null content": assistant(None), "a number as content": user(7)}
    made, answered = calls(call("call_a")), result("call_a")
    bodies = {
        "a user message with null content": conversation(user(None)),
        "an object as content": conversation(user({"text": HELLO})),
        "a tool result without content": history(made, without(answered, "content")),
        "tool calls without content": history(without(made, "content"), answered),
        "tool calls with null content": history(made | {"content": None}, answered),
    }
    _expect_refused(owner, _in_each_position(messages) | bodies)


@requirement("completion.blank")
@free
def test_a_user_message_is_not_blank(owner: Api) -> None:
    bodies = _in_each_position({"an empty string": user(""), "spaces": user("   ")})
    _expect_refused(owner, bodies | {"line breaks and a tab": ask("\n\t\r\n")})


@requirement("completion.system-string")
@free
def test_system_content_is_a_string(owner: Api) -> None:
    _expect_refused(owner, _in_each_position({"parts in a system message": system([text_part("Be brief.")])}))


@requirement("completion.messages-type")
@free
def test_messages_is_an_array_of_objects(owner: Api) -> None:
    bodies = _in_each_position({"a string as a message": HELLO, "null as a message": None})
    _expect_refused(owner, bodies | {"an object": {"messages": user(HELLO)}, "a string": {"messages": HELLO}})


@requirement("completion.languages")
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_accepted(owner: Api, language: str) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, language=language), f"the language {language}").status(200)


@requirement("completion.limits")
@full
def test_counts_at_their_limits_are_accepted(owner: Api) -> None:
    given_completions_work(owner)
    expect(owner.complete(_sized(MAX_MESSAGES, MAX_PARTS, MAX_FILES)), "every count at its limit").status(200)
    expect(completion_with(owner, participants=MOST_PARTICIPANTS), f"{MAX_PARTICIPANTS} participants").status(200)


@requirement("completion.limits")
@free
def test_counts_over_their_limits_are_refused(owner: Api) -> None:
    bodies = {
        f"{MAX_MESSAGES + 1} messages": _sized(messages=MAX_MESSAGES + 1),
        f"{MAX_PARTS + 1} parts": _sized(parts=MAX_PARTS + 1),
        f"{MAX_PARTICIPANTS + 1} participants": ask(participants=[*MOST_PARTICIPANTS, "One more"]),
        f"{MAX_FILES + 1} attachments": _sized(files=MAX_FILES + 1),
    }
    _expect_refused(owner, bodies, 400)


@requirement("completion.enums")
def test_the_listed_modes_and_policies_are_accepted(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, responseMode="sync"), "responseMode sync").status(200).fits("Completion")
    for policy in ("auto", "request_only"):
        expect(completion_with(owner, sourcePolicy=policy), f"sourcePolicy {policy}").status(200)


@requirement("completion.enums")
@free
def test_other_modes_and_policies_are_refused(owner: Api) -> None:
    _expect_refused(owner, {"responseMode": ask(responseMode="other"), "sourcePolicy": ask(sourcePolicy="other")}, 400)
