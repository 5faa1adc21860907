import re

import pytest

from minds_conformance.checks.bodies import HELLO, ask, conversation, oversized, user
from minds_conformance.checks.chats import anonymous
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.patience import persistently
from minds_conformance.checks.replies import forcing_model, plain_completion, plain_stream
from minds_conformance.checks.schemas import named_schema
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, WEATHER_QUESTION, expect_call, expect_fit
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, Reply
from minds_conformance.runner.marks import case, needs, requirement
from minds_conformance.suite.support.cases import full
from minds_conformance.target import Target

pytestmark = needs("streaming")

EVENTS = "text/event-stream"
OPENING_COMMENTS = re.compile(r"\A(?::[^\r\n]*[\r\n]+)+")
MIN_PADDING = 1024
HEARTBEAT_SECONDS = 15
STREAMED = {"responseMode": "stream"}


def _expect_events(reply: Reply, middle: str) -> None:
    schemas = {"start": "StartEvent", "result": "Completion", "error": "ErrorEvent", "done": "DoneEvent"}
    verifier = expect(reply).status(200).that(reply.media_type == EVENTS, EVENTS, reply.media_type or "no type")
    names, wanted = [event.name for event in reply.events], ["start", middle, "done"]
    verifier.that(names == wanted, f"the events {show(wanted)}", show(names))
    for name, data in reply.events:
        verifier.conforms(data, named_schema(schemas[name], "vendor"), f"a {name} event that fits the spec")
    if reply.seconds > 1.5 * HEARTBEAT_SECONDS:
        _, _, after_start = reply.text.partition("event:")
        has_comment = re.search(r"^:", after_start, re.MULTILINE)
        verifier.that(has_comment, "a heartbeat while the stream waits", "none")


def _given_a_stream(owner: Api) -> Reply:
    reply = plain_stream(owner)
    return given(reply).status(200).that(reply.is_stream, "an event stream", reply.media_type).reply


@requirement("stream.events")
def test_a_stream_has_its_three_events(owner: Api) -> None:
    _expect_events(plain_stream(owner), "result")


@requirement("stream.padding")
def test_a_stream_opens_with_padding(owner: Api) -> None:
    reply = _given_a_stream(owner)
    size = len(reply.text) - len(OPENING_COMMENTS.sub("", reply.text))
    expect(reply).that(size >= MIN_PADDING, "an opening comment of about 2 KB", f"{size} bytes")


@requirement("stream.result")
def test_the_result_is_the_whole_body(owner: Api) -> None:
    _given_a_stream(owner)
    reply = persistently(owner, lambda attempt: expect_fit(plain_stream(owner, attempt), SMALL_SCHEMA, "parsed")).reply
    if plain_completion(owner).get("messageId") is not ABSENT:
        expect(reply).that(reply.get("messageId") is not ABSENT, "a messageId, as without streaming", "none")


@requirement("stream.plain-errors")
def test_a_malformed_request_gets_no_stream(owner: Api) -> None:
    _given_a_stream(owner)
    expect(owner.complete(oversized(ask(**STREAMED))), "an oversized body").status(413)
    expect(owner.complete(conversation({"role": "wizard", "content": HELLO}, **STREAMED)), "an unknown role").status(
        400
    )


@requirement("stream.error-event")
@pytest.mark.parametrize(
    "cause",
    ["no key", "an unknown Mind", *(case(k, k) for k in ("minds.forbidden", "minds.not_ready", "minds.failing"))],
)
def test_an_error_keeps_its_status(owner: Api, target: Target, cause: str) -> None:
    _given_a_stream(owner)
    api, mind, status = {
        "no key": (anonymous(owner), owner.mind, 401),
        "an unknown Mind": (owner, unknown_id(), 404),
        "minds.forbidden": (owner, target.minds.forbidden, 403),
        "minds.not_ready": (owner, target.minds.not_ready, 409),
        "minds.failing": (owner, target.minds.failing, 500),
    }[cause]
    reply = api.complete(ask(**STREAMED), mind)
    if reply.ok:
        _expect_events(reply, "error")
    expect(reply).that(reply.outcome == status, f"status {status}", f"status {reply.summary}")


@requirement("stream.result")
@full
def test_the_result_has_the_tool_calls(owner: Api) -> None:
    _given_a_stream(owner)
    body = ask(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required", **STREAMED, **forcing_model(owner))
    persistently(owner, lambda _: expect_call(owner.complete(body), WEATHER["name"]))


@requirement("stream.events")
@full
@needs("uploads.slow")
def test_a_stream_that_waits_for_a_slow_file_has_them_too(owner: Api, target: Target) -> None:
    """The file takes 30 seconds to time out, which is the one way to see a heartbeat."""
    _expect_events(owner.complete(conversation(user(HELLO, target["uploads.slow"].attachment), **STREAMED)), "result")
