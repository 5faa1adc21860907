"""Each specimen with one thing wrong: a field gone, of another type, or past a limit."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from minds_conformance.checks.bodies import HELLO, Json, ask, conversation, user
from minds_conformance.checks.tools import WEATHER, tool
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.case import COMPLETE, CREATE, SEND, Step
from minds_conformance.fuzz.oracle.faults import faults_of
from minds_conformance.fuzz.trees import put, walk
from minds_openapi.spec import api_spec

_REPLACEMENTS: list[Any] = [ABSENT, None, "", " ", "other", 7, True, ["other"], {"other": 1}]
# Beyond what some parsers take, or not JSON at all.
_RAW_VALUES = [b"1e999", b"NaN", b"9" * 5000, b"[" * 5000 + b"]" * 5000, b'"caf\xe9"', b'"\x00"', b"{"]


def damaged(specimens: list[Step]) -> tuple[list[Step], list[Step]]:
    """One step for each fault in each place, and then all the others."""
    refusable: dict[object, Step] = {}
    others = []
    for place, step in [*_one_place_changed(specimens), *enumerate(_across_fields(specimens))]:
        faults = faults_of(step)
        if not faults or refusable.setdefault((step.operation, place, *faults), step) is not step:
            others.append(step)
    return list(refusable.values()), others


def _one_place_changed(specimens: list[Step]) -> Iterator[tuple[object, Step]]:
    done = set()
    for step in specimens:
        for place, node in walk(step.body):
            spot = (step.operation, place, type(node), dig(step.body, *place[:2], "role"))
            if spot not in done:
                done.add(spot)
                for new in _REPLACEMENTS:
                    yield (spot, new is ABSENT, new == " "), Step(step.operation, put(step.body, place, new))


def _across_fields(specimens: list[Step]) -> Iterator[Step]:
    spec = api_spec()
    selections = [step.body for step in specimens if step.operation == CREATE and len(step.body) == 1]
    selections.append({"mindIds": [selections[0]["mindId"]]})
    yield from (Step(CREATE, one | other) for one, other in combinations(selections, 2) if one.keys() != other.keys())
    too_many = [tool(f"tool_{number}") for number in range(spec.schema("Tools")["maxItems"] + 1)]
    reserved = [[WEATHER, tool(name)] for each in spec.schema("InternalTool")["anyOf"] for name in each["enum"]]
    for tools in (too_many, [WEATHER, tool("between"), WEATHER], *reserved):
        yield Step(COMPLETE, ask(tools=tools))
    limits: Json = spec.schema("CompletionRequest")["properties"]
    yield Step(COMPLETE, conversation(*[user(HELLO)] * (limits["messages"]["maxItems"] + 1)))
    yield Step(COMPLETE, ask(participants=["Guest"] * (limits["participants"]["maxItems"] + 1)))
    yield Step(SEND, {"content": HELLO, "endUserName": "n" * (spec.schema("ShortEndUserName")["maxLength"] + 1)})
    for operation in (CREATE, SEND, COMPLETE):
        yield from (Step(operation, body) for body in (["other"], "other", b"other", b"", None))
        yield from (Step(operation, b'{"name": ' + raw + b"}") for raw in _RAW_VALUES)
