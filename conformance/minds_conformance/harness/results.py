"""From the cases of the tests to one result for each rule."""

from collections.abc import Sequence
from typing import Any

from minds_conformance.harness.recorder import Case
from minds_conformance.settings import Settings
from minds_openapi.catalogue import Requirement, catalogue, testable_rules
from minds_reports.model import Outcome, Result, Unobservable

MAX_SHOWN = 3
MAX_SAMPLES = 2
_PRECEDENCE: tuple[Outcome, ...] = ("failed", "blocked", "passed", "untested")


def results(cases: Sequence[Case], settings: Settings, problem: str) -> list[Result]:
    by_rule: dict[str, list[Case]] = {rule: [] for rule in testable_rules()}
    for case in cases:
        by_rule[case.rule].append(case)
    for rule, own in by_rule.items():
        if not settings.selects(rule):
            own.append(Case(rule, "untested", "left out by --only"))
        elif not own:
            own.append(Case(rule, "blocked", problem or "its tests did not run"))
    return [_result(catalogue()[rule], own) for rule, own in by_rule.items()]


def unobservable() -> list[Unobservable]:
    return [
        Unobservable(**_described(rule), reason=rule.unobservable) for rule in catalogue().values() if rule.unobservable
    ]


def _result(rule: Requirement, cases: list[Case]) -> Result:
    outcome = next(outcome for outcome in _PRECEDENCE if any(case.outcome == outcome for case in cases))
    # Of an untested rule's cases, the one with the fewest needs says best how to unlock it.
    deciding = sorted((case for case in cases if case.outcome == outcome), key=lambda case: len(case.needs))
    needs = deciding[0].needs if outcome == "untested" else sorted({key for case in cases for key in case.needs})
    failures = {(f.expected, f.actual): f for case in reversed(deciding) if (f := case.failure)}
    return Result(
        **_described(rule),
        outcome=outcome,
        reason=deciding[0].reason,
        needs=needs,
        failures=list(reversed(failures.values()))[:MAX_SHOWN],
        exchanges=[exchange for case in deciding for exchange in case.exchanges][:MAX_SAMPLES],
        seconds=round(sum(case.seconds for case in cases), 3),
    )


def _described(rule: Requirement) -> dict[str, Any]:
    return {
        "id": rule.id,
        "level": rule.level,
        "sentence": rule.says,
        "basis": rule.basis,
        "section": rule.section,
        "area": rule.area,
        "operations": rule.operations,
    }
