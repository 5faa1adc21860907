"""What chance, a model or a gateway does is no finding. What a request does every time is."""

import asyncio
import itertools
import json
from random import Random

import pytest

from harness_support.tampering import COMPLETE, SEND, Response, after, before, error
from minds_conformance.checks.bodies import ask
from minds_conformance.checks.tools import EVERY_KEYWORD, SMALL_SCHEMA, WEATHER, json_schema, record
from minds_conformance.client import recovery
from minds_conformance.client.api import Api
from minds_conformance.fuzz.generators.schedule import sweep_scenarios
from minds_conformance.fuzz.scenario import FuzzStep, scenario_for


def completion(is_valid=True, **fields):
    return (FuzzStep(COMPLETE, ask(**fields), is_valid),)


def gateway_page(status):
    return Response(status, {"content-type": "text/html"}, b"<h1>Bad gateway</h1>")


def resetting(is_hit):
    """Breaks off the reply to each request whose body `is_hit`, as a server that has died."""

    def around(app):
        async def serve(scope, receive, send):
            first = await receive()
            if not is_hit(first["body"]):
                waiting = [first]

                async def receive_again():
                    return waiting.pop() if waiting else await receive()

                return await app(scope, receive_again, send)
            return await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"9")]})

        return serve

    return around


def from_request(number, answer):
    counter = itertools.count(1)
    return before(lambda request: answer(request) if next(counter) >= number else None)


def ids(result):
    return [each.id for each in result.findings]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_gateway_that_fails_now_and_then_changes_nothing(campaign, open_session, seed):
    random = Random(seed)

    async def gateway(request, forward):
        if random.random() > 0.05:
            return await forward(request)
        if random.random() < 0.5:
            await forward(request)
        return random.choice([gateway_page(502), gateway_page(524), error(request, 503)])

    sweeps = sweep_scenarios(Api.of(open_session(seed=seed)))[-80:]
    result = campaign(sweeps, tamper=gateway, around=resetting(lambda _: random.random() < 0.02))
    assert (result.findings, result.problem) == ([], "")


@pytest.mark.parametrize("operation", [SEND, COMPLETE])
@pytest.mark.parametrize("way", ["502", "reset"])
def test_a_request_that_kills_the_server_every_time_is_a_finding(stage, campaign, operation, way):
    fields = {"userName": "Ana \x00 Lima", "conformanceProbe": "Unknown"}
    body = {"content": "Hello", **fields} if operation == SEND else ask(**fields)
    scenario = scenario_for(FuzzStep(operation, body), {"mindId": stage.target["minds"]["default"]})
    if way == "reset":
        result = campaign([scenario], around=resetting(lambda raw: rb"\u0000" in raw))
    else:
        result = campaign([scenario], tamper=before(lambda request: rb"\u0000" in request.raw and gateway_page(502)))
    assert (ids(result), result.problem) == ([f"fuzz.{operation}.server-error"], "")
    assert json.loads(result.findings[0].failure.exchanges[-1].request_body) == {"userName": "\x00"}


def crashing_for(requests):
    """After a NUL, a gateway answers that many further requests in the server's place."""
    down = 0

    def answer(request):
        nonlocal down
        down = requests + 1 if rb"\u0000" in request.raw else max(0, down - 1)
        return gateway_page(502) if down else None

    return before(answer)


def test_a_crash_is_a_finding_if_the_server_restarts(campaign):
    scenario = completion(is_valid=False, userName="\x00")
    result = campaign([scenario], tamper=crashing_for(2))
    assert (ids(result), result.problem) == (["fuzz.createCompletion.server-error"], "")


def test_a_request_after_which_the_server_stays_down_is_named(campaign, monkeypatch):
    monkeypatch.setattr(recovery, "MAX_OUTAGE", 0)
    result = campaign([completion(is_valid=False, userName="\x00")], tamper=crashing_for(1000))
    assert result.findings == []
    assert r"'userName': '\x00'" in result.problem


def test_a_request_that_hangs_is_a_should(campaign):
    async def hang(request, forward):
        if "userName" in request.body:
            await asyncio.sleep(1.2)
        return await forward(request)

    result = campaign([completion(userName="Ana")], tamper=hang, timeout=1)
    assert [(each.id, each.level) for each in result.findings] == [("fuzz.createCompletion.timeout", "SHOULD")]


@pytest.mark.parametrize("failing", [range(2, 5), range(2, 99, 2)], ids=["a burst", "every other"])
def test_a_provider_that_fails_at_times_is_no_finding(campaign, failing):
    counter = itertools.count(1)
    tamper = before(lambda request: next(counter) in failing and error(request, 500), COMPLETE)
    assert campaign([completion()] * 4, tamper=tamper).findings == []


@pytest.mark.parametrize(
    ("status", "data", "named"),
    [(500, {}, "unavailable"), (401, {}, "key"), (403, {"code": "PLAN_LIMIT"}, "plan"), (402, {}, "402")],
)
def test_an_outage_an_expired_key_or_a_spent_quota_is_inconclusive(campaign, status, data, named):
    def refuse(request):
        return error(request, status, **data) if request.method == "POST" or status == 401 else None

    result = campaign([completion()] * 9, tamper=from_request(13, refuse))
    assert result.findings == []
    assert named in result.problem


@pytest.mark.parametrize("share", [0.5, 0.8, 1])
def test_a_model_that_declines_is_no_finding(campaign, share):
    random = Random(1)

    def decline(request, response):
        if random.random() < share:
            response.body = {"content": "I would rather not."}

    asked = [
        completion(response_format=json_schema(SMALL_SCHEMA)),
        completion(tools=[WEATHER], tool_choice="required"),
    ]
    result = campaign(asked * 8, tamper=after(decline, COMPLETE))
    assert ([each.id for each in result.findings if each.level == "MUST"], result.problem) == ([], "")


def test_a_value_that_never_fits_is_found_and_shrunk_to_its_property(campaign):
    def ignores_the_minimum(request, response):
        if "serial" in response.body.get("parsed", {}):
            response.body["parsed"]["serial"] = 1
            response.body["content"] = json.dumps(response.body["parsed"])

    schema = record(**{name: EVERY_KEYWORD[name] for name in ("colour", "serial", "label")})
    result = campaign([completion(response_format=json_schema(schema))], tamper=after(ignores_the_minimum, COMPLETE))
    assert ids(result) == ["fuzz.createCompletion.structured-schema"]
    sent = json.loads(result.findings[0].failure.exchanges[-1].request_body)
    assert list(sent["response_format"]["json_schema"]["schema"]["properties"]) == ["serial"]


@pytest.mark.parametrize("event", [{"status": 400, "message": "No"}, {"message": "No"}], ids=["status", "no status"])
def test_a_streams_error_event_is_a_refusal(campaign, event):
    def refuse(request):
        if request.body.get("responseMode") == "stream":
            raw = f"event: error\ndata: {json.dumps(event)}\n\nevent: done\ndata: {{}}\n\n".encode()
            return Response(200, {"content-type": "text/event-stream"}, raw)
        return None

    invalid = completion(is_valid=False, responseMode="stream", model="other")
    assert campaign([invalid], tamper=before(refuse)).findings == []
    valid = completion(responseMode="stream")
    assert ids(campaign([valid], tamper=before(refuse))) == ["fuzz.createCompletion.usual-refused"]


def test_a_should_that_shrinks_to_a_request_of_the_guides_is_a_must(campaign):
    tamper = before(lambda request: request.body.get("language") == "ko" and error(request, 400))
    result = campaign([completion(language="ko", responseMode="sync")], tamper=tamper)
    assert ids(result) == ["fuzz.createCompletion.valid-refused"]
