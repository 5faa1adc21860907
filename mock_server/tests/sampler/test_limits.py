"""Schemas that are costly or odd get a value or a refusal, and nothing else."""

import asyncio

import pytest

from minds_mock.sampler import SchemaRefused, compile_schemas


def ref(number):
    return {"$ref": f"#/$defs/{number}"}


def chain(length, link, last, **root):
    """Definitions that each use the next one."""
    return {"$defs": {str(n): link(ref(n + 1)) for n in range(length)} | {str(length): last}, **ref(0), **root}


def nested(depth, wrap, schema):
    for _ in range(depth):
        schema = wrap(schema)
    return schema


def holding(schema):
    return {"type": "object", "properties": {"a": schema}, "required": ["a"]}


def array(items, count=1, **more):
    return {"type": "array", "items": items, "minItems": count, **more}


def string(pattern, **more):
    return {"type": "string", "pattern": pattern, **more}


ANSWERED = {
    "100 levels of arrays": nested(99, array, {"type": "null"}),
    "128 levels of objects": nested(63, holding, {"type": "null"}),
    "30 levels of not": nested(30, lambda inner: {"not": inner}, {"type": "null"}),
    "deep constant": {"const": nested(126, lambda inner: [inner], 1)},
    "long chain of optional references": chain(4000, lambda inner: {"properties": {"a": inner}}, {}),
    "giant bounds": {"type": "number", "minimum": 10**350, "multipleOf": 7},
    "tiny interval": {"type": "number", "exclusiveMinimum": 0, "maximum": 5e-324},
    "giant counts": {"type": "string", "maxLength": 10**300},
    "giant constant": {"enum": [10**4000]},
    "NUL": {"required": ["\0"], "properties": {"\0": string("^\0+$", format="\0")}},
    "backtracking pattern": string(r"^(a+)+(?=b)b$", minLength=60),
    "wide repeats": string(r"^\p{L}{200,5000}[\s\S]{0,100000}$"),
    "long string": string("^[a-z]+$", minLength=2_000),
    "long array": array({"type": "integer"}, 5000, uniqueItems=True),
    "long enum": array({"enum": [f"v{n}" for n in range(20_000)]}),
    "many properties": {"properties": {f"p{n}": {"type": "string"} for n in range(5000)}},
    "wide union": {"oneOf": [holding({"const": n}) for n in range(1000)]},
    "costly optional part": {"properties": {"a": array(array({}, 9999), 9999)}},
}
REFUSED = {
    "reference to itself": {"$ref": "#"},
    "loop of references": chain(3, lambda inner: {"anyOf": [inner]}, ref(0)),
    "long chain of references": chain(5000, lambda inner: inner, {}),
    "long chain of required references": chain(3000, holding, {}),
    "multiplying allOf": chain(15, lambda inner: {"allOf": [dict(inner) for _ in range(8)]}, {"type": "integer"}),
    "multiplying anyOf": chain(15, lambda inner: {"anyOf": [dict(inner) for _ in range(8)]}, False),
    "multiplying with unevaluatedProperties": chain(
        15, lambda inner: {"allOf": [dict(inner) for _ in range(8)]}, {"type": "object"}, unevaluatedProperties=False
    ),
    "multiplying with unevaluatedItems": chain(
        15, lambda inner: {"allOf": [dict(inner) for _ in range(8)]}, {"type": "array"}, unevaluatedItems=False
    ),
    "doubling value": chain(40, lambda inner: holding(inner) | {"additionalProperties": inner, "minProperties": 2}, {}),
    "doubling choices": {
        "type": "integer",
        "allOf": [{"anyOf": [{"minimum": n}, {"minimum": n + 1}]} for n in range(60)],
        "maximum": 0,
    },
    "many dependencies": {
        "type": "object",
        "dependentRequired": {f"p{n}": [f"p{n + 1}"] for n in range(3000)},
        "propertyNames": False,
        "minProperties": 1,
    },
    "endless string": {"type": "string", "minLength": 10**300},
    "endless pattern": string("^((a{99999}){99999}){99999}$"),
    "hopeless backtracking": string(r"^(a*)*(a*)*\1\2(?=b)c$", minLength=40),
    "deep pattern": string("(" * 500 + ")" * 500),
    "many patterns": {"allOf": [string(rf"\p{{L}}{{2}}{n}") for n in range(5000)]},
    "many properties required": {"type": "object", "minProperties": 10**9},
    "repeated large constant": array({"const": ["x" * 100] * 3000}, 5000),
    "repeated long string": array({"type": "string", "minLength": 100_000}, 5000),
    "many multiples": {
        "type": "number",
        "exclusiveMinimum": 0,
        "maximum": 1,
        "allOf": [{"multipleOf": 10**390 + n} for n in range(2000)],
    },
    "long name repeated": array({"type": "object", "required": ["x" * 400_000]}, 9000),
    "lookahead from every character": string(r"^(?:(?=.*b).)*c$", enum=["a" * 100_000 + "b"]),
    "endless mutual recursion": {
        "$defs": {str(n): {"anyOf": [holding(ref(m)) for m in range(12)]} for n in range(12)},
        **ref(0),
    },
    "too many digits": {"minimum": 10**5000},
    "lone surrogate": {"const": "\ud83d"},
    "too many subschemas": {"anyOf": [{} for _ in range(100_000)]},
    "long paths": {"properties": {"x" * 500_000: {"anyOf": [{"$anchor": "a"} for _ in range(9000)]}}, **ref(0)},
}


@pytest.mark.parametrize("name", ANSWERED)
def test_a_costly_schema_is_answered(name, sample):
    [schema] = asyncio.run(compile_schemas([ANSWERED[name]]))
    assert schema.fits(sample(ANSWERED[name]))


@pytest.mark.parametrize("name", REFUSED)
def test_a_hopeless_schema_is_refused(name, sample):
    with pytest.raises(SchemaRefused):
        sample(REFUSED[name])


def test_checking_a_value_is_bounded_too():
    costly = chain(4, lambda inner: {"allOf": [dict(inner) for _ in range(8)]}, {"type": "integer"})
    [schema] = asyncio.run(compile_schemas([{"$defs": costly["$defs"], "items": ref(0)}]))
    assert schema.fits([1])
    assert not schema.fits(list(range(1000)))
