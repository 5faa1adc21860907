import json

import pytest

from minds_conformance.checks.bodies import Json, assistant, user, without
from minds_conformance.checks.chats import expect_completions_refused
from minds_conformance.checks.expect import as_set_up, eventually, expect, given
from minds_conformance.checks.facts import expect_answer, random_word
from minds_conformance.checks.replies import completion, forced_call
from minds_conformance.checks.tools import CLOCK, TEXT, WEATHER, call, calls, expect_call, history, result, tool
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.runner.marks import needs, requirement

A, B, C = "call_a", "call_b", "call_c"
BOTH = calls(call(A), call(B, CLOCK["name"]))
ROUND = [calls(call(C)), result(C)]
FOLLOW_UP = [assistant("It is mild."), user("Thank you. Anything else?")]
STORM = tool("get_storm", "Get the name of the storm that is over a city", city=TEXT)


def _expect_refused(owner: Api, histories: dict[str, list[Json]]) -> None:
    """Each fault at the end of a history, in its first round, and in its second."""
    given(completion(owner, history(*ROUND)), "a valid tool history").status(200)
    for what, messages in histories.items():
        bodies = {
            what: history(*messages),
            f"{what}, before a valid round": history(*messages, *ROUND),
            f"{what}, after a valid round": history(*ROUND, *messages, *FOLLOW_UP),
        }
        expect_completions_refused(owner, bodies)


@requirement("results.used")
@needs("recall")
@pytest.mark.parametrize("place", ["the first of two results", "the last of two results", "an earlier turn"])
def test_the_answer_uses_a_result(owner: Api, place: str) -> None:
    word, both = random_word(owner), calls(call(A, STORM["name"]), call(B))
    telling = result(A, json.dumps({"report": f"The name of the storm over Berlin is {word}."}))
    messages = {
        "the first of two results": [both, telling, result(B)],
        "the last of two results": [calls(*reversed(both["tool_calls"])), result(B), telling],
        "an earlier turn": [calls(call(A, STORM["name"])), telling, *ROUND, assistant("It is stormy.")],
    }[place]

    def ask_with_results(question: str) -> Reply:
        body = history(*messages, question=question)
        if place == "an earlier turn":  # left to choose, a model may well call the tool again
            body = {**history(*messages, user(question)), "tool_choice": "none"}
        return owner.complete({**body, "tools": [WEATHER, STORM]})

    expect_answer(ask_with_results, "What is the name of the storm over Berlin?", word)


@requirement("results.used")
def test_a_returned_call_can_be_answered(owner: Api) -> None:
    """With the target's own id and arguments, as a client would send them."""
    with as_set_up():
        made = eventually(lambda attempt: expect_call(forced_call(owner, attempt)).fits("Completion")).reply
    results = [result(each["id"], name=each["name"]) for each in made.items("tool_calls")]
    turn = {**calls(*made.items("tool_calls")), "content": "Let me look."}
    expect(owner.complete(history(*ROUND, turn, *results, *FOLLOW_UP))).after(made).status(200)


@requirement("results.any-order")
def test_parallel_results_come_in_any_order(owner: Api) -> None:
    given(completion(owner, history(*ROUND)), "a valid tool history").status(200)
    expect(owner.complete(history(BOTH, result(B), result(A)))).status(200)


@requirement("results.malformed-arguments")
def test_malformed_arguments_are_refused(owner: Api) -> None:
    histories = {
        "broken JSON as arguments": [calls(call(A, arguments='{"city": ')), result(A)],
        "an array as arguments": [calls(call(A, arguments=["Berlin"])), result(A)],
        "a number as the second call's arguments": [calls(call(A), call(B, arguments=7)), result(A), result(B)],
    }
    _expect_refused(owner, histories)


@requirement("results.id-required")
def test_a_result_needs_its_calls_id(owner: Api) -> None:
    anonymous_result = without(result(A), "tool_call_id")
    histories = {
        "a result without an id": [calls(call(A)), anonymous_result],
        "an extra result without an id": [calls(call(A)), result(A), anonymous_result],
    }
    _expect_refused(owner, histories)


@requirement("results.unknown-id")
def test_a_result_needs_a_call(owner: Api) -> None:
    histories = {
        "a result with another id": [calls(call(A)), result("call_z")],
        "an extra result": [calls(call(A)), result(A), result("call_z")],
        "a result with no call at all": [result(A)],
    }
    _expect_refused(owner, histories)
    expect(owner.complete(without(history(result(A)), "tools")), "a stray result in a request without tools").status(
        400
    )


@requirement("results.before-call")
def test_a_result_follows_its_call(owner: Api) -> None:
    histories = {
        "a result before its call": [result(A), calls(call(A))],
        "one of two results before the calls": [result(B), BOTH, result(A)],
    }
    _expect_refused(owner, histories)


@requirement("results.name-mismatch")
def test_a_results_name_is_its_calls(owner: Api) -> None:
    histories = {
        "the name of another declared tool": [calls(call(A)), result(A, name=CLOCK["name"])],
        "the other call's name on the second result": [BOTH, result(A), result(B, name=WEATHER["name"])],
    }
    _expect_refused(owner, histories)


@requirement("results.duplicate")
def test_a_call_has_one_result(owner: Api) -> None:
    histories = {
        "the same result twice": [calls(call(A)), result(A), result(A)],
        "a different second result, apart": [BOTH, result(A), result(B), result(A, "Cold")],
        "one result twice and one missing": [BOTH, result(A), result(A)],
        "a result again after the answer": [calls(call(A)), result(A), assistant("It is mild."), result(A)],
    }
    _expect_refused(owner, histories)


@requirement("results.missing")
def test_every_call_has_a_result(owner: Api) -> None:
    histories = {
        "no result": [calls(call(A))],
        "a user message in place of the result": [calls(call(A)), user("Well?")],
        "only the first of two results": [BOTH, result(A)],
        "only the second of two results": [BOTH, result(B)],
    }
    _expect_refused(owner, histories)
