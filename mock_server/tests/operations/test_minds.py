"""Creating, changing, training and deleting Minds."""

import pytest

NORA = {"name": "Nora Lind", "discipline": "nurse", "keywords": ["sleep"]}
MANUAL = {"mode": "manual", "trained": False}


def statuses(api, mind_id, polls=4):
    return [api.v1("GET", f"/minds/{mind_id}/training").json()["status"] for _ in range(polls)]


def test_a_new_mind_trains_through_its_states_and_then_answers(api):
    created = api.v1("POST", "/minds", NORA)
    assert (created.status_code, created.json()["training"]["readyToChat"]) == (201, False)
    mind_id = created.json()["data"]["id"]
    assert statuses(api, mind_id) == ["queued", "running", "completed", "completed"]
    assert "Nora Lind" in api.ask(mind_id, "Who are you?").json()["content"]


ROUTES_THAT_SHOW_TRAINING = {
    "the Mind": lambda api, mind, group, chat: api.data("GET", f"/minds/{mind}")["readyToChat"],
    "a completion": lambda api, mind, group, chat: api.ask(mind).status_code == 200,
    "a message": lambda api, mind, group, chat: api.say(chat).status_code == 200,
    "its Audience": lambda api, mind, group, chat: api.data("GET", f"/audiences/{group}")["minds"][0]["readyToChat"],
    "the Audiences": lambda api, mind, group, chat: api.data("GET", "/audiences")[0]["readiness"]["isReady"],
}


@pytest.mark.parametrize("is_ready", ROUTES_THAT_SHOW_TRAINING.values(), ids=ROUTES_THAT_SHOW_TRAINING)
def test_polling_any_route_that_shows_the_training_ends_it(api, is_ready):
    mind_id = api.new_mind(trained=False)
    api.new_audience(mind_id)  # being in two must not make it faster
    audience_id, chat_id = api.new_audience(mind_id), api.create(mindId=mind_id).json()["data"]["id"]
    assert [is_ready(api, mind_id, audience_id, chat_id) for _ in range(3)] == [False, False, True]


def test_a_test_can_hold_or_fail_the_next_training(api, minds):
    minds.fail("training_hold")
    minds.fail("training_failure")
    held, failed = api.new_mind(trained=False), api.new_mind(trained=False)
    assert statuses(api, held) == ["queued", "running", "running", "running"]
    assert statuses(api, failed) == ["queued", "running", "failed", "failed"]
    minds.set_training(held, "completed")
    api.v1("POST", f"/minds/{failed}/retrain")
    assert statuses(api, failed)[-1] == "completed"
    assert [api.ask(each).status_code for each in (held, failed)] == [200, 200]


def test_a_mind_of_the_fixtures_stays_in_training(api, minds):
    assert set(statuses(api, minds.mind_ids["trainee"], polls=5)) == {"running"}


def test_a_ready_mind_answers_while_it_trains_again(api, minds):
    training = api.v1("POST", f"/minds/{minds.mind_id}/retrain").json()
    assert (training["status"], training["readyToChat"], training["servingPreviousVersion"]) == ("queued", True, True)
    assert api.complete().status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "body"), [("PUT", "", {"systemPrompt": "Be kind."}), ("POST", "/regenerate-prompt", None)]
)
def test_a_manual_mind_has_failed_until_it_gets_a_prompt(api, method, path, body):
    mind_id = api.new_mind(**MANUAL)
    assert statuses(api, mind_id) == ["failed"] * 4
    assert api.ask(mind_id).json()["data"]["trainingStatus"] == "failed"
    assert api.data(method, f"/minds/{mind_id}{path}", body)["systemPrompt"]
    assert api.ask(mind_id).status_code == 200


def test_a_mind_speaks_as_its_description_and_prompt_say(api):
    mind_id = api.new_mind(description="I work night shifts in Bergen.")
    assert "Bergen" in api.ask(mind_id, "Where do you work night shifts?").text
    api.data("PUT", f"/minds/{mind_id}", {"systemPrompt": "Your bicycle is a Brompton."})
    assert "Brompton" in api.ask(mind_id, "What is your bicycle?").text
    api.data("POST", f"/minds/{mind_id}/regenerate-prompt", {"personaContextOverride": "Your bicycle is a Gazelle."})
    assert "Gazelle" in api.ask(mind_id, "What is your bicycle?").text


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"keywords": [" "]}, "keywords"),
        ({"mode": "clone"}, "personaContext"),
        ({"mode": "link"}, "contextLink"),
        ({"mode": "auto"}, "mode"),
        ({"name": " a "}, "Name"),
        ({"discipline": ""}, "discipline"),
    ],
)
def test_a_bad_new_mind_is_refused_by_its_field(api, changes, field):
    assert api.v1("POST", "/minds", NORA | changes).json()["statusMessage"].startswith(field)


@pytest.mark.parametrize(("path", "body"), [("/minds", NORA), ("/audiences", {"name": "Nurses"})])
def test_an_idempotency_key_repeats_its_owner_s_creation_while_that_exists(api, path, body):
    def create(caller):
        reply = caller.v1("POST", path, body, headers={"x-minds-idempotency-key": "one"})
        return reply.status_code, reply.json()["data"]["id"]

    status, first = create(api)
    assert (status, create(api), create(api.as_account("other"))[0]) == (201, (200, first), 201)
    api.v1("DELETE", f"{path}/{first}")
    status, second = create(api)
    assert (status, second == first) == (201, False)


def test_the_plan_caps_minds(api, minds):
    minds.set_limits(max_minds=0, account="metered")
    assert api.as_account("metered").v1("POST", "/minds", NORA).json()["data"]["limitType"] == "minds"


def test_the_list_has_own_and_shared_minds_newest_first(api, minds):
    newest = api.new_mind(description="Fond of HERONS")
    listed = {mind["id"]: mind["isOwner"] for mind in api.data("GET", "/minds")}
    assert list(listed)[:2] == [newest, minds.mind_id]
    assert [listed.get(minds.mind_ids[each]) for each in ("ada", "tomas", "private")] == [True, False, None]
    assert [mind["id"] for mind in api.data("GET", "/minds?searchQuery=herons")] == [newest]
    page = api.v1("GET", "/minds?search=LOVELACE&limit=1&offset=1").json()
    assert [mind["id"] for mind in page["data"]] == [minds.mind_ids["namesake"]]
    assert page["pagination"] == {"total": 2, "limit": 1, "offset": 1}


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "limit=x", "offset=-1", "search=a&searchQuery=b"])
def test_a_bad_query_is_refused(api, query):
    assert {api.v1("GET", f"/{path}?{query}").status_code for path in ("minds", "audiences", "studies")} == {400}


def test_an_update_tidies_values_and_skips_wrong_types(api, minds):
    changes = {"name": " Ada L ", "description": 7, "type": "Client", "discipline": "", "tags": [" a ", 1, ""]}
    mind = api.data("PUT", f"/minds/{minds.mind_id}", changes | {"isLinkSharingEnabled": True, "isPublic": True})
    assert (mind["name"], mind["type"], mind["discipline"], mind["tags"]) == ("Ada L", "user", None, ["a"])
    assert (mind["description"][:6], bool(mind["publicShareId"]), mind["isPublic"]) == ("I look", True, False)
    assert api.v1("PUT", f"/minds/{minds.mind_id}", {"name": 7}).json()["statusMessage"] == "No valid fields to update"


def test_the_look_up_comes_before_the_checks_of_an_update(api, minds):
    assert api.v1("PUT", f"/minds/{minds.mind_ids['lucien']}", {"name": "x"}).status_code == 403


def test_only_editors_see_the_prompt_and_only_the_owner_shares_or_deletes(api, minds):
    teammate, path = api.as_account("teammate"), f"/minds/{minds.mind_id}"
    assert "systemPrompt" not in api.data("GET", f"/minds/{minds.mind_ids['lucien']}")
    assert teammate.v1("GET", path).status_code == 403
    api.data("PUT", path, {"isSharedWithTeam": True})
    assert "Ada Lovelace" in teammate.data("GET", path)["systemPrompt"]
    assert teammate.v1("PUT", path, {"isSharedWithTeam": False}).json()["data"]["code"] == "TEAM_SHARE_OWNER_ONLY"
    assert [teammate.v1("DELETE", path).status_code, teammate.v1("POST", f"{path}/retrain").status_code] == [404, 403]
    loner = api.as_account("other").v1("PUT", f"/minds/{minds.mind_ids['private']}", {"isSharedWithTeam": True})
    assert loner.json()["data"]["code"] == "TEAM_REQUIRED"


def test_a_deleted_mind_takes_its_chats_along_and_leaves_its_groups(api, minds, minds_server, api_for):
    alone, together = api.chat(), api.chat("ada", "maya")
    assert api.v1("DELETE", f"/minds/{minds.mind_id}").status_code == 204
    assert [api.complete().status_code, api.say(alone).status_code] == [404, 404]
    assert [each["mind"]["name"] for each in api.say(together).json()["messages"]] == ["Maya Chen"]
    assert api.data("GET", f"/audiences/{minds.audience_ids['buyers']}")["mindCount"] == 1
    with minds_server.sandbox() as another:
        assert api_for(another).complete().status_code == 200
