"""Chats with several Minds, and Study chats."""

from dataclasses import replace
from itertools import pairwise

from minds_conformance.checks.bodies import note, turn
from minds_conformance.checks.chats import expect_listed, open_chat, selection, speakers
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Facts, unknown_id
from minds_conformance.checks.patience import persistently
from minds_conformance.checks.reading import answers_in
from minds_conformance.checks.recall import Scene, asked_in, expect_seen, in_chat
from minds_conformance.checks.replies import created, first_reply
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_group_kind, free, full
from minds_conformance.suite.support.groups import TO_EVERYONE

EVERYONE = "I want to hear from each of you separately. Would each of you please introduce yourself in a sentence?"


@shared
def _round(owner: Api, second: str, attempt: int) -> Reply:
    """A Mind that is listed twice must not get two seats."""
    return open_chat(owner, mindIds=[owner.mind, second, second.upper()]).say(EVERYONE)


def _expect_own_speakers(reply: Reply, *minds: str) -> None:
    spoke = speakers(given(reply).status(200).reply)
    verifier = expect(reply).that(set(spoke) <= set(minds), f"speakers among {show(minds)}", show(spoke))
    verifier.that(all(a != b for a, b in pairwise(spoke)), "no Mind twice running", show(spoke))


@requirement("multi.messages")
def test_several_minds_answer_in_a_list(owner: Api, second_mind: str) -> None:
    def attempt(number: int) -> None:
        reply = _round(owner, second_mind, number)
        expect(reply).status(200).fits("MultiReply")
        expect(reply).that(reply.items("messages"), "at least one of the Minds to answer", "no messages", Miss)

    expect(first_reply(owner, "multi")).status(200).fits("MultiReply")
    persistently(owner, attempt)


@requirement("multi.speakers")
def test_only_members_speak_and_none_twice_running(owner: Api, second_mind: str) -> None:
    for reply in (first_reply(owner, "multi"), _round(owner, second_mind, 0)):
        _expect_own_speakers(reply, owner.mind, second_mind)


@requirement("multi.once")
def test_each_mind_answers_once(owner: Api, second_mind: str) -> None:
    reply = given(_round(owner, second_mind, 0)).status(200).reply
    spoke = speakers(reply)
    expect(reply).that(len(set(spoke)) == len(spoke), "each Mind at most once", show(spoke))


@requirement("multi.namesakes")
def test_namesakes_stay_distinct(owner: Api, namesake: str) -> None:
    expect_listed(owner.create_chat({"mindIds": [owner.mind, namesake]}), "minds", owner.mind, namesake)
    reply = _round(owner, namesake, 0)
    expect(reply).status(200).fits("MultiReply")
    _expect_own_speakers(reply, owner.mind, namesake)


@requirement("multi.namesakes-speak")
@needs("recall")
def test_namesakes_both_get_to_speak(owner: Api, second_mind: str, namesake: str) -> None:
    def both_speak(second: str, attempt: int) -> bool:
        return len(given(_round(owner, second, attempt)).status(200).reply.items("messages")) > 1

    def attempt(number: int) -> None:
        expect(_round(owner, namesake, number)).that(
            both_speak(namesake, number), "both namesakes to answer", "one answer", Miss
        )

    def two_other_minds_speak(number: int, _: Reply) -> bool:
        return both_speak(second_mind, number)

    persistently(owner, attempt, [two_other_minds_speak])


@requirement("study.output")
def test_a_study_answers_with_output_data(owner: Api, audience: str) -> None:
    expect(first_reply(owner, "study")).status(200).fits("StudyReply")


@requirement("study.answers")
def test_the_audience_has_answered(owner: Api, audience: str) -> None:
    reply = given(first_reply(owner, "study")).status(200).reply
    verifier = expect(reply).fits("StudyReply", "vendor")
    listed = created(owner, "study").get("data", "audiences", 0)
    answered = reply.get("outputData", "audiences", 0)
    name = dig(listed, "name")
    verifier.that(dig(answered, "audience") == name, f"the Audience {show(name)}", show(dig(answered, "audience")))
    verifier.that(dig(answered, "answers"), "at least one answer", "none")


@requirement("study.members")
def test_every_member_answers(owner: Api, audience: str) -> None:
    reply = given(first_reply(owner, "study")).status(200).reply
    listed = created(owner, "study").get("data", "audiences", 0)
    count, answers = dig(listed, "mindCount"), answers_in(reply)
    if not (isinstance(count, int) and answers):
        raise Untested("the target does not say how many members there are, or what each has answered")
    heard = len(answers) + len(reply.items("leftOutMinds"))
    expect(reply).that(heard >= count, "an answer from each of the Audience's members", f"{heard} of {count}")


@requirement("study.queued")
@free
def test_a_question_waits_for_training(owner: Api, training_audience: str) -> None:
    chat = open_chat(owner, audienceIds=[training_audience])
    request_id = unknown_id()
    first = chat.say(clientRequestId=request_id)
    expect(first).status(202).fits("QueuedQuestion", "vendor").equals("clientRequestId", request_id)
    expect(chat.say(clientRequestId=request_id)).status(202).equals("questionBlockId", first.get("questionBlockId"))


@requirement("study.not-ready")
@free
def test_a_study_without_ready_members_refuses(owner: Api, unready_audience: str) -> None:
    reply = open_chat(owner, audienceIds=[unready_audience]).say()
    expect(reply).status(409).equals("data.code", "PANEL_MINDS_NOT_READY")


def _facts_before_a_question(owner: Api, kind: str) -> tuple[Facts, Scene]:
    facts = Facts(owner)
    earlier = note(facts.state("a note")), turn(f"{facts.state('a message')} {facts.state('its second sentence')}")
    return facts, in_chat(owner, *earlier, selection=selection(owner, kind), preface=TO_EVERYONE)


@requirement("study.context")
@needs("recall")
def test_a_study_sees_its_notes_and_earlier_questions(owner: Api, audience: str) -> None:
    expect_seen(*_facts_before_a_question(owner, "study"))


def _last_of_several(reply: Reply) -> str:
    answers = answers_in(reply)
    if len(answers) < 2:
        raise Untested("only one Mind answered")
    return answers[-1].text


@requirement("multi.everyone-hears")
@needs("recall")
@full
@each_group_kind
def test_the_last_speaker_sees_what_the_first_does(owner: Api, kind: str) -> None:
    facts, scene = _facts_before_a_question(owner, kind)
    expect_seen(facts, replace(scene, read=_last_of_several, controls=[asked_in(scene)]))
