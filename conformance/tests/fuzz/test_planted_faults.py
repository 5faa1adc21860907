"""All faults are planted in one target, so each is also shown not to hide the others."""

import json

from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND, after, before, chain, error
from minds_conformance.client.api import Api
from minds_conformance.fuzz.generators.schedule import sweep_scenarios


def fails_on_a_lone_surrogate_in_one_field(request):
    return error(request, 500) if "\ud83d" in str(request.body.get("userName")) else None


def gives_a_number_as_the_date(request, response):
    if response.status == 201 and request.body.get("description"):
        response.body["data"]["createdAt"] = 1700000000


def accepts_a_mixed_selection(request):
    if request.body.get("mindId") and request.body.get("audienceIds"):
        del request.body["audienceIds"]


def refuses_one_language(request):
    return error(request, 400) if request.body.get("language") == "ko" else None


def accepts_messages_after_a_delete():
    deleted = set()

    async def tamper(request, forward):
        if request.operation == SEND and request.id in deleted:
            response = error(request, 200)
            response.body = {"content": "Still here.", "messageId": "m1"}
            return response
        response = await forward(request)
        if request.operation == DELETE and response.status == 204:
            deleted.add(request.id)
        return response

    return tamper


def last_body(finding):
    return json.loads(finding.failure.exchanges[-1].request_body)


def test_the_sweeps_find_and_shrink_each_fault(stage, campaign, open_session):
    faults = (
        before(fails_on_a_lone_surrogate_in_one_field, COMPLETE),
        after(gives_a_number_as_the_date, CREATE),
        before(accepts_a_mixed_selection, CREATE),
        before(refuses_one_language, COMPLETE),
        accepts_messages_after_a_delete(),
    )
    sweeps = sweep_scenarios(Api.of(open_session(seed=4)))
    result = campaign(sweeps, tamper=chain(*faults), seed=4, max_generations=220)
    found = {each.id: each for each in result.findings}
    assert sorted(found) == [
        "fuzz.createChat.chats-create-mixed-selection",
        "fuzz.createChat.responses-shape",
        "fuzz.createCompletion.server-error",
        "fuzz.createCompletion.valid-refused",
        "fuzz.sendMessage.chats-delete-gone",
    ]
    assert last_body(found["fuzz.createCompletion.server-error"]) == {"userName": "\ud83d"}
    assert last_body(found["fuzz.createCompletion.valid-refused"]) == {"language": "ko"}
    gone = found["fuzz.sendMessage.chats-delete-gone"].failure
    assert [exchange.method for exchange in gone.exchanges] == ["POST", "DELETE", "POST"]
    assert (gone.curl.count("curl "), gone.case) == (3, "seed 4")
    assert not stage.chats_left()
