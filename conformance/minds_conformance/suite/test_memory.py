from functools import partial

from minds_conformance.checks.bodies import override
from minds_conformance.checks.chats import Chat, asker, open_chat
from minds_conformance.checks.expect import as_set_up, eventually, expect, given, show
from minds_conformance.checks.facts import expect_recall, new_fact
from minds_conformance.checks.replies import (
    first_note,
    given_recall_works,
    message_with,
    recalled,
    recalled_from_note,
)
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.allowance import expect_free
from minds_conformance.suite.support.cases import each_kind, each_mind_kind
from minds_conformance.suite.support.long_chat import SMALL_TALK, long_chat
from minds_conformance.target import Target

# Longer than an excerpt, so that only a message kept whole shows what follows it.
PREAMBLE = "I spent the weekend tidying up the shed and sorting through boxes of old papers and tools. " * 8


def _chat_on(chat: Chat, lines: list[str]) -> None:
    for line in lines:
        given(chat.say(line)).status(200)


@requirement("notes.receipt")
@each_kind
def test_a_note_gets_only_a_receipt(owner: Api, kind: str) -> None:
    reply = first_note(owner, kind)
    verifier = expect(reply).status(200).fits("NoteReceipt")
    verifier.that(not reply.said, "nothing generated", show(reply.said)).lacks("outputData")


@requirement("notes.seen")
@needs("recall")
@each_mind_kind
def test_later_turns_see_a_note(owner: Api, kind: str) -> None:
    recalled_from_note(owner, kind)


@requirement("notes.free")
def test_a_note_needs_no_allowance(exhausted: Api, public_mind: str) -> None:
    expect(open_chat(exhausted).note(), "an account with no responses left").status(200)


@requirement("notes.free")
def test_nor_does_one_to_several_minds(exhausted: Api, public_mind: str, failing_mind: str) -> None:
    chat = open_chat(exhausted, mindIds=[public_mind, failing_mind])
    expect(chat.note(), "an account with no responses left").status(200)


@requirement("notes.free")
def test_a_note_uses_no_allowance(metered: Api, public_mind: str, failing_mind: str) -> None:
    expect_free(metered, open_chat(metered).note, "notes")


@requirement("memory.recall")
@needs("recall")
@each_mind_kind
@lengthy(4)
def test_a_chat_remembers(owner: Api, kind: str) -> None:
    recalled(owner, kind)


@requirement("memory.recall")
@needs("recall")
@lengthy(3)
def test_options_do_not_cost_the_history(owner: Api) -> None:
    chat = open_chat(owner)
    options = {**override("anthropic"), "endUserName": "Kim"}
    given(message_with(owner, **override("anthropic"))).status(200)
    fact = new_fact(owner)
    given(chat.send({"message": fact.statement, **options})).status(200)
    expect_recall(partial(chat.say, **options), fact)


@requirement("memory.isolated")
@needs("recall")
@lengthy(3)
def test_nothing_leaves_a_chat(owner: Api, target: Target) -> None:
    given_recall_works(owner)
    other = owner.as_account("other") if target["accounts.other"] and target["minds.public"] else owner
    chat, told, noted = open_chat(owner, mindId=other.mind), new_fact(owner), new_fact(owner)
    planted = chat.tell(told), given(chat.note(noted.statement)).status(200).reply
    places = {
        "another chat": open_chat(owner, mindId=other.mind).say,
        "a completion": asker(owner, "completion", other.mind),
        **({"another account's chat": open_chat(other).say} if other is not owner else {}),
    }
    for place, ask_there in places.items():
        expect(ask_there(told.question), place).after(*planted).omits(told.word, noted.word)


@requirement("memory.isolated")
@needs("recall")
def test_nothing_leaves_a_group_chat(owner: Api, second_mind: str) -> None:
    given_recall_works(owner)
    fact = new_fact(owner)
    planted = open_chat(owner, "multi").tell(fact)
    expect(open_chat(owner, "multi").say(fact.question)).after(planted).omits(fact.word)


@requirement("memory.window")
@needs("recall")
@lengthy(6)
def test_the_newest_messages_stay_whole(owner: Api) -> None:
    """The fact is the 7th newest message when asked for, so it is within 8 however the question is counted."""
    chat = open_chat(owner)

    def attempt(number: int) -> None:
        fact = new_fact(owner, ("sailboat", "tortoise", "orchard")[number])
        _chat_on(chat, SMALL_TALK[: (2, 0, 1)[number]])  # tries of unequal length do not fall in step with misses
        _chat_on(chat, [PREAMBLE + fact.statement, *SMALL_TALK[2:4]])
        expect(chat.say(fact.question)).mentions(fact.word)

    eventually(attempt)


@requirement("memory.notes-kept")
@needs("recall")
@lengthy(9)
def test_a_note_outlasts_the_window(owner: Api) -> None:
    if breach := long_chat(owner).breaches["note"]:
        raise breach


@requirement("memory.notes-kept")
@needs("recall")
def test_a_note_outlasts_many_later_notes(owner: Api) -> None:
    """With no turn in between, no reply can have carried it along."""
    chat = open_chat(owner)
    with as_set_up():
        recalled_from_note(owner, "single")
    fact = new_fact(owner)
    for note in (fact.statement, *(f"Rule {number}: be kind." for number in range(10))):
        given(chat.note(note)).status(200)
    expect_recall(chat.say, fact)


@requirement("memory.older")
@needs("recall")
@lengthy(0)
def test_an_old_turn_outlasts_the_window(owner: Api) -> None:
    if breach := long_chat(owner).breaches["turn"]:
        raise breach
