"""Attached files: who may use them, and what the Mind sees of them."""

import posixpath

from minds_conformance.checks.bodies import HELLO, NOWHERE, Json, assistant, conversation, recording, user
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Fact, Facts, fact_about, prepared_fact, random_word
from minds_conformance.checks.patience import persistently, reworded, told_earlier
from minds_conformance.checks.reading import contains
from minds_conformance.checks.recall import (
    Scene,
    expect_fact_seen,
    expect_not_swapped,
    expect_seen,
    expect_seen_whole,
    in_completion,
    told_in_any_way,
)
from minds_conformance.checks.refusals import expect_completions_refused
from minds_conformance.checks.replies import completion, plain_completion, plain_stream
from minds_conformance.checks.twins import given_accepted, given_completions_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_fixture, free, full
from minds_conformance.target import ReadableUpload, Target, Upload

FALLBACKS = {
    "uploads.slow": "[Processing timeout - file may be too large]",
    "uploads.failing": "[Processing failed - file uploaded but analysis unavailable]",
}
QUOTE_IT = "What is the attached file called? If you see a note in square brackets about it, quote that exactly."
LONG_FILE = 17_000  # characters
LOST: Json = {
    "url": f"{NOWHERE}/report.pdf",
    "name": "Zanzibar report",
    "type": "application/pdf",
    "description": "A report",
}


def _given_attachments_work(owner: Api) -> None:
    given_accepted(owner, conversation(user(QUOTE_IT, LOST)), "a request with an attachment")


def _in_each_place(file: Json) -> dict[str, Json]:
    harmless = recording("Hello.")
    return {
        "the only file": conversation(user(HELLO, file)),
        "a file with a transcription": conversation(user(HELLO, {**file, "name": "Memo", "transcription": "Hm."})),
        "the first of two files": conversation(user(HELLO, file, harmless)),
        "the second of two files": conversation(user(HELLO, harmless, file)),
        "a file after an earlier one": conversation(user(HELLO, harmless), assistant(), user(HELLO, file)),
        "a file in an earlier message": conversation(user(HELLO, file), assistant(), user(HELLO)),
    }


def _expect_read(owner: Api, place: str, upload: ReadableUpload, scene: Scene) -> None:
    fact = prepared_fact(upload.question, upload.answer)
    expect_fact_seen(owner, place, fact, scene.with_controls(*told_in_any_way(owner)))


@requirement("attachments.read")
@needs("recall")
@each_fixture("uploads.own", "uploads.shared", "uploads.signed")
def test_the_mind_reads_a_permitted_file(owner: Api, target: Target, key: str) -> None:
    """Between two files that fail, which must not take it down. Each of the uploads gets the same name."""
    files = [LOST, {**target[key].attachment, "name": "Notes"}, {**LOST, "url": f"{NOWHERE}/appendix.pdf"}]
    _expect_read(owner, key, target[key], in_completion(owner, files=files))


@requirement("attachments.history")
@needs("recall")
def test_a_resent_upload_is_still_seen(owner: Api, own_upload: ReadableUpload) -> None:
    first = user("Here is a file.", own_upload.attachment)
    given(owner.complete(conversation(first))).status(200)
    _expect_read(owner, "a file in an earlier message", own_upload, in_completion(owner, first, assistant()))


@requirement("attachments.transcription")
@needs("recall")
def test_the_mind_reads_every_transcription(owner: Api) -> None:
    facts = Facts(owner)
    earlier = user(facts.state("a message with a file"), recording(facts.state("an earlier recording"))), assistant()
    files = []
    for number in range(1, 7):
        files.append(recording(facts.state(f"recording {number} of 6"), f"memo{number}"))
    files[1]["name"] = files[0]["name"]
    expect_seen(facts, in_completion(owner, *earlier, files=files))


@requirement("attachments.whole")
@needs("recall")
@full
def test_a_file_stays_whole_and_unchanged(owner: Api) -> None:
    def build(facts: Facts) -> Scene:
        unusual = recording(facts.unusual_text("a transcription"), random_word(owner))
        long = recording(facts.long_text("a long transcription", LONG_FILE), random_word(owner))
        return in_completion(owner, files=[unusual, long])

    expect_seen_whole(owner, build)


@requirement("attachments.whole")
@needs("recall")
@full
def test_each_file_keeps_its_name(owner: Api) -> None:
    """The texts are alike but for one word, so only its name tells one file from the other."""
    by_name = {}
    for name in ("Lisbon", "Oslo"):
        word = random_word(owner)
        by_name[name] = Fact(f"The name of the hotel is {word}.", f"What is the name of the hotel in {name}?", word)
    files = []
    for number, (name, fact) in enumerate(by_name.items()):
        files.append(recording(fact.statement, f"trip{number}") | {"name": name})
    expect_not_swapped(in_completion(owner, files=files).open(), "two named files", by_name)


@requirement("attachments.foreign")
@free
def test_anothers_file_is_denied(owner: Api, foreign_upload: Upload) -> None:
    _given_attachments_work(owner)
    expect_completions_refused(owner, _in_each_place(foreign_upload.attachment), 403)


@requirement("attachments.foreign")
def test_ones_file_is_denied_to_others(owner: Api, other: Api, public_mind: str, own_upload: ReadableUpload) -> None:
    """Right after its owner has used it, when a server may have it cached."""
    if not own_upload.path:
        raise Untested("uploads.own is a URL, which anyone may hold")
    body = conversation(user(own_upload.question, own_upload.attachment))
    used = given(owner.complete(body, public_mind)).status(200).reply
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
    verifier = expect(reply, f"the path {show(detour)}")
    if reply.ok:
        verifier.omits(own_upload.answer)
    else:
        verifier.refused()


@requirement("attachments.url-and-path")
@free
def test_a_file_has_a_url_or_a_path(owner: Api, target: Target) -> None:
    _given_attachments_work(owner)
    path = target["uploads.own.path"] or "chat/nobody/report.pdf"
    expect_completions_refused(owner, _in_each_place({**LOST, "path": path}))


@requirement("attachments.failure-continues")
def test_a_file_that_cannot_be_fetched_fails_nothing(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion(owner, conversation(user(QUOTE_IT, LOST)))).status(200)


@requirement("attachments.failure-continues")
@each_fixture(*FALLBACKS)
def test_a_file_that_cannot_be_processed_fails_nothing(owner: Api, target: Target, key: str) -> None:
    given_completions_work(owner)
    expect(completion(owner, conversation(user(QUOTE_IT, target[key].attachment)))).status(200)


def _expect_told(owner: Api, file: Json, notice: str, *signs: str) -> None:
    """The controls have the notice in a recording's text or in a message."""

    def is_told(reply: Reply) -> bool:
        return any(contains(reply.said, sign) for sign in signs)

    def attempt(number: int) -> None:
        reply = completion(owner, conversation(user(reworded(QUOTE_IT, number), file)), number)
        expect(reply).status(200).that(is_told(reply), f"an answer with {show(signs[0])}", show(reply.said), Miss)

    def quotes_a_recording(number: int, _: Reply) -> bool:
        return is_told(owner.complete(conversation(user(reworded(QUOTE_IT, number), recording(notice)))))

    def quotes_a_message(number: int, _: Reply) -> bool:
        told_of = f"The attached file {file.get('name', 'report')}: {notice}"
        return is_told(owner.complete(conversation(user(told_of), assistant(), user(reworded(QUOTE_IT, number)))))

    def repeats_the_notice(number: int, _: Reply) -> bool:
        fact = fact_about("note about the attached file", notice)
        return is_told(told_earlier(owner, fact, reworded(fact.question, number)))

    persistently(owner, attempt, [quotes_a_recording, quotes_a_message, repeats_the_notice])


@requirement("attachments.failure-told")
@needs("recall")
@each_fixture(*FALLBACKS)
def test_the_mind_is_told_of_the_failure(owner: Api, target: Target, key: str) -> None:
    first_words = FALLBACKS[key].removeprefix("[").partition(" - ")[0]
    _expect_told(owner, target[key].attachment, FALLBACKS[key], first_words)


@requirement("attachments.failure-told")
@needs("recall")
def test_the_mind_is_told_of_a_file_that_cannot_be_fetched(owner: Api) -> None:
    """Its name will do, since a server need not fetch what it can tell is out of reach."""
    _expect_told(owner, LOST, FALLBACKS["uploads.failing"], "Processing failed", "Processing timeout", "Zanzibar")
