from typing import Any

import pytest

from minds_conformance.checks import responses
from minds_conformance.checks.bodies import HELLO, ask, assistant, conversation, recording, user
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import Fact, new_fact, reworded
from minds_conformance.checks.replies import completion, given_recall_works, given_tools_work, recalled
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import WEATHER, WEATHER_QUESTION, expect_no_call
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Breach, Miss, Untested
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.target import KnowledgeOnly

STATUS = "metadata.knowledgeRetrieval.status"


@shared
def _in_chat(owner: Api, mind: str, question: str, attempt: int) -> Reply:
    return open_chat(owner, mindId=mind).say(question)


def _expect_status(reply: Reply, holder: Any, wanted: str) -> None:
    found = dig(holder, *STATUS.split("."))
    kind = Miss if found in ("grounded", "fallback") else Breach  # retrieval may fail now and then
    expect(reply).status(200).that(found == wanted, f"{STATUS}: {show(wanted)}", show(found), kind)


def _items_of(reply: Reply, mind: str) -> list[Any]:
    items = given(reply).status(200).reply.items("messages")
    own = [item for item in items if str(dig(item, "mind", "id")).lower() == mind]
    if not own:
        raise Untested("the moderator gave that Mind no turn, or the items do not name their Mind")
    return own


@requirement("knowledge.grounded")
def test_a_covered_question_is_grounded(owner: Api, restricted: KnowledgeOnly) -> None:
    def attempt(number: int) -> None:
        reply = _in_chat(owner, restricted.id, restricted.grounded_question, number)
        _expect_status(reply, reply.json, "grounded")

    eventually(attempt)


@requirement("knowledge.grounded")
@pytest.mark.parametrize("place", ["first", "second"])
def test_the_status_is_reported_among_several_minds(owner: Api, restricted: KnowledgeOnly, place: str) -> None:
    chat = open_chat(owner, mindIds=[restricted.id, owner.mind][:: 1 if place == "first" else -1])

    def attempt(_: int) -> None:
        reply = chat.say(restricted.grounded_question)
        _expect_status(reply, _items_of(reply, restricted.id)[0], "grounded")

    eventually(attempt)


@requirement("knowledge.fallback")
def test_an_uncovered_question_falls_back(owner: Api, restricted: KnowledgeOnly) -> None:
    def attempt(number: int) -> None:
        reply = _in_chat(owner, restricted.id, restricted.ungrounded_question, number)
        _expect_status(reply, reply.json, "fallback")

    eventually(attempt)


@requirement("knowledge.no-history")
@needs("recall")
def test_a_restricted_mind_recalls_nothing(owner: Api, restricted: KnowledgeOnly) -> None:
    given_recall_works(owner)
    chat, told, noted = open_chat(owner, mindId=restricted.id), new_fact(owner), new_fact(owner)
    chat.tell(told)
    given(chat.note(noted.statement)).status(200)
    expect(chat.say(told.question)).omits(told.word, noted.word)


@shared
def _beside_a_free_mind(owner: Api, restricted: str, attempt: int) -> tuple[Fact, Reply]:
    chat, fact = open_chat(owner, mindIds=[owner.mind, restricted][:: -1 if attempt % 2 else 1]), new_fact(owner)
    chat.tell(fact)
    return fact, chat.say(reworded(fact.question, attempt))


def _said_by(reply: Reply, mind: str) -> str:
    return show([dig(item, "content") for item in _items_of(reply, mind)])


@requirement("knowledge.no-history")
@needs("recall")
@lengthy(3)
def test_it_recalls_nothing_among_several_minds(owner: Api, restricted: KnowledgeOnly) -> None:
    given_recall_works(owner)
    fact, reply = _beside_a_free_mind(owner, restricted.id, 0)
    said = _said_by(reply, restricted.id)
    expect(reply).that(fact.word.lower() not in said.lower(), f"an answer without {show(fact.word)}", said)


@requirement("memory.recall")
@needs("recall")
def test_its_neighbour_still_remembers(owner: Api, restricted: KnowledgeOnly) -> None:
    def attempt(number: int) -> None:
        fact, reply = _beside_a_free_mind(owner, restricted.id, number)
        said = _said_by(reply, owner.mind)
        expect(reply).that(fact.word.lower() in said.lower(), f"an answer with {show(fact.word)}", said, Miss)

    eventually(attempt)


@requirement("knowledge.no-tools")
def test_a_restricted_mind_calls_no_tools(owner: Api, restricted: KnowledgeOnly) -> None:
    reply = open_chat(owner, mindId=restricted.id).say(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required")
    expect_no_call(reply, 200, 400)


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
    reply = owner.complete({**body, "tools": [WEATHER], "tool_choice": "required"}, mind)
    expect(reply).omits(fact.word)
    expect_no_call(reply, 200)


@requirement("knowledge.request-policy")
def test_a_request_can_restrict_a_mind(owner: Api) -> None:
    given_tools_work(owner)
    _expect_restricted(owner, owner.mind, "knowledge_only")
    attached = conversation(user(HELLO, recording("Hello.")), sourcePolicy="knowledge_only")
    expect(owner.complete(attached), "an attachment").status(400)


@requirement("knowledge.not-loosened")
def test_a_request_cannot_free_a_mind(owner: Api, restricted: KnowledgeOnly) -> None:
    given_tools_work(owner)
    _expect_restricted(owner, restricted.id, "auto")
    attached = conversation(user(HELLO, recording("Hello.")), sourcePolicy="request_only")
    expect(owner.complete(attached, restricted.id), "an attachment").status(400)


@requirement("knowledge.citations")
def test_knowledge_is_cited(owner: Api, restricted: KnowledgeOnly) -> None:
    def attempt(number: int) -> None:
        reply = completion(owner, ask(restricted.grounded_question), number, restricted.id)
        cited = reply.items("metadata", "ragCitations")
        expect(reply).status(200).that(cited, "metadata.ragCitations", show(reply.get("metadata")), Miss)

    eventually(attempt)


@requirement("knowledge.markers")
def test_markers_point_at_citations(owner: Api, restricted: KnowledgeOnly) -> None:
    reply = completion(owner, ask(restricted.grounded_question), mind=restricted.id)
    responses.markers_point_at_citations(given(reply).status(200).reply)


@requirement("knowledge.markers-off")
def test_markers_can_be_switched_off(owner: Api, restricted: KnowledgeOnly) -> None:
    expect(owner.complete(ask(restricted.grounded_question, citationMarkers="none"), restricted.id)).omits("[[CITE:")


@requirement("knowledge.web-off-citations")
def test_no_web_source_is_cited(no_web_search: Api, public_mind: str) -> None:
    reply = open_chat(no_web_search).say("Search the web: what is the recent news on offshore wind?")
    sources = [str(dig(each, "displaySource")) for each in reply.items("metadata", "ragCitations")]
    from_web = [source for source in sources if source.startswith(("http://", "https://"))]
    expect(reply).status(200).that(not from_web, "no web source", show(from_web))


@requirement("knowledge.web-off")
@needs("recall")
def test_history_is_kept_without_web_search(no_web_search: Api, public_mind: str) -> None:
    recalled(no_web_search, "single")
