"""Schemas that people wrote or that real generators emitted."""

import json
from pathlib import Path

import jsonschema
import pytest

from minds_mock.sampler import SchemaRefused

HERE = Path(__file__).parent
USER_CASES = {case["name"]: case for case in json.loads((HERE / "user_schemas.json").read_bytes())}
GENERATED = json.loads((HERE / "zod_schemas.json").read_bytes())
SATISFIABLE = GENERATED | {name: case["schema"] for name, case in USER_CASES.items() if case["expect"] != "400"}

# `jsonschema` has to be told the dialect of schemas that do not state theirs truly.
DIALECTS = {
    "tuple_items_without_dollar_schema": jsonschema.Draft7Validator,
    "zod3 jsonSchema2019-09 numbers": jsonschema.Draft4Validator,
    "typebox module": jsonschema.Draft201909Validator,
    "zod3 openApi3 numbers": jsonschema.Draft4Validator,
    "boolean_exclusive_under_2020": jsonschema.Draft4Validator,
}
# It knows neither Unicode properties nor `nullable`, so these are given checks of their own.
CHECKS = {
    "ecma_unicode_property": lambda value: value["n"].isalpha() and value["n"].istitle(),
    # The digits count as parts of emoji.
    "zod3 emoji": lambda value: value["value"] in ("😀", "3"),
    "zod4 emoji": lambda value: value["value"] in ("😀", "3"),
    "zod3 openApi3 tree": lambda value: value["value"]["next"] is None or value["value"]["next"]["next"] is None,
}


@pytest.mark.parametrize("name", SATISFIABLE)
def test_a_satisfiable_schema_gets_a_valid_value(name, sample, second_opinion):
    schema = SATISFIABLE[name]
    for smallest in (True, False):
        value = sample(schema, smallest)
        if name in CHECKS:
            assert CHECKS[name](value)
        elif name in DIALECTS:
            second_opinion({key: schema[key] for key in schema if key != "$schema"}, value, DIALECTS[name])
        else:
            second_opinion(schema, value)


@pytest.mark.parametrize("name", [name for name in USER_CASES if name not in SATISFIABLE])
def test_any_other_schema_is_refused(name, sample):
    with pytest.raises(SchemaRefused):
        sample(USER_CASES[name]["schema"])
