"""The journal, and the caps on memory."""

from minds_mock.operations.generation import SHORTENED
from minds_mock.sandbox import journal, storage
from minds_mock.sandbox.journal import Entry, Journal, JournalSpace
from minds_mock.sandbox.storage import MIB
from minds_mock.testing import Sandbox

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


def test_when_all_journals_are_full_the_server_s_oldest_entries_go(api_in_process, api_for, monkeypatch):
    monkeypatch.setattr(journal, "SERVER_LIMIT", 3 * MIB)
    forgotten = api_in_process()
    fresh = api_for(Sandbox(forgotten.sandbox.base_url))
    for api in (forgotten, forgotten, forgotten, fresh, fresh):
        api.complete(padding=LARGE)
    assert [(len(each.sandbox.journal()), each.sandbox.journal().dropped) for each in (forgotten, fresh)] == [
        (1, 2),
        (2, 0),
    ]


def test_an_entry_shows_all_that_was_sent_but_the_key(api, minds, http):
    api.send("GET", "/api/v1/minds?limit=2", {"X-Trace": "7"})
    http.get(api.url("/api/v1/minds"), headers={"X-API-Key": minds.api_key})
    http.get(api.url("/api/v1/minds"), params={"api_key": minds.api_key})
    http.get(api.url("/api/v1/minds"), headers={"Authorization": minds.api_key})
    right, *misplaced = minds.journal()
    assert (right.query, right.headers["x-trace"], right.headers["authorization"]) == (
        "limit=2",
        "7",
        "Bearer [hidden]",
    )
    assert [entry.status for entry in misplaced] == [401, 401, 401]
    assert "minds_your" not in api.control("GET", "/journal").text


def test_a_huge_context_is_recorded_in_short(api):
    study = api.study()
    api.say(study, LARGE, role="system")
    api.say(study, LARGE)
    turn = api.last_generation()
    assert {turn.question, turn.context[0].text} == {"x" * SHORTENED + "…"}


def test_a_request_that_outlives_its_sandbox_takes_no_space():
    space = JournalSpace()
    gone = Journal(space)
    gone.close()
    gone.record(Entry(operation="createChat", method="POST", path="/", account="", request={}, status=201, response={}))
    assert space.used == 0


def test_a_full_store_refuses_until_there_is_room_and_loses_no_chat(api_in_process, monkeypatch):
    monkeypatch.setattr(storage, "STORAGE_LIMIT", 2 * MIB)
    api = api_in_process()
    first, second = api.chat(), api.chat()
    assert [api.say(each, LARGE).status_code for each in (first, first, second)] == [200, 200, 507]
    assert api.delete(first).status_code == 204
    assert api.say(second, LARGE).status_code == 200


def test_deleting_a_mind_frees_the_room_of_its_knowledge(api_in_process, monkeypatch):
    monkeypatch.setattr(storage, "STORAGE_LIMIT", 2 * MIB)
    api = api_in_process()
    first, second = api.new_mind(), api.new_mind()

    def upload(mind_id):
        form = {"files": {"file": ("a.txt", LARGE)}, "data": {"description": "Large"}}
        return api.send("POST", f"/api/v1/minds/{mind_id}/knowledge", **form).status_code

    assert [upload(first), upload(first), upload(second)] == [202, 202, 507]
    api.v1("DELETE", f"/minds/{first}")
    assert [upload(second), upload(second)] == [202, 202]


def test_a_chat_s_notes_have_a_cap(api):
    chat = api.chat()
    assert [api.say(chat, LARGE, role="system").status_code for _ in range(5)] == [200, 200, 200, 200, 507]
    assert api.say(chat).status_code == 200
