from typing import Any

from minds_conformance.checks import responses
from minds_conformance.checks.bodies import HELLO, Json, ask, assistant, user, without
from minds_conformance.checks.chats import expect_completions_refused
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import reworded
from minds_conformance.checks.replies import (
    completion,
    completion_with,
    forced_call,
    given_completions_work,
    given_tools_work,
    plain_completion,
)
from minds_conformance.checks.tools import (
    CLOCK,
    CRATE_QUESTION,
    EVERY_TOOL_KEYWORD,
    TWO_QUESTIONS,
    WEATHER,
    WEATHER_QUESTION,
    call,
    called,
    calls,
    expect_call,
    expect_fit,
    expect_no_call,
    history,
    result,
    tool,
)
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Untested
from minds_conformance.runner.marks import requirement
from minds_openapi.spec import api_spec

TOOLS = api_spec().schema("Tools")
MAX_TOOLS: int = TOOLS["maxItems"]
RESERVED, VENDOR_RESERVED = (each["enum"] for each in api_spec().schema("InternalTool")["anyOf"])
CRATE = tool("register_crate", "Register a crate for shipping", **EVERY_TOOL_KEYWORD)
PING = tool("ping-server_2", "Check that the server is up")
LOOKALIKES = [tool("WEB_SEARCH_ARCHIVE"), tool("MY_GENERATE_IMAGE"), {**tool("lenient"), "strict": False}]


def _many(count: int) -> list[Json]:
    return [*LOOKALIKES, *(tool(f"t{number}", "Idle") for number in range(count - len(LOOKALIKES) - 1)), WEATHER]


def _expect_refused_anywhere(owner: Api, tools: dict[str, Any]) -> None:
    given_tools_work(owner)
    for what, bad in tools.items():
        bodies = {f"{what}, first": ask(tools=[bad, WEATHER]), f"{what}, last": ask(tools=[WEATHER, CLOCK, bad])}
        expect_completions_refused(owner, bodies)


def _several_calls(owner: Api, attempt: int = 0, **fields: Any) -> Reply:
    return completion(owner, ask(TWO_QUESTIONS, tools=[WEATHER, CLOCK], tool_choice="required", **fields), attempt)


@requirement("tools.at-limit")
def test_128_tools_are_accepted(owner: Api) -> None:
    """The last one is forced, so a list that was cut short shows."""
    given_tools_work(owner)
    fields = {"tools": _many(MAX_TOOLS), "tool_choice": {"name": WEATHER["name"]}}
    eventually(lambda n: expect_call(owner.complete(ask(reworded(WEATHER_QUESTION, n), **fields)), WEATHER["name"]))


@requirement("tools.over-limit")
def test_129_tools_are_refused(owner: Api) -> None:
    given_tools_work(owner)
    expect(owner.complete(ask(tools=_many(MAX_TOOLS + 1)))).status(400)


@requirement("tools.name-required")
def test_a_tool_needs_a_name(owner: Api) -> None:
    _expect_refused_anywhere(owner, {"no name": without(tool("x"), "name"), "an empty name": tool("")})


@requirement("tools.fields-required")
def test_a_tool_needs_a_description_and_parameters(owner: Api) -> None:
    _expect_refused_anywhere(owner, {f"no {name}": without(tool("x"), name) for name in ("description", "parameters")})


@requirement("tools.unique-names")
def test_tool_names_are_unique(owner: Api) -> None:
    given_tools_work(owner)
    again = tool(WEATHER["name"], "Another tool of the same name")
    bodies = {
        "the same tool twice": ask(tools=[WEATHER, WEATHER]),
        "two tools apart": ask(tools=[WEATHER, CLOCK, again]),
        "two tools after the first": ask(tools=[CLOCK, WEATHER, again]),
        "tool_choice none": ask(tools=[WEATHER, again], tool_choice="none"),
    }
    expect_completions_refused(owner, bodies)


@requirement("tools.reserved-names")
def test_internal_names_are_reserved(owner: Api) -> None:
    _expect_refused_anywhere(owner, {name: tool(name) for name in RESERVED})


@requirement("tools.reserved-vendor-name")
def test_the_vendors_internal_name_is_reserved(owner: Api) -> None:
    _expect_refused_anywhere(owner, {name: tool(name) for name in VENDOR_RESERVED})


@requirement("tools.calls")
def test_only_the_callers_tools_are_returned(owner: Api) -> None:
    """The last question invites the internal tools."""
    lure = ask("Search your knowledge and the web: what is new in your field?", tools=[WEATHER])
    for reply in (plain_completion(owner), forced_call(owner), _several_calls(owner), completion(owner, lure)):
        responses.only_callers_tools(given(reply).status(200).reply)


@requirement("tools.arguments")
def test_arguments_fit_the_parameters(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = owner.complete(
            ask(reworded(CRATE_QUESTION, number), tools=[CRATE], tool_choice={"name": CRATE["name"]})
        )
        expect_call(reply, CRATE["name"])
        expect_fit(reply, CRATE["parameters"], "tool_calls", called(reply).index(CRATE["name"]), "arguments")

    eventually(attempt)


@requirement("tools.arguments")
def test_every_calls_arguments_fit(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = given(_several_calls(owner, number)).status(200).reply
        for at in range(len(called(reply))):
            expect_fit(reply, WEATHER["parameters"], "tool_calls", at, "arguments")

    eventually(attempt)


@requirement("tools.choice-auto")
def test_auto_is_accepted(owner: Api) -> None:
    defaults = {"tools": [{**WEATHER, "strict": True}], "tool_choice": "auto", "parallel_tool_calls": True}
    expect(completion_with(owner, **defaults), "the defaults, spelled out").status(200)
    expect(completion_with(owner, tools=[]), "an empty list of tools").status(200)


@requirement("tools.choice-required")
def test_required_forces_a_call(owner: Api) -> None:
    """The question gives no reason for one. An earlier round, now over, is no excuse."""

    def attempt(number: int) -> None:
        body = history(calls(call("call_a")), result("call_a"), assistant("It is mild."), user(reworded(HELLO, number)))
        reply = owner.complete({**body, "tools": [PING, WEATHER], "tool_choice": "required"})
        expect_call(reply).fits("Completion")

    eventually(attempt)


@requirement("tools.choice-after-results")
def test_a_named_tool_is_called_after_results(owner: Api) -> None:
    eventually(lambda attempt: expect_call(_ping_after_results(owner, attempt), PING["name"]))


def _ping_after_results(owner: Api, attempt: int) -> Reply:
    body = history(calls(call("call_a")), result("call_a"))
    return completion(owner, {**body, "tools": [WEATHER, PING], "tool_choice": {"name": PING["name"]}}, attempt)


@requirement("tools.arguments")
def test_a_tool_without_parameters_gets_an_empty_object(owner: Api) -> None:
    reply = given(_ping_after_results(owner, 0)).status(200).reply
    if PING["name"] not in called(reply):
        raise Untested("the tool without parameters was not called")
    found = reply.get("tool_calls", called(reply).index(PING["name"]), "arguments")
    expect(reply).that(isinstance(found, dict), "arguments: {}", show(found))


@requirement("tools.choice-none")
def test_none_prevents_a_call(owner: Api) -> None:
    given_tools_work(owner)
    reply = owner.complete(ask(f"Use get_weather. {WEATHER_QUESTION}", tools=[CLOCK, WEATHER], tool_choice="none"))
    expect_no_call(reply, 200)


@requirement("tools.choice-named")
def test_a_named_tool_is_called(owner: Api) -> None:
    eventually(lambda attempt: expect_call(forced_call(owner, attempt), CLOCK["name"]))


@requirement("tools.choice-invalid")
def test_other_choices_are_refused(owner: Api) -> None:
    given_tools_work(owner)
    invalid: list[Any] = ["sometimes", "any", WEATHER["name"], 7, True, ["auto"], {"type": "function"}]
    bodies = {show(choice): ask(tools=[WEATHER], tool_choice=choice) for choice in invalid}
    expect_completions_refused(owner, bodies)


@requirement("tools.choice-unknown")
def test_an_undeclared_tool_cannot_be_forced(owner: Api) -> None:
    given_tools_work(owner)
    expect(owner.complete(ask(tools=[WEATHER], tool_choice={"name": CLOCK["name"]}))).refused()


@requirement("tools.choice-without-tools")
def test_a_choice_without_tools_is_ignored(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, tool_choice="required")).status(200).lacks("tool_calls")


@requirement("tools.serial")
def test_parallel_calls_can_be_switched_off(owner: Api) -> None:
    given_tools_work(owner)
    reply = _several_calls(owner, parallel_tool_calls=False)
    expect(reply).status(200).that(len(called(reply)) <= 1, "at most one call", f"calls to {show(called(reply))}")
