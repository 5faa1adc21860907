"""The transport: URLs, waiting, caps, and what must not influence it."""

import asyncio
import itertools
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import trustme

from harness_support import Response, after, before, outcomes
from harness_support.readings import path_prefix
from harness_support.tampering import COMPLETE
from minds_conformance.client.pacing import Pauses
from minds_conformance.client.recovery import MAX_LOST

ONE_RULE = ("--only", "completion.reply")


@pytest.mark.parametrize("ending", ["/gw/minds", "/gw/minds/", "/gw/minds/api/v1", "/gw/minds/api/v1/"])
def test_a_prefix_is_kept_and_nothing_is_doubled(stage, ending):
    stage.serve(path_prefix())
    stage.target["base_url"] += ending
    assert stage.run(*ONE_RULE).exit_code == 0


def test_a_base_url_that_ends_in_v1_is_the_vendors_other_base(stage):
    def only_v1(request):
        if not request.path.startswith("/v1/"):
            return Response(404)
        request.path = "/api" + request.path
        return None

    stage.serve(before(only_v1))
    stage.target["base_url"] += "/v1"
    assert stage.run(*ONE_RULE).exit_code == 0


def test_a_proxy_that_wants_credentials_is_named(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", ())
    monkeypatch.setenv("http_proxy", stage.url.replace("//", "//me:proxy-password@"))
    stage.serve(before(lambda q: Response(407)))
    stage.target["base_url"] = "http://staging.invalid"
    problem = stage.run(*ONE_RULE).problem
    assert f"the proxy {stage.url.removeprefix('http://')} refuses" in problem
    assert "proxy-password" not in problem


def test_a_short_pause_does_not_end_a_long_one():
    announced = []
    pauses = Pauses(announced.append)
    pauses.pause("owner", 600)
    pauses.pause("owner", 1)
    assert pauses.seconds_left("owner") > 1
    assert announced == ["Waiting 600 s for the target's rate limit"]


def test_netrc_and_proxies_leave_a_loopback_target_alone(stage, monkeypatch, tmp_path):
    (tmp_path / ".netrc").write_text("default login someone password else\n")
    monkeypatch.setenv("NETRC", str(tmp_path / ".netrc"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert stage.run(*ONE_RULE).exit_code == 0


def test_an_extra_header_is_on_every_request(stage):
    stage.run("--only", "chats.delete", "--header", "X-Gateway: letmein")
    assert {request.headers["x-gateway"] for request, _ in stage.log} == {"letmein"}


def test_pacing_avoids_the_429(stage):
    stage.change_account("owner", rate_limit=10, rate_window=1)
    stage.serve(after(lambda q, r: r.headers.update({"ratelimit-reset": "1"})))
    assert stage.run("--only", "chats.create.malformed-selection").exit_code == 0
    assert len(stage.log) > 10
    assert 429 not in {response.status for _, response in stage.log}


def test_a_retry_after_past_the_cap_blocks(stage):
    stage.serve(before(lambda q: Response(429, {"retry-after": "86400"}) if "tools" in q.body else None))
    run = stage.run("--only", "tools")
    assert run.exit_code == 3
    assert sum(response.status == 429 for _, response in stage.log) == 1


def _misbehaving_on_messages(body):
    """An ASGI wrapper that answers chat messages with 200 and then `body(send)`."""
    posts = []

    def around(app):
        async def serve(scope, receive, send):
            if not scope["path"].endswith("/messages"):
                return await app(scope, receive, send)
            posts.append(scope["path"])
            await send({"type": "http.response.start", "status": 200, "headers": []})
            return await body(send)

        return serve

    return around, posts


async def _drip(send):
    for _ in range(150):
        await send({"type": "http.response.body", "body": b" ", "more_body": True})
        await asyncio.sleep(0.02)


async def _flood(send):
    for _ in range(64):
        await send({"type": "http.response.body", "body": b" " * 2**20, "more_body": True})


async def _hang_up(send):
    await send({"type": "http.response.body", "body": b"{", "more_body": True})


@pytest.mark.parametrize(
    ("body", "timeout", "cause"),
    [(_drip, 0.6, "within 0.6 s"), (_flood, 60, "cut off at 8 MiB"), (_hang_up, 60, "broke off")],
)
def test_a_reply_without_an_end_blocks_and_is_not_sent_again(stage, body, timeout, cause):
    around, posts = _misbehaving_on_messages(body)
    run = stage.serve(around=around).run("--only", "messages.reply", "--timeout", timeout)
    assert cause in outcomes(run, "blocked")["messages.reply"]
    assert len(posts) == len(set(posts))
    assert not stage.chats_left()


def test_an_operation_that_keeps_breaking_is_given_up(stage):
    around, posts = _misbehaving_on_messages(_hang_up)
    assert stage.serve(around=around).run("--only", "messages,notes,memory").exit_code == 3
    assert len(posts) == MAX_LOST


NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/error.log;
events {{}}
http {{
  access_log off; client_max_body_size 4m; client_body_buffer_size 4m;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  gzip on; gzip_types *; gzip_min_length 0; gzip_proxied any;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate {folder}/server.pem; ssl_certificate_key {folder}/server.pem;
    ssl_client_certificate {folder}/ca.pem; ssl_verify_client on;
    location /minds/ {{ proxy_pass {upstream}/; proxy_http_version 1.1; }}
  }}
}}
"""


def test_through_nginx_with_mutual_tls_a_prefix_and_gzip(stage, program, tmp_path, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", ())
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    authority.issue_cert("gate").private_key_and_cert_chain_pem.write_to_path(tmp_path / "client.pem")
    certificate = "--client-cert", tmp_path / "client.pem"
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, port=port, upstream=stage.url))
    stage.target["base_url"] = f"https://127.0.0.1:{port}/minds/"
    with subprocess.Popen([program("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            run = stage.run("--ca-bundle", tmp_path / "ca.pem", *certificate, "--wait", 20, "--strict")
            untrusted = stage.run(*certificate)
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
            by_variable = stage.run(*ONE_RULE, *certificate)
            anonymous = stage.run(*ONE_RULE)
        finally:
            nginx.terminate()
    assert (run.verdict, outcomes(run, "failed", "blocked")) == ("conformant", {})
    assert ("Content-Encoding", "gzip") in [
        line for r in run.requirements for e in r.exchanges for line in e.response_headers
    ]
    assert "not trusted; see --ca-bundle" in untrusted.problem
    assert by_variable.exit_code == 0
    assert "--client-cert" in anonymous.problem


def test_headers_that_never_end_are_cut_off(stage):
    def drip(listener):
        connection, _ = listener.accept()
        with connection, suppress(OSError):
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(1000):
                connection.sendall(b"a")
                time.sleep(0.05)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(drip, listener)
        stage.target["base_url"] = f"http://127.0.0.1:{listener.getsockname()[1]}"
        assert "within 0.5 s" in stage.run("--timeout", 0.5).problem


def test_one_bad_gateway_in_the_preflight_blocks_nothing(stage):
    count = itertools.count()
    stage.serve(before(lambda q: None if next(count) else Response(502), COMPLETE))
    assert stage.run("--only", "completion").exit_code == 0
