"""Oversized bodies and unusual framing, on the wire."""

import socket
import urllib.error
import urllib.request
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

HUGE = b" " * 8 * 2**20


@pytest.fixture
def connection(minds):
    with closing(HTTPConnection(urlsplit(minds.base_url).netloc, timeout=20)) as connection:
        yield connection


def post(connection, api, body, **headers):
    connection.request("POST", api.completion_path(), body, api.headers | headers)
    with connection.getresponse() as response:
        response.read()
        return response.status


def test_urllib_reads_the_413(api):
    request = urllib.request.Request(api.url("/api/v1/chats"), HUGE, api.headers)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    with refusal.value as response:
        assert response.status == 413


@pytest.mark.parametrize(
    ("body", "headers"),
    [(HUGE, {}), ([HUGE[: 2**20]] * 8, {}), (HUGE, {"Expect": "100-continue"})],
    ids=["sized", "chunked", "expecting"],
)
def test_the_connection_works_after_a_413(connection, api, body, headers):
    assert post(connection, api, body, **headers) == 413
    used = connection.sock
    assert post(connection, api, b"{}") == 200
    assert connection.sock is used


def test_a_body_that_is_only_announced_is_refused_too(connection, api):
    assert post(connection, api, b"{", **{"Content-Length": str(10**12)}) == 413


def test_a_length_with_thousands_of_leading_zeros(connection, api):
    assert post(connection, api, b"{}", **{"Content-Length": "2".zfill(5000)}) == 200


def test_a_request_that_is_abandoned_halfway_leaves_no_trace(api, minds):
    address = urlsplit(minds.base_url)
    with socket.create_connection((address.hostname, address.port)) as raw:
        head = f"POST /api/v1/chats HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {minds.api_key}\r\n"
        raw.sendall(head.encode() + b"Content-Length: 99\r\n\r\n{")
    api.complete()
    assert [entry.operation for entry in minds.journal()] == ["createCompletion"]
