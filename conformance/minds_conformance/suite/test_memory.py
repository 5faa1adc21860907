"""What a chat hands its model."""

from dataclasses import replace

from minds_conformance.checks.bodies import WHO_AM_I, Json, note, override, turn
from minds_conformance.checks.bundles import message_with
from minds_conformance.checks.chats import selection
from minds_conformance.checks.expect import given
from minds_conformance.checks.facts import FILLER, Facts, filler, new_fact
from minds_conformance.checks.recall import (
    Scene,
    expect_fact_seen,
    expect_seen,
    expect_seen_whole,
    in_chat,
    taking_turns,
)
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.cases import each_kind, each_mind_kind, full
from minds_conformance.suite.support.long_chat import PARAGRAPH, SMALL_TALK, check_long_chat, long_chat

pytestmark = needs("recall")

LONG_MESSAGE = 17_000  # characters
LONG_NOTE = 8_500


@requirement("memory.recall")
@each_mind_kind
@lengthy(2)
def test_a_chat_remembers(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    lines = [
        facts.state("the first line of a message"),
        facts.state("its second line"),
        filler(PARAGRAPH) + facts.state("its last paragraph"),
    ]
    expect_seen(facts, in_chat(owner, turn("\n".join(lines)), selection=selection(owner, kind)))


@requirement("memory.recall")
@full
@lengthy(2)
def test_options_do_not_cost_the_history(owner: Api) -> None:
    given(message_with(owner, **override("anthropic"))).status(200)
    facts = Facts(owner)
    options: Json = {"endUserName": "Kim", **override("anthropic")}
    told = f"{facts.state('a message with options')} {facts.state('its second sentence')} Just say OK."
    expect_seen(facts, in_chat(owner, {"message": told, **options}, **options))


@requirement("memory.own-replies")
@full
@each_mind_kind
@lengthy(2)
def test_a_mind_sees_what_it_has_said(owner: Api, kind: str) -> None:
    """The name holds for its own request only, so afterwards it is nowhere but in the Mind's reply."""
    fact = new_fact(owner, "callsign of the trawler")
    name = f"Kim. {fact.statement.removesuffix('.')}"
    greeting = {"content": f"{WHO_AM_I} Say all of it, word for word.", "endUserName": name}
    scene = taking_turns(
        in_chat(owner, greeting, selection=selection(owner, kind)),
        in_chat(owner, greeting, selection=selection(owner, kind), preface="What did you just say? "),
    )
    expect_fact_seen(owner, "the Mind's own reply", fact, scene)


@requirement("memory.order")
@full
@each_mind_kind
@lengthy(3)
def test_turns_keep_their_order(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    outdated, latest = facts.revisions("the later of two messages")
    expect_seen(facts, in_chat(owner, turn(outdated), turn(latest), selection=selection(owner, kind)))


@requirement("memory.order")
@full
def test_notes_keep_their_order(owner: Api) -> None:
    facts = Facts(owner)
    outdated, latest = facts.revisions("the later of two notes")
    expect_seen(facts, in_chat(owner, note(outdated), note(latest)))


@requirement("memory.speakers")
@full
def test_the_users_words_stay_the_users(owner: Api) -> None:
    fact = replace(new_fact(owner), question="What did I just say?")
    expect_fact_seen(owner, "the user's last message", fact, in_chat(owner, turn(fact.statement)))


@requirement("memory.long-messages")
@full
@each_mind_kind
def test_long_messages_stay_whole(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    earlier = note(facts.long_text("a long note", LONG_NOTE)), turn(facts.long_text("a long message", LONG_MESSAGE))
    scene = in_chat(owner, *earlier, selection=selection(owner, kind))
    expect_seen(facts, replace(scene, may_be_too_long=True))


@requirement("memory.long-messages")
@full
@each_kind
def test_a_long_question_stays_whole(owner: Api, kind: str) -> None:
    def build(facts: Facts) -> Scene:
        told = note(facts.state("a question at the end of a long message"))
        preface = f"{FILLER}{facts.filler(LONG_MESSAGE)}"
        return in_chat(owner, told, preface=preface, selection=selection(owner, kind))

    expect_seen_whole(owner, build)


@requirement("memory.verbatim")
@full
@each_kind
@lengthy(2)
def test_text_goes_in_and_comes_out_unchanged(owner: Api, kind: str) -> None:
    facts = Facts(owner)
    noted = f"{facts.unusual_text('a note')} {facts.long_answer('a long reply')}"
    said = f"{facts.unusual_text('a message')} {facts.other_scripts('a message')} {facts.mixed_case('mixed case')}"
    expect_seen(facts, in_chat(owner, note(noted), turn(said), selection=selection(owner, kind)))


@requirement("memory.window")
@full
@lengthy(13)
def test_the_newest_messages_stay_whole(owner: Api) -> None:
    check_long_chat(owner, "memory.window")


@requirement("memory.notes-kept")
@full
@lengthy(0)
def test_a_note_outlasts_the_window(owner: Api) -> None:
    check_long_chat(owner, "memory.notes-kept")


@requirement("memory.notes-kept")
def test_a_note_outlasts_many_later_notes(owner: Api) -> None:
    """With no turn in between, no reply can have carried it along."""
    facts = Facts(owner)
    first = note(facts.state("the first of 13 notes"))
    later = [note(f"Rule {number}: be kind.") for number in range(11)]
    expect_seen(facts, in_chat(owner, first, *later, note(facts.state("the last of 13 notes"))))


@requirement("memory.older")
@full
@lengthy(0)
def test_old_turns_outlast_the_window(owner: Api) -> None:
    check_long_chat(owner, "memory.older")


@requirement("memory.older")
@full
@lengthy(0)
def test_a_turn_that_has_just_left_the_window_is_seen(owner: Api) -> None:
    """A summary may not cover it yet. Each further try needs a chat of its own, at the same length."""
    if long_chat(owner).recalled_before_a_summary:
        return
    facts = Facts(owner)
    small_talk = [{"content": line} for line in SMALL_TALK]
    expect_seen(facts, in_chat(owner, turn(facts.state("the 11th newest message")), *small_talk))
