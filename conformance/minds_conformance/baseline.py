"""Known failures. A baseline changes the exit code, never the verdict."""

from pathlib import Path
from typing import Literal

import yaml
from msgspec import Struct
from msgspec.structs import replace

from minds_conformance.outcomes import UsageError
from minds_openapi.catalogue import testable_rules
from minds_openapi.spec import api_spec
from minds_openapi.yaml_file import read_yaml, suggest
from minds_reports.model import Finding, Result, Run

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


def apply_baseline(run: Run, baseline: Baseline) -> Run:
    """Only a pass makes an entry stale: a rule that did not run, or a finding that a seed missed, proves nothing."""
    known = baseline.known
    return replace(
        run,
        requirements=[replace(r, known=known.get(r.id)) if r.outcome == "failed" else r for r in run.requirements],
        fuzzing=run.fuzzing
        and replace(run.fuzzing, findings=[replace(f, known=known.get(f.id)) for f in run.findings]),
        stale_baseline=[
            f"{result.id} passes now; remove it from the baseline"
            for result in run.requirements
            if result.id in known and result.outcome == "passed"
        ],
    )


def write_baseline(path: Path, run: Run, earlier: Baseline) -> Baseline:
    """Adds the run's failures and drops what passed. Reasons that are already there stay."""
    passed = {result.id for result in run.requirements if result.outcome == "passed"}
    known = {entry: reason for entry, reason in earlier.known.items() if entry not in passed}
    failed: list[Result | Finding] = [result for result in run.requirements if result.outcome == "failed"]
    for item in [*failed, *run.findings]:
        failure = item.failure if isinstance(item, Finding) else item.failures[0]
        known.setdefault(item.id, f"expected {failure.expected}, got {failure.actual}"[:200])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HEADER + yaml.safe_dump({"format": 1, "known": known}, width=1000), encoding="utf-8")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    return Baseline(known=known)


def _is_finding(entry: str) -> bool:
    steps = entry.split(".")
    return len(steps) > 2 and steps[0] == "fuzz" and steps[1] in api_spec().operations
