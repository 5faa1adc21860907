"""A run as test cases, for JUnit and Allure. Some test case is red exactly when the exit code is not 0."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from minds_reports.breaches import RuleFailure, breaches_of
from minds_reports.model import Exchange, Finding, Harm, Level, Result, Run
from minds_reports.overview import Overview
from minds_reports.steps import exports_for, rerun_command
from minds_reports.text import brief, count, listing, printable
from minds_reports.verdict import is_binding
from minds_reports.wording import effort, exit_note, headline, network_trouble

Status = Literal["passed", "failed", "broken", "skipped"]
RED: tuple[Status, ...] = ("failed", "broken")
MAX_BREACHES = 5
MAX_TEXT = 2_000


@dataclass(kw_only=True)
class TestCase:
    """Its own text is printable; that of `breaches` and `exchanges` is not yet."""

    id: str
    title: str
    status: Status
    area: str = "The run"
    level: Level = "MUST"
    harm: Harm = "function"
    message: str = ""
    details: str = ""
    source: str = ""  # where the rule comes from
    seconds: float = 0.0
    breaches: list[RuleFailure] = field(default_factory=list)  # the first few
    exchanges: list[Exchange] = field(default_factory=list)


def as_test_cases(run: Run) -> list[TestCase]:
    overview = Overview(run)
    cases = [_for_rule(run, rule) for rule in run.rules_and_findings]
    cases += _for_the_run(overview)
    is_unexplained = run.exit_code and not any(case.status in RED for case in cases)
    verdict = f"{run.verdict}: {headline(overview)} {exit_note(overview)}"
    if is_unexplained:
        cases.append(_run_case("verdict", "The run proves something.", "broken", verdict))
    return cases


def run_facts(run: Run) -> dict[str, str]:
    """What both formats record of the run as a whole."""
    facts = {
        "target": run.target,
        "verdict": run.verdict,
        "profile": run.profile if run.requirements else "",
        "seed": str(run.seed),
        "spent": effort(run),
        "network": network_trouble(run),
    }
    return {name: brief(value) for name, value in facts.items() if value}


def _for_rule(run: Run, rule: Result | Finding) -> TestCase:
    breaches = sorted(breaches_of(rule), key=lambda breach: breach.is_known)
    case = TestCase(
        id=brief(rule.id),
        title=brief(rule.sentence),
        status=_status(run, rule),
        area=brief(rule.area),
        level=rule.level,
        harm=rule.harm,
        message=brief(_message(rule, breaches)),
        breaches=breaches[:MAX_BREACHES],
    )
    if breaches:
        case.details = "\n".join(_details(run, rule, breaches))
    if isinstance(rule, Finding):
        case.source = brief(f"Found by fuzzing {rule.operation}.")
    else:
        case.source = brief(f"Basis: {rule.basis}. Guide section: {rule.section}.")
        case.seconds = rule.seconds
        case.exchanges = rule.exchanges
    return case


def _status(run: Run, rule: Result | Finding) -> Status:
    if rule.outcome == "passed":
        return "passed"
    counts = is_binding(run, rule) and rule.known is None
    if counts and rule.outcome == "failed":
        return "failed"
    if counts and rule.outcome == "blocked":
        return "broken"
    return "skipped"


def _message(rule: Result | Finding, breaches: list[RuleFailure]) -> str:
    if breaches or isinstance(rule, Finding):
        if rule.known is not None:
            return f"Known failure ({rule.known}): {breaches[0].contrast()}"
        return f"{rule.level} failed: {breaches[0].contrast()}"
    if rule.outcome == "passed":
        return "Only some of its tests ran." if rule.cases_not_run else ""
    if rule.outcome == "blocked" and rule.known is not None:
        return f"Blocked by a known failure ({rule.known}): {rule.reason}"
    if rule.outcome == "untested" and rule.needs:
        return f"Untested: add {' and '.join(rule.needs)} to the target file; report.html shows how"
    return f"{rule.outcome.capitalize()}: {rule.reason}"


def _details(run: Run, rule: Result | Finding, breaches: list[RuleFailure]) -> Iterator[str]:
    yield f"{rule.level}: {brief(rule.sentence)}"
    shown = breaches[:MAX_BREACHES]
    for breach in shown:
        failure = breach.failure
        yield ""
        yield f"Where:    {brief(breach.place)}" + (" (in the baseline)" if breach.is_known else "")
        yield f"Expected: {brief(failure.expected, MAX_TEXT)}"
        yield f"Actual:   {brief(failure.actual, MAX_TEXT)}"
        if failure.curl:
            yield reproduction(run, failure.curl)
    if rest := len(breaches) - len(shown):
        yield f"\nand {rest} more, in report.html"
    if command := rerun_command(run, rule, [breach.failure for breach in shown]):
        yield f"\nRun again: {printable(command)}"


def reproduction(run: Run, curl: str) -> str:
    """A curl line, after the variables that it needs."""
    return "\n".join(map(printable, [*exports_for(run, curl), curl]))


def _for_the_run(overview: Overview) -> Iterator[TestCase]:
    run = overview.run
    if run.problem:
        yield _run_case("complete", "The run reaches its end.", "broken", run.problem)
    if run.crashes:
        yield _run_case("gate", "The gate itself works.", "broken", "; ".join(run.crashes))
    if run.fuzzing:
        problem = run.fuzzing.problem
        yield _run_case("fuzzing", "Fuzzing reaches the operations.", "broken" if problem else "passed", problem)
    if run.stale_baseline:
        yield _run_case("baseline", "The baseline is up to date.", "failed", "; ".join(run.stale_baseline))
    if run.leftovers:
        yield _run_case("clean-up", "The run deletes its chats.", "skipped", f"Left over: {'; '.join(run.leftovers)}")
    untested = [result.id for result in overview.binding("untested") if not result.left_out]
    if run.require_all and untested:
        message = f"--require-all: {count(len(untested), 'rule')} untested: {listing(untested, 20)}"
        yield _run_case("require-all", "No rule is left untested.", "failed", message)


def _run_case(name: str, title: str, status: Status, message: str) -> TestCase:
    return TestCase(id=f"run.{name}", title=title, status=status, message=brief(message, MAX_TEXT))
