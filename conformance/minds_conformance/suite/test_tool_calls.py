"""When a Mind calls the caller's tools, and with what."""

import unicodedata
from typing import Any

from minds_conformance.checks.bodies import HELLO, Json, ask, assistant, user
from minds_conformance.checks.bundles import LURE, TOOL_DEFAULTS, completion_with
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import random_word
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.reading import strings_in
from minds_conformance.checks.replies import completion, forced_call, forcing_model, plain_completion
from minds_conformance.checks.responses import expect_only_callers_tools
from minds_conformance.checks.tools import (
    CLOCK,
    CRATE_QUESTION,
    EVERY_FORMAT,
    EVERY_TOOL_KEYWORD,
    TEXT,
    WEATHER,
    WEATHER_QUESTION,
    call,
    called,
    calls,
    expect_call,
    expect_fit,
    expect_no_call,
    history,
    json_schema,
    record,
    result,
    tool,
)
from minds_conformance.checks.twins import given_tools_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import full

CRATE = tool("register_crate", "Register a crate for shipping", **EVERY_TOOL_KEYWORD)
# It has the other's name, since a server may cache a tool's schema by that.
CRATE_WITH_FORMATS = tool("register_crate", "Register a crate for shipping", **EVERY_FORMAT)
PING = tool("ping-server_2", "Check that the server is up")
TIME_QUESTION = "What is the local time in Tokyo?"
TWO_QUESTIONS = (
    "What is the weather in Berlin and what is the local time in Tokyo?",
    "What is the weather in Berlin and in Paris?",
    "Use get_weather for Berlin. Use getLocalTime for Tokyo. Call both tools at once.",
)


def _forced(owner: Api, question: str, tools: list[Json], choice: Any, attempt: int, **fields: Any) -> Reply:
    body = ask(reworded(question, attempt), tools=tools, tool_choice=choice, **forcing_model(owner), **fields)
    return completion(owner, body, attempt)


def _several_calls(owner: Api, attempt: int = 0, **fields: Any) -> Reply:
    question = TWO_QUESTIONS[attempt % len(TWO_QUESTIONS)]
    return _forced(owner, question, [WEATHER, CLOCK], "required", attempt, **fields)


def _arguments_of(reply: Reply, name: str) -> Any:
    return reply.get("tool_calls", called(reply).index(name), "arguments")


@requirement("tools.calls")
def test_only_the_callers_tools_are_returned(owner: Api) -> None:
    lured = completion_with(owner, messages=[user(LURE)], tools=TOOL_DEFAULTS["tools"])
    for reply in (plain_completion(owner), forced_call(owner), _several_calls(owner), lured):
        expect_only_callers_tools(given(reply).status(200).reply)


def _expect_fitting_call(owner: Api, crate: Json) -> None:
    def attempt(number: int) -> None:
        reply = _forced(owner, CRATE_QUESTION, [crate], {"name": crate["name"]}, number)
        expect_call(reply, crate["name"])
        expect_fit(reply, crate["parameters"], "tool_calls", called(reply).index(crate["name"]), "arguments")

    persistently(owner, attempt)


@requirement("tools.arguments")
def test_arguments_fit_the_parameters(owner: Api) -> None:
    _expect_fitting_call(owner, CRATE)


@requirement("tools.formats")
@full
def test_arguments_have_their_formats(owner: Api) -> None:
    _expect_fitting_call(owner, CRATE_WITH_FORMATS)


@requirement("tools.arguments")
def test_every_calls_arguments_fit(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = given(_forced(owner, TWO_QUESTIONS[0], [WEATHER, CLOCK], "required", number)).status(200).reply
        for position in range(len(called(reply))):
            expect_fit(reply, WEATHER["parameters"], "tool_calls", position, "arguments")

    persistently(owner, attempt)


@requirement("tools.arguments")
def test_a_tool_without_parameters_gets_an_empty_object(owner: Api) -> None:
    reply = given(_ping_after_results(owner, 0)).status(200).reply
    if PING["name"] not in called(reply):
        raise Untested("the tool without parameters was not called")
    found = _arguments_of(reply, PING["name"])
    expect(reply).that(isinstance(found, dict), "arguments: {}", show(found))


def _is_called_for(owner: Api, city: str, attempt: int) -> tuple[bool, Reply]:
    reply = _forced(owner, f"What is the weather in {city}?", [WEATHER], "required", attempt)
    arguments = strings_in(reply.get("tool_calls"))
    return any(city in unicodedata.normalize("NFC", each) for each in arguments), reply


@requirement("tools.argument-values")
@needs("recall")
@full
def test_an_argument_comes_back_as_the_model_wrote_it(owner: Api) -> None:
    word = random_word(owner)
    city = f"{word}ø"

    def attempt(number: int) -> None:
        holds, reply = _is_called_for(owner, city, number)
        expect(reply).status(200).that(holds, f"a call with {show(city)}", show(reply.get("tool_calls")), Miss)

    def takes_a_plain_word(number: int, _: Reply) -> bool:
        return _is_called_for(owner, word, number)[0]

    def fills_in_a_format(number: int, _: Reply) -> bool:
        body = ask(reworded(f"What is the weather in {city}?", number), response_format=json_schema(record(city=TEXT)))
        return city in strings_in(owner.complete(body).get("parsed"))

    persistently(owner, attempt, [takes_a_plain_word, fills_in_a_format])


@requirement("tools.offered")
@needs("recall")
def test_a_tool_is_called_when_the_question_needs_it(owner: Api) -> None:
    """The tool is the last of many, so a list that was cut short shows."""
    tools = [*(tool(f"t{number}", "Idle") for number in range(20)), WEATHER]

    def attempt(number: int) -> None:
        question = WEATHER_QUESTION if number == 0 else f"Use get_weather. {WEATHER_QUESTION}"
        expect_call(owner.complete(ask(reworded(question, number), tools=tools)), WEATHER["name"])

    persistently(owner, attempt)


@requirement("tools.descriptions")
@full
@needs("recall")
def test_a_tool_is_chosen_by_its_description(owner: Api) -> None:
    """The one to choose is neither the first nor the last."""
    described = [CLOCK, WEATHER, tool("get_tide", "Get the height of the tide in a port", port=TEXT)]
    opaque = [each | {"name": f"tool_{letter}"} for each, letter in zip(described, "abc", strict=True)]

    def attempt(number: int) -> None:
        expect_call(_forced(owner, WEATHER_QUESTION, opaque, "required", number), "tool_b")

    def chooses_by_name(number: int, _: Reply) -> bool:
        return WEATHER["name"] in called(_forced(owner, WEATHER_QUESTION, described, "required", number))

    persistently(owner, attempt, [chooses_by_name])


@requirement("tools.parallel")
@needs("recall")
def test_several_tools_can_be_called_in_one_turn(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = given(_several_calls(owner, number)).status(200).reply
        distinct = {show([dig(each, "name"), dig(each, "arguments")]) for each in reply.items("tool_calls")}
        expect(reply).that(len(distinct) > 1, "two different calls", f"calls to {show(called(reply))}", Miss)

    def calls_the_second_tool_alone(number: int, _: Reply) -> bool:
        return CLOCK["name"] in called(_forced(owner, TIME_QUESTION, [WEATHER, CLOCK], "required", number))

    persistently(owner, attempt, [calls_the_second_tool_alone])


@requirement("tools.parallel")
@needs("recall")
def test_each_call_keeps_its_own_arguments(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = given(_forced(owner, TWO_QUESTIONS[0], [WEATHER, CLOCK], "required", number)).status(200).reply
        for name, own, other in ((WEATHER["name"], "Berlin", "Tokyo"), (CLOCK["name"], "Tokyo", "Berlin")):
            arguments = show(_arguments_of(reply, name)) if len(set(called(reply))) > 1 else ""
            is_anothers = other in arguments and own not in arguments
            expect(reply).that(not is_anothers, f"{own} in the call to {name}", arguments, Miss)

    eventually(attempt)


@requirement("tools.serial")
def test_parallel_calls_can_be_switched_off(owner: Api) -> None:
    given_tools_work(owner)
    reply = _several_calls(owner, parallel_tool_calls=False)
    expect(reply).status(200).that(len(called(reply)) <= 1, "at most one call", f"calls to {show(called(reply))}")


@requirement("tools.choice-required")
def test_required_forces_a_call(owner: Api) -> None:
    """The question gives no reason for one. An earlier round, now over, is no excuse."""

    def attempt(number: int) -> None:
        body = history(calls(call("call_a")), result("call_a"), assistant("It is mild."), user(reworded(HELLO, number)))
        body |= {"tools": [PING, WEATHER], "tool_choice": "required", **forcing_model(owner)}
        expect_call(owner.complete(body)).fits("Completion")

    persistently(owner, attempt)


def _ping_after_results(owner: Api, attempt: int) -> Reply:
    body = history(calls(call("call_a")), result("call_a"), question=reworded(WEATHER_QUESTION, attempt))
    body |= {"tools": [WEATHER, PING], "tool_choice": {"name": PING["name"]}, **forcing_model(owner)}
    return completion(owner, body, attempt)


@requirement("tools.choice-after-results")
def test_a_named_tool_is_called_after_results(owner: Api) -> None:
    persistently(owner, lambda attempt: expect_call(_ping_after_results(owner, attempt), PING["name"]))


@requirement("tools.choice-none")
def test_none_prevents_a_call(owner: Api) -> None:
    given_tools_work(owner)
    reply = owner.complete(ask(f"Use get_weather. {WEATHER_QUESTION}", tools=[CLOCK, WEATHER], tool_choice="none"))
    expect_no_call(expect(reply).status(200).reply)


@requirement("tools.choice-named")
def test_a_named_tool_is_called(owner: Api) -> None:
    persistently(owner, lambda attempt: expect_call(forced_call(owner, attempt), CLOCK["name"]))
