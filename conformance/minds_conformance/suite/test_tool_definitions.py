"""Which tools and tool choices a request may have."""

from typing import Any

from minds_conformance.checks.bodies import Json, ask, without
from minds_conformance.checks.bundles import TOOL_DEFAULTS, completion_with
from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.refusals import expect_completions_refused
from minds_conformance.checks.replies import forcing_model
from minds_conformance.checks.tools import CLOCK, WEATHER, WEATHER_QUESTION, expect_call, tool
from minds_conformance.checks.twins import given_completions_work, given_tools_work
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import free
from minds_openapi.spec import api_spec

MAX_TOOLS: int = api_spec().schema("Tools")["maxItems"]
RESERVED, VENDOR_RESERVED = (each["enum"] for each in api_spec().schema("InternalTool")["anyOf"])
LOOKALIKES = [tool("WEB_SEARCH_ARCHIVE"), tool("MY_GENERATE_IMAGE"), {**tool("lenient"), "strict": False}]


def _many(count: int) -> list[Json]:
    idle = [tool(f"t{number}", "Idle") for number in range(count - len(LOOKALIKES) - 1)]
    return [*LOOKALIKES, *idle, WEATHER]


def _expect_refused_anywhere(owner: Api, tools: dict[str, Any], status: int | None = None) -> None:
    given_tools_work(owner)
    bodies = {}
    for what, bad in tools.items():
        bodies[f"{what}, first"] = ask(tools=[bad, WEATHER])
        bodies[f"{what}, last"] = ask(tools=[WEATHER, CLOCK, bad])
    expect_completions_refused(owner, bodies, status)


@requirement("tools.at-limit")
def test_128_tools_are_accepted(owner: Api) -> None:
    """The last one is forced, so a list that was cut short shows."""
    given_tools_work(owner)
    fields = {"tools": _many(MAX_TOOLS), "tool_choice": {"name": WEATHER["name"]}, **forcing_model(owner)}

    def attempt(number: int) -> None:
        expect_call(owner.complete(ask(reworded(WEATHER_QUESTION, number), **fields)), WEATHER["name"])

    persistently(owner, attempt)


@requirement("tools.over-limit")
@free
def test_129_tools_are_refused(owner: Api) -> None:
    given_tools_work(owner)
    expect(owner.complete(ask(tools=_many(MAX_TOOLS + 1)))).refused()


@requirement("tools.name-required")
@free
def test_a_tool_needs_a_name(owner: Api) -> None:
    _expect_refused_anywhere(owner, {"no name": without(tool("x"), "name")})


@requirement("tools.fields-required")
@free
def test_a_tool_needs_a_description_and_parameters(owner: Api) -> None:
    tools = {
        "no description": without(tool("x"), "description"),
        "an empty name": tool(""),
        "no parameters": without(tool("x"), "parameters"),
    }
    _expect_refused_anywhere(owner, tools)


@requirement("tools.unique-names")
@free
def test_tool_names_are_unique(owner: Api) -> None:
    given_tools_work(owner)
    again = tool(WEATHER["name"], "Another tool of the same name")
    bodies = {
        "the same tool twice": ask(tools=[WEATHER, WEATHER]),
        "tool_choice none": ask(tools=[WEATHER, again], tool_choice="none"),
        "two tools after the first": ask(tools=[CLOCK, WEATHER, again]),
        "two tools apart": ask(tools=[WEATHER, CLOCK, again]),
    }
    expect_completions_refused(owner, bodies)


@requirement("tools.reserved-names")
@free
def test_internal_names_are_reserved(owner: Api) -> None:
    _expect_refused_anywhere(owner, {name: tool(name) for name in RESERVED})


@requirement("tools.reserved-vendor-name")
@free
def test_the_vendors_internal_name_is_reserved(owner: Api) -> None:
    _expect_refused_anywhere(owner, {name: tool(name) for name in VENDOR_RESERVED})


@requirement("tools.choice-auto")
def test_auto_is_accepted(owner: Api) -> None:
    expect(completion_with(owner, **TOOL_DEFAULTS), "the defaults, spelled out").status(200)


@requirement("tools.choice-invalid")
@free
def test_other_choices_are_refused(owner: Api) -> None:
    given_tools_work(owner)
    invalid: list[Any] = ["sometimes", "any", WEATHER["name"], 7, True, ["auto"], {"type": "function"}]
    bodies = {show(choice): ask(tools=[WEATHER], tool_choice=choice) for choice in invalid}
    expect_completions_refused(owner, bodies, essential=[show("sometimes")])


@requirement("tools.choice-unknown")
@free
def test_an_undeclared_tool_cannot_be_forced(owner: Api) -> None:
    given_tools_work(owner)
    expect(owner.complete(ask(tools=[WEATHER], tool_choice={"name": CLOCK["name"]}))).refused()


@requirement("tools.choice-without-tools")
def test_a_choice_without_tools_is_ignored(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, tools=[]), "an empty list of tools").status(200)
    expect(completion_with(owner, tool_choice="required")).status(200).lacks("tool_calls")
