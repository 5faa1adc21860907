"""What the generators make, with no request sent."""

import sys
from contextlib import closing
from importlib import import_module
from itertools import islice

import pytest

from minds_conformance.checks.bodies import MODELS
from minds_conformance.checks.replies import LANGUAGES
from minds_conformance.client.api import Api
from minds_conformance.fuzz.generators import odd_strings
from minds_conformance.fuzz.generators.schedule import random_scenarios, sweep_scenarios
from minds_conformance.fuzz.json_tree import walk
from minds_conformance.fuzz.oracle.invalid import reasons_to_refuse
from minds_conformance.fuzz.oracle.kinds import level_of
from minds_conformance.fuzz.oracle.valid import is_promised
from minds_conformance.fuzz.safety import is_safe
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND
from minds_openapi.spec import api_spec

COMPLETIONS_A_MINUTE = 30  # by the vendor's document


@pytest.fixture
def swept(open_session):
    """Returns the steps of the sweeps that are safe to send."""

    def swept(seed=0):
        session = open_session(seed=seed)
        steps = [step for scenario in sweep_scenarios(Api.of(session)) for step in scenario]
        return [step for step in steps if is_safe(step, session.settings.target)]

    return swept


def test_a_seed_decides_the_scenarios_whatever_modules_are_loaded(stage, open_session, tmp_path, monkeypatch):
    stage.keep_only_the_minimum()

    def scenarios(seed):
        owner = Api.of(open_session(seed=seed))
        with closing(random_scenarios(owner, tmp_path)) as search:
            return sweep_scenarios(owner), list(islice(search, 200))

    first = scenarios(5)
    (tmp_path / "full_of_literals.py").write_text(f"WORDS = {[f'word{number}' for number in range(500)]}")
    monkeypatch.syspath_prepend(tmp_path)
    import_module("full_of_literals")
    assert scenarios(5) == first
    del sys.modules["full_of_literals"]
    assert sweep_scenarios(Api.of(open_session(seed=6))) != first[0]


def string_fields(schema, path=()):
    if "string" in schema.get("type", []):
        yield path
    for name, inner in schema.get("properties", {}).items():
        yield from string_fields(inner, (*path, name))
    for inner in (*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])):
        yield from string_fields(inner, path)


@pytest.mark.parametrize("operation", [CREATE, SEND, COMPLETE])
def test_every_string_field_of_the_spec_gets_the_odd_strings(swept, operation):
    """A field that is new in the spec fails here until one of the examples has it."""
    left_to_the_search = ("tools", "tool_choice", "response_format") if operation == SEND else ()
    reached = set()
    for step in swept():
        for path, node in walk(step.body):
            if step.operation == operation and isinstance(node, str) and odd_strings.ALL_AT_ONCE in node:
                reached.add(tuple(key for key in path if isinstance(key, str)))
    wanted = {path for path in string_fields(api_spec().operations[operation].body) if path[-1] != "url"}
    assert [path for path in wanted - reached if path[0] not in left_to_the_search] == []


@pytest.mark.parametrize("seed", range(5))
def test_the_sweeps_have_every_model_and_language_and_fit_a_rate_limit(swept, seed):
    steps = swept(seed)
    completions = [step for step in steps if step.operation == COMPLETE]
    promised = [step.body for step in completions if step.is_valid and is_promised(step)]
    assert {body.get("model") for body in promised} >= {model for models in MODELS.values() for model in models}
    assert {body.get("language") for body in promised} >= set(LANGUAGES)
    assert len(completions) <= 12 * COMPLETIONS_A_MINUTE
    for step in steps:
        assert all(level_of(reason) for reason in reasons_to_refuse(step))
        assert not (step.is_valid and reasons_to_refuse(step))
