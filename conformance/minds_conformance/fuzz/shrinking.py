"""Makes a failing scenario smaller.

Hypothesis can shrink only what it drew, and takes hundreds of tries over it. Here a try may cost a generation.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from minds_conformance.checks.bodies import Json
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.json_tree import JsonPath, items_of, put, walk
from minds_conformance.fuzz.oracle.valid import is_acceptable
from minds_conformance.fuzz.scenario import FuzzStep, Scenario

MAX_TRIES = 80
_ORDINARY_TEXT = re.compile(r"[\w .,?/-]{0,60}", re.ASCII)
_SHORT_ARRAY = 3  # items; a longer one is halved before its items are dropped one by one


def shrink(scenario: Scenario, still_fails: Callable[[Scenario], bool]) -> None:
    """Calls `still_fails` with ever smaller scenarios. The last one for which it is true is the smallest."""
    candidates = list(_smaller_scenarios(scenario))
    position = 0
    has_shrunk = False
    for _ in range(MAX_TRIES):
        if position >= len(candidates) and has_shrunk:
            position, has_shrunk = 0, False  # what was needed in a larger scenario may not be any more
        if position >= len(candidates):
            return
        if still_fails(candidates[position]):
            candidates = list(_smaller_scenarios(candidates[position]))
            has_shrunk = True
        else:
            position += 1


def _smaller_scenarios(scenario: Scenario) -> Iterator[Scenario]:
    for index in reversed(range(len(scenario) - 1)):
        yield scenario[:index] + scenario[index + 1 :]
    for index in reversed(range(len(scenario))):
        for step in _smaller_steps(scenario[index]):
            yield *scenario[:index], step, *scenario[index + 1 :]


def _smaller_steps(step: FuzzStep) -> Iterator[FuzzStep]:
    if step.is_valid:
        for body in _without_whole_parts(step.body):
            smaller = replace(step, body=body)
            if is_acceptable(smaller):
                yield smaller
        return
    for half in _halves(step.unknown_id_suffix):
        yield replace(step, unknown_id_suffix=half)
    for path, node in walk(step.body):
        for less in (ABSENT, *_halves(node)):
            yield replace(step, body=put(step.body, path, less))


def _without_whole_parts(body: Any) -> Iterator[Any]:
    """Yields the body less a field, an item of a field, a round of calls, or a property of a schema."""
    for path, node in walk(body):
        is_field = len(path) == 1
        is_item_of_field = len(path) == 2 and isinstance(path[1], int)
        if is_field or is_item_of_field:
            yield put(body, path, ABSENT)
        if path == ("messages",):
            for messages in _without_a_round(node):
                yield put(body, path, messages)
        properties = dig(node, "properties")
        if isinstance(properties, dict) and len(properties) > 1:
            for name in properties:
                yield _without_property(body, path, name)


def _without_a_round(messages: list[Json]) -> Iterator[list[Json]]:
    """Yields the messages less one with calls and its results, or less a question and its answer."""
    for start, message in enumerate(messages):
        if "tool_calls" in message:
            yield messages[:start] + messages[start + 1 + len(message["tool_calls"]) :]
        elif message["role"] == "user":
            yield messages[:start] + messages[start + 2 :]


def _without_property(body: Any, schema: JsonPath, name: str) -> Any:
    required = [each for each in items_of(dig(body, *schema, "required")) if each != name]
    body = put(body, (*schema, "properties", name), ABSENT)
    return put(body, (*schema, "required"), required)


def _halves(value: Any) -> list[Any]:
    """Returns the halves of an odd text or a long array. Anything else stays whole."""
    is_odd_text = isinstance(value, str) and len(value) > 1 and not _ORDINARY_TEXT.fullmatch(value)
    if not is_odd_text and len(items_of(value)) <= _SHORT_ARRAY:
        return []
    middle = len(value) // 2
    return [value[middle:], value[:middle]]
