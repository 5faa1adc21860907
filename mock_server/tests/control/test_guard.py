import pytest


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
