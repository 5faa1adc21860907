"""Schemas that people wrote or that real generators emitted."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from minds_mock.instances import SchemaRefused

HERE = Path(__file__).parent
USER_CASES = {case["name"]: case for case in json.loads((HERE / "user_schemas.json").read_bytes())}
GENERATED = json.loads((HERE / "zod_schemas.json").read_bytes())
SATISFIABLE = GENERATED | {name: case["schema"] for name, case in USER_CASES.items() if case["expect"] != "400"}
QUESTIONS = ["", "Send order A-17 of 3 books to ada@example.org in Berlin by 2026-03-04."]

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
    "zod3 openApi3 tree": lambda value: value["value"]["next"] is None,
}


@pytest.mark.parametrize("name", SATISFIABLE)
def test_a_satisfiable_schema_gets_a_valid_value(name, answer, second_opinion):
    schema = SATISFIABLE[name]
    for seed, question in enumerate(QUESTIONS):
        value = answer(schema, question, seed)
        if name in CHECKS:
            assert CHECKS[name](value)
        elif name in DIALECTS:
            second_opinion({key: schema[key] for key in schema if key != "$schema"}, value, DIALECTS[name])
        else:
            second_opinion(schema, value)


@pytest.mark.parametrize("name", [name for name in USER_CASES if name not in SATISFIABLE])
def test_any_other_schema_is_refused(name, answer):
    with pytest.raises(SchemaRefused):
        answer(USER_CASES[name]["schema"])


PRINT_ANSWERS = """
import asyncio, json, sys
from minds_mock.instances import compile_schemas

async def main():
    for schema in json.load(sys.stdin):
        [compiled] = await compile_schemas([schema])
        print(compiled.steps, ascii(await compiled.instance(sys.argv[1], 7)))

asyncio.run(main())
"""


def test_values_and_steps_are_the_same_in_every_process():
    def answers(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-c", PRINT_ANSWERS, QUESTIONS[1]],
            input=json.dumps(list(SATISFIABLE.values())),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )

    assert answers("1") == answers("2")
