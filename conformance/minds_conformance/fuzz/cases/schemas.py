"""Schemas that use only the guide's keywords and that a short value fits, as a format or as a tool's parameters."""

from hypothesis import strategies as st

from minds_conformance.checks.bodies import Json, ask
from minds_conformance.checks.tools import CRATE_QUESTION, json_schema
from minds_conformance.fuzz.case import COMPLETE, SEND, Step

_NAMES = ("colour", "size", "serial", "label", "remark", "stops", "port", "fragile", "type", "name", "dueDate")
_WORDS = ("umber", "ochre", "Teal", "very dark", "écru", "7", "null")
_ONLY_IN_TOOLS: list[Json] = [
    *({"type": "string", "format": name} for name in ("date-time", "email", "uri")),
    *({"type": "string", "pattern": text} for text in ("^[A-Z]{3}-[0-9]{4}$", "^[a-z]+$", "^(in|out)_[0-9]{2}$")),
]


@st.composite
def requests_with_schemas(draw: st.DrawFn) -> Step:
    options: Json
    if draw(st.booleans()):
        options = {"response_format": json_schema(draw(_objects(2, [])))}
    else:
        tool = {"name": "register_crate", "description": "Register a crate"}
        choice = draw(st.sampled_from(["required", {"name": tool["name"]}]))
        options = {"tools": [tool | {"parameters": draw(_objects(2, _ONLY_IN_TOOLS))}], "tool_choice": choice}
    if draw(st.integers(0, 4)) == 4:
        return Step(SEND, {"content": CRATE_QUESTION, **options}, valid=True)
    return Step(COMPLETE, ask(CRATE_QUESTION, **options), valid=True)


@st.composite
def _objects(draw: st.DrawFn, depth: int, extras: list[Json]) -> Json:
    properties = draw(st.dictionaries(st.sampled_from(_NAMES), _values(depth, extras), min_size=1, max_size=4))
    required = [name for at, name in enumerate(properties) if not at or draw(st.integers(0, 3)) < 3]
    closed = draw(st.sampled_from([{"additionalProperties": False}, {}]))
    return {"type": "object", "properties": properties, "required": required, **closed}


def _values(depth: int, extras: list[Json]) -> st.SearchStrategy[Json]:
    choices = [
        _bounded({"type": "string"}, "minLength", "maxLength", st.integers(0, 40), slack=10),
        _bounded({"type": "integer"}, "minimum", "maximum", st.integers(-(10**5), 10**5)),
        _bounded({"type": "number"}, "minimum", "maximum", st.integers(-4000, 4000).map(lambda n: n / 4)),
        _enum("string", st.sampled_from(_WORDS)),
        _enum("integer", st.integers(-50, 50)),
        st.sampled_from([{"type": "boolean", "description": "Either will do"}, {"type": "null"}, *extras]),
    ]
    if depth:
        arrays = _values(depth - 1, extras).flatmap(
            lambda items: _bounded({"type": "array", "items": items}, "minItems", "maxItems", st.integers(0, 3))
        )
        choices += [arrays, _objects(depth - 1, extras)]
    return st.one_of(choices)


def _enum(kind: str, values: st.SearchStrategy[object]) -> st.SearchStrategy[Json]:
    return st.lists(values, min_size=1, max_size=3, unique=True).map(lambda enum: {"type": kind, "enum": enum})


@st.composite
def _bounded(
    draw: st.DrawFn, schema: Json, lower: str, upper: str, lows: st.SearchStrategy[float], slack: int = 0
) -> Json:
    """`slack` is for lengths: a model cannot count characters."""
    low = draw(lows)
    bounds = {lower: low, upper: low + slack + draw(st.integers(0, 3))}
    return schema | {keyword: bound for keyword, bound in bounds.items() if draw(st.booleans())}
