"""No body gives a 500, and a 400 says what to change."""

import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minds_fixtures.loader import load_world
from minds_mock.http.bodies import MAX_DEPTH
from minds_mock.http.endpoint import Backend, Endpoint
from minds_mock.models.fake import FakeModel
from minds_mock.sandbox.sandbox import Sandboxes
from minds_openapi.spec import Operation, api_spec

CALL = '{"role":"assistant","content":"","tool_calls":[{"id":"a","name":"f","arguments":{"a":@}}]}'
PLACES = [
    "@",
    '{"unknown":@}',
    '{"provider":@}',
    '{"messages":[{"role":"user","content":@}],"tools":[{"name":"f","description":@,"parameters":{}}]}',
    '{"messages":[' + CALL + ',{"role":"tool","tool_call_id":"a","content":"x"}]}',
    '{"tool_choice":@}',
    '{"tool_choice":"required","tools":[{"name":"f","description":"","parameters":{"default":{"a":@}}}]}',
    '{"response_format":{"type":"json_schema","json_schema":{"name":"n","schema":{"const":@}}}}',
    '{"response_format":{"type":"json_schema","json_schema":{"name":"n","schema":@}}}',
    '{"modelConnection":{"id":"3f6c1e2a-5b7d-4c1e-9a0f-2d8e4b6a1c90","revision":@}}',
]
DEPTHS = (100, 250, 490, 980, 5000)
VALUES = [
    *(b"[" * depth + b"]" * depth for depth in DEPTHS),
    *(b'{"not":' * depth + b"{}" + b"}" * depth for depth in DEPTHS),
    *(b"NaN", b"1e999", b"1e308", b"9" * 400, b"9" * 5000),
    *(rb'"\ud83d"', rb'"\u0000"', b'"\x00"', b'"caf\xe9"', b'"{0}{name}%s"', '"İİİ ß ǆ?"'.encode()),
]
QUICK = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "role", "name"]), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("place", PLACES)
def test_an_odd_value_is_answered_or_refused_and_the_journal_stays_readable(api, place):
    for value in VALUES:
        reply = api.send("POST", api.completion_path(), content=place.encode().replace(b"@", value))
        assert reply.status_code in (200, 400, 409), value[:40]
    assert len(api.sandbox.journal()) == len(VALUES)


@pytest.mark.minds_allow_unused
def test_an_odd_value_in_a_script_is_answered_or_refused(api):
    for value in VALUES:
        added = api.control("POST", "/scripts", content=b'{"replies":[{"parsed":%b}]}' % value)
        assert added.status_code in (201, 400)
        assert api.complete(response_format={"type": "json_object"}).status_code == 200


@pytest.mark.parametrize(("depth", "status"), [(MAX_DEPTH, 200), (MAX_DEPTH + 1, 400)])
def test_the_limit_on_depth(api, depth, status):
    assert api.send("POST", api.completion_path(), content='{"a":' * depth + "1" + "}" * depth).status_code == status


@pytest.mark.parametrize("unit", [" ", "a? ", "ab. ", "\n", "A", "漢字。", " and", "1", "("])
def test_a_mebibyte_of_one_thing_is_answered_and_remembered(api, weather_tool, unit):
    text = "Weather" + unit * (1_040_000 // len(json.dumps(unit, ensure_ascii=False)[1:-1].encode())) + "?"
    chat, study = api.chat(), api.study()
    replies = [api.say(chat, text, tools=[weather_tool]), api.say(chat, "ab, weather?"), api.say(study, text)]
    assert [reply.status_code for reply in replies] == [200, 200, 200]


@pytest.mark.parametrize(
    ("body", "field", "shape"),
    [
        ({"messages": [{"role": "assistant", "content": None}]}, "messages[0].content", '"content": ""'),
        ({"tools": [{"type": "function", "function": {"name": "f"}}]}, "tools[0].name", "is flat"),
        ({"tool_choice": {"type": "function", "function": {"name": "f"}}}, "tool_choice", '{"name": "..."}'),
        (
            {"messages": [json.loads(CALL.replace('{"a":@}', '"{}"'))]},
            "messages[0].tool_calls[0].arguments",
            "decoded arguments",
        ),
        (
            {"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "x"}}]}]},
            "messages[0].content[0].type",
            '{"type": "image", "image"}',
        ),
    ],
)
def test_an_openai_habit_is_shown_the_minds_shape(api, body, field, shape):
    message = api.send("POST", api.completion_path(), json=body).json()["statusMessage"]
    assert message.startswith(f"{field}: ")
    assert shape in message


def test_harmless_differences_in_headers_are_accepted(api, minds):
    headers = {"Authorization": f"bearer {minds.api_key}", "Content-Type": "Application/JSON; charset=UTF-8"}
    chat = api.send("POST", "/api/v1/chats", headers, json={"mindId": minds.mind_id}).json()["data"]["id"]
    assert api.send("DELETE", f"/api/v1/chats/{chat}", headers).status_code == 204


def test_a_form_is_refused_by_its_content_type(api):
    assert api.send("POST", "/api/v1/chats", data={"a": "b"}).json()["statusMessage"].startswith("Content-Type: ")


@pytest.mark.parametrize("operation", ["createChat", "sendMessage", "createCompletion"])
def test_any_value_in_any_field_gets_a_response_that_the_spec_describes(api, minds, operation):
    described = api_spec().operations[operation]
    path = described.path.format(mindId=minds.mind_id, chatId=api.chat())

    @QUICK
    @given(st.dictionaries(st.sampled_from(list(described.body["properties"])), JSON, max_size=2))
    def check(fields):
        body = json.dumps({"mindId": minds.mind_id, "content": "Hm"} | fields)
        assert api.send("POST", path, content=body).status_code < 500

    check()


def test_any_text_is_answered(api, weather_tool):
    chat, study = api.chat(), api.study()
    pieces = st.sampled_from(["weather ", "rate ", "İ", "? ", ": ", " or ", "0-0", "\n", "漢字"]) | st.text(max_size=4)

    @QUICK
    @given(st.lists(pieces, max_size=8).map("".join))
    def check(text):
        assert api.say(chat, "x" + text, tools=[weather_tool], endUserName=text).json()["messageId"]
        assert api.say(study, text + "x").json()["outputData"]

    check()


@pytest.mark.parametrize(
    ("sent", "read"),
    [(r"a\ud83d", "a\ufffd"), (r"\ude00\ud83d\ude00", "\ufffd😀"), (r"\\ud83d \ud83d", "\\ud83d \ufffd")],
)
def test_half_of_an_emoji_is_replaced(api, sent, read):
    api.send("POST", api.completion_path(), content='{"messages":[{"role":"user","content":"%s"}]}' % sent)  # noqa: UP031
    assert api.last_generation().question == read


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        ("{}".encode("utf-8-sig"), "byte order mark"),
        ("{}".encode("utf-16"), "UTF-16"),
        (gzip.compress(b"{}", mtime=0), "gzip"),
        ('{"a": "café"}'.encode("latin-1"), "0xe9"),
        (b'{"messages": [], "score": NaN}', "NaN"),
    ],
)
def test_an_unreadable_body_is_refused_with_its_true_cause(api, body, cause):
    assert cause in api.send("POST", api.completion_path(), content=body).json()["statusMessage"]


def test_parameters_of_any_ordinary_kind_are_read(serve, http):
    parameters = [
        {"name": "X-Trace", "in": "header", "required": True, "schema": {"type": "integer"}},
        {"name": "dry", "in": "query", "schema": {"type": "boolean", "default": True}},
        {"name": "ratio", "in": "query", "schema": {"type": "number"}},
    ]

    async def echo(call):
        return 200, call.parameters

    operation = Operation(id="echo", method="GET", path="/", parameters=parameters, responses={"200": {}})
    url = serve(Endpoint(operation, echo, Backend(Sandboxes(load_world(), 0), FakeModel())))
    key = {"Authorization": "Bearer minds_your_api_key"}
    read = http.get(url + "?dry=false&ratio=0.5", headers=key | {"x-trace": "7"}).json()
    assert read == {"X-Trace": 7, "dry": False, "ratio": 0.5}
    assert http.get(url, headers=key).json()["statusMessage"] == "X-Trace: this header parameter is required"
