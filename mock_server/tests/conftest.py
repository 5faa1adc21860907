"""A client whose every response is held against the spec, and the mock as a process."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import cache

import httpx
import pytest
from jsonschema import Draft202012Validator

from minds_fixtures.loader import load_world
from minds_mock.app import create_app
from minds_mock.control.spec import control_spec
from minds_mock.server import Server, listen, url_of
from minds_mock.testing import MockServer, Sandbox
from minds_openapi.spec import full_spec

PATIENCE = 20  # seconds before a wait counts as a hang
OPERATIONS = [
    (re.compile(prefix + re.sub(r"{\w+}", "[^/]*", operation.path)), operation)
    for prefix, spec in (("", full_spec()), ("/_mock", control_spec()))
    for operation in spec.operations.values()
]


def parse_events(text):
    """Each event's name, or else its type, and its data."""
    frames = re.findall(r"^(?:event: (\w+)\n)?data: (.*)$", text, re.MULTILINE)
    return [(name or json.loads(data)["type"], json.loads(data)) for name, data in frames]


def check_against_spec(response):
    method, path = response.request.method, response.request.url.path
    operation = next(each for pattern, each in OPERATIONS if each.method == method and pattern.fullmatch(path))
    described = operation.responses.get(str(response.status_code)) or operation.responses["default"]
    if "content" not in described:
        assert response.content == b""
        return
    schema = described["content"][response.headers["content-type"]]["schema"]
    if response.headers["content-type"] == "text/event-stream":
        schema, bodies = (
            schema["properties"]["data"]["contentSchema"],
            [data for _, data in parse_events(response.text)],
        )
    else:
        bodies = [response.json()]
    for body in bodies:
        Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(body)


class Api:
    def __init__(self, http, sandbox, account="owner"):
        self.http = http
        self.sandbox = sandbox
        self.headers = {"Authorization": f"Bearer {sandbox.keys[account]}"}

    def url(self, path):
        return self.sandbox.base_url + path

    def completion_path(self, mind="ada"):
        return f"/api/v1/minds/{self.sandbox.mind_id if mind == 'ada' else self.sandbox.mind_ids[mind]}/completion"

    def as_account(self, account):
        return Api(self.http, self.sandbox, account)

    def send(self, method, path, headers=None, **arguments):
        response = self.http.request(method, self.url(path), headers=self.headers | (headers or {}), **arguments)
        if response.status_code != 507:  # the mock's own, for when its memory is full
            check_against_spec(response)
        return response

    def control(self, method, path="", **arguments):
        return self.send(method, f"/_mock/sandboxes/{self.sandbox.id}{path}", **arguments)

    def complete(self, question="Any advice?", *, history=(), mind="ada", **fields):
        messages = [*history, *([{"role": "user", "content": question}] if question else [])]
        return self.send("POST", self.completion_path(mind), json={"messages": messages, **fields})

    def stream(self, *arguments, **fields):
        return dict(parse_events(self.complete(*arguments, responseMode="stream", **fields).text))

    def create(self, **body):
        return self.send("POST", "/api/v1/chats", json=body)

    def chat(self, *minds):
        return self.create(mindIds=[self.sandbox.mind_ids[each] for each in minds or ["ada"]]).json()["data"]["id"]

    def study(self, audience="buyers"):
        return self.create(audienceIds=[self.sandbox.audience_ids[audience]]).json()["data"]["id"]

    def say(self, chat, content="Any advice?", **fields):
        return self.send("POST", f"/api/v1/chats/{chat}/messages", json={"content": content, **fields})

    def delete(self, chat):
        return self.send("DELETE", f"/api/v1/chats/{chat}")

    def v1(self, method, path, body=None, **arguments):
        return self.send(method, "/api/v1" + path, json=body, **arguments)

    def data(self, method, path, body=None, **arguments):
        return self.v1(method, path, body, **arguments).raise_for_status().json()["data"]

    def new_mind(self, name="Nora Lind", *, trained=True, **fields):
        mind_id = self.data("POST", "/minds", {"name": name, "discipline": "nurse", "keywords": ["sleep"], **fields})[
            "id"
        ]
        for _ in range(3 * trained):
            self.v1("GET", f"/minds/{mind_id}/training")
        return mind_id

    def new_audience(self, *mind_ids, name="Nurses"):
        return self.data("POST", "/audiences", {"name": name, "mindIds": mind_ids})["id"]

    def new_study(self, *mind_ids):
        return self.data("POST", "/studies", {"name": "Sleep", "audienceIds": [self.new_audience(*mind_ids)]})["id"]

    def ask(self, mind_id, question="Any advice?", **fields):
        return self.v1(
            "POST", f"/minds/{mind_id}/completion", {"messages": [{"role": "user", "content": question}], **fields}
        )

    def ask_study(self, study_id, question="Any advice?", **fields):
        return self.v1("POST", f"/studies/{study_id}/ask", {"question": question, **fields})

    def events(self, study_id, question="Any advice?", **fields):
        return parse_events(self.ask_study(study_id, question, **fields).raise_for_status().text)

    def last_generation(self):
        return self.sandbox.journal()[-1].generations[-1]


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=PATIENCE) as client:
        yield client


@pytest.fixture
def api_for(http):
    return lambda sandbox: Api(http, sandbox)


@pytest.fixture
def api(api_for, minds):
    return api_for(minds)


@pytest.fixture
def own_server(api_for, tmp_path):
    """Starts a server for one test, with the given text as its fixtures file."""
    with ExitStack() as stack:

        def start(fixtures=""):
            path = tmp_path / "fixtures.yaml"
            path.write_text(fixtures, encoding="utf-8")
            return api_for(stack.enter_context(MockServer(path)).sandbox())

        yield start


@pytest.fixture
def serve():
    """Serves an ASGI application from a thread of this process, where a test can patch it. Gives its URL."""
    with ExitStack() as stack:

        def start(app):
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = Server(app)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return url_of(listener)

        yield start


@pytest.fixture
def api_in_process(api_for, serve):
    return lambda **options: api_for(Sandbox(serve(create_app(load_world(), **options))))


@pytest.fixture
def weather_tool():
    parameters = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
    return {"name": "get_weather", "description": "Get the current temperature in a city", "parameters": parameters}


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if time.monotonic() > deadline:
                pytest.fail("it never happened")
            time.sleep(0.01)
        return result

    return wait


@cache
def clean_environment():
    """For child processes: no proxy, and nothing of this pytest run."""
    return {name: value for name, value in os.environ.items() if not re.match(r"(?i)pytest_|\w+_proxy$", name)}


@pytest.fixture
def run(tmp_path):
    def run(*command, status=0, **variables):
        environment = clean_environment() | variables
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", cwd=tmp_path, env=environment, timeout=120
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture
def mock_process():
    """Starts `minds-mock` on a free port, and gives the process with its `banner` and `url`."""

    @contextmanager
    def start(*options, **variables):
        command = [sys.executable, "-m", "minds_mock", "--port", "0", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, **pipes, text=True, env=clean_environment() | variables) as process:
            try:
                process.banner = [process.stdout.readline().strip() for _ in range(4)]
                process.url = process.banner[0].split()[-1]
                yield process
            finally:
                process.kill()

    return start
