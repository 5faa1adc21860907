"""What changed between two runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minds_reports.model import Level, Run, Verdict
from minds_reports.standing import State, standings, was_fuzzed
from minds_reports.text import brief

_EXERCISED = ("passed", "failed")


class Change(NamedTuple):
    id: str
    level: Level
    old: State
    new: State
    detail: str


@dataclass(frozen=True)
class Diff:
    old_verdict: Verdict
    new_verdict: Verdict
    regressed: list[Change] = field(default_factory=list)  # passed before, at either level
    newly_failing: list[Change] = field(default_factory=list)  # not exercised before, so no regression
    dropped: list[Change] = field(default_factory=list)  # exercised before, and no longer
    fixed: list[Change] = field(default_factory=list)
    newly_passing: list[Change] = field(default_factory=list)


def compare(old: Run, new: Run) -> Diff:
    diff = Diff(old.verdict, new.verdict)
    for item, ((was, _), (now, detail)) in standings([old, new]):
        change = Change(item.id, item.level, was, now, detail)
        if now == was:
            continue
        if now == "failed":
            (diff.regressed if was == "passed" else diff.newly_failing).append(change)
        elif now == "passed":
            (diff.fixed if was == "failed" else diff.newly_passing).append(change)
        elif was in _EXERCISED:
            diff.dropped.append(change)
    if was_fuzzed(old) and not was_fuzzed(new):
        problem = new.fuzzing.problem if new.fuzzing else ""
        was = "failed" if old.findings else "passed"
        diff.dropped.append(Change("fuzz", "MUST", was, "blocked" if problem else "untested", problem))
    return diff


def render_diff(diff: Diff) -> str:
    """Plain, printable text."""
    sections = {
        "regressed": diff.regressed,
        "newly tested and failing": diff.newly_failing,
        "dropped out of testing": diff.dropped,
        "fixed": diff.fixed,
        "newly tested and passing": diff.newly_passing,
    }
    changed = {title: changes for title, changes in sections.items() if changes}
    lines = []
    for title, changes in changed.items():
        lines += [f"{title.capitalize()}:", *map(_line, changes), ""]
    totals = ", ".join(f"{len(changes)} {title}" for title, changes in changed.items()) or "no changes"
    return "\n".join([*lines, f"{diff.old_verdict} -> {diff.new_verdict}: {totals}"])


def _line(change: Change) -> str:
    line = f"  {brief(change.id)} ({change.level}): {change.old} -> {change.new}"
    return f"{line}; {brief(change.detail, 200)}" if change.detail else line
