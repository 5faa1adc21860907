"""The journal, and the caps on memory."""

from minds_mock.state import journal, sandbox
from minds_mock.state.journal import Entry, Journal
from minds_mock.state.space import MIB, Space

LARGE = "x" * 1_000_000


def test_an_entry_has_the_request_the_reply_and_what_the_mind_saw(api, minds):
    reply = api.complete("Who was Bernoulli?", history=[{"role": "system", "content": "Be brief."}], model="gpt-4o")
    (entry,) = minds.journal()
    assert (entry.operation, entry.account, entry.status) == ("createCompletion", "owner", 200)
    assert (entry.request["model"], entry.response) == ("gpt-4o", reply.json())
    (turn,) = entry.generations
    assert (turn.mind_id, turn.model, turn.question) == (minds.mind_id, "gpt-6.1-sol", "Who was Bernoulli?")
    assert [seen.source for seen in turn.context] == ["system", "knowledge"]


def test_refused_requests_are_recorded_too(api, minds):
    api.send("POST", "/api/v1/chats", content="{broken")
    api.send("POST", "/api/v1/chats", content=LARGE * 2)
    api.send("POST", "/api/v1/chats", {"Authorization": f"Bearer typo~{minds.id}"}, json={})
    assert [(each.status, each.request, each.account) for each in minds.journal()] == [
        (400, "{broken", "owner"),
        (413, None, "owner"),
        (401, {}, ""),
    ]


def test_a_full_journal_drops_its_oldest_entries_and_says_so(api, minds):
    for number in range(12):
        api.complete(padding=LARGE, number=number)
    kept = minds.journal()
    assert ([entry.request["number"] for entry in kept], kept.dropped) == (list(range(4, 12)), 4)


def test_all_journals_together_have_a_cap(own_server, monkeypatch):
    monkeypatch.setattr(sandbox, "JOURNALS_LIMIT", 2 * MIB)
    api = own_server()
    for _ in range(3):
        api.complete(padding=LARGE)
    assert api.sandbox.journal().dropped == 1


def test_a_huge_context_is_recorded_in_short(api):
    study = api.study()
    api.say(study, LARGE, role="system")
    api.say(study, LARGE)
    turn = api.last_generation()
    assert {turn.question, turn.context[0].text} == {"x" * journal.SHORTENED + "…"}


def test_a_request_that_outlives_its_sandbox_takes_no_space():
    space = Space(MIB)
    gone = Journal(space)
    gone.release()
    gone.record(Entry("createChat", "POST", "/", "owner", {}, 201, {}))
    assert space.used == 0


def test_a_full_store_refuses_until_there_is_room_and_loses_no_chat(own_server, monkeypatch):
    monkeypatch.setattr(sandbox, "STORE_LIMIT", 2 * MIB)
    api = own_server()
    first, second = api.chat(), api.chat()
    assert [api.say(each, LARGE).status_code for each in (first, first, second)] == [200, 200, 507]
    assert api.delete(first).status_code == 204
    assert api.say(second, LARGE).status_code == 200


def test_a_chat_s_notes_have_a_cap(api):
    chat = api.chat()
    assert [api.say(chat, LARGE, role="system").status_code for _ in range(5)] == [200, 200, 200, 200, 507]
    assert api.say(chat).status_code == 200
