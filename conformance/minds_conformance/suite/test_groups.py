"""Chats with several Minds, and Study chats."""

from itertools import pairwise

from minds_conformance.checks.chats import expect_listed, open_chat, speakers
from minds_conformance.checks.expect import TRIES, eventually, expect, given, show
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.replies import first_reply
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import requirement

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
    eventually(attempt)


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
def test_namesakes_both_get_to_speak(owner: Api, second_mind: str, namesake: str) -> None:
    def both_speak(second: str, attempt: int) -> bool:
        return len(given(_round(owner, second, attempt)).status(200).reply.items("messages")) > 1

    is_fair = any(both_speak(namesake, attempt) for attempt in range(TRIES))
    is_fair = is_fair or not all(both_speak(second_mind, attempt) for attempt in range(TRIES))
    expected = "both namesakes to answer, as two other Minds do every time"
    expect(_round(owner, namesake, 0)).that(is_fair, expected, f"one answer in each of {TRIES} tries")


@requirement("study.output")
def test_a_study_answers_with_output_data(owner: Api, audience: str) -> None:
    expect(first_reply(owner, "study")).status(200).fits("StudyReply")


@requirement("study.answers")
def test_the_audience_has_answered(owner: Api, audience: str) -> None:
    reply = given(first_reply(owner, "study")).status(200).reply
    answers = reply.items("outputData", "audiences", 0, "answers")
    expect(reply).fits("StudyReply", "vendor").that(answers, "at least one answer", show(reply.get("outputData")))


@requirement("study.queued")
def test_a_question_waits_for_training(owner: Api, training_audience: str) -> None:
    chat, request_id = open_chat(owner, audienceIds=[training_audience]), unknown_id()
    first = chat.say(clientRequestId=request_id)
    expect(first).status(202).fits("QueuedQuestion", "vendor").equals("clientRequestId", request_id)
    expect(chat.say(clientRequestId=request_id)).status(202).equals("questionBlockId", first.get("questionBlockId"))


@requirement("study.not-ready")
def test_a_study_without_ready_members_refuses(owner: Api, unready_audience: str) -> None:
    reply = open_chat(owner, audienceIds=[unready_audience]).say()
    expect(reply).status(409).equals("data.code", "PANEL_MINDS_NOT_READY")
