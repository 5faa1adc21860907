import pytest

from minds_mock.app import Network


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "rebound.example"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_drive_it(api, minds, headers):
    api.complete()
    for reply in (api.control("GET", "/journal", headers=headers), api.control("POST", "/reset", headers=headers)):
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    assert len(minds.journal()) == 1


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "minds-mock:8000", "host.docker.internal"])
def test_local_names_and_the_mock_s_own_pages_are_let_in(api, host):
    assert api.control("GET", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_other_names_and_pages_can_be_allowed(api_in_process):
    page, name = {"Origin": "http://localhost:5173", "Sec-Fetch-Site": "same-site"}, {"Host": "mock.ci.svc:8000"}
    api = api_in_process(network=Network(allowed_hosts=["Mock.ci.svc"], allowed_origins=[page["Origin"]]))
    assert api.control("GET", headers=page | name).headers["access-control-allow-origin"] == page["Origin"]
    assert api.control("GET", headers={"Origin": "http://localhost:5174"}).status_code == 403
    assert "--allow-host" in api.control("GET", headers={"Host": "other.ci.svc"}).json()["statusMessage"]
