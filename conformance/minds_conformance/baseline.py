"""Known failures. A baseline changes the exit code, never the verdict."""

from pathlib import Path
from typing import Literal

import yaml
from msgspec import Struct
from msgspec.structs import replace

from minds_conformance.harness.expect import SET_UP_FAILED
from minds_conformance.harness.marks import WATCHERS
from minds_conformance.outcomes import UsageError
from minds_openapi.catalogue import testable_rules
from minds_openapi.spec import api_spec
from minds_openapi.yaml_file import read_yaml, suggest
from minds_reports.model import Finding, Result, Run
from minds_reports.standing import standing_of
from minds_reports.verdict import breaches

HEADER = "# Known failures, each with its reason. An entry whose rule passes again fails the gate: remove it.\n"


class Baseline(Struct):
    format: Literal[1] = 1
    known: dict[str, str] = {}  # the id of a rule or a fuzz finding: why it is tolerated


def read_baseline(path: Path) -> Baseline:
    baseline = read_yaml(path, Baseline)
    for entry, reason in baseline.known.items():
        if entry not in testable_rules() and not _is_finding(entry):
            raise UsageError(f"{path}: known.{entry}: no such rule; {suggest(entry, testable_rules())}")
        if not reason:
            raise UsageError(f"{path}: known.{entry}: add the reason why this failure is tolerated")
    return baseline


def apply_baseline(run: Run, baseline: Baseline, fixed: set[str]) -> Run:
    excused = {item.id: baseline.known.get(item.id) for item in _excusable(run)}
    return replace(
        run,
        requirements=[replace(result, known=excused.get(result.id)) for result in run.requirements],
        fuzzing=run.fuzzing and replace(run.fuzzing, findings=[replace(f, known=excused[f.id]) for f in run.findings]),
        stale_baseline=[f"{rule} passes now; remove it from the baseline" for rule in baseline.known if rule in fixed],
    )


def fixed_rules(run: Run, filtered: bool) -> set[str]:
    """Only a pass shows a fix. A rule that holds on every response needs the whole suite for that."""
    passed = {result.id for result in run.requirements if result.outcome == "passed"}
    return passed - WATCHERS.keys() if filtered else passed


def _excusable(run: Run) -> list[Result | Finding]:
    """Failures, and the rules whose set-up they break. Never what the network or the budget has blocked."""
    failed = [result for result in run.requirements if result.outcome == "failed"]
    blocked = [r for r in run.requirements if r.outcome == "blocked" and r.reason.startswith(SET_UP_FAILED)]
    return [*failed, *run.findings, *(blocked if breaches(run) else [])]


def _first_reason(item: Result | Finding) -> str:
    state, detail = standing_of(item)
    return f"{state}: {detail}"[:200]


def write_baseline(path: Path, run: Run, earlier: Baseline, fixed: set[str]) -> Baseline:
    """Adds the run's failures and drops what is fixed. Reasons that are already there stay."""
    known = {entry: reason for entry, reason in earlier.known.items() if entry not in fixed}
    for item in _excusable(run):
        known.setdefault(item.id, _first_reason(item))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HEADER + yaml.safe_dump({"format": 1, "known": known}, width=1000), encoding="utf-8")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    return Baseline(known=known)


def _is_finding(entry: str) -> bool:
    steps = entry.split(".")
    return len(steps) > 2 and steps[0] == "fuzz" and steps[1] in api_spec().operations
