"""Tool histories: valid ones, and the same with a single corruption."""

from collections.abc import Callable

from hypothesis import strategies as st

from minds_conformance.checks.bodies import Json, assistant, user, without
from minds_conformance.checks.tools import CLOCK, WEATHER, call, calls, history, result
from minds_conformance.fuzz.case import COMPLETE, Step

Round = list[Json]  # an assistant message with calls, then their results

_NAMES = (WEATHER["name"], CLOCK["name"])
_CONTENTS = ('{"reading": 18}', "It is mild.", '{"error": "timeout"}', "[]", "18 °C, 晴れ")


def _changed(messages: Round, at: int, *new: Json) -> Round:
    return [*messages[:at], *new, *messages[at + 1 :]]


def _with_arguments(arguments: object) -> Callable[[Round, int], Round]:
    def corrupt(messages: Round, at: int) -> Round:
        made = messages[0]["tool_calls"]
        return _changed(messages, 0, calls(*_changed(made, at - 1, made[at - 1] | {"arguments": arguments})))

    return corrupt


# Each takes a round and the position of one of its results.
CORRUPTIONS: dict[str, Callable[[Round, int], Round]] = {
    "broken JSON as arguments": _with_arguments('{"city": '),
    "an array as arguments": _with_arguments(["Berlin"]),
    "an unknown id": lambda messages, at: [*messages, messages[at] | {"tool_call_id": "call_none"}],
    "another id": lambda messages, at: _changed(messages, at, messages[at] | {"tool_call_id": "call_none"}),
    "no id": lambda messages, at: [*messages, without(messages[at], "tool_call_id")],
    "before its call": lambda messages, at: [messages[at], *_changed(messages, at)],
    "another name": lambda messages, at: _changed(messages, at, messages[at] | {"name": "get_tide"}),
    "twice": lambda messages, at: [*messages, messages[at]],
    "missing": _changed,
}


def each_corruption() -> list[Step]:
    messages = [calls(call("call_a"), call("call_b", CLOCK["name"])), result("call_a"), result("call_b")]
    return [Step(COMPLETE, history(*corrupt(messages, at))) for corrupt in CORRUPTIONS.values() for at in (1, 2)]


@st.composite
def histories(draw: st.DrawFn) -> Step:
    rounds = [draw(_round(number)) for number in range(draw(st.integers(1, 3)))]
    valid = draw(st.booleans())
    if not valid:
        at = draw(st.integers(0, len(rounds) - 1))
        corrupt = CORRUPTIONS[draw(st.sampled_from(list(CORRUPTIONS)))]
        rounds[at] = corrupt(rounds[at], draw(st.integers(1, len(rounds[at]) - 1)))
    sequels = st.sampled_from([[], [assistant("It is mild."), user("And tomorrow?")]])
    return Step(COMPLETE, history(*(message for each in rounds for message in each + draw(sequels))), valid)


@st.composite
def _round(draw: st.DrawFn, number: int) -> Round:
    names = draw(st.lists(st.sampled_from(_NAMES), min_size=1, max_size=4))
    made = [call(f"call_{number}_{at}", name) for at, name in enumerate(names)]
    results = [
        result(each["id"], draw(st.sampled_from(_CONTENTS)), **draw(st.sampled_from([{}, {"name": each["name"]}])))
        for each in made  # no source promises that another order is accepted
    ]
    return [calls(*made) | {"content": draw(st.sampled_from(["", "Let me look."]))}, *results]
