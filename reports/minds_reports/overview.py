"""A run's results, counted and grouped in the way that every report shows them."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from minds_reports.breaches import RuleFailure, breaches_of
from minds_reports.causes import Cause, find_causes
from minds_reports.exchanges import endpoint_of
from minds_reports.grouping import group_by
from minds_reports.model import Level, Outcome, Result, Run
from minds_reports.text import count
from minds_reports.verdict import is_binding

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
LEVELS: tuple[Level, ...] = get_args(Level)
# A time, an id or a measurement. Numbers of up to three digits may be statuses.
_INCIDENTAL = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+|\b(?=[a-zA-Z_-]*\d)[\w-]{12,}|\d+\.\d+|\d{4,}")


class Tally(Counter[Outcome]):
    """How many rules had each outcome."""

    @property
    def applicable(self) -> int:
        return self.total() - self["inapplicable"]

    def __str__(self) -> str:
        return ", ".join(f"{self[outcome]} {outcome}" for outcome in OUTCOMES if self[outcome])


@dataclass(frozen=True)
class RuleGroup:
    """Rules that were not checked, for one reason."""

    reason: str
    results: list[Result]


@dataclass(frozen=True)
class FixtureGroup:
    """Rules that are untested for want of the same fixtures."""

    needs: tuple[str, ...]
    new_keys: list[str]  # those that no earlier group needs: a target file may have each key only once
    results: list[Result]

    @property
    def gain(self) -> str:
        rules = count(len(self.results), "rule")
        return f"unlocks {rules} ({_musts(self.results)} MUST)"


class Overview:
    def __init__(self, run: Run) -> None:
        self.run = run

    def results(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.run.requirements if result.outcome == outcome]

    def binding(self, outcome: Outcome) -> list[Result]:
        """Those with this outcome that count towards the verdict."""
        return [result for result in self.results(outcome) if is_binding(self.run, result)]

    @cached_property
    def by_level(self) -> dict[Level, Tally]:
        groups = group_by(self.run.requirements, lambda result: result.level)
        return {level: _tally(groups[level]) for level in LEVELS if level in groups}

    @cached_property
    def by_area(self) -> dict[str, Tally]:
        groups = group_by(self.run.requirements, lambda result: result.area)
        return {area: _tally(results) for area, results in groups.items()}

    @cached_property
    def breaches(self) -> list[RuleFailure]:
        return [breach for rule in self.run.rules_and_findings for breach in breaches_of(rule)]

    @cached_property
    def causes(self) -> list[Cause]:
        """Of the breaches that no baseline excuses."""
        return find_causes(self.run, [breach for breach in self.breaches if not breach.is_known])

    @cached_property
    def known_causes(self) -> list[Cause]:
        return find_causes(self.run, [breach for breach in self.breaches if breach.is_known])

    @property
    def has_baseline(self) -> bool:
        """Whether a baseline had anything to say about this run."""
        return bool(self.run.stale_baseline or self.known_causes)

    @cached_property
    def blocked(self) -> list[RuleGroup]:
        """Those that only wait for a failure to be fixed come last."""
        groups = group_by(self.results("blocked"), _obstacle).values()
        ranked = sorted(groups, key=lambda results: (results[0].set_up_failed, -len(results)))
        return [RuleGroup(results[0].reason, results) for results in ranked]

    @cached_property
    def lacking_fixtures(self) -> list[FixtureGroup]:
        """The fixtures that unlock the most MUSTs come first."""
        lacking = [result for result in self.results("untested") if result.needs]
        by_needs = group_by(lacking, lambda result: tuple(sorted(result.needs)))

        def rank(needs: tuple[str, ...]) -> tuple[int, ...]:
            return -_musts(by_needs[needs]), -len(by_needs[needs]), len(needs)

        groups = []
        shown: set[str] = set()
        for needs in sorted(by_needs, key=rank):
            groups.append(FixtureGroup(needs, [key for key in needs if key not in shown], by_needs[needs]))
            shown.update(needs)
        return groups

    @cached_property
    def fixtures_for_more_cases(self) -> list[str]:
        """The keys that would unlock no rule, but add cases to rules that ran."""
        needed = {key for result in self.run.requirements for key in result.needs}
        unlocking = {key for group in self.lacking_fixtures for key in group.needs}
        return sorted(needed - unlocking)

    @cached_property
    def untested_otherwise(self) -> list[RuleGroup]:
        """The untested rules that no fixture would unlock, although the run was to test them."""
        return _by_reason([result for result in self.results("untested") if not (result.needs or result.left_out)])

    @cached_property
    def left_out(self) -> list[RuleGroup]:
        return _by_reason([result for result in self.results("untested") if result.left_out and not result.needs])

    @cached_property
    def inapplicable(self) -> list[RuleGroup]:
        return _by_reason(self.results("inapplicable"))


def _musts(results: list[Result]) -> int:
    return sum(result.level == "MUST" for result in results)


def _tally(results: list[Result]) -> Tally:
    return Tally(result.outcome for result in results)


def _by_reason(results: list[Result]) -> list[RuleGroup]:
    groups = group_by(results, lambda result: result.reason or "not run")
    return [RuleGroup(reason, alike) for reason, alike in groups.items()]


def _obstacle(result: Result) -> Hashable:
    """What blocked a rule, without the details that differ from one test to the next."""
    if result.set_up_failed and result.exchanges:
        return endpoint_of(result.exchanges[-1]), result.exchanges[-1].status
    return _INCIDENTAL.sub("", result.reason)
