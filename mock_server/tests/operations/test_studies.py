"""Studies: their stream, their queue and their answers."""

import pytest

RATE = "On a scale of 1 to 5, how much do you like night trains?"
REQUEST = {"clientRequestId": "7b1c7d1e-52a3-4c57-8a52-3f1f0a6d9e11"}


@pytest.fixture
def study(api, minds):
    return api.new_study(minds.mind_id, minds.mind_ids["maya"])


def answers_in(api, study_id):
    return [
        message for message in api.data("GET", f"/studies/{study_id}")["messages"] if message["role"] == "assistant"
    ]


def test_the_stream_s_result_is_kept_and_an_answer_can_be_followed_up(api, minds, study):
    minds.script({"content": "They smell of cardamom.", "value": "5"}, {"content": "No.", "value": "2"})
    events = api.events(study, RATE)
    assert [kind for kind, _ in events] == [
        "start",
        "classification",
        "answer",
        "answer",
        "aggregating",
        "result",
        "done",
    ]
    assert dict(events)["classification"]["classification"] == {"type": "scale", "scaleRange": [1, 5]}
    output = dict(events)["result"]["outputData"]
    assert output["audiences"][0]["value"] == "3.5"

    (message,) = answers_in(api, study)
    assert message["metadata"]["outputData"]["audiences"][0]["answers"] == []
    assert api.v1("GET", f"/studies/{study}/messages/{message['id']}/answers").json()["outputData"] == output
    thread = {"studyId": study, "messageId": message["id"]}
    ada, maya = (
        api.create(mindId=minds.mind_ids[each], responseThread=thread).json()["data"] for each in ("ada", "maya")
    )
    assert ada["id"] != maya["id"]
    assert "cardamom" in api.say(ada["id"], "What do they smell of?").text
    assert api.create(mindId=minds.mind_ids["solveig"], responseThread=thread).status_code == 404


def test_a_queued_question_is_answered_once_at_the_second_poll(api, minds, study):
    minds.set_limits(responses=3)
    first, again = (api.ask_study(study, responseMode="queued", **REQUEST).json() for _ in range(2))
    assert (first["status"], again) == ("queued", first)
    assert [len(answers_in(api, study)) for _ in range(3)] == [0, 1, 1]
    assert answers_in(api, study)[0]["metadata"]["questionBlockId"] == first["questionBlockId"]
    assert [api.complete().status_code for _ in range(2)] == [200, 403]


@pytest.mark.parametrize("route", ["ask", "chat"])
def test_a_202_leads_to_an_answer_that_can_be_fetched(api, route):
    study = api.new_study(api.new_mind(trained=False))
    receipt = api.ask_study(study) if route == "ask" else api.say(study)
    assert (receipt.status_code, receipt.json()["status"], receipt.json()["waitingFor"]) == (202, "preparing", 1)
    assert [len(answers_in(api, study)) for _ in range(2)] == [0, 1]


def test_repeating_a_chat_s_queued_message_ends_with_its_one_answer(api):
    study = api.new_study(api.new_mind(trained=False))
    replies = [api.say(study, **REQUEST) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [202, 202, 200, 200]
    assert (replies[0].json(), replies[2].json()) == (replies[1].json(), replies[3].json())
    assert [message["role"] for message in api.data("GET", f"/studies/{study}")["messages"]] == ["user", "assistant"]


def test_a_stream_waits_for_training_but_not_for_ever(api, minds):
    kinds = [kind for kind, _ in api.events(api.new_study(api.new_mind(trained=False)), responseMode="stream")]
    assert (kinds[:3], kinds[-1]) == (["minds_preparing", "minds_preparing", "start"], "done")
    kind, last = api.events(api.study("forming"), responseMode="stream")[-1]
    assert (kind, last["statusCode"], last["data"]["cause"]) == ("error", 409, "minds_training")


def test_a_late_failure_is_the_last_event_and_a_queued_one_is_in_the_messages(api, minds, study):
    minds.fail("generation_error", times=2)
    assert [kind for kind, _ in api.events(study)] == ["start", "classification", "error"]
    api.ask_study(study, responseMode="queued")
    answers_in(api, study)
    assert answers_in(api, study)[0]["metadata"]["error"]["statusCode"] == 500


def test_early_refusals_keep_their_status(api, minds, study):
    empty = api.data("POST", "/studies", {"name": "Empty"})["id"]
    replies = [
        api.ask_study(empty),
        api.ask_study(api.new_study()),
        api.ask_study(api.chat()),
        api.ask_study(study, sourcePolicy="knowledge_only", responseMode="queued"),
        api.as_account("other").ask_study(study),
        api.ask_study(study, attachments=[{"path": "chat/user-2/notes.txt"}]),
        api.ask_study(api.study("silent")),
        api.ask_study(study, attachments=[{"path": "chat/user-1/corrupt.pdf"}]),
    ]
    minds.set_limits(responses=1)
    replies.append(api.ask_study(study))
    assert [reply.status_code for reply in replies] == [400, 400, 400, 400, 403, 403, 409, 422, 403]
    assert replies[6].json()["data"]["notReady"][0]["trainingStatus"] == "failed"


@pytest.mark.parametrize(("mode", "earlier"), [("none", []), ("followup_only", [6]), ("last5", [2, 3, 4, 5, 6])])
def test_a_mind_sees_as_many_of_its_own_answers_as_asked(api, minds, study, mode, earlier):
    minds.script("Ada's answer.", mind="ada", always=True)
    for number in range(7):
        api.events(study, f"Question {number}")
    api.events(study, "Last one", historyMode=mode)
    context = api.last_generation().context
    assert [seen.text for seen in context if seen.source == "user"] == [f"Question {number}" for number in earlier]
    assert "Ada's answer." not in [seen.text for seen in context]


def test_members_see_the_material_and_so_does_a_thread(api, minds, study):
    material = {
        "attachments": [{"path": "chat/user-1/notes.txt"}],
        "textAttachments": [{"text": "The slogan is Glide."}],
        "links": [{"label": "https://example.com/wind-news"}],
    }
    api.events(study, **material)
    assert [seen.source for seen in api.last_generation().context] == ["file"] * 3
    thread = {"studyId": study, "messageId": answers_in(api, study)[0]["id"]}
    chat = api.create(mindId=minds.mind_id, responseThread=thread).json()["data"]["id"]
    assert "Glide" in api.say(chat, "What is the slogan?").text


def test_a_question_can_go_to_some_audiences_and_a_mind_in_two_answers_once(api, minds):
    configs = [{"name": "One", "mindIds": [minds.mind_id]}, {"name": "Two", "mindIds": [minds.mind_id]}]
    study = api.data("POST", "/studies", {"name": "Both", "audienceConfigs": configs})
    both = dict(api.events(study["id"]))
    assert (both["start"]["total"], len(both["result"]["outputData"]["audiences"])) == (1, 2)
    second = dict(api.events(study["id"], audienceIds=[study["audiences"][1]["id"]]))
    assert [each["audience"] for each in second["result"]["outputData"]["audiences"]] == ["Two"]


def test_a_refused_study_creates_no_audience(api, minds):
    configs = [{"name": "Fine", "mindIds": [minds.mind_id]}, {"name": "Not", "mindIds": [minds.mind_ids["private"]]}]
    assert api.v1("POST", "/studies", {"name": "S", "audienceConfigs": configs}).status_code == 404
    assert api.data("GET", "/audiences?search=Fine") == []


def test_the_list_has_own_studies_last_changed_first_and_deleting_leaves_the_audiences(api, minds, study):
    chat = api.study()
    api.events(study)
    listed = api.data("GET", "/studies")
    assert [(each["id"], each["messageCount"]) for each in listed[:2]] == [(study, 2), (chat, 0)]
    assert [each["name"] for each in listed[2:]] == ["pricing"]
    assert [api.v1(method, f"/studies/{study}").status_code for method in ("DELETE", "GET")] == [204, 404]
    assert api.data("GET", f"/audiences/{listed[0]['audiences'][0]['id']}")["mindCount"] == 2
