def test_the_account(api):
    assert api.send("GET", "/api/v1/auth/me").json() == {"id": "user-1"}


def test_minds_can_be_searched_and_paged(api, minds):
    page = api.send("GET", "/api/v1/minds?search=LOVELACE&limit=1&offset=1").json()
    assert [mind["id"] for mind in page["data"]] == [minds.mind_ids["namesake"]]
    assert page["pagination"] == {"total": 2, "limit": 1, "offset": 1}


def test_only_usable_audiences_are_listed_with_their_readiness(api, minds):
    ready = {each["id"]: each["readiness"]["isReady"] for each in api.send("GET", "/api/v1/audiences").json()["data"]}
    assert [ready.get(minds.audience_ids[each]) for each in ("buyers", "forming", "private")] == [True, False, None]


def test_training(api, minds):
    state = api.send("GET", f"/api/v1/minds/{minds.mind_ids['trainee']}/training").json()
    assert state == {"status": "running", "readyToChat": False}
