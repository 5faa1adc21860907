"""All faults are planted in one target, so each is also shown not to hide the others."""

import json

from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND, after, before, chain, error
from minds_conformance.checks.bodies import ask
from minds_conformance.checks.tools import EVERY_KEYWORD, json_schema, record
from minds_conformance.fuzz.case import Step

SWEEPS = 680  # cases, by which every finite sweep has ended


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


def test_each_fault_is_found_and_shrunk_within_what_the_suite_leaves_of_the_ceiling(stage, campaign):
    faults = (
        before(fails_on_a_lone_surrogate_in_one_field, COMPLETE),
        after(gives_a_number_as_the_date, CREATE),
        before(accepts_a_mixed_selection, CREATE),
        before(refuses_one_language, COMPLETE),
        accepts_messages_after_a_delete(),
    )
    stage.serve(chain(*faults))
    found = {each.id: each for each in campaign(SWEEPS, seed=4, max_generations=220).findings}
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


def test_a_value_that_never_fits_is_shrunk_to_its_property(stage, campaign):
    def ignores_the_minimum(request, response):
        if "serial" in response.body.get("parsed", {}):
            response.body["parsed"]["serial"] = 1

    stage.serve(after(ignores_the_minimum, COMPLETE))
    schema = record(**{name: EVERY_KEYWORD[name] for name in ("colour", "serial", "label")})
    (finding,) = campaign([(Step(COMPLETE, ask(response_format=json_schema(schema)), valid=True),)]).findings
    assert finding.id == "fuzz.createCompletion.structured-schema"
    assert list(last_body(finding)["response_format"]["json_schema"]["schema"]["properties"]) == ["serial"]
