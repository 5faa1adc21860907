import asyncio

import pytest

from minds_mock.sampler import SchemaRefused, compile_schemas

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema"
INTEGER, STRING = {"type": "integer"}, {"type": "string"}


def record(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def when(kind, then):
    return {"if": {"properties": {"kind": {"const": kind}}}, "then": then}


def list_of(kind):
    return {"$id": kind, "$ref": "list", "$defs": {"row": {"$dynamicAnchor": "row", "type": kind}}}


GENERIC_LIST = {
    "$id": "list",
    "type": "array",
    "minItems": 1,
    "items": {"$dynamicRef": "#row"},
    "$defs": {"row": {"$dynamicAnchor": "row"}},
}
SATISFIABLE = {
    "anchor": record(a={"$ref": "#it"}) | {"$defs": {"x": {"$anchor": "it", **INTEGER}}},
    "nested ids": record(a={"$ref": "sub/b.json"})
    | {
        "$id": "https://example.com/a.json",
        "$defs": {"b": {"$id": "sub/b.json", "$ref": "#/$defs/c", "$defs": {"c": INTEGER}}, "c": STRING},
    },
    "urn id": record(a={"$ref": "urn:x:a#/$defs/b"}) | {"$id": "urn:x:a", "$defs": {"b": INTEGER}},
    "components": record(a={"$ref": "#/components/schemas/A"}) | {"components": {"schemas": {"A": INTEGER}}},
    "dynamic reference": record(a={"type": "array", "items": {"$dynamicRef": "#n"}}) | {"$dynamicAnchor": "n"},
    "recursive reference": record(a={"items": {"$recursiveRef": "#"}})
    | {"$schema": DRAFT_2019, "$recursiveAnchor": True},
    "ignored siblings": record(a={"$ref": "#/definitions/n", **STRING})
    | {"$schema": DRAFT_7, "definitions": {"n": INTEGER}},
    "dependencies": record(a=INTEGER) | {"$schema": DRAFT_7, "dependencies": {"a": ["b"], "b": record(c=STRING)}},
    "nullable recursion": {"type": ["object", "null"], "properties": {"a": {"$ref": "#"}}, "required": ["a"]},
    "overlapping oneOf": {"oneOf": [{"type": "number"}, INTEGER]},
    "oneOf of multiples": INTEGER | {"oneOf": [{"multipleOf": 3}, {"multipleOf": 5}], "minimum": 15},
    "many conditions": record(kind={"enum": list(range(40))})
    | {"allOf": [when(n, record(**{f"p{n}": STRING})) for n in range(40)]},
    "one condition left": record(kind={"enum": list(range(20))}) | {"allOf": [when(n, False) for n in range(19)]},
    "contains": {
        "type": "array",
        "items": INTEGER,
        "allOf": [{"contains": {"minimum": 90}, "minContains": 2, "maxContains": 2}, {"contains": {"maximum": -5}}],
        "minItems": 5,
        "uniqueItems": True,
    },
    "contains past a prefix": {"type": "array", "prefixItems": [STRING, STRING], "contains": INTEGER},
    "closed tuple": {"type": "array", "allOf": [{"prefixItems": [STRING]}], "unevaluatedItems": False, "minItems": 1},
    "closed union": {"oneOf": [record(a=STRING), record(b=STRING)], "unevaluatedProperties": False},
    "map of codes": {"propertyNames": {"pattern": "^[A-Z]{3}$"}, "additionalProperties": INTEGER, "minProperties": 30},
    "map of listed keys": {"propertyNames": {"enum": ["x", "y"]}, "minProperties": 2},
    "map by patterns": {
        "patternProperties": {"^n_": INTEGER, "_s$": STRING},
        "additionalProperties": False,
        "minProperties": 3,
    },
    "one list for two types": record(ids=list_of("integer"), flags=list_of("boolean"))
    | {"$id": "https://schemas.invalid/root", "$defs": {"list": GENERIC_LIST}},
    "at most one": {"properties": {"a": STRING, "b": STRING}, "minProperties": 1, "maxProperties": 1},
    "unique fractions": {
        "type": "array",
        "items": {"type": "number", "exclusiveMinimum": 0, "maximum": 1},
        "minItems": 300,
        "uniqueItems": True,
    },
    "unique pairs": {
        "type": "array",
        "items": {"type": "array", "items": {"enum": [0, 1, 2]}, "minItems": 2, "maxItems": 2},
        "minItems": 9,
        "uniqueItems": True,
    },
    "unique records": {"type": "array", "items": record(id=INTEGER, name=STRING), "minItems": 200, "uniqueItems": True},
    "unique dates": {"type": "array", "items": STRING | {"format": "date"}, "minItems": 400, "uniqueItems": True},
    "unique mixed": {
        "type": "array",
        "items": {"enum": [1, True, 1.0, "1", 0, False]},
        "minItems": 5,
        "uniqueItems": True,
    },
    "cents": {"type": "number", "multipleOf": 0.01, "exclusiveMinimum": 1.1, "maximum": 1.2},
    "two steps": {"type": "number", "allOf": [{"multipleOf": 0.25}, {"multipleOf": 0.3}], "exclusiveMinimum": 0},
    "past float precision": INTEGER | {"exclusiveMinimum": 2**63, "exclusiveMaximum": 2**63 + 2},
    "large floats": {"type": "number", "exclusiveMinimum": 1e22, "maximum": 1.7976931348623157e308},
    "above a large float": {"type": "number", "exclusiveMinimum": 1.1e30},
    "neighbouring floats": {"type": "number", "exclusiveMinimum": 0.1, "exclusiveMaximum": 0.10000000000000003},
}


@pytest.mark.parametrize("name", SATISFIABLE)
def test_the_value_is_valid(name, sample, second_opinion):
    schema = SATISFIABLE[name]
    second_opinion(schema, sample(schema))


@pytest.mark.parametrize(
    ("schema", "path", "reason"),
    [
        (record(a={"type": "text"}), "/properties/a", "type must be one of"),
        (record(**{"a/b": {"minLength": -1}}), "/properties/a~1b", "minLength must be"),
        ({"items": [{}, 3]}, "/items/1", "must be an object or a boolean"),
        ({"required": "a"}, "", "required must be"),
        ({"properties": []}, "", "properties must be"),
        ({"anyOf": []}, "", "one or more"),
        ({"multipleOf": 0}, "", "greater than 0"),
        (record(a={"$ref": "https://example.invalid/a.json"}), "/properties/a", "outside"),
        (record(a={"$ref": "#/$defs/n"}) | {"$defs": {"n": {"enum": []}}}, "/$defs/n", "no value"),
        (
            record(a=record(b=STRING | {"minLength": 3, "maxLength": 2})),
            "/properties/a/properties/b",
            "greater than its maxLength",
        ),
        (record(a={"allOf": [STRING, INTEGER]}), "/properties/a", "no value"),
        (record(a=STRING | {"pattern": "^a$", "minLength": 2}), "/properties/a", "no value"),
        ({"required": ["a"], "additionalProperties": False}, "/additionalProperties", "no value"),
    ],
)
def test_a_refusal_says_where_and_why(schema, path, reason, sample):
    with pytest.raises(SchemaRefused, match=reason) as refusal:
        sample(schema)
    assert refusal.value.path == path


def test_a_refusal_says_which_schema_is_malformed():
    with pytest.raises(SchemaRefused) as refusal:
        asyncio.run(compile_schemas([{}, {"type": "text"}]))
    assert refusal.value.index == 1


def test_an_exotic_schema_points_to_scripts_and_still_judges_their_values(sample):
    exotic = INTEGER | {"minimum": 0, "maximum": 99, "not": {"enum": list(range(99))}}
    with pytest.raises(SchemaRefused, match=r"mock's limit.*script"):
        sample(exotic)
    [compiled] = asyncio.run(compile_schemas([exotic]))
    assert (compiled.fits(99), compiled.fits(98)) == (True, False)


def test_an_impossible_optional_property_is_left_out(sample):
    assert sample({"properties": {"a": INTEGER | {"minimum": 1, "maximum": 0}, "b": {"const": 1}}}) == {"b": 1}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({}, True),
        ({"anyOf": [STRING, record()]}, True),
        ({"type": ["null", "object"]}, True),
        (STRING, False),
        ({"anyOf": [STRING, INTEGER]}, False),
    ],
)
def test_an_object_is_preferred_at_the_root(schema, expected, sample):
    [compiled] = asyncio.run(compile_schemas([schema]))
    assert compiled.yields_object == isinstance(sample(schema), dict) == expected


def test_nullable_allows_null_but_does_not_prefer_it(sample):
    schema = record(a=STRING | {"nullable": True})
    [compiled] = asyncio.run(compile_schemas([schema]))
    assert isinstance(sample(schema)["a"], str)
    assert compiled.fits({"a": None})
    assert not compiled.fits({"a": 1})
    assert not compiled.fits({"a": object()})
