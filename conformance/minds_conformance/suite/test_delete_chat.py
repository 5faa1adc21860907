from collections.abc import Callable
from operator import attrgetter

from minds_conformance.checks.bodies import HELLO, NOTE
from minds_conformance.checks.chats import Chat, open_chat, selection
from minds_conformance.checks.expect import expect, given, separately, show
from minds_conformance.checks.facts import new_fact, unknown_id
from minds_conformance.checks.patience import told_in_a_note
from minds_conformance.checks.recall import Ask, Scene, expect_fact_seen, told
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_kind, free, full
from minds_conformance.suite.support.concurrency import at_once
from minds_conformance.suite.support.intruders import as_intruder, chat_to_intrude_on, each_intruder

pytestmark = free

RACERS = 6
RACES = 3


@requirement("chats.delete.no-body")
@each_kind
def test_delete_answers_without_a_body(owner: Api, kind: str) -> None:
    expect(open_chat(owner, kind).delete(), "an empty chat").status(204).empty_body()
    used = open_chat(owner, kind)
    given(used.note()).succeeded()
    expect(used.delete(), "a chat with a message").status(204).empty_body()


@requirement("chats.delete.gone")
@each_kind
def test_a_deleted_chat_is_gone(owner: Api, kind: str) -> None:
    chat = open_chat(owner, kind)
    given(chat.note()).succeeded()  # so that a server which caches chats has this one
    given(chat.delete()).succeeded()
    with separately() as check:
        with check():
            expect_all_refused(chat.send, {"a message": {"content": HELLO}, "a note": NOTE})
        with check():
            expect(chat.delete(), "another delete").status(404)


@requirement("chats.delete.unknown")
def test_an_unknown_chat_cannot_be_deleted(owner: Api) -> None:
    chat = open_chat(owner)
    given(chat.delete()).succeeded()
    expect(owner.delete_chat(unknown_id())).status(404)


@shared
def _foreign_delete(owner: Api, key: str, kind: str) -> tuple[Reply, Reply]:
    """Returns the replies to the intruder's delete, and then to the owner's."""
    intruder = as_intruder(owner, key)
    chat = chat_to_intrude_on(intruder, kind)
    return intruder.delete_chat(chat.id), chat.delete()


@requirement("chats.delete.foreign")
@each_kind
@each_intruder
def test_anothers_chat_cannot_be_deleted(owner: Api, key: str, kind: str) -> None:
    attempt, _ = _foreign_delete(owner, key, kind)
    expect(attempt).status(403)


@requirement("chats.delete.foreign-survives")
@each_kind
@each_intruder
def test_the_chat_survives_anothers_delete(owner: Api, key: str, kind: str) -> None:
    attempt, own = _foreign_delete(owner, key, kind)
    expect(own, "the owner's own delete afterwards").after(attempt).succeeded()


def _expect_a_note_outlasts(owner: Api, place: str, delete: Callable[[Chat], None]) -> None:
    """A note is a message that costs nothing to plant."""
    fact = new_fact(owner)

    def open_scene() -> Ask:
        chat = open_chat(owner)
        given(chat.note(fact.statement)).status(200)
        delete(chat)
        return chat.say

    expect_fact_seen(owner, place, fact, Scene(open_scene, [told(owner, told_in_a_note)]))


@requirement("chats.delete.keeps-messages")
@full
@needs("recall")
def test_messages_outlast_anothers_delete(owner: Api, other: Api) -> None:
    def try_to_delete(chat: Chat) -> None:
        given(other.delete_chat(chat.id)).refused()

    _expect_a_note_outlasts(owner, "a chat that another account tried to delete", try_to_delete)


@requirement("chats.delete.keeps-messages")
@full
@needs("recall")
def test_other_chats_keep_their_messages(owner: Api) -> None:
    def delete_another(_: Chat) -> None:
        given(open_chat(owner).delete()).succeeded()

    _expect_a_note_outlasts(owner, "a chat beside a deleted one", delete_another)


def _members(created_chat: Reply) -> list[str]:
    listed = created_chat.items("data", "minds") + created_chat.items("data", "audiences")
    return sorted(show([dig(each, "id"), dig(each, "mindCount")]) for each in listed)


@requirement("chats.delete.keeps-rest")
@each_kind
def test_deleting_keeps_everything_else(owner: Api, kind: str) -> None:
    before, chat, after = (open_chat(owner, kind) for _ in range(3))
    deleted = given(chat.delete()).succeeded().reply
    again = owner.create_chat(selection(owner, kind))
    expect(again, "a new chat with the same selection").after(deleted).succeeded()
    for sibling in (before, after):
        expect(sibling.delete(), "another chat with the same selection").after(deleted).succeeded()
    were, are = _members(deleted.chat_history[0]), _members(again)
    expect(again).after(deleted).that(were == are, "the same Minds or Audiences as before", ", ".join(are))


@requirement("chats.delete.race")
def test_only_one_of_racing_deletes_wins(owner: Api) -> None:
    for _ in range(RACES):
        replies = at_once(owner, [open_chat(owner).delete] * RACERS)
        winner, *losers = sorted(replies, key=attrgetter("status"))
        expect(winner, f"one of {RACERS} deletes at once").succeeded()
        for reply in losers:
            expect(reply, f"all but one of {RACERS} deletes at once").after(winner).status(404)
