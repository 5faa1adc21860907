"""Minds that may use nothing but their own knowledge."""

from dataclasses import replace
from functools import partial
from typing import Any

import pytest

from minds_conformance.checks.bodies import HELLO, Json, assistant, conversation, note, recording, turn, user
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Facts, new_fact
from minds_conformance.checks.patience import persistently
from minds_conformance.checks.recall import all_questions, expect_seen, expect_unseen, in_chat
from minds_conformance.checks.replies import forcing_model
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import WEATHER, WEATHER_QUESTION, expect_no_call
from minds_conformance.checks.twins import given_tools_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Breach, Miss
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.cases import full
from minds_conformance.suite.support.groups import TO_EVERYONE, items_of, said_by
from minds_conformance.target import KnowledgeOnly

STATUS = "metadata.knowledgeRetrieval.status"


@shared
def _in_chat(owner: Api, mind: str, question: str, attempt: int) -> Reply:
    return open_chat(owner, mindId=mind).say(question)


def _expect_status(reply: Reply, holder: Any, wanted: str) -> None:
    found = dig(holder, *STATUS.split("."))
    kind = Miss if found in ("grounded", "fallback") else Breach  # retrieval may fail now and then
    expect(reply).status(200).that(found == wanted, f"{STATUS}: {show(wanted)}", show(found), kind)


def _expect_status_in_chat(owner: Api, mind: str, question: str, wanted: str) -> None:
    def attempt(number: int) -> None:
        reply = _in_chat(owner, mind, question, number)
        _expect_status(reply, reply.json, wanted)

    persistently(owner, attempt)


def _beside_a_free_mind(owner: Api, restricted: KnowledgeOnly, place: str) -> Json:
    minds = [restricted.id, owner.mind]
    return {"mindIds": minds if place == "first" else minds[::-1]}


@requirement("knowledge.grounded")
def test_a_covered_question_is_grounded(owner: Api, restricted: KnowledgeOnly) -> None:
    _expect_status_in_chat(owner, restricted.id, restricted.grounded_question, "grounded")


@requirement("knowledge.grounded")
@pytest.mark.parametrize("place", ["first", "second"])
def test_the_status_is_reported_among_several_minds(owner: Api, restricted: KnowledgeOnly, place: str) -> None:
    def attempt(_: int) -> None:
        reply = open_chat(owner, **_beside_a_free_mind(owner, restricted, place)).say(restricted.grounded_question)
        _expect_status(reply, items_of(restricted.id, reply)[0], "grounded")

    persistently(owner, attempt)


@requirement("knowledge.fallback")
def test_an_uncovered_question_falls_back(owner: Api, restricted: KnowledgeOnly) -> None:
    _expect_status_in_chat(owner, restricted.id, restricted.ungrounded_question, "fallback")


@requirement("knowledge.fallback")
def test_an_earlier_question_does_not_ground_it(owner: Api, restricted: KnowledgeOnly) -> None:
    def attempt(_: int) -> None:
        chat = open_chat(owner, mindId=restricted.id)
        given(chat.say(restricted.grounded_question)).status(200)
        reply = chat.say(restricted.ungrounded_question)
        _expect_status(reply, reply.json, "fallback")

    persistently(owner, attempt)


def _expect_forgotten(facts: Facts, restricted: KnowledgeOnly, *earlier: Json) -> None:
    """Expects the restricted Mind to tell none of the facts, after these messages and notes in its chat."""
    ask_there = in_chat(facts.api, *earlier, selection={"mindId": restricted.id}).open()
    expect_unseen(facts, ask_there(all_questions(facts)), "a knowledge_only chat")


@requirement("knowledge.no-history")
@needs("recall")
def test_a_restricted_mind_recalls_no_turn(owner: Api, restricted: KnowledgeOnly) -> None:
    facts = Facts(owner)
    _expect_forgotten(facts, restricted, turn(facts.state("a message")))


@requirement("knowledge.no-history")
@needs("recall")
@full
@lengthy(8)
def test_a_restricted_mind_gets_no_summary(owner: Api, restricted: KnowledgeOnly) -> None:
    facts = Facts(owner)
    earlier = [turn(facts.state(f"message {number} of a long chat")) for number in range(1, 8)]
    _expect_forgotten(facts, restricted, *earlier)


@requirement("knowledge.no-history")
@needs("recall")
@pytest.mark.parametrize("place", ["first", "second"])
def test_it_recalls_nothing_among_several_minds(owner: Api, restricted: KnowledgeOnly, place: str) -> None:
    fact = new_fact(owner)
    scene = in_chat(owner, turn(fact.statement), selection=_beside_a_free_mind(owner, restricted, place))
    reply = scene.open()(TO_EVERYONE + fact.question)
    said = said_by(restricted.id, reply)
    expect(reply).that(not fact.is_told_in(said), f"an answer without {show(fact.answer)}", show(said))


@requirement("knowledge.no-notes")
@needs("recall")
def test_a_restricted_mind_sees_no_note(owner: Api, restricted: KnowledgeOnly) -> None:
    facts = Facts(owner)
    _expect_forgotten(facts, restricted, note(facts.state("a note")))


@requirement("memory.recall")
@needs("recall")
def test_its_neighbour_still_remembers(owner: Api, restricted: KnowledgeOnly) -> None:
    facts = Facts(owner)
    told_there = turn(facts.state("a chat with a knowledge_only Mind"))
    scene = in_chat(owner, told_there, selection=_beside_a_free_mind(owner, restricted, "first"), preface=TO_EVERYONE)
    expect_seen(facts, replace(scene, read=partial(said_by, owner.mind)))


@requirement("knowledge.no-tools")
def test_a_restricted_mind_calls_no_tools(owner: Api, restricted: KnowledgeOnly) -> None:
    """A server may also refuse the tools."""
    reply = open_chat(owner, mindId=restricted.id).say(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required")
    expect(reply).status(200, 400, 422)
    expect_no_call(reply)


@requirement("knowledge.policy-reported")
def test_the_policy_and_its_counts_are_reported(owner: Api, restricted: KnowledgeOnly) -> None:
    for question in (restricted.grounded_question, restricted.ungrounded_question):
        reply = given(_in_chat(owner, restricted.id, question, 0)).status(200).reply
        verifier = expect(reply).equals("metadata.sourcePolicy", "knowledge_only")
        verifier.fits("KnowledgeRetrieval", "vendor", at="metadata.knowledgeRetrieval")
        found = reply.get("metadata", "knowledgeRetrieval")
        verifier.that(found["status"] != "grounded" or found["chunksFound"], "chunks when grounded", show(found))


def _expect_restricted(owner: Api, mind: str, policy: str) -> None:
    fact = new_fact(owner)
    body = conversation(user(fact.statement), assistant(), user(fact.question), sourcePolicy=policy)
    reply = owner.complete(body | {"tools": [WEATHER], "tool_choice": "required"} | forcing_model(owner), mind)
    expect(reply).omits(fact.answer)
    expect_no_call(reply)
    attached = conversation(user(HELLO, recording("Hello.")), sourcePolicy=policy)
    expect(owner.complete(attached, mind), "an attachment").status(400)


@requirement("knowledge.request-policy")
def test_a_request_can_restrict_a_mind(owner: Api) -> None:
    given_tools_work(owner)
    _expect_restricted(owner, owner.mind, "knowledge_only")


@requirement("knowledge.not-loosened")
@pytest.mark.parametrize("policy", ["auto", "request_only"])
def test_a_request_cannot_free_a_mind(owner: Api, restricted: KnowledgeOnly, policy: str) -> None:
    given_tools_work(owner)
    _expect_restricted(owner, restricted.id, policy)
