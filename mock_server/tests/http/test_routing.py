"""Other addresses of the API, and wrong ones."""

import ssl
import subprocess

import httpx
import pytest
import trustme

from minds_mock.app import Network
from minds_mock.server import listen
from minds_mock.testing import Sandbox

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate server.pem; ssl_certificate_key server.pem;
    location /mock/ {{
      proxy_pass {upstream}/;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-Prefix /mock;
    }}
  }}
}}
"""


def test_the_short_base_serves_the_same_api(api, minds, http):
    chat = http.post(api.url("/v1/chats"), headers=api.headers, json={"mindId": minds.mind_id}).json()["data"]["id"]
    assert api.say(chat).status_code == 200
    assert http.get(api.url(f"/v1/studies/{chat}"), headers=api.headers).json()["url"] == f"/v1/studies/{chat}"
    assert http.get(api.url("/v1/openapi.json")).json()["openapi"] == "3.1.0"


@pytest.mark.parametrize(("old", "new"), [("sparks", "minds"), ("groups", "audiences"), ("panels", "studies")])
def test_an_old_path_names_today_s_unless_it_is_served(api, api_in_process, http, old, new):
    refusal = http.get(api.url(f"/api/v1/{old}"), headers=api.headers).json()
    assert refusal["statusCode"] == 404
    assert f"today it is /api/v1/{new}" in refusal["statusMessage"]
    lenient = api_in_process(network=Network(old_paths=True))
    for base in ("/api/v1", "/v1"):
        assert http.get(lenient.url(f"{base}/{old}"), headers=lenient.headers).json() == api.v1("GET", f"/{new}").json()


@pytest.mark.parametrize(
    ("method", "path", "status", "hint"),
    [
        ("POST", "/api/v1/minds/{}/completions", 404, "nearest is POST /api/v1/minds/{mindId}/completion"),
        ("POST", "/api/v1/api/v1/chats", 404, "does not serve this path"),
        ("POST", "/chat/completions", 404, "does not serve this path"),
        ("GET", "/api/v1/chats/{}/messages", 405, "GET /api/v1/studies/{chatId}"),
        ("PATCH", "/api/v1/minds/{}", 405, "only GET and PUT and DELETE"),
        ("GET", "/api/v1/a%0Ab", 404, "does not serve this path"),
    ],
)
def test_a_wrong_route_is_explained_and_journalled(api, minds, http, method, path, status, hint):
    reply = http.request(method, api.url(path.format(minds.mind_id)), headers=api.headers, json={"sent": 1})
    assert reply.status_code == status
    assert hint in reply.json()["statusMessage"]
    assert [(entry.operation, entry.status, entry.request) for entry in minds.journal()] == [("", status, {"sent": 1})]


@pytest.mark.parametrize(
    ("network", "headers", "base"),
    [
        (Network(), {"Host": "localhost:9999"}, "http://localhost:9999"),
        (Network(), {"Forwarded": 'for=10.0.0.1;proto=https;host="a.test:8443", for=b'}, "https://a.test:8443"),
        (Network(public_url="https://a.test/mock"), {}, "https://a.test/mock"),
    ],
)
def test_urls_in_replies_are_those_that_the_client_can_reach(api_in_process, network, headers, base):
    body = {"name": "Nora", "discipline": "nurse", "keywords": ["sleep"]}
    mind = api_in_process(network=network).data("POST", "/minds", body, headers=headers)
    assert mind["profileImageUrl"].startswith(f"{base}/images/")


def test_all_works_behind_nginx_with_tls_and_a_path(minds, program, tmp_path, monkeypatch, wait_until):
    authority = trustme.CA()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, upstream=minds.base_url))
    command = [program("nginx"), "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
    base = f"https://127.0.0.1:{port}/mock"
    with subprocess.Popen(command) as nginx, httpx.Client(verify=ssl.create_default_context(), trust_env=False) as http:
        try:
            wait_until((tmp_path / "nginx.pid").exists)
            with Sandbox(base) as proxied:
                body = {"messages": [{"role": "user", "content": "Draw a logo"}], "generateImage": True}
                reply = http.post(
                    f"{base}/api/v1/minds/{proxied.mind_id}/completion", headers=proxied.headers, json=body
                )
            assert http.get(reply.json()["metadata"]["images"][0]["url"]).headers["content-type"] == "image/png"
            assert http.get(f"{base}/openapi.json").json()["servers"][0]["url"] == "/mock"
            assert "swagger-ui" in http.get(f"{base}/", follow_redirects=True).text
            own_page = {"Origin": f"https://127.0.0.1:{port}"}
            assert http.get(f"{base}/_mock/sandboxes/default", headers=own_page).status_code == 200
        finally:
            nginx.terminate()
