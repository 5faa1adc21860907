import re
from typing import Any

import pytest

from minds_conformance.checks.bodies import (
    HELLO,
    Json,
    ask,
    assistant,
    conversation,
    in_each_position,
    recording,
    system,
    text_part,
    user,
    without,
)
from minds_conformance.checks.chats import expect_completions_refused
from minds_conformance.checks.expect import as_set_up, eventually, expect, given, show
from minds_conformance.checks.facts import Fact, expect_recall, new_fact
from minds_conformance.checks.replies import (
    ASSISTANT_LAST,
    IN_PARTS,
    LANGUAGES,
    UNORDERED,
    completion,
    completion_with,
    forced_call,
    given_completions_work,
    plain_completion,
)
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import call, calls, history, result
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_openapi.spec import api_spec

LIMITS = api_spec().schema("CompletionRequest")["properties"]
MAX_MESSAGES: int = LIMITS["messages"]["maxItems"]
MAX_FILES: int = LIMITS["messages"]["x-max-attachments"]
MAX_PARTS: int = LIMITS["messages"]["items"]["properties"]["content"]["maxItems"]
MAX_PARTICIPANTS: int = LIMITS["participants"]["maxItems"]
GREETINGS: dict[str, Json] = {"absent": {}, "empty": {"messages": []}}


def _expect_refused_anywhere(owner: Api, messages: dict[str, Any], status: int | None = 400) -> None:
    given_completions_work(owner)
    for what, message in messages.items():
        bodies = {f"{what}, {where}": body for where, body in in_each_position(message).items()}
        expect_completions_refused(owner, bodies, status)


def _turns(count: int) -> list[Json]:
    """They end with the user's."""
    return [user("Go on.") if left % 2 else assistant() for left in range(count, 0, -1)]


def _sized(messages: int = 3, parts: int = 1, files: int = 0) -> Json:
    """The files are spread over two messages, as their limit is on the total."""
    attached = [recording("Hm.", f"m{number}") for number in range(files)]
    first = user([text_part("Hi.")] * parts, *attached[: files // 2])
    return conversation(first, *_turns(messages - 1)[:-1], user(HELLO, *attached[files // 2 :]))


@requirement("completion.reply")
def test_a_question_is_answered(owner: Api) -> None:
    eventually(lambda attempt: expect(completion(owner, ask(), attempt)).status(200).fits("Completion").speaks())


@requirement("completion.message-id")
def test_the_reply_has_a_message_id(owner: Api) -> None:
    for reply in (plain_completion(owner), forced_call(owner), completion(owner, GREETINGS["empty"])):
        found = given(reply).status(200).reply.get("messageId")
        expect(reply).that(
            re.fullmatch("msg_[0-9a-f]{32}", str(found)), "messageId: msg_ and 32 hex digits", show(found)
        )


@requirement("completion.unique-ids")
def test_replies_have_ids_of_their_own(owner: Api) -> None:
    again = completion(owner, ask(), 1)
    replies = [plain_completion(owner), again, *(completion(owner, body) for body in GREETINGS.values())]
    ids = [given(reply).status(200).reply.get("messageId") for reply in replies]
    for at, reply in enumerate(replies):
        is_new = ids[at] is ABSENT or ids[at] not in ids[:at]
        expect(reply).after(*replies[:at]).that(is_new, "a new messageId", f"{show(ids[at])} again")


@requirement("completion.greeting")
@pytest.mark.parametrize("messages", GREETINGS)
def test_the_mind_greets(owner: Api, messages: str) -> None:
    eventually(lambda attempt: expect(completion(owner, GREETINGS[messages], attempt)).speaks())


@requirement("completion.greeting")
def test_each_mind_greets_as_itself(owner: Api, second_mind: str) -> None:
    given(completion(owner, {})).status(200)
    names = [owner.create_chat({"mindId": mind}).get("data", "minds", 0, "name") for mind in (owner.mind, second_mind)]
    reply = expect(owner.complete({}, second_mind)).status(200).reply
    mistaken = str(names[0]) in reply.said and not any(part in reply.said for part in str(names[1]).split())
    expect(reply).that(not mistaken, f"the greeting of {show(names[1])}", show(reply.said))


@shared
def _recalled_from(owner: Api, role: str) -> Fact:
    """Ten messages back: a completion has no window."""
    fact = new_fact(owner)
    opening = {
        "user": [user(fact.statement), assistant()],
        "assistant": [user("Tell me something."), assistant(fact.statement)],
        "system": [system(fact.statement)],
        "parts": [user([text_part("Good morning."), text_part(fact.statement)]), assistant()],
    }[role]
    expect_recall(lambda question: owner.complete(conversation(*opening, *_turns(11)[:-1], user(question))), fact)
    return fact


@requirement("completion.history")
@needs("recall")
@pytest.mark.parametrize("role", ["user", "assistant", "system"])
def test_the_mind_sees_the_history(owner: Api, role: str) -> None:
    _recalled_from(owner, role)


@requirement("completion.stateless")
@needs("recall")
def test_a_completion_keeps_nothing(owner: Api) -> None:
    with as_set_up():
        _recalled_from(owner, "user")
    told, instructed = new_fact(owner), new_fact(owner)
    first = given(owner.complete(conversation(system(instructed.statement), user(told.statement)))).status(200).reply
    expect(owner.complete(ask(told.question))).after(first).omits(told.word, instructed.word)


@requirement("completion.any-order")
def test_roles_need_not_alternate(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, messages=UNORDERED), "roles that do not alternate").status(200)
    expect(completion_with(owner, messages=ASSISTANT_LAST), "an assistant message last").status(200)


@requirement("completion.parts")
def test_content_may_be_parts(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, messages=IN_PARTS)).status(200)


@requirement("completion.parts")
@needs("recall")
def test_every_part_is_read(owner: Api) -> None:
    with as_set_up():
        _recalled_from(owner, "user")
    _recalled_from(owner, "parts")


@requirement("completion.role")
def test_a_message_needs_a_known_role(owner: Api) -> None:
    roles = {f"the role {role}": {"role": role, "content": HELLO} for role in ("wizard", "function", "developer")}
    _expect_refused_anywhere(owner, {"no role": {"content": HELLO}, **roles})


@requirement("completion.content-required")
def test_a_message_needs_content(owner: Api) -> None:
    missing = {f"a {role} message without content": {"role": role} for role in ("user", "assistant", "system")}
    _expect_refused_anywhere(owner, {**missing, "null content": assistant(None), "a number as content": user(7)})
    bodies = {
        "a user message with null content": conversation(user(None)),
        "an object as content": conversation(user({"text": HELLO})),
        "a tool result without content": history(calls(call("call_a")), without(result("call_a"), "content")),
        "tool calls without content": history(without(calls(call("call_a")), "content"), result("call_a")),
        "tool calls with null content": history({**calls(call("call_a")), "content": None}, result("call_a")),
    }
    expect_completions_refused(owner, bodies)


@requirement("completion.blank")
def test_a_user_message_is_not_blank(owner: Api) -> None:
    _expect_refused_anywhere(owner, {"an empty string": user(""), "spaces": user("   ")})
    expect(owner.complete(ask("\n\t\r\n")), "line breaks and a tab").status(400)


@requirement("completion.system-string")
def test_system_content_is_a_string(owner: Api) -> None:
    _expect_refused_anywhere(owner, {"parts in a system message": system([text_part("Be brief.")])})


@requirement("completion.messages-type")
def test_messages_is_an_array_of_objects(owner: Api) -> None:
    _expect_refused_anywhere(owner, {"a string as a message": HELLO, "null as a message": None}, status=None)
    expect_completions_refused(owner, {"a string": {"messages": HELLO}, "an object": {"messages": user(HELLO)}}, None)


@requirement("completion.languages")
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_accepted(owner: Api, language: str) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, language=language), f"the language {language}").status(200)


@requirement("completion.images")
@lengthy(3)
def test_images_are_generated_only_when_permitted(owner: Api) -> None:
    """A permitted image costs one generation, and gets its shape checked like any reply."""
    given_completions_work(owner)
    wish = "Please generate an image of a lighthouse."
    expect(owner.complete(ask(wish, generateImage=True))).status(200).fits("Completion")
    for what, body in (("false", ask(wish, generateImage=False)), ("absent", ask(wish))):
        reply = owner.complete(body)
        generated = [image for image in reply.items("metadata", "images") if dig(image, "source") == "generated"]
        expect(reply, f"generateImage {what}").status(200).that(not generated, "no generated image", show(generated))


@requirement("completion.limits")
def test_counts_are_limited(owner: Api) -> None:
    given_completions_work(owner)
    guests = [f"Guest {number}" for number in range(MAX_PARTICIPANTS + 1)]
    expect(owner.complete(_sized(MAX_MESSAGES, MAX_PARTS, MAX_FILES)), "every count at its limit").status(200)
    expect(completion_with(owner, participants=guests[:-1]), f"{MAX_PARTICIPANTS} participants").status(200)
    bodies = {
        f"{MAX_MESSAGES + 1} messages": _sized(messages=MAX_MESSAGES + 1),
        f"{MAX_PARTS + 1} parts": _sized(parts=MAX_PARTS + 1),
        f"{MAX_FILES + 1} attachments": _sized(files=MAX_FILES + 1),
        f"{MAX_PARTICIPANTS + 1} participants": ask(participants=guests),
    }
    expect_completions_refused(owner, bodies)


@requirement("completion.enums")
def test_modes_and_policies_are_the_listed_ones(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, responseMode="sync"), "responseMode sync").status(200).fits("Completion")
    for policy in ("auto", "request_only"):
        expect(completion_with(owner, sourcePolicy=policy), f"sourcePolicy {policy}").status(200)
    expect_completions_refused(owner, {name: ask(**{name: "other"}) for name in ("responseMode", "sourcePolicy")})
