"""A Study answer has one thread, so runs take turns: whoever gets the 201 holds it until deleting it."""

import time
from itertools import cycle
from typing import Any, NamedTuple

from minds_conformance.checks.bodies import Json, turn, without
from minds_conformance.checks.chats import Chat, expect_listed, open_chat
from minds_conformance.checks.expect import TRIES, as_set_up, expect, given, pauses
from minds_conformance.checks.facts import Facts, prepared_fact, random_word, unknown_id
from minds_conformance.checks.recall import (
    Ask,
    Scene,
    asked_in,
    expect_fact_seen,
    expect_seen,
    in_chat,
    told_in_any_way,
)
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import plain_completion
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.twins import may_generate
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Blocked, Breach
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.cases import free, full, quick
from minds_conformance.suite.support.long_chat import SMALL_TALK
from minds_conformance.target import StudyResponse, Target

pytestmark = free

PATIENCE = 20  # seconds to wait for another run, besides the time of its generations


class Visit(NamedTuple):
    """All that was asked while this run held the thread, in order."""

    opened: Reply
    resumed: list[Reply]
    in_upper_case: Reply
    plain: Reply
    intruders: dict[str, Reply]  # by account
    deleted: Reply
    reopened: Reply


def _thread(answer: StudyResponse, **changes: Any) -> Json:
    thread = {"studyId": answer.study_id, "messageId": answer.message_id, **changes}
    return {"mindId": answer.mind_id, "responseThread": thread}


def _take_thread(owner: Api, answer: StudyResponse) -> Reply:
    name = f"Thread {unknown_id()} {time.time_ns()}"
    generation_seconds = plain_completion(owner).seconds if may_generate(owner) else 0
    waits = pauses(PATIENCE + 4 * TRIES * generation_seconds)
    while (reply := owner.create_chat({**_thread(answer), "name": name})).status == 200:
        if reply.get("data", "name") == name:
            owner.session.state.chats.suspect(f"{reply.get('data', 'id')}, a thread that came with 200 as if resumed")
            raise Breach("status 201 for a new thread", "status 200", reply)
        if not next(waits, False):
            raise Blocked("study_response has a thread already, which is not this run's to delete", reply)
    return expect(reply, "a new thread").status(201).reply


@shared
def _visit(owner: Api, answer: StudyResponse) -> Visit:
    opened = _take_thread(owner, answer)
    resumed = [
        owner.create_chat(_thread(answer) | {"mindId": mind}) for mind in (answer.mind_id, answer.mind_id.upper())
    ]
    in_upper_case = owner.create_chat(_thread(answer, studyId=answer.study_id.upper()))
    plain = owner.create_chat({"mindId": answer.mind_id})
    intruders: dict[str, Reply] = {}
    for account in ("other", "teammate"):
        if account in owner.session.settings.keys:
            intruders[account] = owner.as_account(account).create_chat(_thread(answer))
    deleted = owner.delete_chat(str(opened.get("data", "id")))
    reopened = owner.create_chat(_thread(answer))
    owner.session.clean_up_fresh()
    return Visit(opened, resumed, in_upper_case, plain, intruders, deleted, reopened)


def _given_a_thread(owner: Api, answer: StudyResponse) -> Visit:
    with as_set_up():
        return _visit(owner, answer)


@requirement("threads.new")
def test_a_new_thread_is_created(owner: Api, study_response: StudyResponse) -> None:
    expect_listed(_visit(owner, study_response).opened, "minds", study_response.mind_id)


@requirement("threads.resume")
def test_an_existing_thread_is_resumed(owner: Api, study_response: StudyResponse) -> None:
    visit = _given_a_thread(owner, study_response)
    for reply in visit.resumed:
        expect(reply).after(visit.opened).status(200).equals("data.id", visit.opened.get("data", "id"))


@requirement("threads.resume")
def test_a_deleted_thread_is_not_resumed(owner: Api, study_response: StudyResponse) -> None:
    """It may be a 200 all the same, if another run was quicker."""
    visit = _given_a_thread(owner, study_response)
    deleted, again = visit.deleted, visit.reopened
    given(deleted).succeeded()
    is_new = again.status == 201 or again.get("data", "id") != visit.opened.get("data", "id")
    expect(again).after(visit.opened, deleted).succeeded().that(is_new, "a new thread", "200 with the deleted one")


def _open_thread(owner: Api, answer: StudyResponse) -> Chat:
    """Deletes the thread of the try before, if any, so that each try has a new one."""
    _given_a_thread(owner, answer)
    owner.session.clean_up_fresh()
    with as_set_up():
        return Chat(owner, str(_take_thread(owner, answer).get("data", "id")))


@requirement("threads.resume")
@quick
@needs("recall")
@lengthy(2)
def test_a_resumed_thread_has_its_turns(owner: Api, study_response: StudyResponse) -> None:
    facts = Facts(owner)
    told_there = turn(f"{facts.state('a message before resuming')} {facts.state('its second sentence')}")

    def open_scene() -> Ask:
        thread = _open_thread(owner, study_response)
        given(thread.send(told_there)).status(200)
        given(owner.create_chat(_thread(study_response))).status(200)
        return thread.say

    in_a_plain_chat = asked_in(in_chat(owner, told_there, selection={"mindId": study_response.mind_id}))
    expect_seen(facts, Scene(open_scene, [in_a_plain_chat]))


@requirement("threads.study-id-case")
def test_the_case_of_the_study_id_is_ignored(owner: Api, study_response: StudyResponse) -> None:
    visit = _given_a_thread(owner, study_response)
    expect(visit.in_upper_case).after(visit.opened).status(200).equals("data.id", visit.opened.get("data", "id"))


@requirement("threads.separate")
def test_a_plain_chat_is_not_the_thread(owner: Api, study_response: StudyResponse) -> None:
    visit = _given_a_thread(owner, study_response)
    reply = visit.plain
    is_new = reply.get("data", "id") != visit.opened.get("data", "id")
    expect(reply).after(visit.opened).succeeded().that(is_new, "a chat of its own", "the thread's id")


def _in_thread(owner: Api, answer: StudyResponse, *earlier: str) -> Scene:
    """Every other try says where the answer is, as a model may otherwise make up a new one."""
    hints = cycle(["", "Do not think of anything new: go by the Study that this chat follows up. "])

    def open_scene() -> Ask:
        thread = _open_thread(owner, answer)
        for content in earlier:
            given(thread.say(content)).status(200)
        hint = next(hints)
        return lambda question: thread.say(hint + question)

    return Scene(open_scene, told_in_any_way(owner))


@requirement("threads.context")
@quick
@needs("recall", "study_response.question", "study_response.answer")
def test_the_thread_has_the_studys_context(owner: Api, study_response: StudyResponse) -> None:
    fact = prepared_fact(study_response.question, study_response.answer)
    expect_fact_seen(owner, "the Study's answer", fact, _in_thread(owner, study_response))


@requirement("threads.context-kept")
@full
@needs("recall", "study_response.question", "study_response.answer")
@lengthy(9)
def test_a_long_thread_keeps_the_studys_context(owner: Api, study_response: StudyResponse) -> None:
    fact = prepared_fact(study_response.question, study_response.answer)
    scene = _in_thread(owner, study_response, *SMALL_TALK, *SMALL_TALK)
    at_its_start = asked_in(_in_thread(owner, study_response))
    expect_fact_seen(owner, "the Study's answer after 8 turns", fact, scene.with_controls(at_its_start))


@requirement("threads.files")
@quick
@needs("recall", "study_response.file")
def test_the_thread_has_the_studys_files(owner: Api, target: Target, study_response: StudyResponse) -> None:
    fact = prepared_fact(target["study_response.file.question"], target["study_response.file.answer"])
    expect_fact_seen(owner, "the Study's file", fact, _in_thread(owner, study_response))


@requirement("threads.separate")
@quick
@needs("recall", "study_response.question", "study_response.answer")
def test_a_plain_chat_lacks_the_studys_context(owner: Api, study_response: StudyResponse) -> None:
    thread = _open_thread(owner, study_response)
    given(thread.note()).status(200)
    expect(open_chat(owner, mindId=study_response.mind_id).say(study_response.question)).omits(study_response.answer)


@requirement("threads.invalid")
def test_an_invalid_thread_is_refused(owner: Api, study_response: StudyResponse) -> None:
    _given_a_thread(owner, study_response)
    valid = _thread(study_response)
    unknown_message = study_response.message_id[:-8] + random_word(owner).lower()
    bodies = {
        "no studyId": {**valid, "responseThread": without(valid["responseThread"], "studyId")},
        "no messageId": {**valid, "responseThread": without(valid["responseThread"], "messageId")},
        "an unknown Study": _thread(study_response, studyId=unknown_id()),
        "an unknown message": _thread(study_response, messageId=unknown_message),
        "no Mind": without(valid, "mindId"),
    }
    expect_all_refused(owner.create_chat, bodies)


@requirement("threads.one-mind")
def test_a_thread_has_one_mind(owner: Api, study_response: StudyResponse, second_mind: str, audience: str) -> None:
    _given_a_thread(owner, study_response)
    alone = without(_thread(study_response), "mindId")
    another = second_mind if study_response.mind_id == owner.mind else owner.mind
    bodies = {
        "two Minds": {**alone, "mindIds": [study_response.mind_id, another]},
        "an Audience": {**alone, "audienceIds": [audience]},
    }
    expect_all_refused(owner.create_chat, bodies)


@requirement("threads.private")
def test_another_account_gets_no_thread(
    owner: Api, other: Api, public_mind: str, study_response: StudyResponse
) -> None:
    visit = _given_a_thread(owner, study_response)
    expect(visit.intruders["other"], "the owner's open thread").after(visit.opened).refused()
    expect(other.create_chat({**_thread(study_response), "mindId": public_mind}), "a thread of their own").refused()


@requirement("threads.extra-keys")
def test_a_thread_has_no_other_keys(owner: Api, study_response: StudyResponse) -> None:
    _given_a_thread(owner, study_response)
    expect(owner.create_chat(_thread(study_response, conformanceProbe=True))).status(400)


@requirement("threads.private")
def test_a_teammate_does_not_get_the_owners_thread(owner: Api, teammate: Api, study_response: StudyResponse) -> None:
    """The Study may be shared with the team, so a thread of their own is no breach."""
    visit = _given_a_thread(owner, study_response)
    reply = visit.intruders["teammate"]
    is_owners = reply.get("data", "id") == visit.opened.get("data", "id")
    expect(reply).after(visit.opened).that(not is_owners, "a refusal, or a thread of their own", "the owner's thread")
