import asyncio

import jsonschema
import pytest
from referencing import Registry

from minds_mock.instances import compile_schemas


@pytest.fixture(scope="session")
def answer():
    async def compile_and_answer(schema, text, seed):
        [compiled] = await compile_schemas([schema])
        return await compiled.instance(text, seed)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        yield lambda schema, text="", seed=0: runner.run(compile_and_answer(schema, text, seed))


@pytest.fixture(scope="session")
def second_opinion():
    """Raises unless the `jsonschema` library, which the mock does not use, accepts the value."""

    def check(schema, value, default=jsonschema.Draft202012Validator):
        validator = jsonschema.validators.validator_for(schema, default)
        validator(schema, format_checker=validator.FORMAT_CHECKER, registry=Registry()).validate(value)

    return check
