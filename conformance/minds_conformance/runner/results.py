"""From the tests' observations to one result for each rule."""

from collections.abc import Sequence
from typing import Any

from minds_conformance.checks.responses import RESPONSE_CHECKS
from minds_conformance.runner.observations import Observation
from minds_conformance.scope import Scope
from minds_openapi.catalogue import Requirement, catalogue, testable_rules
from minds_reports.model import Failure, Outcome, Result, Symptom, Unobservable

MAX_SAMPLES = 2
_PRECEDENCE: tuple[Outcome, ...] = ("failed", "blocked", "passed", "untested", "inapplicable")


def results(observations: Sequence[Observation], scope: Scope, problem: str) -> list[Result]:
    by_rule: dict[str, list[Observation]] = {rule: [] for rule in testable_rules()}
    for observation in observations:
        by_rule[observation.rule].append(observation)
    for rule, own in by_rule.items():
        if option := scope.option_that_leaves_out(rule):
            own.append(Observation(rule, "untested", f"left out by {option}", left_out=True))
        elif not own:
            own.append(Observation(rule, "blocked", problem or "its tests did not run"))
    return [_result(catalogue()[rule], own) for rule, own in by_rule.items()]


def unobservable() -> list[Unobservable]:
    hidden = [rule for rule in catalogue().values() if rule.unobservable]
    return [Unobservable(**_described(rule), reason=rule.unobservable) for rule in hidden]


def _result(rule: Requirement, observations: list[Observation]) -> Result:
    ranked = sorted(observations, key=_rank)
    deciding = ranked[0]
    alike = [each for each in ranked if each.outcome == deciding.outcome]
    result = Result(
        **_described(rule),
        outcome=deciding.outcome,
        reason=deciding.reason,
        left_out=deciding.left_out,
        set_up_failed=deciding.set_up_failed,
        needs=deciding.needs,
        cases_not_run=sorted({each.case for each in observations if each.outcome == "untested"}),
        failures=_distinct_failures(alike),
        exchanges=[exchange for each in alike for exchange in each.exchanges][:MAX_SAMPLES],
        seconds=round(sum(each.seconds for each in observations), 3),
    )
    if result.outcome != "untested":
        result.needs = sorted({key for each in observations for key in each.needs})
    if result.outcome == "failed":
        obstacles = [each for each in ranked if each.outcome in ("failed", "blocked") and not each.set_up_failed]
        result.reason = next((each.reason for each in obstacles if each.reason), "")
    return result


def _rank(observation: Observation) -> tuple[int, ...]:
    """Puts first what says most about a rule, such as the test that the fewest fixtures would unlock."""
    return (
        _PRECEDENCE.index(observation.outcome),
        observation.set_up_failed,
        observation.left_out,
        not observation.needs,
        len(observation.needs),
        any(failure.during for failure in observation.failures),
    )


def _distinct_failures(observations: list[Observation]) -> list[Failure]:
    distinct: dict[tuple[str, Symptom | None], Failure] = {}
    for observation in observations:
        for failure in observation.failures:
            distinct.setdefault((failure.case, failure.symptom), failure)
    return list(distinct.values())


def _described(rule: Requirement) -> dict[str, Any]:
    return {
        "id": rule.id,
        "level": rule.level,
        "sentence": rule.says,
        "basis": rule.basis,
        "section": rule.section,
        "area": rule.area,
        "operations": rule.operations,
        "harm": rule.harm,
        "on_every_response": rule.id in RESPONSE_CHECKS,
    }
