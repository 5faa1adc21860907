"""A Mind answers from its own knowledge, and cites it."""

from dataclasses import replace
from functools import partial

import pytest

from minds_conformance.checks.bodies import ask, assistant, note, recording, turn, user
from minds_conformance.checks.chats import asker, open_chat
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Fact, Facts, prepared_fact
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.reading import answers_in, contains, spoken
from minds_conformance.checks.recall import (
    asked_in,
    expect_fact_seen,
    expect_seen,
    in_chat,
    in_completion,
    on_route,
    told_in_any_way,
)
from minds_conformance.checks.replies import completion
from minds_conformance.checks.responses import expect_markers_point_at_citations
from minds_conformance.checks.tools import TEXT, WEATHER, json_schema, record
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_fixture, each_generating_route
from minds_conformance.suite.support.groups import TO_EVERYONE, said_by
from minds_conformance.target import Knowledge, KnowledgeOnly, Target

SMALL_TALK_BEFORE = [user("Say a word about rain."), assistant("Wet.")]


def _fact(knowledge: Knowledge) -> Fact:
    return prepared_fact(knowledge.question, knowledge.answer)


@requirement("knowledge.used")
@needs("recall")
def test_a_completion_draws_on_the_knowledge(owner: Api, knowledge: Knowledge) -> None:
    """Not as the first message, since a server may search for the wrong one."""
    scene = in_completion(owner, *SMALL_TALK_BEFORE).with_controls(*told_in_any_way(owner))
    expect_fact_seen(owner, "the Mind's knowledge", _fact(knowledge), scene)


@requirement("knowledge.used")
@needs("recall")
@pytest.mark.parametrize("message", ["first", "second"])
def test_a_chat_draws_on_the_knowledge(owner: Api, knowledge: Knowledge, message: str) -> None:
    earlier = [{"content": "Say a word about rain."}] if message == "second" else []
    scene = in_chat(owner, *earlier).with_controls(*told_in_any_way(owner))
    expect_fact_seen(owner, "the Mind's knowledge", _fact(knowledge), scene)


@requirement("knowledge.used")
@needs("recall")
def test_a_group_member_draws_on_its_knowledge(owner: Api, knowledge: Knowledge, second_mind: str) -> None:
    """It is listed second, where a server may search the first one's knowledge for it."""
    scene = in_chat(owner, selection={"mindIds": [second_mind, owner.mind]}, preface=TO_EVERYONE)
    scene = replace(scene, read=partial(said_by, owner.mind), controls=[asked_in(in_chat(owner))])
    expect_fact_seen(owner, "the Mind's knowledge", _fact(knowledge), scene)


@requirement("knowledge.used")
@needs("recall", "minds.knowledge_only.grounded_answer")
@each_generating_route
def test_a_restricted_mind_draws_on_its_knowledge(owner: Api, restricted: KnowledgeOnly, route: str) -> None:
    fact = prepared_fact(restricted.grounded_question, restricted.grounded_answer)
    scene = on_route(owner, route, restricted.id).with_controls(*told_in_any_way(owner))
    expect_fact_seen(owner, "a knowledge_only Mind's knowledge", fact, scene)


@requirement("tools.internal-stay-on")
@needs("recall")
@pytest.mark.parametrize("choice", ["auto", "none"])
def test_the_callers_tools_leave_the_knowledge_on(owner: Api, knowledge: Knowledge, choice: str) -> None:
    scene = in_completion(owner, tools=[WEATHER], tool_choice=choice).with_controls(asked_in(in_completion(owner)))
    expect_fact_seen(owner, "the Mind's knowledge beside a tool", _fact(knowledge), scene)


def _expect_unknown_to(reply: Reply, said: str, knowledge: Knowledge) -> None:
    is_told = contains(said, knowledge.answer)
    expected = f"an answer without {show(knowledge.answer)}"
    expect(reply, "another Mind's knowledge").status(200).that(not is_told, expected, show(said))


@requirement("knowledge.own")
@needs("recall")
@each_generating_route
@each_fixture("minds.second", "minds.namesake", "minds.public", "minds.knowledge_only")
def test_no_other_mind_has_the_knowledge(
    owner: Api, target: Target, knowledge: Knowledge, route: str, key: str
) -> None:
    """After the Mind that has it was asked, when a server may have the passages cached."""
    given(completion(owner, ask(knowledge.question))).status(200)
    mind = target[key].id if key == "minds.knowledge_only" else target[key]
    reply = asker(owner, route, mind)(knowledge.question)
    _expect_unknown_to(reply, spoken(reply), knowledge)


@requirement("knowledge.own")
@needs("recall")
def test_a_group_does_not_pool_its_knowledge(owner: Api, knowledge: Knowledge, second_mind: str) -> None:
    """Only the first speaker is judged: a later one may have heard the answer."""
    reply = open_chat(owner, mindIds=[second_mind, owner.mind]).say(TO_EVERYONE + knowledge.question)
    answers = answers_in(given(reply).status(200).reply)
    if not answers or second_mind not in answers[0].labels:
        raise Untested("the moderator did not let the other Mind speak first, or the items do not name their Mind")
    _expect_unknown_to(reply, answers[0].text, knowledge)


def _expect_citations(owner: Api, question: str, mind: str | None = None) -> None:
    def attempt(number: int) -> None:
        reply = completion(owner, ask(question), number, mind)
        cited = reply.items("metadata", "ragCitations")
        expect(reply).status(200).that(cited, "metadata.ragCitations", show(reply.get("metadata")), Miss)

    persistently(owner, attempt)


@requirement("knowledge.citations")
def test_knowledge_is_cited(owner: Api, knowledge: Knowledge) -> None:
    _expect_citations(owner, knowledge.question)


@requirement("knowledge.citations")
def test_a_restricted_minds_knowledge_is_cited(owner: Api, restricted: KnowledgeOnly) -> None:
    _expect_citations(owner, restricted.grounded_question, restricted.id)


@requirement("structured.with-knowledge")
def test_a_format_leaves_the_knowledge_on(owner: Api, knowledge: Knowledge) -> None:
    """The answer or a citation shows that the knowledge was searched."""

    def shows_knowledge(reply: Reply) -> bool:
        return contains(reply.said, knowledge.answer) or bool(reply.items("metadata", "ragCitations"))

    def attempt(number: int) -> None:
        body = ask(reworded(knowledge.question, number), response_format=json_schema(record(answer=TEXT)))
        reply = given(owner.complete(body)).status(200).reply
        expect(reply).that(shows_knowledge(reply), "the answer or a citation", show(reply.said), Miss)

    def is_cited_without_a_format(number: int, _: Reply) -> bool:
        return bool(completion(owner, ask(knowledge.question), number).items("metadata", "ragCitations"))

    persistently(owner, attempt, [is_cited_without_a_format])


@requirement("knowledge.markers")
def test_markers_point_at_citations(owner: Api, restricted: KnowledgeOnly) -> None:
    reply = completion(owner, ask(restricted.grounded_question), mind=restricted.id)
    expect_markers_point_at_citations(given(reply).status(200).reply)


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
def test_history_is_kept_without_web_search(owner: Api, no_web_search: Api, public_mind: str) -> None:
    facts = Facts(no_web_search)
    earlier = note(facts.state("a note")), turn(f"{facts.state('a message')} {facts.state('its second sentence')}")
    with_web_search = asked_in(in_chat(owner, *earlier, selection={"mindId": public_mind}))
    expect_seen(facts, in_chat(no_web_search, *earlier).with_controls(with_web_search))


@requirement("knowledge.web-off-documents")
@needs("recall")
def test_documents_are_kept_without_web_search(owner: Api, no_web_search: Api, public_mind: str) -> None:
    facts = Facts(no_web_search)
    files = [recording(facts.state("a transcription"))]
    with_web_search = asked_in(in_completion(owner, files=files, mind=public_mind))
    expect_seen(facts, in_completion(no_web_search, files=files).with_controls(with_web_search))
