"""What real networks do to a request."""

import json

import httpx
import pytest

from minds_mock.testing import ControlError


@pytest.fixture
def create(api, minds, http):
    return lambda: http.post(api.url("/api/v1/audiences"), headers=api.headers, json={"name": "New"}).json()


@pytest.mark.parametrize(
    ("kind", "failure", "status", "has_effect"),
    [
        ("bad_gateway", json.JSONDecodeError, 502, False),
        ("gateway_timeout", json.JSONDecodeError, 504, False),
        ("connection_drop", httpx.TransportError, 444, False),
        ("response_lost", httpx.TransportError, 201, True),
        ("response_cut", httpx.RemoteProtocolError, 201, True),
        ("broken_json", json.JSONDecodeError, 201, True),
    ],
)
def test_a_fault_breaks_one_exchange(api, minds, create, kind, failure, status, has_effect):
    minds.fail(kind, method="post")
    with pytest.raises(failure):
        create()
    assert [(entry.status, entry.faults) for entry in minds.journal()] == [(status, [kind])]
    assert len(api.data("GET", "/audiences?search=New")) == has_effect
    assert create()["data"]["name"] == "New"


def test_a_raw_response_is_sent_as_given_on_the_path_that_it_is_for(api, minds, http):
    minds.respond(418, body="{not json", headers={"Content-Type": "text/x-tea", "Retry-After": "7"}, path="*/summary")
    assert api.complete().status_code == 200
    reply = http.get(api.url("/api/v1/studies/1/summary"), headers=api.headers)
    assert (reply.status_code, reply.text) == (418, "{not json")
    assert (reply.headers["content-type"], reply.headers["retry-after"]) == ("text/x-tea", "7")


@pytest.mark.parametrize("headers", [{"X-A": "a\r\nX-B: b"}, {"X A": "a"}, {"Content-Length": "1"}, {"X-A": "é"}])
def test_a_raw_header_that_would_break_the_framing_is_refused(minds, headers):
    with pytest.raises(ControlError, match=r"response\.headers"):
        minds.respond(headers=headers)


def test_a_cut_stream_s_first_event_reaches_a_browser(api, minds, browser):
    read_stream = """async ([url, headers]) => {
        const body = '{"responseMode": "stream"}';
        const response = await fetch(url, {method: "POST", headers, body, credentials: "include"});
        let text = "";
        try {
            for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) text += chunk;
        } catch { return text; }
    }"""
    minds.fail("stream_cut", times=3)
    with browser.new_page() as page:
        page.goto(minds.base_url.replace("127.0.0.1", "localhost") + "/health")
        request = [api.url(api.completion_path()), api.headers | {"Content-Type": "application/json"}]
        for _ in range(3):
            text = page.evaluate(read_stream, request)
            assert ("event: start" in text, "event: result" in text) == (True, False)
