import pytest

UNKNOWN = "00000000-0000-4000-8000-000000000000"


def test_members_are_added_all_or_none_and_listed_by_name(api, minds):
    ids = minds.mind_ids
    path = f"/audiences/{api.new_audience(ids['maya'], ids['maya'].upper())}"
    for refused in ("private", "tomas"):  # neither the owner's nor public
        assert api.v1("POST", f"{path}/members", {"mindIds": [ids["ada"], ids[refused]]}).status_code == 404
    assert api.data("POST", f"{path}/members", {"mindIds": [ids["maya"], ids["lucien"], ids["lucien"]]}) == {"added": 2}
    assert [mind["name"] for mind in api.data("GET", path)["minds"]] == ["Lucien Marchal", "Maya Chen"]
    assert {api.v1("DELETE", f"{path}/members/{each}").status_code for each in (ids["maya"], UNKNOWN)} == {204}
    assert (api.data("GET", path)["mindCount"], api.complete(mind="maya").status_code) == (1, 200)


def test_deleting_takes_along_one_s_own_minds_that_are_in_no_other_audience(api, minds):
    only_here, also_elsewhere, strangers = api.new_mind(), minds.mind_id, minds.mind_ids["hana"]
    audience_id = api.new_audience(only_here, also_elsewhere, strangers)
    assert api.v1("DELETE", f"/audiences/{audience_id}").status_code == 204
    assert [api.ask(each).status_code for each in (only_here, also_elsewhere, strangers)] == [404, 200, 200]


def test_sharing_with_the_team_opens_its_minds_for_chats_but_not_for_edits(api, minds):
    teammate, path = api.as_account("teammate"), f"/audiences/{minds.audience_ids['buyers']}"
    assert [teammate.v1("GET", path).status_code, teammate.complete().status_code] == [404, 403]
    api.data("PUT", path, {"name": "Buyers", "isSharedWithTeam": True})
    assert (teammate.data("GET", path)["currentMemberRole"], teammate.complete().status_code) == ("team_member", 200)
    assert minds.mind_id in [mind["id"] for mind in teammate.data("GET", "/minds")]
    assert teammate.v1("PUT", f"/minds/{minds.mind_id}", {"name": "Mine"}).status_code == 403
    assert teammate.v1("DELETE", path).status_code == 404


def test_an_audience_cannot_pass_on_a_mind_that_was_only_shared_with_its_owner(api, minds):
    audience_id = api.new_audience(minds.mind_ids["tomas"])
    api.data("PUT", f"/audiences/{audience_id}", {"name": "Open", "isPublic": True})
    other = api.as_account("other")
    assert "isSharedWithTeam" not in other.data("GET", f"/audiences/{audience_id}")
    assert other.complete(mind="tomas").status_code == 403


def test_the_list_has_usable_audiences_last_changed_first(api, minds):
    ids = minds.audience_ids
    api.data("PUT", f"/audiences/{ids['silent']}", {"name": "Owls"})
    listed = {audience["id"]: audience for audience in api.data("GET", "/audiences")}
    assert (list(listed)[:2], ids["private"] in listed) == ([ids["silent"], ids["buyers"]], False)
    assert [listed[ids[each]]["readiness"]["startsNow"] for each in ("buyers", "forming", "patchy")] == [
        True,
        False,
        True,
    ]
    assert ["addOnRequired" in listed[ids[each]] for each in ("buyers", "premium")] == [False, True]


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("", {"name": " "}, "name is required"),
        ("", {"name": "A", "sparkIds": []}, "use mindIds"),
        ("/{}/members", {}, "mindId or mindIds is required"),
        ("/{}/members", {"mindIds": []}, "At least one Mind ID"),
        ("/nope/members", {"mindIds": []}, "Invalid audience ID format"),
    ],
)
def test_a_bad_request_says_why(api, minds, path, body, message):
    reply = api.v1("POST", "/audiences" + path.format(minds.audience_ids["buyers"]), body)
    assert reply.status_code == 400
    assert message in reply.json()["statusMessage"]
