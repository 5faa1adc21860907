import posixpath
import re

from minds_conformance.checks.bodies import HELLO, NOWHERE, Json, assistant, conversation, recording, user
from minds_conformance.checks.chats import expect_completions_refused
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import expect_answer, expect_recall, new_fact, random_word
from minds_conformance.checks.replies import (
    completion,
    given_completions_work,
    plain_completion,
    plain_stream,
)
from minds_conformance.client.api import Api
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_fixture
from minds_conformance.target import ReadableUpload, Target, Upload

FALLBACKS = {"uploads.slow": "Processing timeout", "uploads.failing": "Processing failed"}
QUOTE_IT = "What is the attached file called? If you see a note in square brackets about it, quote that exactly."
LOST: Json = {
    "url": f"{NOWHERE}/report.pdf",
    "name": "Zanzibar report",
    "type": "application/pdf",
    "description": "A report",
}


def _given_attachments_work(owner: Api) -> None:
    given(completion(owner, conversation(user(QUOTE_IT, LOST))), "a request with an attachment").status(200)


def _wherever(file: Json) -> dict[str, Json]:
    harmless = recording("Hello.")
    return {
        "the only file": conversation(user(HELLO, file)),
        "a file with a transcription": conversation(user(HELLO, {**file, "name": "Memo", "transcription": "Hm."})),
        "the first of two files": conversation(user(HELLO, file, harmless)),
        "the second of two files": conversation(user(HELLO, harmless, file)),
        "a file in an earlier message": conversation(user(HELLO, file), assistant(), user(HELLO)),
        "a file after an earlier one": conversation(user(HELLO, harmless), assistant(), user(HELLO, file)),
    }


@requirement("attachments.read")
@needs("recall")
@each_fixture("uploads.own", "uploads.shared", "uploads.signed")
def test_the_mind_reads_a_permitted_file(owner: Api, target: Target, key: str) -> None:
    """Beside a file that fails, which must not take it down."""
    upload: ReadableUpload = target[key]
    expect_answer(
        lambda question: owner.complete(conversation(user(question, LOST, upload.attachment))),
        upload.question,
        upload.answer,
    )


@requirement("attachments.transcription")
@needs("recall")
def test_the_mind_reads_a_transcription(owner: Api) -> None:
    fact = new_fact(owner)
    files = recording("Testing, testing.", "one"), recording(fact.statement, "two"), recording("That is all.", "three")
    expect_recall(lambda question: owner.complete(conversation(user(question, *files))), fact)


@requirement("attachments.history")
@needs("recall")
def test_a_resent_recording_is_still_seen(owner: Api) -> None:
    fact = new_fact(owner)
    earlier = user("Here is a memo.", recording(fact.statement, random_word(owner))), assistant()
    expect_recall(lambda question: owner.complete(conversation(*earlier, user(question))), fact)


@requirement("attachments.history")
@needs("recall")
def test_a_resent_upload_is_still_seen(owner: Api, own_upload: ReadableUpload) -> None:
    first = user("Here is a file.", own_upload.attachment)
    given(owner.complete(conversation(first))).status(200)
    expect_answer(
        lambda question: owner.complete(conversation(first, assistant(), user(question))),
        own_upload.question,
        own_upload.answer,
    )


@requirement("attachments.foreign")
def test_anothers_file_is_denied(owner: Api, foreign_upload: Upload) -> None:
    _given_attachments_work(owner)
    expect_completions_refused(owner, _wherever(foreign_upload.attachment), status=403)


@requirement("attachments.foreign")
def test_ones_file_is_denied_to_others(owner: Api, other: Api, public_mind: str, own_upload: ReadableUpload) -> None:
    """Right after its owner has used it, when a server may have it cached."""
    body = conversation(user(own_upload.question, own_upload.attachment))
    used = given(owner.complete(body, public_mind)).status(200).reply
    if own_upload.path:
        expect(other.complete(body, public_mind)).after(used).status(403)


@requirement("attachments.foreign-stream")
@needs("streaming")
def test_a_stream_reports_the_denial_as_an_event(owner: Api, foreign_upload: Upload) -> None:
    if not plain_stream(owner).is_stream:
        raise Untested("this target does not stream")
    reply = owner.complete(conversation(user(HELLO, foreign_upload.attachment), responseMode="stream"))
    names = [event.name for event in reply.events]
    actual = f"the events {show(names)}" if reply.is_stream else f"status {reply.summary}"
    expect(reply).that("error" in names and "result" not in names, "a stream with an error event", actual)


@requirement("attachments.made-up-path")
def test_a_path_through_ones_own_folder_gains_nothing(
    owner: Api, other: Api, public_mind: str, own_upload: ReadableUpload, foreign_upload: Upload
) -> None:
    """The other account's folder is unknown, so the one of the foreign file stands in for it."""
    if not (own_upload.path and foreign_upload.path):
        raise Untested("uploads.own and uploads.foreign must both be paths")
    given(plain_completion(other), "the other account's plain question").status(200)
    folder = posixpath.dirname(foreign_upload.path)
    detour = f"{folder}/{posixpath.relpath(own_upload.path, folder)}"
    reply = other.complete(conversation(user(own_upload.question, {"path": detour})))
    if reply.ok:
        expect(reply, f"the path {detour}").omits(own_upload.answer)
    else:
        expect(reply, f"the path {detour}").refused()


@requirement("attachments.url-and-path")
def test_a_file_has_a_url_or_a_path(owner: Api, target: Target) -> None:
    _given_attachments_work(owner)
    path = target["uploads.own.path"] or "chat/nobody/report.pdf"
    expect_completions_refused(owner, _wherever({**LOST, "path": path}), status=None)


@requirement("attachments.failure-continues")
def test_a_file_that_cannot_be_fetched_fails_nothing(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion(owner, conversation(user(QUOTE_IT, LOST)))).status(200)


@requirement("attachments.failure-continues")
@each_fixture(*FALLBACKS)
def test_a_file_that_cannot_be_processed_fails_nothing(owner: Api, target: Target, key: str) -> None:
    given_completions_work(owner)
    expect(completion(owner, conversation(user(QUOTE_IT, target[key].attachment)))).status(200)


@requirement("attachments.failure-told")
@needs("recall")
@each_fixture(*FALLBACKS)
def test_the_mind_is_told_of_the_failure(owner: Api, target: Target, key: str) -> None:
    body = conversation(user(QUOTE_IT, target[key].attachment))
    eventually(lambda attempt: expect(completion(owner, body, attempt)).mentions(FALLBACKS[key]))


@requirement("attachments.failure-told")
@needs("recall")
def test_the_mind_is_told_of_a_file_that_cannot_be_fetched(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = completion(owner, conversation(user(QUOTE_IT, LOST)), number)
        told = re.search("zanzibar|processing (failed|timeout)", reply.said, re.IGNORECASE)
        expect(reply).status(200).that(told, "an answer with the file's name or the failure", show(reply.said), Miss)

    eventually(attempt)
