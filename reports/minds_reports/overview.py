"""What every report for people says about a run, worked out once."""

import shlex
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from minds_reports.causes import Blockage, Cause, find_blockages, find_causes, group_by
from minds_reports.model import Finding, Level, Outcome, Result, Rule, Run
from minds_reports.text import count
from minds_reports.verdict import breaches, is_binding

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
LEVELS: tuple[Level, ...] = get_args(Level)
DISCLAIMER = "minds-conformance is unofficial: it is not made or endorsed by Minds."

Tally = Counter[Outcome]


@dataclass(frozen=True)
class Gap:
    """Rules that are untested for the same reason."""

    needs: tuple[str, ...]
    reason: str  # only when no fixture would help
    results: list[Result]


class Overview:
    def __init__(self, run: Run) -> None:
        self.run = run

    def results(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.run.requirements if result.outcome == outcome]

    def binding(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.results(outcome) if is_binding(self.run, result)]

    @cached_property
    def failed(self) -> list[Result | Finding]:
        return [*self.results("failed"), *self.run.findings]

    @cached_property
    def causes(self) -> list[Cause]:
        return find_causes(self.run, [item for item in self.failed if item.known is None])

    @cached_property
    def known_causes(self) -> list[Cause]:
        return find_causes(self.run, [item for item in self.failed if item.known is not None])

    @cached_property
    def blockages(self) -> list[Blockage]:
        return find_blockages(self.run)

    @cached_property
    def gaps(self) -> list[Gap]:
        """The fixtures that unlock most come first."""
        groups = group_by(
            self.results("untested"),
            lambda result: (tuple(sorted(result.needs)), "" if result.needs else result.reason or "not run"),
        )
        gaps = [Gap(needs, reason, results) for (needs, reason), results in groups.items()]
        return sorted(gaps, key=lambda gap: (not gap.needs, -len(gap.results)))

    @cached_property
    def extra_needs(self) -> list[str]:
        """Fixtures that would add cases to rules that did run."""
        ran = [result for result in self.run.requirements if result.outcome != "untested"]
        return sorted({key for result in ran for key in result.needs})

    @cached_property
    def by_level(self) -> dict[Level, Tally]:
        groups = group_by(self.run.requirements, lambda result: result.level)
        return {level: _tally(groups[level]) for level in LEVELS if level in groups}

    @cached_property
    def by_area(self) -> dict[str, Tally]:
        groups = group_by(self.run.requirements, lambda result: result.area)
        return {area: _tally(results) for area, results in groups.items()}

    @property
    def problems(self) -> list[str]:
        fuzzing = self.run.fuzzing
        return [text for text in (self.run.problem, fuzzing.problem if fuzzing else "") if text]

    @property
    def generations(self) -> str:
        limit = self.run.max_generations
        spent = count(self.run.generations, "generation")
        return spent if limit is None else f"{spent} of {limit:,} allowed"

    @property
    def effort(self) -> str:
        return f"{count(self.run.requests, 'request')} and {self.generations} in {self.run.seconds:.1f} s"

    @property
    def headline(self) -> str:
        """Why the verdict is what it is. Holds no text from the target."""
        noun = "rule" if self.run.strict else "MUST rule"
        passed = len(self.binding("passed"))
        match self.run.verdict:
            case "nonconformant":
                return self._breach_headline(noun)
            case "partial":
                return f"{count(passed, noun)} passed, none failed, {len(self.binding('untested'))} untested."
            case "no-findings" | "conformant" if not self.run.requirements:
                return "Fuzzing found no breach. The rules were not run."
            case "conformant":
                return f"{passed} of {count(passed, noun)} passed."
        if self.run.problem:
            return "The run stopped short."
        if blocked := self.binding("blocked"):
            return f"{count(len(blocked), noun)} could not be checked."
        return "The fuzzing proves nothing." if self.problems else "No rule ran."

    @property
    def exit_note(self) -> str:
        """The exit code, with its reason where the verdict suggests another."""
        run = self.run
        excused = run.verdict == "nonconformant" and all(item.known is not None for item in breaches(run))
        if run.stale_baseline:
            why = ": the baseline is out of date"
        elif run.exit_code == 1 and (run.verdict == "partial" or excused):
            why = ": --require-all allows no untested rule"
        elif excused and run.exit_code == 3:
            why = ": the baseline lists every breach, but the run is incomplete"
        elif excused:
            why = ": the baseline lists every breach"
        else:
            why = ""
        return f"Exit code {run.exit_code}{why}."

    def _breach_headline(self, noun: str) -> str:
        failed = len(self.binding("failed"))
        found = len(breaches(self.run)) - failed
        total = sum(is_binding(self.run, result) for result in self.run.requirements)
        parts = [f"{failed} of {count(total, noun)} failed."] if failed else []
        if found:
            parts.append(f"Fuzzing found {count(found, 'fault')}.")
        return " ".join(parts)


def describe(tally: Tally) -> str:
    return ", ".join(f"{tally[outcome]} {outcome}" for outcome in OUTCOMES if tally[outcome])


def reach(cause: Cause) -> str:
    """How far a cause spreads; empty when it breaks one rule and no more."""
    size = len(cause.faults)
    if cause.blocks:
        return f"One cause breaks {count(size, 'rule')} and blocks {cause.blocks}"
    return f"{size} rules fail the same way" if size > 1 else ""


def area_of(item: Rule | Finding) -> str:
    return "Fuzzing" if isinstance(item, Finding) else item.area


def rerun_command(run: Run, item: Result | Finding) -> str:
    if not run.command or isinstance(item, Finding):
        return run.command.replace("minds-conformance run ", "minds-conformance fuzz ", 1)
    rules = dict.fromkeys([item.id, *(failure.during for failure in item.failures[:1] if failure.during)])
    return f"{run.command} --only {shlex.quote(','.join(rules))}"


def _tally(results: list[Result]) -> Tally:
    return Counter(result.outcome for result in results)
