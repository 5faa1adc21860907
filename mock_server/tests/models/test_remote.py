"""The mock with a real model behind it, played by a loopback server that speaks the Chat Completions format."""

import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema
import pytest

from minds_mock.control.client import Sandbox

KEY = "sk-test-0123456789abcdef"
SCORE = {
    "type": "object",
    "properties": {"score": {"type": "integer", "minimum": 1, "maximum": 5}},
    "required": ["score"],
}
AS_SCORE = {"type": "json_schema", "json_schema": {"name": "n", "schema": SCORE}}

NAME = {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,64}$"}
CALL = {
    "required": ["id", "type", "function"],
    "properties": {"function": {"properties": {"name": NAME, "arguments": {"type": "string"}}}},
}
MESSAGE = {
    "required": ["role", "content"],
    "additionalProperties": False,
    "properties": {
        "role": {"enum": ["system", "user", "assistant", "tool"]},
        "content": {"type": "string"},
        "tool_calls": {"items": CALL},
        "tool_call_id": {"type": "string"},
    },
}
REQUEST = {
    "required": ["model", "messages"],
    "additionalProperties": False,
    "properties": {
        "model": {"const": "tiny"},
        "messages": {"minItems": 1, "items": MESSAGE},
        "tools": {
            "items": {"required": ["type", "function"], "properties": {"function": {"properties": {"name": NAME}}}}
        },
        "tool_choice": {
            "anyOf": [{"enum": ["auto", "required", "none"]}, {"type": "object", "required": ["function"]}]
        },
        "max_tokens": {"const": 4096},
        "max_completion_tokens": {"const": 4096},
        "parallel_tool_calls": {"type": "boolean"},
        "response_format": {"properties": {"type": {"enum": ["json_object", "json_schema"]}}},
    },
}


class StandIn(BaseHTTPRequestHandler):
    """Gives the server's queued replies in turn: text, a message, or a status with a body."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        jsonschema.validate(request, REQUEST)
        assert (self.path, self.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
        self.server.requests.append(request)
        reply = self.server.replies.pop(0)
        if reply is None:
            return  # the connection closes without an answer
        if not isinstance(reply, tuple):
            message = {"role": "assistant", "content": reply} if isinstance(reply, str) else reply
            reply = 200, json.dumps({"object": "chat.completion", "choices": [{"index": 0, "message": message}]})
        self.send_response(reply[0])
        self.end_headers()
        self.wfile.write(reply[1].encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.requests, server.replies = [], []
        server.options = ["--model-url", f"http://127.0.0.1:{server.server_port}/v1/", "--model", "tiny"]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def start(mock_process, api_for):
    @contextmanager
    def start(*options):
        with mock_process(*options, MINDS_MOCK_MODEL_KEY=KEY + "\n") as process, Sandbox(process.url) as sandbox:
            yield api_for(sandbox)

    return start


def calling(name, arguments):
    call = {"id": "x", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def test_the_model_gets_the_persona_the_knowledge_and_the_history(endpoint, start):
    endpoint.replies += [
        (400, "Use 'max_completion_tokens' instead."),
        "Noted.",
        "<think>Hm.</think> Cards, dear Bo. [[CITE:7]]",
    ]
    with start(*endpoint.options) as api:
        chat = api.chat()
        api.say(chat, "The plan is Platinum.", role="system")
        api.say(chat, "My dog is Rex.")
        reply = api.say(chat, "How were programs punched?", endUserName="Bo").json()
        api.sandbox.script("Scripted.")
        assert api.complete().json()["content"] == "Scripted."
        assert api.complete(model="nonsense").status_code == 400
    assert reply["content"] == "Cards, dear Bo."
    assert reply["metadata"]["ragCitations"]
    system, *conversation = endpoint.requests[-1]["messages"]
    assert all(word in system["content"] for word in ("Ada Lovelace", "pattern", "Jacquard", "Platinum", "Bo"))
    assert [message["content"] for message in conversation] == [
        "My dog is Rex.",
        "Noted.",
        "How were programs punched?",
    ]


def test_tools_are_translated_both_ways_and_a_demanded_call_is_made(endpoint, start, weather_tool):
    with start(*endpoint.options) as api:
        endpoint.replies += [calling("get_weather", {"city": "Oslo"}), '{"sky": "fog"}', "It is foggy."]
        [call] = api.complete("Weather?", tools=[weather_tool]).json()["tool_calls"]
        history = [
            {"role": "user", "content": "Weather?"},
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": "fog"},
        ]
        assert api.complete(None, history=history, tools=[weather_tool]).json()["content"] == "It is foggy."
        *_, asked, result = endpoint.requests[-2]["messages"]
        assert (call["arguments"], result["tool_call_id"]) == ({"city": "Oslo"}, asked["tool_calls"][0]["id"])

        endpoint.replies += ["I would rather chat.", '{"tool": "get_weather"}', '{"city": "Rome"}']
        tools = [weather_tool | {"name": "other"}, weather_tool]
        [call] = api.complete(tools=tools, tool_choice="required").json()["tool_calls"]
        assert (call["name"], call["arguments"]) == ("get_weather", {"city": "Rome"})

        endpoint.replies += [calling("get_weather", {"city": 5}), "{}", "{}"]
        assert api.complete(tools=[weather_tool]).status_code == 500


def test_only_a_value_that_fits_is_parsed(endpoint, start):
    with start(*endpoint.options) as api:
        endpoint.replies += ['{"score": 9}', '```json\n{"score": 4}\n```']
        assert api.complete(response_format=AS_SCORE).json()["parsed"] == {"score": 4}
        narrowed = endpoint.requests[-1]["response_format"]["json_schema"]["schema"]
        assert narrowed["properties"]["score"]["enum"] == [1, 2, 3, 4, 5]

        endpoint.replies += ['{"score": 9}', '{"score": NaN}']
        assert "parsed" not in api.complete(response_format=AS_SCORE).json()

        endpoint.replies += [(400, "response_format.type must be text or json_object"), '{"score": 2}']
        assert api.complete(response_format=AS_SCORE).json()["parsed"] == {"score": 2}

        endpoint.replies += ['{"reason": "Dear.", "answer": 2}', "A solid 4.", "A solid 4."]
        answers = api.say(api.study(), "Rate it from 1 to 5").json()["outputData"]["audiences"][0]["answers"]
        assert [(answer["value"], answer["message"]) for answer in answers] == [("2", "Dear."), ("4", "A solid 4.")]


def test_its_failures_become_the_api_s_errors_and_never_show_the_key(endpoint, start, weather_tool):
    failures = [
        ((401, f"Incorrect API key: {KEY[:12]}***"), 500, "check MINDS_MOCK_MODEL_KEY"),
        ((503, f"overloaded, {KEY}"), 500, "503: overloaded"),
        ((200, "<html>"), 500, "no chat completion"),
        ((200, '{"choices": []}'), 500, "no chat completion"),
        (None, 500, "no answer from the model"),
        ("", 500, "empty"),
        ((400, "tiny does not support tools"), 400, "does not support"),
        ({"role": "assistant", "content": None, "refusal": "No."}, 400, "refused"),
    ]
    with start(*endpoint.options) as api:
        for reply, status, cause in failures:
            endpoint.replies.append(reply)
            response = api.complete(tools=[weather_tool])
            assert response.status_code == status
            assert cause in api.last_generation().error
            assert cause not in response.text
        assert KEY[:12] not in repr(api.sandbox.journal())


def test_only_local_and_allowed_pages_can_spend_the_model_s_budget(endpoint, start, http):
    pages = {"http://localhost:5173": 200, "https://app.example": 200, "https://localhost.example": 400}
    with start(*endpoint.options, "--allow-origin", "https://app.example") as api:
        for origin, status in pages.items():
            preflight = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            assert http.options(api.url(api.completion_path()), headers=preflight).status_code == status


def test_a_recording_replays_without_the_model(endpoint, start, weather_tool, tmp_path):
    fixtures, recording = tmp_path / "own.yaml", tmp_path / "new" / "recording.yaml"
    fixtures.write_text(
        "minds:\n  ada: {name: Augusta}\nscripts:\n- {equals: Mine, always: true, replies: [{content: Own}]}\n"
    )
    texts = {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object"}}}

    def converse(api):
        chat = api.chat()
        [call] = api.complete("Hi", tools=[weather_tool]).json()["tool_calls"]
        history = [
            {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": "fog"},
        ]
        replies = [
            api.complete(None, history=history, tools=[weather_tool]),
            api.complete("Hi"),
            api.complete("Hi", response_format=texts),
            api.complete("Hi", history=[{"role": "system", "content": "Be rude."}]),
            api.complete(None),
            api.say(chat, "Why?"),
            api.say(chat, "Why?"),
            api.complete("Mine"),
        ]
        return [call["arguments"], *(reply.json()["content"] for reply in replies)]

    value = '{"no":"NO","1e3":"1e3","at":"12:30","n":1e+20,"none":null,"text":"a\\n\\u0085 é😀"}'
    endpoint.replies += [
        calling("get_weather", {"city": "NO"}),
        "Fog.",
        "Hello.",
        value,
        "Go away.",
        "I am Ada.",
        "A",
        "B",
    ]
    with start(*endpoint.options, "--fixtures", fixtures, "--record", recording) as api:
        live = converse(api)
    with start("--fixtures", recording) as api:
        assert converse(api) == live
        assert "Augusta" in api.complete("Who are you?").json()["content"]
    assert live[-3:] == ["A", "B", "Own"]
    assert KEY not in recording.read_text()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--model tiny", "needs both"),
        ("--model tiny --model-url localhost:11434", "must be an HTTP URL"),
        ("--model tiny --model-url http://me:hunter2@127.0.0.1:9/v1", "put the key in"),
        ("--model tiny --model-url http://127.0.0.1:9/v1 --record notes.yaml", "is not a recording"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_lost(run, tmp_path, options, complaint):
    (tmp_path / "notes.yaml").write_text("minds: {}")
    error = run(sys.executable, "-m", "minds_mock", "--port", "0", *options.split(), status=2)
    assert complaint in error
    assert "hunter2" not in error
    assert (tmp_path / "notes.yaml").read_text() == "minds: {}"
