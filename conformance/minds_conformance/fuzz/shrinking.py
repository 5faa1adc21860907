"""Makes a failing case smaller.

Hypothesis can shrink only what it drew, and takes hundreds of tries over it; here a try may cost a generation.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.case import Case, Step
from minds_conformance.fuzz.oracle.coherence import is_coherent
from minds_conformance.fuzz.trees import Place, listed, put, walk

MAX_TRIES = 80
_ORDINARY = re.compile(r"[\w .,?/-]{0,60}", re.ASCII)


def shrink(case: Case, still_fails: Callable[[Case], bool], may_go_on: Callable[[], bool]) -> None:
    """Calls `still_fails` with ever smaller cases. The last one that it confirms is the smallest."""
    at, progressed, smaller = 0, False, list(_smaller_cases(case))
    for _ in range(MAX_TRIES):
        if at >= len(smaller) and progressed:
            at, progressed = 0, False
        if at >= len(smaller) or not may_go_on():
            return
        if still_fails(smaller[at]):
            progressed, smaller = True, list(_smaller_cases(smaller[at]))
        else:
            at += 1


def _smaller_cases(case: Case) -> Iterator[Case]:
    for at in reversed(range(len(case) - 1)):
        yield (*case[:at], *case[at + 1 :])
    for at in reversed(range(len(case))):
        yield from ((*case[:at], step, *case[at + 1 :]) for step in _smaller_steps(case[at]))


def _smaller_steps(step: Step) -> Iterator[Step]:
    if step.valid:
        yield from filter(is_coherent, (replace(step, body=body) for body in _without_whole_parts(step.body)))
        return
    yield from (replace(step, stranger=text) for text in _halves(step.stranger))
    for place, node in walk(step.body):
        yield from (replace(step, body=put(step.body, place, less)) for less in (ABSENT, *_halves(node)))


def _without_whole_parts(body: Any) -> Iterator[Any]:
    """Less a field, an item of one or a schema's property: what remains is as acceptable as it was."""
    for place, node in walk(body):
        if len(place) == 1 or (len(place) == 2 and isinstance(place[1], int)):
            yield put(body, place, ABSENT)
        if place == ("messages",):
            yield from (put(body, place, part) for part in _without_a_turn(node))
        if isinstance(properties := dig(node, "properties"), dict) and len(properties) > 1:
            yield from (_without_property(body, place, name) for name in properties)


def _without_a_turn(messages: list[Any]) -> Iterator[list[Any]]:
    """Calls can only go together with their results."""
    starts = [at for at, message in enumerate(messages) if message["role"] != "tool"]
    for start, end in zip(starts, [*starts[1:], len(messages)], strict=False):
        if end - start > 1:
            yield messages[:start] + messages[end:]


def _without_property(body: Any, schema: Place, name: str) -> Any:
    required = [each for each in listed(dig(body, *schema, "required")) if each != name]
    return put(put(body, (*schema, "properties", name), ABSENT), (*schema, "required"), required)


def _halves(value: Any) -> list[Any]:
    is_odd_text = isinstance(value, str) and len(value) > 1 and not _ORDINARY.fullmatch(value)
    if is_odd_text or len(listed(value)) > 3:
        return [value[len(value) // 2 :], value[: len(value) // 2]]
    return []
