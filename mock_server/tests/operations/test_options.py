"""Every sample schema over HTTP. The tests of `sampler` judge the values more closely."""

import json
from pathlib import Path

import jsonschema
import pytest

CASES = json.loads((Path(__file__).parents[1] / "sampler" / "user_schemas.json").read_bytes())
# `jsonschema` has to be told their dialect.
DIALECTS = {
    "tuple_items_without_dollar_schema": jsonschema.Draft7Validator,
    "boolean_exclusive_under_2020": jsonschema.Draft4Validator,
}


def as_format(api, schema):
    reply = api.complete(response_format={"type": "json_schema", "json_schema": {"name": "n", "schema": schema}})
    return reply, "response_format.json_schema.schema", lambda: reply.json()["parsed"]


def as_parameters(api, schema):
    reply = api.complete(tools=[{"name": "n", "description": "d", "parameters": schema}], tool_choice="required")
    return reply, "tools[0].parameters", lambda: reply.json()["tool_calls"][0]["arguments"]


@pytest.mark.parametrize("send", [as_format, as_parameters])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_sample_schema_gives_its_expected_result(api, case, send):
    schema = case["schema"]
    reply, field, value = send(api, schema)
    if case["expect"] == "400":
        assert reply.status_code == 400
        assert reply.json()["statusMessage"].startswith(f"{field} at #")
    elif case["name"] == "ecma_unicode_property":  # Python's `re` has no \p
        assert value()["n"].istitle()
    else:
        dialect = DIALECTS.get(case["name"]) or jsonschema.validators.validator_for(schema)
        rules = {key: schema[key] for key in schema if key != "$schema"}
        assert list(dialect(rules, format_checker=dialect.FORMAT_CHECKER).iter_errors(value())) == []


def test_a_backtracking_pattern_is_answered(api):
    schema = {"type": "object", "required": ["a"], "properties": {"a": {"pattern": "^(a+)+$", "const": "a" * 60 + "!"}}}
    assert as_format(api, schema)[0].status_code == 400
