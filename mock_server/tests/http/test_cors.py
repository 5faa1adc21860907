import pytest

ORIGIN = {"Origin": "http://localhost:5173"}


def test_a_preflight_is_granted(api):
    wishes = {"Access-Control-Request-Method": "DELETE", "Access-Control-Request-Headers": "authorization"}
    granted = api.http.options(api.url("/api/v1/chats/1"), headers=ORIGIN | wishes)
    assert granted.status_code == 200
    assert granted.headers["access-control-allow-headers"] == "authorization"


@pytest.mark.parametrize("status", [200, 401, 413, 429, 500])
def test_a_page_can_read_any_response_with_its_rate_headers(api, minds, status):
    if fault := {429: "rate_limit", 500: "generation_error"}.get(status):
        minds.fail(fault)
    key = {"Authorization": "Bearer wrong"} if status == 401 else {}
    reply = api.send("POST", api.completion_path(), ORIGIN | key, content="{}".ljust(2**20 + (status == 413)))
    assert reply.status_code == status
    assert reply.headers["access-control-allow-origin"] == ORIGIN["Origin"]
    assert reply.headers["access-control-allow-credentials"] == "true"
    assert reply.headers["access-control-expose-headers"] == "RateLimit-Limit, RateLimit-Remaining, Retry-After"


def test_a_page_can_wait_for_the_mock_s_health(api):
    assert api.http.get(api.url("/health"), headers=ORIGIN).headers["access-control-allow-origin"] == ORIGIN["Origin"]
