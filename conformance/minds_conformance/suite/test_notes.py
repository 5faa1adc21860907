from minds_conformance.checks.bodies import HELLO, note
from minds_conformance.checks.chats import open_chat, selection
from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.facts import Facts, filler
from minds_conformance.checks.recall import expect_seen, in_chat
from minds_conformance.checks.replies import first_note
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.allowance import expect_free
from minds_conformance.suite.support.cases import each_kind, each_mind_kind, free, full
from minds_conformance.suite.support.long_chat import PARAGRAPH


@requirement("notes.receipt")
@free
@each_kind
def test_a_note_gets_only_a_receipt(owner: Api, kind: str) -> None:
    reply = first_note(owner, kind)
    verifier = expect(reply).status(200).fits("NoteReceipt")
    verifier.that(not reply.said, "nothing generated", show(reply.said)).lacks("outputData")


@requirement("notes.seen")
@needs("recall")
@each_mind_kind
@lengthy(2)
def test_later_turns_see_every_note(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    earlier = [
        note(facts.state("a note before the first turn")),
        {"content": HELLO},
        {"message": facts.state("a note after a turn, in `message`"), "role": "system"},
        note(f"{filler(PARAGRAPH)}\n{facts.state('the last line of the latest note')}"),
    ]
    expect_seen(facts, in_chat(owner, *earlier, selection=selection(owner, kind)))


@requirement("notes.free")
@free
def test_a_note_needs_no_allowance(exhausted: Api, public_mind: str) -> None:
    expect(open_chat(exhausted).note(), "an account with no responses left").status(200)


@requirement("notes.free")
@free
def test_a_note_to_several_minds_needs_no_allowance(exhausted: Api, public_mind: str, failing_mind: str) -> None:
    chat = open_chat(exhausted, mindIds=[public_mind, failing_mind])
    expect(chat.note(), "an account with no responses left").status(200)


@requirement("notes.free")
@full
def test_a_note_uses_no_allowance(metered: Api, public_mind: str, failing_mind: str) -> None:
    expect_free(metered, open_chat(metered).note, "notes")
