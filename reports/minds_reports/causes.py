"""Gathers a run's breaches into causes, each of which is probably one bug, and ranks those by harm."""

from dataclasses import dataclass, field
from typing import get_args

from minds_reports.breaches import RuleFailure
from minds_reports.exchanges import endpoint_of
from minds_reports.grouping import group_by
from minds_reports.likeness import diagnoses, group_alike
from minds_reports.model import Finding, Harm, Result, Run
from minds_reports.text import count
from minds_reports.verdict import is_binding

HARMS: tuple[Harm, ...] = get_args(Harm)  # the worst first
_HARM_LABELS: dict[Harm, str] = {
    "access": "someone gets what is not theirs",
    "loss": "data or money is lost",
    "function": "a valid request goes wrong",
    "validation": "bad input is let in",
    "detail": "a detail is off",
}


@dataclass(frozen=True, eq=False)
class BrokenRule:
    """A rule, with those of its breaches that have one cause."""

    rule: Result | Finding
    breaches: list[RuleFailure]

    @property
    def distinct_breaches(self) -> list[RuleFailure]:
        """One for each thing that the rule got."""
        by_actual = group_by(self.breaches, lambda breach: breach.failure.actual)
        return [alike[0] for alike in by_actual.values()]


@dataclass(frozen=True)
class Cause:
    title: str
    broken: list[BrokenRule]  # first the one that shows the bug best
    is_binding: bool  # it counts towards the verdict
    harm: Harm
    blocked: list[Result] = field(default_factory=list)  # rules whose set-up it breaks

    @property
    def lead(self) -> RuleFailure:
        return self.broken[0].breaches[0]

    @property
    def breaches(self) -> list[RuleFailure]:
        return [breach for each in self.broken for breach in each.breaches]

    @property
    def rule_ids(self) -> list[str]:
        return [each.rule.id for each in self.broken]

    @property
    def weight(self) -> str:
        """Says how much it matters."""
        return _HARM_LABELS[self.harm] if self.is_binding else "a warning only"

    @property
    def excuse(self) -> str:
        """Of a cause that the baseline lists: its reason, or which breach is meant if the rule has new ones too."""
        if self.lead.rule.known is None:
            return f"an older failure, not the new one: {self.lead.contrast(40)}"
        return self.lead.rule.known or "in the baseline"

    @property
    def reach(self) -> str:
        """How many rules it breaks and blocks. Empty if that is one rule and no more."""
        broken = f"breaks {count(len(self.broken), 'rule')}"
        if self.blocked:
            return f"{broken} and blocks {len(self.blocked)}"
        return broken if len(self.broken) > 1 else ""


def find_causes(run: Run, breaches: list[RuleFailure]) -> list[Cause]:
    """What counts towards the verdict comes first, then what does the most harm, then what reaches furthest."""
    passed = [result for result in run.requirements if result.outcome == "passed"]
    position = {breach: index for index, breach in enumerate(breaches)}
    groups = [sorted(group, key=position.__getitem__) for group in group_alike(breaches, passed)]
    groups.sort(key=lambda group: position[group[0]])
    causes = [_cause(run, group) for group in groups]
    for result in run.requirements:
        if culprit := _cause_that_blocks(result, causes):
            culprit.blocked.append(result)
    return sorted(causes, key=_rank)


def _rank(cause: Cause) -> tuple[int, ...]:
    return not cause.is_binding, HARMS.index(cause.harm), -len(cause.broken) - len(cause.blocked)


def _cause(run: Run, breaches: list[RuleFailure]) -> Cause:
    binding = [breach for breach in breaches if is_binding(run, breach.rule)]
    harm = min((breach.harm for breach in binding or breaches), key=HARMS.index)
    diagnosis = _common_diagnosis(breaches)

    def fitness_to_lead(breach: RuleFailure) -> tuple[int, ...]:
        is_vague = breach.rule.on_every_response or isinstance(breach.rule, Finding)
        is_atypical = bool(diagnosis) and diagnosis not in diagnoses(breach)
        return breach not in binding, not breach.is_grave, is_vague, is_atypical, HARMS.index(breach.harm)

    by_rule = group_by(sorted(breaches, key=fitness_to_lead), lambda breach: breach.rule.id)
    broken = [BrokenRule(own[0].rule, own) for own in by_rule.values()]
    if diagnosis not in diagnoses(broken[0].breaches[0]):
        diagnosis = ""  # the title is always true of the example under it
    return Cause(diagnosis or broken[0].rule.sentence, broken, bool(binding), harm)


def _common_diagnosis(breaches: list[RuleFailure]) -> str:
    """A sentence that is true of many of the rules. For one or two, a rule's own sentence says more."""
    rules_with: dict[str, set[str]] = {}
    for breach in breaches:
        for diagnosis in diagnoses(breach):
            rules_with.setdefault(diagnosis, set()).add(breach.rule.id)
    needed = max(3, len({breach.rule.id for breach in breaches}) / 4)
    if all(breach.rule.on_every_response for breach in breaches):
        needed = 1  # their sentences fit any bug
    common = [diagnosis for diagnosis, rules in rules_with.items() if len(rules) >= needed]
    return max(common, key=lambda diagnosis: len(rules_with[diagnosis]), default="")


def _cause_that_blocks(result: Result, causes: list[Cause]) -> Cause | None:
    """The cause with the most breaches in replies like the one that broke the rule's set-up."""
    if not (result.set_up_failed and result.exchanges):
        return None
    exchange = result.exchanges[-1]
    reply = endpoint_of(exchange), exchange.status
    culprit, most = None, 0
    for cause in causes:
        # A wrong header breaks no set-up.
        suspects = [breach for breach in cause.breaches if breach.is_misfit or not breach.rule.on_every_response]
        alike = sum((breach.endpoint, breach.status) == reply for breach in suspects)
        if alike > most:
            culprit, most = cause, alike
    return culprit
