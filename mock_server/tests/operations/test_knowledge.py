"""A Mind's knowledge, and imported files."""

import pytest

from minds_mock.operations.knowledge import MAX_FILE_BYTES, MAX_TEXT_BYTES

FACT = "Welcome.\nThe ward's kettle is called Gunnar.\n"
QUESTION = "What is the ward's kettle called?"
WIND = {"link": "https://example.com/wind-news", "description": "Wind"}


@pytest.fixture
def mind(api, minds):
    minds.set_web_search(False)  # or the web would answer in the knowledge's place
    return api.new_mind()


def upload(api, mind_id, content=FACT, name="ward.txt", **fields):
    form = {"files": {"file": (name, content)}, "data": {"description": "About the ward", **fields}}
    return api.send("POST", f"/api/v1/minds/{mind_id}/knowledge", **form)


def statuses(api, item):
    return [api.send("GET", item["statusUrl"]).json()["data"]["status"] for _ in range(3)]


@pytest.mark.parametrize(
    "content",
    [FACT.encode(), FACT.encode("utf-8-sig"), FACT.encode("utf-16"), FACT.replace("\n", "\r\n").encode()],
    ids=["plain", "BOM", "UTF-16", "CRLF"],
)
def test_an_uploaded_text_is_retrieved_and_cited_until_it_is_deleted(api, mind, content):
    item = upload(api, mind, content).json()["data"]
    assert (item["searchable"], statuses(api, item)) == (True, ["queued", "running", "completed"])
    reply = api.ask(mind, QUESTION, sourcePolicy="knowledge_only").json()
    assert "The ward's kettle is called Gunnar. [[CITE:0]]" in reply["content"]
    assert reply["metadata"]["knowledgeRetrieval"]["sources"] == [{"title": "ward.txt", "sourceType": "mind_knowledge"}]
    assert api.v1("DELETE", f"/minds/{mind}/knowledge/{item['id']}").status_code == 204
    assert "Gunnar" not in api.ask(mind, QUESTION).text
    assert api.send("GET", item["statusUrl"]).status_code == 404


def test_two_files_of_one_name_are_both_known(api, mind):
    upload(api, mind)
    upload(api, mind, "The night porter is Ingrid.")
    assert "Gunnar" in api.ask(mind, QUESTION).text
    assert "Ingrid" in api.ask(mind, "Who is the night porter?").text


def test_a_file_that_is_no_text_is_known_by_name(api, mind):
    item = upload(api, mind, b"%PDF-1.7\xff\x00", "rota.pdf").json()["data"]
    assert (item["searchable"], statuses(api, item)[-1]) == (False, "completed")
    assert "rota.pdf" in api.ask(mind, "What is in the rota pdf?").json()["content"]


def test_a_link_s_text_comes_from_the_fixtures_once_it_is_ingested(api, mind):
    api.data("POST", f"/minds/{mind}/knowledge", WIND)
    assert "turbines" not in api.ask(mind, "News on offshore wind?").text
    listed = [api.data("GET", f"/minds/{mind}/knowledge")["items"][0]["processing"]["status"] for _ in range(2)]
    assert listed == ["running", "completed"]
    assert "turbines" in api.ask(mind, "News on offshore wind?").text


@pytest.mark.parametrize("path", ["", "/enrich"])
def test_keywords_collect_pages_while_the_mind_trains(api, minds, path):
    mind_id = api.new_mind(mode="manual", trained=False)
    job = api.data("POST", f"/minds/{mind_id}/knowledge{path}", {"keywords": [" offshore wind ", "offshore wind", ""]})
    assert job["keywords"] == ["offshore wind"]
    assert [api.v1("GET", f"/minds/{mind_id}/training").json()["readyToChat"] for _ in range(3)] == [False, False, True]
    assert "turbines" in api.ask(mind_id, "News on offshore wind?", sourcePolicy="knowledge_only").text


@pytest.mark.parametrize(("flag", "status"), [("true", 200), ("True", 409)])
def test_an_upload_can_give_a_manual_mind_its_prompt(api, flag, status):
    mind_id = api.new_mind(mode="manual", trained=False)
    statuses(api, upload(api, mind_id, regeneratePrompt=flag).json()["data"])
    assert api.ask(mind_id).status_code == status


def test_a_test_can_hold_or_fail_the_next_ingestion(api, minds, mind):
    minds.fail("ingestion_failure")
    minds.fail("ingestion_hold")
    failed, held = (upload(api, mind).json()["data"] for _ in range(2))
    assert (statuses(api, failed)[-1], statuses(api, held)[-1]) == ("failed", "running")
    assert "Gunnar" not in api.ask(mind, QUESTION).text
    minds.set_ingestion(held["id"], "completed")
    assert "Gunnar" in api.ask(mind, QUESTION).text


@pytest.mark.parametrize(
    ("name", "size", "status"),
    [
        ("a.txt", 0, 413),
        ("a.txt", MAX_TEXT_BYTES + 1, 413),
        ("a.pdf", MAX_FILE_BYTES, 202),
        ("a.pdf", MAX_FILE_BYTES + 1, 413),
    ],
)
def test_the_limits_on_a_file(api, mind, name, size, status):
    assert upload(api, mind, b"x" * size, name).status_code == status


@pytest.mark.parametrize(
    ("request_", "status", "message"),
    [
        ({"files": {"file": ("a.txt", "A")}}, 400, "Description is required"),
        ({"files": {"description": (None, "A")}}, 400, "No file provided"),
        ({"files": {"description": (None, "A"), "file": (None, "A")}}, 400, "needs a filename"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "Missing boundary"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}, 400, "multipart"),
        ({"data": WIND}, 415, "multipart/form-data"),
        ({"json": {"url": WIND["link"], "description": "A"}}, 400, "'link', not 'url'"),
        ({"json": {"keywords": []}}, 400, "must not be empty"),
        ({"json": {"keywords": [" "]}}, 400, "At least one valid keyword"),
        ({"json": {"file": {"name": "a"}, "description": "A"}}, 400, "file.name, file.url"),
        ({"json": {"file": {"name": "a", "url": "http://localhost/a"}, "description": "A"}}, 400, "not a safe"),
        (
            {"json": {"file": {"name": "a", "url": "/api/uploads/chat/user-2/notes.txt"}, "description": "A"}},
            403,
            "denied",
        ),
    ],
)
def test_a_bad_addition_is_refused_with_its_cause(api, minds, request_, status, message):
    reply = api.send("POST", f"/api/v1/minds/{minds.mind_id}/knowledge", **request_)
    assert reply.status_code == status
    assert message in reply.json()["message"]


def test_items_are_listed_newest_first_and_can_be_renamed(api, minds):
    path = f"/minds/{minds.mind_id}/knowledge"
    item = upload(api, minds.mind_id).json()["data"]
    assert api.data("PUT", f"{path}/{item['id']}", {"description": " Kettles "})["description"] == "Kettles"
    page = api.data("GET", f"{path}?limit=2")
    assert [each["description"] for each in page["items"]] == ["Kettles", "Notes on solar power"]
    assert (page["total"], page["pagination"]["hasMore"]) == (3, True)


def test_only_editors_reach_the_knowledge_even_of_a_public_mind(api, minds):
    assert api.v1("GET", f"/minds/{minds.mind_ids['lucien']}/knowledge").status_code == 404


def test_an_upload_gets_the_same_id_whatever_its_boundary_and_its_content_stays_out_of_the_journal(api, minds):
    first = upload(api, minds.mind_id).json()
    minds.reset()
    assert upload(api, minds.mind_id).json() == first
    assert minds.journal()[0].request["file"]["size"] == len(FACT)


def test_an_imported_file_works_wherever_its_owner_can_name_a_file(api, minds, mind):
    files = [{"url": WIND["link"], "name": "wind.txt", "id": "mine"}, {"url": WIND["link"] + "?again"}]
    file, again = api.data("POST", "/uploads/import", {"files": files})["files"]
    assert (file["id"], file["mimeType"], file["path"]) == ("mine", "text/plain", again["path"])
    for reference in ({"url": file["url"]}, {"url": minds.base_url + file["url"]}, {"path": file["path"]}):
        attached = {"role": "user", "content": "Sum it up.", "metadata": {"attachedFiles": [reference]}}
        assert "turbines" in api.complete(None, history=[attached]).text
        assert api.as_account("other").complete(None, history=[attached], mind="lucien").status_code == 403
    api.data("POST", f"/minds/{mind}/knowledge", {"file": {"name": "w.txt", "url": file["url"]}, "description": "W"})
    assert "turbines" in api.ask(mind, "News on offshore wind?").text


@pytest.mark.parametrize(
    ("url", "status"),
    [("http://10.0.0.1/a", 400), ("a.txt", 400), ("chat/user-1/no.txt", 400), ("chat/user-2/notes.txt", 403)],
)
def test_one_bad_file_fails_an_import(api, url, status):
    reply = api.v1("POST", "/uploads/import", {"files": [{"url": WIND["link"]}, {"url": url}]})
    assert reply.status_code == status
    assert status == 403 or reply.json()["statusMessage"].startswith("Study asset 2")


def test_the_account(api):
    assert api.v1("GET", "/auth/me").json() == {"id": "user-1"}


def test_adding_knowledge_does_not_end_a_held_training(api, minds):
    minds.fail("training_hold")
    mind_id = api.new_mind(trained=False)
    api.data("POST", f"/minds/{mind_id}/knowledge", {"keywords": ["offshore wind"]})
    statuses(api, upload(api, mind_id, regeneratePrompt="true").json()["data"])
    assert api.ask(mind_id).status_code == 409
    minds.set_training(mind_id, "completed")
    assert "turbines" in api.ask(mind_id, "News on offshore wind?", sourcePolicy="knowledge_only").text
