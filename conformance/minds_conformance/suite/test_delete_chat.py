from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from minds_conformance.checks.chats import Chat, open_chat, selection
from minds_conformance.checks.expect import as_set_up, expect, given, show
from minds_conformance.checks.facts import expect_recall, new_fact, unknown_id
from minds_conformance.checks.replies import recalled_from_note
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_kind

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
    expect(chat.say(), "a message").status(404)
    expect(chat.note(), "a note").status(404)
    expect(chat.delete(), "another delete").status(404)


@requirement("chats.delete.unknown")
def test_an_unknown_chat_cannot_be_deleted(owner: Api) -> None:
    chat = open_chat(owner)
    given(chat.delete()).succeeded()
    expect(owner.delete_chat(unknown_id())).status(404)


@shared
def _foreign_delete(other: Api, kind: str) -> tuple[Reply, Reply]:
    """The intruder's delete, then the owner's. A single chat gets a Mind that both may use."""
    owner = other.as_account("owner")
    chat = open_chat(owner, mindId=other.mind) if kind == "single" else open_chat(owner, kind)
    return other.delete_chat(chat.id), chat.delete()


@requirement("chats.delete.foreign")
@each_kind
def test_anothers_chat_cannot_be_deleted(other: Api, kind: str) -> None:
    expect(_foreign_delete(other, kind)[0]).status(403)


@requirement("chats.delete.foreign-survives")
@each_kind
def test_the_chat_survives_anothers_delete(other: Api, kind: str) -> None:
    attempt, own = _foreign_delete(other, kind)
    expect(own, "the owner's own delete afterwards").after(attempt).succeeded()


def _expect_messages_outlast(chat: Chat, delete: Callable[[], object]) -> None:
    """A note is a message that costs nothing to plant."""
    with as_set_up():
        recalled_from_note(chat.api, "single")
    fact = new_fact(chat.api)
    given(chat.note(fact.statement)).status(200)
    delete()
    expect_recall(chat.say, fact)


@requirement("chats.delete.foreign-survives")
@needs("recall")
def test_its_messages_survive_too(owner: Api, other: Api) -> None:
    chat = open_chat(owner)
    _expect_messages_outlast(chat, lambda: given(other.delete_chat(chat.id)).refused())


@requirement("chats.delete.keeps-rest")
@needs("recall")
def test_other_chats_keep_their_messages(owner: Api) -> None:
    chat = open_chat(owner)
    _expect_messages_outlast(chat, lambda: given(open_chat(owner).delete()).succeeded())


@requirement("chats.delete.keeps-rest")
@each_kind
def test_deleting_keeps_everything_else(owner: Api, kind: str) -> None:
    before, chat, after = (open_chat(owner, kind) for _ in range(3))
    deleted = given(chat.delete()).succeeded().reply
    again = owner.create_chat(selection(owner, kind))
    expect(again, "a new chat with the same selection").after(deleted).succeeded()
    for sibling in (before, after):
        expect(sibling.delete(), "another chat with the same selection").after(deleted).succeeded()
    for field in ("minds", "audiences"):
        was, now = (reply.items("data", field) for reply in (deleted.chat_history[0], again))
        for key in ("id", "mindCount"):
            kept = sorted(show(dig(each, key)) for each in was) == sorted(show(dig(each, key)) for each in now)
            expect(again).after(deleted).that(kept, f"the same {field} as before: {show(was)}", show(now))


@requirement("chats.delete.race")
def test_only_one_of_racing_deletes_wins(owner: Api) -> None:
    start = Barrier(RACERS)

    def delete(chat: Chat) -> Reply:
        start.wait(owner.session.settings.timeout)
        return chat.delete()

    with ThreadPoolExecutor(RACERS) as pool:
        for _ in range(RACES):
            replies = sorted(pool.map(delete, [open_chat(owner)] * RACERS), key=lambda reply: reply.status)
            expect(replies[0], f"one of {RACERS} deletes at once").succeeded()
            for reply in replies[1:]:
                expect(reply, f"all but one of {RACERS} deletes at once").after(replies[0]).status(404)
