"""Every rule can fail."""

import pytest

from harness_support import outcomes
from harness_support.gateway import IS_THOROUGH, failing_gateway
from minds_conformance.runner.suite_run import marks_by_rule
from minds_openapi.catalogue import testable_rules as observable_rules
from mutants import MUTANTS


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: f"{mutant.rule}: {mutant.bug}")
def test_the_named_rule_kills_the_mutant(stage, monkeypatch, mutant):
    # No other run is using this server, and it does nothing late.
    monkeypatch.setattr("minds_conformance.suite.test_threads.PATIENCE", 0)
    monkeypatch.setattr("minds_conformance.suite.support.allowance.REFUND_SECONDS", 0)
    around = failing_gateway(mutant.rule + mutant.bug, rate=0.01 if IS_THOROUGH else 0)
    if mutant.prepare:
        mutant.prepare(stage)
    run = stage.serve(mutant.tamper, around, model=mutant.model).run("--only", mutant.rule, "--seed", 1)
    assert not stage.crashes, "the mutant itself is broken"
    assert mutant.rule in outcomes(run, "failed"), outcomes(run, "blocked")


def test_every_rule_has_a_mutant_and_every_mutant_a_rule():
    assert {mutant.rule for mutant in MUTANTS} == set(observable_rules())


def test_every_rule_has_a_test_and_every_test_a_rule():
    assert set(marks_by_rule()) == set(observable_rules())
