"""A Study answer has one thread, so runs take turns: whoever gets the 201 holds it until deleting it."""

import time
from typing import Any, NamedTuple

from minds_conformance.checks.bodies import Json, without
from minds_conformance.checks.chats import Chat, expect_all_refused, expect_listed
from minds_conformance.checks.expect import TRIES, as_set_up, expect, given, pauses
from minds_conformance.checks.facts import expect_answer, expect_recall, new_fact, random_word, unknown_id
from minds_conformance.checks.replies import given_recall_works, plain_completion
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Blocked, Breach
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.target import StudyResponse

PATIENCE = 20  # seconds to wait for another run, besides the time of its generations


class Visit(NamedTuple):
    """All that was asked while this run held the thread, in order."""

    opened: Reply
    resumed: list[Reply]
    in_upper_case: Reply
    plain: Reply
    intruders: list[Reply]
    deleted: Reply
    reopened: Reply


def _thread(answer: StudyResponse, **changes: Any) -> Json:
    thread = {"studyId": answer.study_id, "messageId": answer.message_id, **changes}
    return {"mindId": answer.mind_id, "responseThread": thread}


def _take_thread(owner: Api, answer: StudyResponse) -> Reply:
    name = f"Thread {unknown_id()} {time.time_ns()}"
    waits = pauses(PATIENCE + 4 * TRIES * plain_completion(owner).seconds)
    while (reply := owner.create_chat({**_thread(answer), "name": name})).status == 200:
        if reply.get("data", "name") == name:
            owner.session.state.chats.suspect(f"{reply.get('data', 'id')}, a thread that came with 200 as if resumed")
            raise Breach("status 201 for a new thread", "status 200", reply)
        if not next(waits, False):
            raise Blocked("study_response has a thread already, which is not this run's to delete", reply)
    return expect(reply, "a new thread").status(201).reply


@shared
def _visit(owner: Api, answer: StudyResponse) -> Visit:
    others = [owner.as_account("other")] if "other" in owner.session.settings.keys else []
    visit = Visit(
        opened := _take_thread(owner, answer),
        [owner.create_chat({**_thread(answer), "mindId": mind}) for mind in (answer.mind_id, answer.mind_id.upper())],
        owner.create_chat(_thread(answer, studyId=answer.study_id.upper())),
        owner.create_chat({"mindId": answer.mind_id}),
        [other.create_chat(_thread(answer)) for other in others],
        owner.delete_chat(str(opened.get("data", "id"))),
        owner.create_chat(_thread(answer)),
    )
    owner.session.clean_up_fresh()
    return visit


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
    _given_a_thread(owner, answer)
    with as_set_up():
        return Chat(owner, str(_take_thread(owner, answer).get("data", "id")))


@requirement("threads.resume")
@needs("recall")
@lengthy(2)
def test_a_resumed_thread_has_its_turns(owner: Api, study_response: StudyResponse) -> None:
    given_recall_works(owner)
    thread, fact = _open_thread(owner, study_response), new_fact(owner)
    thread.tell(fact)
    given(owner.create_chat(_thread(study_response))).status(200)
    expect_recall(thread.say, fact)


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


@requirement("threads.context")
@needs("recall", "study_response.question")
def test_the_thread_has_the_studys_context(owner: Api, study_response: StudyResponse) -> None:
    expect_answer(_open_thread(owner, study_response).say, study_response.question, study_response.answer)


@requirement("threads.invalid")
def test_an_invalid_thread_is_refused(owner: Api, study_response: StudyResponse) -> None:
    _given_a_thread(owner, study_response)
    valid = _thread(study_response)
    bodies = {
        "no studyId": {**valid, "responseThread": without(valid["responseThread"], "studyId")},
        "no messageId": {**valid, "responseThread": without(valid["responseThread"], "messageId")},
        "an unknown Study": _thread(study_response, studyId=unknown_id()),
        "an unknown message": _thread(
            study_response, messageId=study_response.message_id[:-8] + random_word(owner).lower()
        ),
        "no Mind": without(valid, "mindId"),
    }
    expect_all_refused(owner.create_chat, bodies, status=None)


@requirement("threads.one-mind")
def test_a_thread_has_one_mind(owner: Api, study_response: StudyResponse, second_mind: str, audience: str) -> None:
    _given_a_thread(owner, study_response)
    alone = without(_thread(study_response), "mindId")
    another = second_mind if study_response.mind_id == owner.mind else owner.mind
    bodies = {
        "two Minds": {**alone, "mindIds": [study_response.mind_id, another]},
        "an Audience": {**alone, "audienceIds": [audience]},
    }
    expect_all_refused(owner.create_chat, bodies, status=None)


@requirement("threads.private")
def test_another_account_gets_no_thread(
    owner: Api, other: Api, public_mind: str, study_response: StudyResponse
) -> None:
    visit = _given_a_thread(owner, study_response)
    expect(visit.intruders[0], "the owner's open thread").after(visit.opened).refused()
    expect(other.create_chat({**_thread(study_response), "mindId": public_mind}), "a thread of their own").refused()


@requirement("threads.extra-keys")
def test_a_thread_has_no_other_keys(owner: Api, study_response: StudyResponse) -> None:
    _given_a_thread(owner, study_response)
    expect(owner.create_chat(_thread(study_response, conformanceProbe=True))).status(400)
