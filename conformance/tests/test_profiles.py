"""What each profile checks and costs."""

import pytest

from harness_support import before, error, outcomes
from harness_support.tampering import COMPLETE, generations
from minds_conformance.commands.estimate import COSTS
from minds_conformance.scope import PROFILES


def costs(stage):
    generated = sum(generations(request, response) for request, response in stage.log)
    completions = sum(request.operation == COMPLETE for request, _ in stage.log)
    return generated, completions, len(stage.log)


@pytest.mark.parametrize(
    ("profile", "least_rules", "most_generations", "most_completions"),
    [("free", 55, 0, 120), ("quick", 120, 60, 120), ("full", 170, 140, 450)],
)
def test_one_key_and_one_mind(stage, profile, least_rules, most_generations, most_completions):
    stage.keep_only_the_minimum()
    run = stage.run("--profile", profile, "--strict")
    generated, completions, requests = costs(stage)
    assert outcomes(run, "failed", "blocked") == {}
    assert len(outcomes(run, "passed")) >= least_rules
    assert run.generations == generated <= most_generations
    assert completions <= most_completions
    assert run.requests == requests
    assert costs(stage) == pytest.approx(tuple(COSTS[profile][0]), rel=0.1)


@pytest.mark.parametrize("profile", PROFILES)
def test_every_fixture(stage, profile):
    run = stage.run("--profile", profile, "--strict")
    assert run.exit_code == 0
    assert costs(stage) == pytest.approx(tuple(COSTS[profile][1]), rel=0.1)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_server_that_refuses_everything_never_passes(stage, profile):
    stage.keep_only_the_minimum()
    assert stage.serve(before(lambda request: error(request, 400))).run("--profile", profile).exit_code != 0


@pytest.mark.parametrize("refused", [b"messages", b'"tools"', b'"provider"', b'"content"'])
def test_the_free_profile_has_a_valid_twin_for_each_refusal(stage, refused):
    stage.keep_only_the_minimum()
    stage.serve(before(lambda request: refused in request.raw and error(request, 400)))
    run = stage.run("--profile", "free", "--only", "completion", "--only", "tools", "--only", "models")
    assert run.exit_code == 3
    assert outcomes(run, "blocked")
