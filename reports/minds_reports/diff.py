"""What changed between two runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minds_reports.comparison import State, side_by_side, was_fuzzed
from minds_reports.drift import Drift, find_drift
from minds_reports.model import Failure, Level, Result, Run, Verdict
from minds_reports.text import brief

_EXERCISED = ("passed", "failed")


class Change(NamedTuple):
    id: str
    level: Level
    old: State
    new: State
    detail: str


@dataclass
class Diff:
    old_verdict: Verdict
    new_verdict: Verdict
    regressed: list[Change] = field(default_factory=list)  # passed before, at either level
    new_breaches: list[Change] = field(default_factory=list)  # of a rule that was failing already
    newly_failing: list[Change] = field(default_factory=list)  # not exercised before, so no regression
    dropped: list[Change] = field(default_factory=list)  # exercised before, and no longer
    fixed: list[Change] = field(default_factory=list)
    gone_breaches: list[Change] = field(default_factory=list)  # of a rule that still fails
    newly_passing: list[Change] = field(default_factory=list)
    drift: list[Drift] = field(default_factory=list)
    lost_coverage: bool = False  # the new run shows less than the old, and not because it was told to

    @property
    def sections(self) -> dict[str, list[Change]]:
        sections = {
            "regressed": self.regressed,
            "newly seen in a failing rule": self.new_breaches,
            "newly tested and failing": self.newly_failing,
            "dropped out of testing": self.dropped,
            "fixed": self.fixed,
            "no longer seen in a failing rule": self.gone_breaches,
            "newly tested and passing": self.newly_passing,
        }
        return {title: changes for title, changes in sections.items() if changes}

    @property
    def is_worse(self) -> bool:
        breaks_clients = any(drift.breaks_clients for drift in self.drift)
        return bool(self.regressed or self.new_breaches or self.lost_coverage or breaks_clients)

    @property
    def has_changes(self) -> bool:
        return bool(self.sections or self.drift or self.lost_coverage)


def compare(old: Run, new: Run) -> Diff:
    diff = Diff(old.verdict, new.verdict, drift=find_drift(old, new))
    for item, (was, now) in side_by_side([old, new]):
        change = Change(item.id, item.level, was.state, now.state, now.detail)
        if now.state == was.state:
            continue
        if now.state == "failed":
            (diff.regressed if was.state == "passed" else diff.newly_failing).append(change)
        elif now.state == "passed":
            (diff.fixed if was.state == "failed" else diff.newly_passing).append(change)
        elif was.state in _EXERCISED:
            diff.dropped.append(change)
    _compare_breaches(old, new, diff)
    _compare_fuzzing(old, new, diff)
    diff.lost_coverage = _lost_coverage(old, new, diff.dropped)
    return diff


def _compare_breaches(old: Run, new: Run, diff: Diff) -> None:
    failed_before = {result.id: result for result in old.requirements if result.outcome == "failed"}
    for result in new.requirements:
        earlier = failed_before.get(result.id)
        if earlier and result.outcome == "failed":
            diff.new_breaches += _breaches_only_in(result, earlier)
            diff.gone_breaches += _breaches_only_in(earlier, result)


def _breaches_only_in(result: Result, other: Result) -> list[Change]:
    """Runs of format 1 have no symptoms, so their breaches cannot be compared."""
    if not all(failure.symptom for failure in (*result.failures, *other.failures)):
        return []
    in_other = {(failure.case, failure.symptom) for failure in other.failures}
    changes = []
    for failure in result.failures:
        if (failure.case, failure.symptom) not in in_other and failure.case not in other.cases_not_run:
            changes.append(Change(result.id, result.level, "failed", "failed", _describe(failure)))
    return changes


def _describe(failure: Failure) -> str:
    operation = failure.symptom.operation if failure.symptom else ""
    return f"{' '.join(filter(None, [operation, failure.case]))}: expected {failure.expected}; got {failure.actual}"


def _compare_fuzzing(old: Run, new: Run, diff: Diff) -> None:
    if was_fuzzed(old) and not was_fuzzed(new):
        problem = new.fuzzing.problem if new.fuzzing else ""
        was: State = "failed" if old.findings else "passed"
        diff.dropped.append(Change("fuzz", "MUST", was, "blocked" if problem else "untested", problem))


def _lost_coverage(old: Run, new: Run, dropped: list[Change]) -> bool:
    if new.verdict == "inconclusive" and old.verdict != "inconclusive":
        return True
    asked_for = {result.id for result in new.requirements if result.level == "MUST" and not result.left_out}
    return any(change.id in asked_for for change in dropped)


def render_diff(diff: Diff) -> str:
    """Plain, printable text."""
    lines = []
    totals = []
    for title, changes in diff.sections.items():
        lines += [f"{title.capitalize()}:", *map(_line, changes), ""]
        totals.append(f"{len(changes)} {title}")
    if diff.drift:
        lines += ["Drifted:", *(f"  {brief(drift.replies)}: {brief(drift.what)}" for drift in diff.drift), ""]
        totals.append(f"{len(diff.drift)} drifted")
    return "\n".join([*lines, f"{diff.old_verdict} -> {diff.new_verdict}: {', '.join(totals) or 'no changes'}"])


def _line(change: Change) -> str:
    line = f"  {brief(change.id)} ({change.level})"
    if change.old == change.new:
        return f"{line}: {brief(change.detail, 200)}"
    line += f": {change.old} -> {change.new}"
    return f"{line}; {brief(change.detail, 200)}" if change.detail else line
