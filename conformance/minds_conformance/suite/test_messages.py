from minds_conformance.checks.bodies import HELLO, NOTE, Json, note, without
from minds_conformance.checks.bundles import message_with
from minds_conformance.checks.chats import Chat, asker, open_chat, selection, speakers
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Facts, new_fact, unknown_id
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.recall import Ask, Scene, asked_in, expect_fact_seen, expect_seen, in_chat
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import first_note, first_reply, forced_call_in_chat
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, expect_call, expect_fit, json_schema, tool
from minds_conformance.checks.twins import given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import dig
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_generating_route, each_kind, each_mind_kind, free, full
from minds_conformance.suite.support.intruders import as_intruder, chat_to_intrude_on, each_intruder

MESSAGE_AND_NOTE = {"a message": {"content": HELLO}, "a note": NOTE}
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

    persistently(owner, attempt)


@requirement("messages.unique-ids")
@each_mind_kind
def test_message_ids_are_unique(owner: Api, kind: str) -> None:
    """The same text twice in one chat, and at the same place in two."""
    chat = open_chat(owner, kind)
    elsewhere = [first_reply(owner, kind), first_note(owner, kind)]
    if kind == "single":
        elsewhere.append(message_with(owner, endUserName=None))
    here = [chat.note(), chat.note()]
    seen: set[str] = set()
    for reply in elsewhere + here:
        for item in given(reply).status(200).reply.items("messages") or [reply.json]:
            message_id = dig(item, "messageId")
            if isinstance(message_id, str):
                expect(reply).after(*elsewhere).that(message_id not in seen, "a new id", f"{show(message_id)} again")
                seen.add(message_id)


@requirement("messages.alias")
@each_kind
def test_message_stands_in_for_content(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    chat = open_chat(owner, kind)
    expect(chat.send({"message": NOTE["content"], "role": "system"}), "a note").status(200)
    reply = message_with(owner, kind, message=HELLO, role="user")
    expect(reply).status(200).fits({"single": "SingleReply", "multi": "MultiReply", "study": "StudyReply"}[kind])


@requirement("messages.alias")
@needs("recall")
@full
@each_mind_kind
def test_the_mind_is_asked_what_message_holds(owner: Api, kind: str) -> None:
    fact = new_fact(owner)

    def open_scene() -> Ask:
        chat = open_chat(owner, kind)
        given(chat.note(fact.statement)).status(200)
        return lambda question: chat.send({"message": question})

    by_content = asked_in(in_chat(owner, note(fact.statement), selection=selection(owner, kind)))
    expect_fact_seen(owner, "a question in `message`", fact, Scene(open_scene, [by_content]))


@requirement("messages.alias-wins")
@full
@needs("recall")
def test_message_wins_over_content(owner: Api) -> None:
    facts = Facts(owner)
    both = note("Nothing much.") | {"message": facts.state("`message` beside `content`")}
    expect_seen(facts, in_chat(owner, both))


@requirement("messages.no-content")
@free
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
@free
def test_content_is_a_string(owner: Api) -> None:
    given_messages_work(owner)
    bodies = {}
    for field in ("content", "message"):
        for what, value in {"a number": 7, "an object": {"text": HELLO}, "null": None}.items():
            bodies[f"{what} as {field}"] = {field: value}
    expect_all_refused(open_chat(owner).send, bodies)


@requirement("messages.empty")
@free
def test_content_is_not_empty(owner: Api) -> None:
    given_messages_work(owner)
    expect_all_refused(
        open_chat(owner).send, {"an empty content": {"content": ""}, "an empty message": {"message": ""}}
    )


@requirement("messages.role")
@free
def test_the_role_is_user_or_system(owner: Api) -> None:
    chat = open_chat(owner)
    given_messages_work(owner)
    expect_all_refused(
        chat.send, {role: {"content": HELLO, "role": role} for role in ("assistant", "tool", "wizard")}, 400
    )


@requirement("messages.unknown-chat")
@free
def test_an_unknown_chat_is_refused(owner: Api) -> None:
    given_messages_work(owner)
    expect_all_refused(Chat(owner, unknown_id()).send, MESSAGE_AND_NOTE)


@requirement("messages.unknown-chat-404")
@free
def test_an_unknown_or_deleted_chat_is_not_found(owner: Api) -> None:
    given_messages_work(owner)
    deleted = open_chat(owner)
    given(deleted.delete()).succeeded()
    for chat in (Chat(owner, unknown_id()), deleted):
        expect_all_refused(chat.send, MESSAGE_AND_NOTE, 404)


def _expect_intrusions_refused(owner: Api, key: str, kind: str, status: int | None) -> None:
    given_messages_work(owner, kind)
    intruder = as_intruder(owner, key)
    chat = chat_to_intrude_on(intruder, kind)
    expect_all_refused(Chat(intruder, chat.id).send, MESSAGE_AND_NOTE, status)


@requirement("messages.owner-only")
@free
@each_kind
@each_intruder
def test_only_the_owner_posts(owner: Api, key: str, kind: str) -> None:
    _expect_intrusions_refused(owner, key, kind, None)


@requirement("messages.owner-only-404")
@free
@each_kind
@each_intruder
def test_others_are_not_told_that_the_chat_exists(owner: Api, key: str, kind: str) -> None:
    _expect_intrusions_refused(owner, key, kind, 404)


@requirement("messages.revoked")
@free
def test_a_withdrawn_grant_closes_the_chat(owner: Api, revoked_chat: str) -> None:
    given_messages_work(owner)
    expect_all_refused(Chat(owner, revoked_chat).send, MESSAGE_AND_NOTE, 404)


@requirement("messages.options-validated")
@free
@each_kind
def test_options_are_checked_on_every_chat(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    bodies = {what: {"content": HELLO, **fields} for what, fields in BAD_OPTIONS.items()}
    expect_all_refused(open_chat(owner, kind).send, bodies, 400)


@requirement("messages.options-applied")
@full
def test_a_single_mind_chat_applies_a_format(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = open_chat(owner).say(reworded(HELLO, number), response_format=json_schema(SMALL_SCHEMA))
        expect_fit(reply, SMALL_SCHEMA, "parsed")

    persistently(owner, attempt)


@requirement("messages.options-applied")
def test_a_single_mind_chat_applies_tools(owner: Api) -> None:
    persistently(owner, lambda attempt: expect_call(forced_call_in_chat(owner, attempt), WEATHER["name"]))


@requirement("messages.not-ready")
@free
@each_generating_route
def test_an_untrained_mind_cannot_answer(owner: Api, unready_mind: str, route: str) -> None:
    reply = asker(owner, route, unready_mind)()
    expect(reply).status(409).fits("MindNotReady", "vendor", at="data").equals("data.mindId", unready_mind)


@requirement("messages.not-ready")
def test_an_untrained_mind_does_not_answer_in_a_group(owner: Api, unready_mind: str) -> None:
    reply = open_chat(owner, mindIds=[owner.mind, unready_mind]).say("Would each of you please say hello?")
    expect(reply).status(200, 409).that(unready_mind not in speakers(reply), "status 409", "a reply from that Mind")
