"""Puts the results of several runs side by side, for a diff or a matrix."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from minds_reports.breaches import RuleFailure, breaches_of
from minds_reports.model import Finding, Outcome, Result, Run

State = Outcome | Literal["absent"]  # absent: that version of the gate does not have the rule
BaselineMark = Literal["", "new", "known", "stale"]


class Cell(NamedTuple):
    """How one rule fared in one run."""

    state: State
    detail: str = ""
    breaches: Sequence[RuleFailure] = ()
    baseline: BaselineMark = ""


class Row(NamedTuple):
    rule: Result | Finding  # as the last run that has it words it
    cells: list[Cell]

    def has(self, *states: State) -> bool:
        return any(cell.state in states for cell in self.cells)

    @property
    def differs(self) -> bool:
        """Whether the runs that checked the rule disagree. Two ways to fail it are a disagreement."""
        checked = [cell for cell in self.cells if cell.state in ("passed", "failed")]
        return len({frozenset(map(_way_of_failing, cell.breaches)) for cell in checked}) > 1

    def most_telling_breach(self, cell: Cell) -> RuleFailure:
        """The cell's breach that the fewest other runs have. A new one goes before a known one."""
        runs_with = Counter(_way_of_failing(breach) for each in self.cells for breach in each.breaches)
        return min(cell.breaches, key=lambda breach: (breach.is_known, runs_with[_way_of_failing(breach)]))


def side_by_side(runs: Sequence[Run]) -> Iterator[Row]:
    """A row for every rule or finding of any run, with a cell for each run."""
    columns = [_cells_by_id(run) for run in runs]
    rules = {rule.id: rule for run in runs for rule in run.rules_and_findings}
    for rule in rules.values():
        cells = []
        for run, column in zip(runs, columns, strict=True):
            cells.append(column.get(rule.id) or _when_missing(run, rule))
        yield Row(rule, cells)


def was_fuzzed(run: Run) -> bool:
    return run.fuzzing is not None and not run.fuzzing.problem


def _cells_by_id(run: Run) -> dict[str, Cell]:
    stale = {sentence.partition(" ")[0] for sentence in run.stale_baseline}  # each begins with its rule
    has_baseline = bool(stale) or any(_has_known_breach(rule) for rule in run.rules_and_findings)
    cells = {}
    for rule in run.rules_and_findings:
        breaches = sorted(breaches_of(rule), key=lambda breach: breach.is_known)
        mark: BaselineMark = ""
        if rule.id in stale:
            mark = "stale"
        elif rule.known is not None:
            mark = "known"
        elif breaches and has_baseline:
            mark = "new"
        cells[rule.id] = Cell(rule.outcome, _detail(rule, breaches), breaches, mark)
    return cells


def _has_known_breach(rule: Result | Finding) -> bool:
    return any(breach.is_known for breach in breaches_of(rule))


def _detail(rule: Result | Finding, breaches: list[RuleFailure]) -> str:
    if breaches or isinstance(rule, Finding):
        return breaches[0].contrast()
    if rule.outcome == "untested" and rule.needs:
        return f"add {' and '.join(rule.needs)} to the target file"
    return rule.reason


def _when_missing(run: Run, rule: Result | Finding) -> Cell:
    if isinstance(rule, Result):
        return Cell("absent")
    # A missing finding means something only where the fuzzer looked.
    return Cell("passed" if was_fuzzed(run) else "untested")


def _way_of_failing(breach: RuleFailure) -> Hashable:
    return breach.failure.symptom or (breach.endpoint, breach.status, breach.expectation)
