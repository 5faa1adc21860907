from collections.abc import Callable
from typing import Any

from minds_conformance.checks.bodies import HELLO, NOTE, SMALL_MODELS, Json, oversized, without
from minds_conformance.checks.chats import Chat, asker, expect_all_refused, open_chat, speakers
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import expect_recall, new_fact, unknown_id
from minds_conformance.checks.replies import (
    first_note,
    first_reply,
    forced_call_in_chat,
    given_messages_work,
    given_recall_works,
    message_with,
)
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, expect_call, expect_fit, json_schema, tool
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Blocked
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_generating_route, each_kind, each_mind_kind
from minds_conformance.suite.support.samples import anonymous
from minds_conformance.target import Target

BAD_OPTIONS: dict[str, Json] = {
    "an unknown response_format": {"response_format": {"type": "xml"}},
    "a tool without a name": {"tools": [without(WEATHER, "name")]},
    "a reserved tool name": {"tools": [tool("WEB_SEARCH")]},
    "two tools of one name": {"tools": [WEATHER, WEATHER]},
    "an unknown tool_choice": {"tools": [WEATHER], "tool_choice": "sometimes"},
}


@requirement("messages.reply")
def test_a_single_mind_replies(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = open_chat(owner).say() if number else first_reply(owner, "single")
        expect(reply).status(200).fits("SingleReply").speaks()

    eventually(attempt)


@requirement("messages.unique-ids")
@each_mind_kind
def test_message_ids_are_unique(owner: Api, kind: str) -> None:
    """The same text twice in one chat, and at the same place in two."""
    chat = open_chat(owner, kind)
    replies = [first_reply(owner, kind), first_note(owner, kind)]
    replies += [chat.say() for _ in range(2 if kind == "single" else 0)] + [chat.note(), chat.note()]
    seen: set[str] = set()
    for reply in replies:
        for item in given(reply).status(200).reply.items("messages") or [reply.json]:
            if isinstance(message_id := dig(item, "messageId"), str):
                expect(reply).after(*replies[:2]).that(message_id not in seen, "a new id", f"{show(message_id)} again")
                seen.add(message_id)


@requirement("messages.alias")
@each_kind
def test_message_stands_in_for_content(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    chat = open_chat(owner, kind)
    expect(chat.send({"message": NOTE["content"], "role": "system"}), "a note").status(200)
    reply = message_with(owner, kind, message=HELLO, role="user")
    expect(reply).status(200).fits({"single": "SingleReply", "multi": "MultiReply", "study": "StudyReply"}[kind])


@requirement("messages.alias-wins")
@needs("recall")
def test_message_wins_over_content(owner: Api) -> None:
    chat = open_chat(owner)
    winner, loser = new_fact(owner), new_fact(owner)
    given(chat.send({"content": loser.statement, "message": winner.statement})).status(200)
    expect_recall(chat.say, winner)


@requirement("messages.no-content")
@each_kind
def test_a_message_needs_content(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    bodies = {
        "an empty object": {},
        "only a role": {"role": "user"},
        "a note without content": {"role": "system"},
        "another field": {"text": HELLO},
    }
    expect_all_refused(open_chat(owner, kind).send, bodies)


@requirement("messages.content-type")
def test_content_is_a_string(owner: Api) -> None:
    chat = open_chat(owner)
    given_messages_work(owner)
    values = {"a number": 7, "an object": {"text": HELLO}, "null": None, "an empty string": ""}
    bodies = {f"{what} as {name}": {name: value} for name in ("content", "message") for what, value in values.items()}
    expect_all_refused(chat.send, bodies, status=None)


@requirement("messages.role")
def test_the_role_is_user_or_system(owner: Api) -> None:
    chat = open_chat(owner)
    given_messages_work(owner)
    expect_all_refused(chat.send, {role: {"content": HELLO, "role": role} for role in ("assistant", "tool", "wizard")})


@requirement("messages.unknown-chat")
def test_an_unknown_chat_is_not_found(owner: Api) -> None:
    given_messages_work(owner)
    expect_all_refused(Chat(owner, unknown_id()).send, {"a message": {"content": HELLO}, "a note": NOTE}, status=404)


@shared
def _intrusions(other: Api, kind: str) -> list[Reply]:
    """A single chat gets a Mind that the intruder may use, so that only the chat's owner can be the reason."""
    owner = other.as_account("owner")
    given_messages_work(owner, kind)
    chat = open_chat(owner, mindId=other.mind) if kind == "single" else open_chat(owner, kind)
    return [other.send(chat.id, body) for body in ({"content": HELLO}, NOTE)]


@requirement("messages.owner-only")
@each_kind
def test_only_the_owner_posts(other: Api, kind: str) -> None:
    for reply in _intrusions(other, kind):
        expect(reply).status(403, 404)


@requirement("messages.owner-only-404")
@each_kind
def test_others_are_not_told_that_the_chat_exists(other: Api, kind: str) -> None:
    for reply in _intrusions(other, kind):
        expect(reply).status(404)


@requirement("messages.revoked")
def test_a_withdrawn_grant_closes_the_chat(owner: Api, revoked_chat: str) -> None:
    given_messages_work(owner)
    expect_all_refused(Chat(owner, revoked_chat).send, {"a message": {"content": HELLO}, "a note": NOTE}, status=404)


@requirement("messages.refused-not-stored")
@needs("recall")
def test_a_refused_message_is_forgotten(owner: Api, target: Target) -> None:
    given_recall_works(owner)
    other = owner.as_account("other") if target.accounts.other else None
    chat = open_chat(owner, mindId=other.mind if other else owner.mind)
    faults: list[Json] = [
        {"model": SMALL_MODELS["openai"]},
        {"provider": "openai"},
        {"model": SMALL_MODELS["openai"], "provider": "invalid"},
        {"modelConnection": {"id": unknown_id(), "revision": 1}},
        {"tools": [tool("WEB_SEARCH")]},
    ]
    told: dict[str, Reply] = {}

    def tell(send: Callable[[Json], Reply], **fields: Any) -> None:
        fact = new_fact(owner)
        told[fact.word] = send({"content": fact.statement, **fields})

    for fault in faults:
        tell(chat.send, **fault)
    tell(lambda body: chat.send(oversized(body)))
    tell(Chat(anonymous(owner), chat.id).send)
    if other:
        tell(Chat(other, chat.id).send)
        tell(Chat(other, chat.id).send, role="system")
    refused = {word: reply for word, reply in told.items() if 400 <= reply.status < 500}
    if not refused:
        raise Blocked("the target refused none of the invalid messages")
    answer = chat.say(new_fact(owner).question)
    for word, reply in refused.items():
        expect(answer, f"a message refused with {reply.status}").after(reply).omits(word)


@requirement("messages.options-validated")
@each_kind
def test_options_are_checked_on_every_chat(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    bodies = {what: {"content": HELLO, **fields} for what, fields in BAD_OPTIONS.items()}
    expect_all_refused(open_chat(owner, kind).send, bodies)


@requirement("messages.options-applied")
def test_a_single_mind_chat_applies_a_format(owner: Api) -> None:
    chat = open_chat(owner)
    eventually(lambda _: expect_fit(chat.say(response_format=json_schema(SMALL_SCHEMA)), SMALL_SCHEMA, "parsed"))


@requirement("messages.options-applied")
def test_a_single_mind_chat_applies_tools(owner: Api) -> None:
    eventually(lambda attempt: expect_call(forced_call_in_chat(owner, attempt), WEATHER["name"]))


@requirement("messages.not-ready")
@each_generating_route
def test_an_untrained_mind_cannot_answer(owner: Api, unready_mind: str, route: str) -> None:
    reply = asker(owner, route, unready_mind)()
    expect(reply).status(409).fits("MindNotReady", "vendor", at="data").equals("data.mindId", unready_mind)


@requirement("messages.not-ready")
def test_nor_can_it_among_several_minds(owner: Api, unready_mind: str) -> None:
    reply = open_chat(owner, mindIds=[owner.mind, unready_mind]).say("Would each of you please say hello?")
    expect(reply).status(200, 409).that(unready_mind not in speakers(reply), "status 409", "a reply from that Mind")
