"""Makes requests with one thing wrong: a value gone, of another type, or past a limit."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from minds_conformance.checks.bodies import HELLO, ask, assistant, conversation, system, user
from minds_conformance.checks.tools import WEATHER, call, calls, history, json_schema, result, tool
from minds_conformance.client.reply import ABSENT
from minds_conformance.fuzz.json_tree import JsonPath, field_at, put, walk
from minds_conformance.fuzz.oracle import invalid
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep

# The other types come first, as the sweeps take the first replacement that gives each reason to refuse.
_REPLACEMENTS: list[Any] = [{"other": 1}, ["other"], 7, "other", ABSENT, None, "", " \t\r\n", " ", True]
_RARE_REPLACEMENTS: list[Any] = [[], {}, [None], [[]], False, 0, -1, 1.5, 2**63, "__proto__", "constructor"]
_SHALLOW = 3  # the length of the path to a field of a message or of a tool
_ODD_KEYS = ("__proto__", "constructor", "self", "")
# With these, a valid request would supply what a refusable one lacks.
_NO_OPTIONS = ("content", "message", "messages", "model", "provider")
# Beyond what some parsers take, or not JSON at all.
_RAW_VALUES = [b"1e999", b"NaN", b"9" * 5000, b"[" * 5000 + b"]" * 5000, b'"caf\xe9"', b'"\x00"', b"{"]
_MALFORMED_SCHEMAS: list[Any] = [
    {"type": "object", "properties": 7, "required": "other"},
    {"type": "object", "properties": {"code": {"type": "string", "pattern": "(["}, "size": None}},
]
# To change any other keyword could give a schema that nothing fits, on which a model may fairly fail.
_MUTABLE_KEYWORDS = ("type", "items", "description", "pattern")


class Mutations(NamedTuple):
    telling: list[FuzzStep]  # the likeliest causes of a crash, and one change for each reason to refuse
    others: list[FuzzStep]


def single_mutations(examples: list[FuzzStep]) -> Mutations:
    """Changes each place of the examples in each way."""
    mutations = Mutations([], [])
    done = set()
    for step in examples:
        for path, node in _mutable_places(step.body):
            place = (step.operation, field_at(step.body, path), type(node))
            if place not in done:
                done.add(place)
                _add_mutations(mutations, step, path, node)
    return mutations


def _add_mutations(mutations: Mutations, step: FuzzStep, path: JsonPath, node: Any) -> None:
    other_type = next(new for new in _REPLACEMENTS if type(new) is not type(node))
    # Most crashes come from these: code that takes for granted a value's type, its presence, or its first item.
    always_telling = [other_type]
    if len(path) <= _SHALLOW and isinstance(path[-1], str):
        always_telling.append(None)
    replacements = _REPLACEMENTS
    if isinstance(node, list | dict):
        empty = type(node)()
        replacements = [*replacements, empty]
        always_telling.append(empty)
    known_reasons = set(invalid.reasons_to_refuse(step))
    for new in replacements:
        mutated = FuzzStep(step.operation, put(step.body, path, new))
        reasons = set(invalid.reasons_to_refuse(mutated))
        if new in always_telling or reasons - known_reasons:
            known_reasons |= reasons
            mutations.telling.append(mutated)
        else:
            mutations.others.append(mutated)


def random_mutation(random: Random, step: FuzzStep) -> FuzzStep:
    """Changes one place of the request: replaces it, repeats or shuffles its items, or gives it an odd key."""
    places = list(_mutable_places(step.body))
    path, node = random.choice(places)
    replacements = _REPLACEMENTS + _RARE_REPLACEMENTS
    if isinstance(node, list) and node:
        replacements += [[*node, random.choice(node)], random.sample(node, len(node))] * 3
    if isinstance(node, dict):
        replacements += [node | {key: {"other": 1}} for key in _ODD_KEYS]
    return replace(step, body=put(step.body, path, random.choice(replacements)), is_valid=False)


def among_options(refusable: FuzzStep, valid: FuzzStep) -> FuzzStep:
    """Adds a valid request's options to one that must be refused. Checks get lost on the paths that those take."""
    options = {name: value for name, value in valid.body.items() if name not in _NO_OPTIONS}
    body = options | refusable.body
    if "message" in valid.body and "content" in body:
        body["message"] = body.pop("content")
    return FuzzStep(refusable.operation, body)


def _mutable_places(body: Any) -> Iterator[tuple[JsonPath, Any]]:
    for path, node in walk(body):
        is_inside_schema = "schema" in path[:-1] or "parameters" in path[:-1]
        if not is_inside_schema or (path[-1] in _MUTABLE_KEYWORDS and path[-2] != "properties"):
            yield path, node


def past_the_limits() -> Iterator[FuzzStep]:
    """Yields what no single change of an example gives, such as too many of a thing or a name that is taken."""
    yield FuzzStep(COMPLETE, ask(tools=[tool(f"tool_{number}") for number in range(invalid.MAX_TOOLS + 1)]))
    yield FuzzStep(COMPLETE, ask(tools=[WEATHER, tool("between"), WEATHER]))
    for name in invalid.INTERNAL_TOOLS + invalid.VENDORS_INTERNAL_TOOLS:
        yield FuzzStep(COMPLETE, ask(tools=[WEATHER, tool(name)]))
    exchanges = [user(HELLO), assistant()] * (invalid.MAX_MESSAGES // 2)
    yield FuzzStep(COMPLETE, conversation(*exchanges, user(HELLO)))
    yield FuzzStep(COMPLETE, ask(participants=["Guest"] * (invalid.MAX_PARTICIPANTS + 1)))
    yield FuzzStep(SEND, {"content": HELLO, "endUserName": "n" * (invalid.MAX_NAME_LENGTH + 1)})
    for lone_message in (system("Be brief."), assistant(), result("call_a")):
        yield FuzzStep(COMPLETE, conversation(lone_message))
    yield FuzzStep(COMPLETE, history(calls(call("call_a"), call("call_a")), result("call_a"), result("call_a")))
    for schema in _MALFORMED_SCHEMAS:
        yield FuzzStep(COMPLETE, ask(response_format=json_schema(schema)))
        yield FuzzStep(COMPLETE, ask(tools=[WEATHER | {"parameters": schema}]))


def broken_bodies() -> Iterator[FuzzStep]:
    """Yields bodies that are no JSON object, or that strain a parser."""
    for operation in (CREATE, SEND, COMPLETE):
        for body in (["other"], None, b"other", b"", "{}".encode("utf-8-sig"), "{}".encode("utf-16")):
            yield FuzzStep(operation, body)
        for raw in _RAW_VALUES:
            yield FuzzStep(operation, b'{"name": ' + raw + b"}")
