import asyncio

import jsonschema
import pytest
from referencing import Registry

from minds_mock.sampler import Preferences, compile_schemas


class Generous(Preferences):
    def length(self, field):
        return 2

    def fills(self, field):
        return True


@pytest.fixture(scope="session")
def sample():
    """Gives a value for a schema, with its optional parts unless `smallest` is set."""

    async def compile_and_sample(schema, smallest):
        [compiled] = await compile_schemas([schema])
        return await compiled.sample(Preferences if smallest else Generous)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        yield lambda schema, smallest=False: runner.run(compile_and_sample(schema, smallest))


@pytest.fixture(scope="session")
def second_opinion():
    """Raises unless the `jsonschema` library, which the mock does not use, accepts the value."""

    def check(schema, value, default=jsonschema.Draft202012Validator):
        validator = jsonschema.validators.validator_for(schema, default)
        validator(schema, format_checker=validator.FORMAT_CHECKER, registry=Registry()).validate(value)

    return check
