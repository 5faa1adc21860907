"""Nothing of one chat, completion or account shows in another."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from minds_conformance.checks.bodies import (
    SMALL_MODELS,
    WHO_AM_I,
    Json,
    ask,
    assistant,
    conversation,
    note,
    oversized,
    recording,
    system,
    turn,
    user,
)
from minds_conformance.checks.chats import Chat, anonymous, open_chat, selection
from minds_conformance.checks.expect import expect, given, separately, show
from minds_conformance.checks.facts import Fact, Facts, new_fact, random_word, unknown_id
from minds_conformance.checks.recall import Scene, all_questions, expect_unseen, in_chat, in_completion
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import WEATHER, call, calls, result, tool
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import SetUpFailed
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.cases import each_group_kind, full
from minds_conformance.suite.support.concurrency import at_once
from minds_conformance.suite.support.intruders import as_intruder, each_intruder
from minds_conformance.suite.support.long_chat import check_long_chat
from minds_conformance.target import Target

pytestmark = needs("recall")

AT_ONCE = 2
JAPANESE = re.compile(r"[\u3040-\u30ff]")
ARABIC = re.compile(r"[\u0600-\u06ff]")


def _tell_a_chat(facts: Facts, **selected: Any) -> Reply:
    chat = open_chat(facts.api, **selected)
    given(chat.note(facts.state("a note"))).status(200)
    told = facts.state("a message")
    name = random_word(facts.api)
    facts.add("the end user's name", Fact(name, "What is my name?", name))
    return given(chat.send(turn(told, endUserName=name))).status(200).reply


@requirement("memory.isolated")
@lengthy(3)
def test_nothing_leaves_a_chat(owner: Api) -> None:
    facts = Facts(owner)
    told = _tell_a_chat(facts)
    with separately() as check:
        with check():
            expect_unseen(facts, open_chat(owner).say(all_questions(facts)), "another chat", told)
        if owner.session.settings.scope.includes("full"):
            expect_unseen(facts, owner.complete(ask(all_questions(facts))), "a completion", told)


@requirement("memory.isolated")
@full
def test_no_reply_and_no_deleted_chat_is_reused(owner: Api) -> None:
    facts = Facts(owner)
    chat = open_chat(owner)
    given(chat.note(facts.state("a note in a deleted chat"))).status(200)
    given(chat.say(all_questions(facts))).status(200)
    deleted = given(chat.delete()).succeeded().reply
    expect_unseen(facts, open_chat(owner).say(all_questions(facts)), "a new chat", deleted)


@requirement("memory.isolated")
@each_intruder
def test_nothing_reaches_another_account(owner: Api, public_mind: str, key: str) -> None:
    facts = Facts(owner)
    told = _tell_a_chat(facts, mindId=public_mind)
    their_chat = open_chat(as_intruder(owner, key))
    expect_unseen(facts, their_chat.say(all_questions(facts)), "another account's chat", told)


@requirement("memory.isolated")
@each_group_kind
def test_nothing_leaves_a_group(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    told = _tell_a_chat(facts, **selection(owner, kind))
    expect_unseen(facts, open_chat(owner, kind).say(all_questions(facts)), "another chat", told)


@requirement("memory.isolated")
@full
@lengthy(0)
def test_no_summary_leaves_a_chat(owner: Api) -> None:
    check_long_chat(owner, "memory.isolated")


class Pair(NamedTuple):
    """Two completions in a row, of which only the first was told anything."""

    facts: dict[str, Fact]
    name: str
    first: Reply
    second: Reply


@shared
def _pair_of_completions(owner: Api) -> Pair:
    """Both have the same last message, which a cache of replies might go by."""
    facts = Facts(owner)
    earlier = [
        system(facts.state("a system message")),
        user(facts.state("a user message"), recording(facts.state("a transcription"))),
        calls(call("call_a")),
        result("call_a", facts.state("a tool result")),
        assistant(facts.state("an assistant message")),
    ]
    question = f"{all_questions(facts)} {WHO_AM_I}"
    name = random_word(owner)
    first = owner.complete(conversation(*earlier, user(question), tools=[WEATHER], endUserName=name, language="ja"))
    given(first).status(200)
    return Pair(facts.by_place, name, first, owner.complete(ask(question)))


@requirement("completion.stateless")
@lengthy(3)
def test_a_completion_keeps_nothing(owner: Api) -> None:
    pair = _pair_of_completions(owner)
    expect_unseen(Facts(owner, pair.facts), pair.second, "the next completion", pair.first)


@requirement("completion.stateless")
def test_a_language_is_not_kept(owner: Api) -> None:
    """A persona may have Japanese for its own language, but not Arabic as well."""
    pair = _pair_of_completions(owner)
    if JAPANESE.search(expect(pair.second).status(200).reply.said):
        first = given(owner.complete(ask(language="ar"))).status(200).reply
        second = owner.complete(ask())
        expected = "an answer that is not in the last request's language"
        expect(second).after(first).that(not ARABIC.search(second.said), expected, show(second.said))


@requirement("names.per-request")
def test_a_completion_keeps_no_name(owner: Api) -> None:
    pair = _pair_of_completions(owner)
    expect(pair.second).after(pair.first).omits(pair.name)


def _expect_no_mix_up(owner: Api, scene_with: Callable[[str], Scene]) -> None:
    """Each request states its own answer to the same question."""
    facts = [new_fact(owner) for _ in range(AT_ONCE)]
    askers = [scene_with(fact.statement).open() for fact in facts]
    replies = at_once(owner, [partial(ask_there, facts[0].question) for ask_there in askers])
    for own, reply in zip(facts, replies, strict=True):
        foreign = [fact.answer for fact in facts if fact is not own]
        others = [each for each in replies if each is not reply]
        expect(reply, f"one of {AT_ONCE} requests at once").after(*others).omits(*foreign)


@requirement("completion.stateless")
@full
def test_completions_at_once_are_not_mixed_up(owner: Api) -> None:
    _expect_no_mix_up(owner, lambda statement: in_completion(owner, user(statement), assistant()))


@requirement("memory.isolated")
@full
def test_chats_at_once_are_not_mixed_up(owner: Api) -> None:
    _expect_no_mix_up(owner, lambda statement: in_chat(owner, note(statement)))


def _expect_forgotten(chat: Chat, senders: dict[str, Callable[[Json], Reply]]) -> None:
    """Each sender gets a message with a fact. Those that are refused must leave no trace."""
    facts = Facts(chat.api)
    refusals = {}
    for what, send in senders.items():
        reply = send({"content": facts.state(what)})
        if 400 <= reply.status < 500:
            refusals[what] = reply
    if not refusals:
        raise SetUpFailed("the target refused none of the messages that it should have")
    answer = chat.say(all_questions(facts.only(*refusals)))
    with separately() as check:
        for what, refusal in refusals.items():
            with check():
                expect_unseen(facts.only(what), answer, "the chat", refusal)


def _adding(chat: Chat, **fields: Any) -> Callable[[Json], Reply]:
    return lambda body: chat.send(body | fields)


@requirement("messages.refused-not-stored")
def test_an_intruders_message_is_forgotten(owner: Api, target: Target) -> None:
    chat = open_chat(owner, mindId=target.minds.public or owner.mind)
    senders: dict[str, Callable[[Json], Reply]] = {
        "an oversized message": lambda body: chat.send(oversized(body)),
        "a message without a key": Chat(anonymous(owner), chat.id).send,
    }
    for account in ("other", "teammate"):
        if target[f"accounts.{account}"]:
            intruder = Chat(owner.as_account(account), chat.id)
            senders[f"a message from accounts.{account}"] = intruder.send
            senders[f"a note from accounts.{account}"] = _adding(intruder, role="system")
    _expect_forgotten(chat, senders)


@requirement("messages.invalid-not-stored")
@full
def test_an_invalid_message_is_forgotten(owner: Api) -> None:
    chat = open_chat(owner)
    senders = {
        "a message with only a model": _adding(chat, model=SMALL_MODELS["openai"]),
        "a message with only a provider": _adding(chat, provider="openai"),
        "a message with an unknown provider": _adding(chat, model=SMALL_MODELS["openai"], provider="invalid"),
        "a message with an unknown model": _adding(chat, model="gpt-0-unknown", provider="openai"),
        "a message with a connection": _adding(chat, modelConnection={"id": unknown_id(), "revision": 1}),
        "a message with a reserved tool": _adding(chat, tools=[tool("WEB_SEARCH")]),
    }
    _expect_forgotten(chat, senders)
