"""Faults, and changes to the world."""

from typing import get_args

import httpx
import pytest

from minds_mock.control.spec import control_spec
from minds_mock.sandbox.faults import FaultKind
from minds_mock.testing import ControlError

UNKNOWN = "00000000-0000-4000-8000-000000000000"
FAULTS = [
    ("rate_limit", 429, None),
    ("plan_limit", 403, "PLAN_LIMIT"),
    ("not_ready", 409, "_NOT_READY"),
    ("metering_down", 503, "USAGE_METERING_UNAVAILABLE"),
    ("generation_error", 500, "ai_generation_error"),
    ("unsupported_capability", 400, "unsupported_model_capability"),
]


def test_python_knows_every_kind_of_fault():
    assert list(get_args(FaultKind)) == control_spec().schema("Fault")["properties"]["kind"]["enum"]


@pytest.mark.parametrize(("kind", "status", "mark"), FAULTS)
def test_a_fault_strikes_the_next_requests_on_every_route(api, minds, kind, status, mark):
    chats = [api.chat(), api.chat("ada", "maya"), api.study()]
    minds.fail(kind, times=5)
    for reply in [api.complete(), *map(api.say, chats)]:
        assert reply.status_code == status
        assert mark in reply.text if mark else reply.headers["retry-after"] == "1"
    assert api.stream()["error"]["status"] == status
    assert api.complete().status_code == 200
    assert [entry.faults for entry in minds.journal()[3:]] == [[kind]] * 5 + [[]]


def test_a_fault_waits_for_a_request_in_which_it_could_happen(api, minds):
    minds.fail("generation_error", operation="sendMessage")
    chat = api.chat()
    replies = [api.complete(), api.say(chat, role="system"), api.say(chat, ""), api.say(chat)]
    assert [reply.status_code for reply in replies] == [200, 200, 400, 500]


def test_a_plan_limit_on_creating_is_about_flows(api, minds):
    minds.fail("plan_limit")
    assert api.create(mindId=minds.mind_id).json()["data"]["limitType"] == "flows"


def test_stream_faults_strike_streams_only(api, minds):
    minds.fail("stream_error")
    assert api.complete().status_code == 200
    assert list(api.stream()) == ["start", "error", "done"]
    minds.fail("stream_cut")
    assert api.complete().status_code == 200
    with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
        api.stream()
    assert list(api.stream()) == ["start", "result", "done"]


def test_the_clock_moves_dates_and_rate_windows(api, minds):
    minds.set_limits(rate_limit=1)
    assert [api.complete().status_code for _ in range(2)] == [200, 429]
    minds.advance_clock(90.5)
    assert api.create(mindId=minds.mind_id).json()["data"]["createdAt"] == "2026-01-01T09:01:30.500Z"


def test_an_account_that_names_no_limit_gets_300(api):
    assert api.as_account("other").complete(mind="lucien").headers["ratelimit-limit"] == "300"


def test_a_revoked_grant_closes_chats_and_completions(api, minds):
    chat, study = api.chat("tomas"), api.study()
    minds.revoke_grant(minds.mind_ids["tomas"])
    minds.revoke_grant(minds.audience_ids["buyers"])
    assert [reply.status_code for reply in (api.say(chat), api.say(study), api.complete(mind="tomas"))] == [
        404,
        404,
        403,
    ]
    assert api.as_account("teammate").complete(mind="tomas").status_code == 200


def test_a_transferred_chat_is_its_new_owner_s(api, minds):
    chat = api.chat("lucien")
    minds.transfer_chat(chat)
    assert [api.say(chat).status_code, api.delete(chat).status_code] == [404, 403]
    assert api.as_account("other").delete(chat).status_code == 204


def test_finished_training_opens_a_mind_and_its_study(api, minds):
    study = api.study("forming")
    assert [api.complete(mind="trainee").status_code, api.say(study).status_code] == [409, 202]
    minds.set_training(minds.mind_ids["trainee"], "completed")
    assert [api.complete(mind="trainee").status_code, api.say(study).status_code] == [200, 200]


def test_web_search_can_be_switched_off(api, minds):
    assert "example.com" in api.complete("News on offshore wind?").text
    minds.set_web_search(False)
    assert "example.com" not in api.complete("News on offshore wind?").text


def test_a_new_revision_outdates_the_old_one(api, minds):
    full = minds.connection_ids["full"]
    assert minds.bump_revision(full) == 4
    assert [api.complete(modelConnection={"id": full, "revision": each}).status_code for each in (3, 4)] == [409, 200]


def test_a_reset_undoes_everything_but_the_keys(api, minds):
    chat = api.chat()
    minds.script("Scripted")
    minds.fail("rate_limit")
    minds.revoke_grant(minds.mind_id)
    minds.reset()
    assert minds.journal() == []
    assert "Ada Lovelace" in api.complete("Who are you?").json()["content"]
    assert api.say(chat).status_code == 404


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (lambda minds: minds.fail("rate-limit"), "kind: expected one of rate_limit, "),
        (lambda minds: minds.fail("delay", operation="send"), "operation: expected one of createCompletion, "),
        (lambda minds: minds.advance_clock(-1), "seconds: expected at least 0"),
        (lambda minds: minds.set_limits(responses=1, account="ownr"), "did you mean 'owner'"),
        (lambda minds: minds.transfer_chat(UNKNOWN), "No chat"),
        (lambda minds: minds.revoke_grant(UNKNOWN), "No Mind or Audience"),
        (lambda minds: minds.set_web_search(True, workspace="studios"), "did you mean 'studio'"),
    ],
)
def test_a_wrong_command_says_why(minds, command, message):
    with pytest.raises(ControlError, match=message):
        command(minds)


def test_every_operation_answers_as_its_spec_says(api, minds):
    chat = api.chat()
    api.say(chat, "What could the Analytical Engine do?")
    item = api.data("GET", f"/minds/{minds.mind_id}/knowledge")["items"][0]
    replies = [
        api.send("POST", "/_mock/sandboxes?seed=3"),
        api.control("GET"),
        api.control("POST", "/verify"),
        api.control("PATCH", f"/knowledge/{item['id']}", json={"ingestion": "failed"}),
        api.control("POST", "/scripts", json={"replies": [{"content": "Hi"}]}),
        api.control("POST", "/faults", json={"kind": "delay", "times": 2.0}),
        api.control("GET", "/journal"),
        api.control("POST", "/clock", json={"seconds": 1}),
        api.control("POST", "/revocations", json={"id": minds.mind_id}),
        api.control("PATCH", "/accounts/owner", json={"maxChats": 1}),
        api.control("PATCH", f"/chats/{chat}", json={"owner": "other"}),
        api.control("PATCH", f"/minds/{minds.mind_id}", json={"training": "queued"}),
        api.control("PATCH", "/workspaces/studio", json={"webSearch": False}),
        api.control("POST", f"/connections/{minds.connection_ids['full']}/revisions"),
        api.control("POST", "/reset"),
    ]
    replies.append(api.send("DELETE", f"/_mock/sandboxes/{replies[0].json()['id']}"))
    assert [reply.is_success for reply in replies] == [True] * len(control_spec().operations)
    assert api.send("DELETE", "/_mock/sandboxes/default").status_code == 400
