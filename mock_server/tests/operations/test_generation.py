"""Plan caps and refunds, and the choice of model."""

import pytest


def responses_left(api):
    return next(count for count in range(20) if api.complete(mind="lucien").status_code == 403)


def test_each_replying_mind_costs_one_response(api, minds):
    minds.set_limits(responses=6)
    api.say(api.chat("ada", "maya"))
    api.say(api.study())
    assert responses_left(api) == 2


def test_a_turn_that_the_plan_cannot_pay_for_in_full_costs_nothing(api, minds):
    minds.set_limits(responses=1)
    refusal = api.say(api.chat("ada", "maya")).json()
    assert refusal["data"] == {
        "code": "PLAN_LIMIT",
        "limitType": "responses",
        "currentPlan": "team",
        "limit": 1,
        "current": 0,
    }
    assert responses_left(api) == 1


def test_failures_and_notes_cost_nothing(api, minds):
    minds.set_limits(responses=2)
    down = {"id": minds.connection_ids["failing"], "revision": 1}
    replies = [api.complete(mind="failing"), api.complete(modelConnection=down), api.say(api.chat(), role="system")]
    assert [reply.status_code for reply in replies] == [500, 502, 200]
    assert responses_left(api) == 2


def test_a_failure_among_several_minds_keeps_and_charges_the_replies_before_it(api, minds):
    minds.set_limits(responses=9)
    minds.script("Stored before the failure.")
    chat = api.chat("ada", "failing", "maya")
    assert api.say(chat, "My boat is a ketch.").status_code == 500
    api.say(chat, "Maya Chen, what happened?")
    assert [seen.text for seen in api.last_generation().context] == [
        "My boat is a ketch.",
        "Stored before the failure.",
    ]
    assert responses_left(api) == 7


def test_deleting_a_chat_frees_its_place_under_the_cap(api, minds):
    minds.set_limits(max_chats=1, account="teammate")
    teammate = api.as_account("teammate")
    chat = teammate.chat("tomas")
    assert teammate.create(mindId=minds.mind_ids["tomas"]).json()["data"]["limitType"] == "flows"
    teammate.delete(chat)
    assert teammate.create(mindId=minds.mind_ids["tomas"]).status_code == 201


def test_a_study_larger_than_the_plan_allows_is_refused(own_server):
    api = own_server("accounts: {owner: {max_audience_members: 1}}")
    assert api.create(audienceIds=[api.sandbox.audience_ids["buyers"]]).json()["data"]["limitType"] == "audienceMembers"


@pytest.mark.parametrize(
    ("account", "fields", "model"),
    [
        ("owner", {}, "gpt-6.1-sol"),
        ("no_web_search", {}, "claude-fable-5-1"),
        ("no_web_search", {"model": "gpt-6-luna", "provider": "openai"}, "gpt-6-luna"),
        ("owner", {"model": "gpt-4o-mini", "provider": "openai"}, "gpt-6-luna"),
    ],
)
def test_a_chat_takes_the_request_s_model_then_the_team_s_then_the_default(api, account, fields, model):
    caller = api.as_account(account)
    caller.say(caller.chat("lucien"), **fields)
    assert api.last_generation().model == model


def test_an_ineligible_provider_is_passed_over(own_server):
    api = own_server("models: {ineligible_providers: [anthropic]}").as_account("no_web_search")
    api.say(api.chat("lucien"))
    assert api.last_generation().model == "gpt-6.1-sol"


def test_a_generated_image_is_served_by_the_mock(api):
    (image,) = api.complete("Draw a logo", generateImage=True).json()["metadata"]["images"]
    assert api.http.get(image["url"]).content.startswith(b"\x89PNG")


def test_connections_come_in_pages(own_server):
    more = "".join(f"\n  c{at}: {{id: {at:08}-0000-4000-8000-000000000000, name: C}}" for at in range(20))
    api = own_server("connections:" + more)
    first = api.send("GET", "/api/v1/model-connections").json()
    second = api.send("GET", "/api/v1/model-connections", params={"cursor": first["pagination"]["nextCursor"]}).json()
    assert [each["id"] for each in first["data"] + second["data"]] == list(api.sandbox.connection_ids.values())
    assert second["pagination"]["nextCursor"] is None
