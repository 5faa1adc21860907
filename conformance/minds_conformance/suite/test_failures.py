import re

import pytest

from minds_conformance.checks.bodies import HELLO, SMALL_MODELS, ask, conversation, turn, user, without
from minds_conformance.checks.chats import asker, open_chat, speakers
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import new_fact, unknown_id
from minds_conformance.checks.recall import Ask, Scene, asked_in, expect_fact_seen, in_chat
from minds_conformance.checks.replies import first_note
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import call, calls, force_a_call, history, tool
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.allowance import expect_free
from minds_conformance.suite.support.cases import STREAM, free, full
from minds_conformance.target import Override, Target

PROVIDER_DETAILS = re.compile(
    r"openai|anthropic|google|gemini|claude|gpt-|\bsk-[\w-]{4}|\bTraceback \(|\bat \S+ \(\S+:\d+", re.IGNORECASE
)


@shared
def _failure(owner: Api, route: str, mind: str) -> Reply:
    return asker(owner, route, mind)()


@shared
def _failure_in_chat(owner: Api, mind: str) -> tuple[Reply, Reply]:
    """The failure, and a note after it."""
    chat = open_chat(owner, mindId=mind)
    return chat.say(), chat.note()


@requirement("failures.keeps-chat")
def test_the_chat_outlasts_a_failure(owner: Api, failing_mind: str) -> None:
    given(first_note(owner, "single")).status(200)
    failure, note = _failure_in_chat(owner, failing_mind)
    expect(note, "a note after the failure").after(failure).status(200)


@requirement("failures.keeps-chat")
@needs("recall")
def test_its_messages_outlast_a_models_refusal(owner: Api, toolless_model: Override) -> None:
    """That is the one failure after which a Mind can still be asked."""
    fact = new_fact(owner)

    def open_scene() -> Ask:
        chat = open_chat(owner)
        given(chat.send(turn(fact.statement))).status(200)
        force_a_call(chat.say, toolless_model)
        return chat.say

    without_a_failure = asked_in(in_chat(owner, turn(fact.statement)))
    expect_fact_seen(owner, "a message before a failure", fact, Scene(open_scene, [without_a_failure]))


@requirement("failures.status")
def test_a_failed_generation_is_a_500(owner: Api, failing_mind: str) -> None:
    reply, _ = _failure_in_chat(owner, failing_mind)
    expect(reply).that(reply.status == 500, "status 500", f"status {reply.summary}")


@requirement("failures.status")
def test_it_is_a_500_among_several_minds_too(owner: Api, failing_mind: str) -> None:
    """The moderator may pass over the failing Mind, but not show its failure as a reply."""
    reply = open_chat(owner, mindIds=[failing_mind, owner.mind]).say("Would each of you please say hello?")
    verifier = expect(reply).that(reply.status in (200, 500), "status 500", f"status {reply.summary}")
    verifier.that(failing_mind not in speakers(reply), "status 500", "a reply from the failing Mind")
    if reply.failed:
        _expect_generic(reply)


@requirement("failures.generic")
def test_the_500_is_generic(owner: Api, failing_mind: str) -> None:
    reply, _ = _failure_in_chat(owner, failing_mind)
    _expect_generic(reply)


@requirement("failures.completion-generic")
@pytest.mark.parametrize("route", ["completion", STREAM])
def test_a_completions_500_is_generic(owner: Api, failing_mind: str, route: str) -> None:
    _expect_generic(_failure(owner, route, failing_mind))


def _expect_generic(reply: Reply) -> None:
    given(reply).that(reply.failed, "status 500", f"status {reply.summary}")
    text = reply.text
    if isinstance(reply.json, dict):
        text = show(without(reply.json, "url"))  # it may hold the target's own host, which can be anyone's cloud
    details = PROVIDER_DETAILS.findall(text)
    expect(reply).that(not details, "no details of the provider", f"a mention of {show(details)}")


@requirement("failures.error-type")
def test_the_500_has_its_error_type(owner: Api, failing_mind: str) -> None:
    reply = _failure(owner, "completion", failing_mind)
    verifier = expect(reply).that(reply.status == 500, "status 500", f"status {reply.summary}")
    verifier.equals("data.errorType", "ai_generation_error")


@requirement("failures.refund")
@full
@lengthy(4)
def test_a_failed_generation_is_refunded(metered: Api, failing_mind: str) -> None:
    expect_free(metered, asker(metered, "chat", failing_mind), "failed generations")


@requirement("failures.completion-refund")
@full
@pytest.mark.parametrize("route", ["completion", STREAM])
def test_a_failed_completion_is_refunded(metered: Api, failing_mind: str, route: str) -> None:
    expect_free(metered, asker(metered, route, failing_mind), "failed generations")


@requirement("failures.refusals-free")
@full
def test_refused_requests_cost_nothing(metered: Api, target: Target, failing_mind: str) -> None:
    """Invalid bodies go to the failing Mind, so even one that is wrongly accepted spends nothing."""
    chat = open_chat(metered, mindId=failing_mind)
    completions = [history(calls(call("call_a"))), ask(model="gpt-0-unknown"), ask(tools=[tool("WEB_SEARCH")])]
    if upload := target.uploads.foreign:
        completions.append(conversation(user(HELLO, upload.attachment)))

    def refusals() -> Reply:
        chat.say(model=SMALL_MODELS["openai"])
        chat.say(model="gpt-0-unknown", provider="openai")
        metered.send(unknown_id(), {"content": HELLO})
        metered.complete(ask(), target.minds.forbidden or unknown_id())
        replies = [metered.complete(body, failing_mind) for body in completions]
        return replies[0]

    expect_free(metered, refusals, "rounds of refused requests")


@requirement("plans.responses")
@free
@pytest.mark.parametrize("route", ["completion", "greeting", "chat"])
def test_no_responses_left(exhausted: Api, public_mind: str, route: str) -> None:
    reply = exhausted.complete({}) if route == "greeting" else asker(exhausted, route)()
    verifier = expect(reply).status(403).fits("PlanLimit", "vendor", at="data")
    kind = reply.get("data", "limitType")
    verifier.that(kind in ("responses", "messages"), "data.limitType: responses or messages", show(kind))


@requirement("plans.chats")
@free
def test_no_chats_left(chat_capped: Api, public_mind: str) -> None:
    reply = chat_capped.create_chat({"mindId": public_mind})
    expect(reply).status(403).fits("PlanLimit", "vendor", at="data").equals("data.limitType", "flows")
