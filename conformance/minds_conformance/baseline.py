"""Known failures. A baseline changes the exit code, never the verdict."""

from pathlib import Path
from typing import Literal

import msgspec
import yaml
from msgspec import Struct
from msgspec.structs import asdict, replace

from minds_conformance.errors import UsageError
from minds_openapi.catalogue import testable_rules
from minds_openapi.spec import api_spec
from minds_openapi.yaml_file import read_yaml, suggest
from minds_reports.model import Failure, Finding, Result, Run
from minds_reports.storage import replace_file
from minds_reports.text import brief
from minds_reports.verdict import failed_binding_rules

HEADER = """\
# Known failures. Each entry excuses the breaches that it lists, and no others. Put your own words in `reason`.
# An entry whose rule passes again fails the gate: remove it, or add `intermittent: true` if it comes and goes.
"""


class KnownBreach(Struct, frozen=True, omit_defaults=True):
    """A field that is left out matches anything."""

    case: str | None = None
    operation: str | None = None
    status: int | None = None
    expected: str | None = None
    got: str | None = None

    def covers(self, seen: "KnownBreach") -> bool:
        return all(value in (None, getattr(seen, name)) for name, value in asdict(self).items())


class KnownFailure(Struct, omit_defaults=True):
    reason: str
    intermittent: bool = False
    blocked: bool = False  # another known failure keeps the rule's test from being set up
    breaches: list[KnownBreach] = []


class BaselineFile(Struct):
    format: Literal[1, 2] = 2
    known: dict[str, str | KnownFailure] = {}  # by the id of a rule or a fuzz finding; format 1 has only the reason


Baseline = dict[str, KnownFailure]
ANY_BREACH = KnownBreach()


def read_baseline(path: Path) -> Baseline:
    baseline = {}
    for name, written in read_yaml(path, BaselineFile).known.items():
        if name not in testable_rules() and not _is_finding(name):
            raise UsageError(f"{path}: known.{name}: no such rule; {suggest(name, testable_rules())}")
        baseline[name] = _entry_for(written) if isinstance(written, str) else written
        if not baseline[name].reason:
            raise UsageError(f"{path}: known.{name}: add the reason why this failure is tolerated")
        if not (baseline[name].breaches or baseline[name].blocked):
            baseline[name].breaches = [ANY_BREACH]
    return baseline


def _entry_for(reason: str) -> KnownFailure:
    """An entry that is only a reason. Format 1 began the reason of a blocked rule with that word."""
    if reason.startswith("blocked:"):
        return KnownFailure(reason, blocked=True)
    return KnownFailure(reason, blocked=True, breaches=[ANY_BREACH])


def _is_finding(name: str) -> bool:
    steps = name.split(".")
    return len(steps) > 2 and steps[0] == "fuzz" and steps[1] in api_spec().operations


def apply_baseline(run: Run, baseline: Baseline, is_whole: bool) -> None:
    """Marks what the baseline excuses, and its entries that no longer hold. `is_whole` says that every test ran."""
    for item in _excusable(run):
        entry = baseline.get(item.id)
        if entry is None:
            continue
        failures = _failures(item)
        for failure in failures:
            failure.known = any(known.covers(_breach_in(item, failure)) for known in entry.breaches)
        is_excused = all(failure.known for failure in failures) if failures else entry.blocked
        if is_excused:
            item.known = entry.reason
    run.stale_baseline = [f"{rule} passes now; remove it from the baseline" for rule in _fixed(run, baseline, is_whole)]


def write_baseline(path: Path, run: Run, earlier: Baseline, is_whole: bool) -> Baseline:
    """Adds the run's failures and drops what is fixed. Reasons that are already there stay."""
    fixed = _fixed(run, earlier, is_whole)
    baseline = {name: entry for name, entry in earlier.items() if name not in fixed}
    for item in _excusable(run):
        baseline[item.id] = _updated(baseline.get(item.id) or KnownFailure(_first_reason(item)), item, is_whole)
    document = {"format": 2, "known": msgspec.to_builtins(dict(sorted(baseline.items())))}
    path.parent.mkdir(parents=True, exist_ok=True)
    # In flow style, so that each breach takes one line.
    text = yaml.safe_dump(document, default_flow_style=None, width=1000, sort_keys=False, allow_unicode=True)
    replace_file(path, (HEADER + text).encode())
    return baseline


def _updated(entry: KnownFailure, item: Result | Finding, is_whole: bool) -> KnownFailure:
    """A listed breach that was not seen is dropped only if the run would have seen it."""
    seen = [_breach_in(item, failure) for failure in _failures(item)]
    kept = [known for known in entry.breaches if known != ANY_BREACH]
    if isinstance(item, Result) and not entry.intermittent:
        kept = [known for known in kept if not _would_have_seen(known, item, is_whole)]
    return replace(entry, blocked=not seen, breaches=sorted({*kept, *seen}, key=repr))


def _fixed(run: Run, baseline: Baseline, is_whole: bool) -> list[str]:
    """The entries whose rule passes, in a run that would have shown the failure."""
    fixed = []
    for result in run.requirements:
        entry = baseline.get(result.id)
        if entry is None or entry.intermittent or result.outcome != "passed" or run.problem:
            continue
        if all(_would_have_seen(known, result, is_whole) for known in entry.breaches):
            fixed.append(result.id)
    return fixed


def _would_have_seen(known: KnownBreach, result: Result, is_whole: bool) -> bool:
    if result.is_partly_blocked:
        return False
    if result.on_every_response:
        return is_whole
    return known.case not in result.cases_not_run


def _excusable(run: Run) -> list[Result | Finding]:
    """Failures, and the rules whose set-up they break. Never what the network or the budget has blocked."""
    failed = [result for result in run.requirements if result.outcome == "failed"]
    blocked = [result for result in run.requirements if result.set_up_failed]
    return [*failed, *run.findings, *(blocked if failed_binding_rules(run) else [])]


def _failures(item: Result | Finding) -> list[Failure]:
    return [item.failure] if isinstance(item, Finding) else item.failures


def _breach_in(item: Result | Finding, failure: Failure) -> KnownBreach:
    assert failure.symptom, "only stored runs of format 1 lack it"
    if isinstance(item, Finding):  # its id says what is wrong, and the rest differs with the seed
        return KnownBreach(operation=failure.symptom.operation, status=failure.symptom.status)
    return KnownBreach(case=failure.case, **asdict(failure.symptom))


def _first_reason(item: Result | Finding) -> str:
    if failures := _failures(item):
        return brief(f"expected {failures[0].expected}; got {failures[0].actual}", 200)
    return "another known failure blocks it"
