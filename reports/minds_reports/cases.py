"""A run as test cases, for JUnit and Allure. Some case is red exactly when the exit code is not 0."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from minds_reports.causes import failures_of
from minds_reports.model import Exchange, Failure, Finding, Level, Result, Run
from minds_reports.overview import Overview, area_of, rerun_command
from minds_reports.standing import standing_of
from minds_reports.text import brief, count, listing, printable
from minds_reports.verdict import is_binding

Status = Literal["passed", "failed", "broken", "skipped"]
RED: tuple[Status, ...] = ("failed", "broken")


@dataclass(frozen=True, kw_only=True)
class Case:
    """Its own text is printable; that of `failures` and `exchanges` is not yet."""

    id: str
    title: str
    status: Status
    area: str = "The run"
    level: Level = "MUST"
    message: str = ""
    details: str = ""
    source: str = ""  # where the rule comes from
    seconds: float = 0.0
    failures: list[Failure] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)


def cases_of(run: Run) -> list[Case]:
    items: list[Result | Finding] = [*run.requirements, *run.findings]
    cases = [_case(run, item) for item in items] + _run_cases(run)
    if run.exit_code and not any(case.status in RED for case in cases):
        message = Overview(run).headline
        cases.append(Case(id="run.verdict", title="The run proves something.", status="broken", message=message))
    return cases


def start_of(run: Run) -> datetime | None:
    try:
        start = datetime.fromisoformat(run.started_at)
        return start.astimezone(UTC) if start.tzinfo else start.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _case(run: Run, item: Result | Finding) -> Case:
    status, message = _judged(run, item)
    case = Case(
        id=brief(item.id),
        title=brief(item.sentence),
        status=status,
        area=brief(area_of(item)),
        level=item.level,
        message=brief(message),
    )
    if isinstance(item, Finding):
        source = f"Found by fuzzing {item.operation}."
        return replace(case, source=brief(source), details=_details(run, item), failures=[item.failure])
    return replace(
        case,
        source=brief(f"Basis: {item.basis}. Guide section: {item.section}."),
        details=_details(run, item) if item.outcome == "failed" else "",
        seconds=item.seconds,
        failures=item.failures,
        exchanges=item.exchanges,
    )


def _judged(run: Run, item: Result | Finding) -> tuple[Status, str]:
    state, detail = standing_of(item)
    if state == "passed":
        return "passed", ""
    if state == "failed" and item.known is not None:
        return "skipped", f"Known failure ({item.known}): {detail}"
    if state == "failed":
        return "failed" if is_binding(run, item) else "skipped", f"{item.level} failed: {detail}"
    if state == "blocked":
        return "broken" if is_binding(run, item) and item.known is None else "skipped", f"Blocked: {detail}"
    return "skipped", f"Untested: {detail}"


def _details(run: Run, item: Result | Finding) -> str:
    lines = [f"{item.level}: {brief(item.sentence)}"]
    for failure in failures_of(item):
        lines += ["", f"Case: {brief(failure.case)}"] if failure.case else [""]
        lines += [f"Expected: {brief(failure.expected, 2_000)}", f"Actual:   {brief(failure.actual, 2_000)}"]
        if failure.curl:
            lines.append(printable(failure.curl))
    if command := rerun_command(run, item):
        lines += ["", f"Run again: {printable(command)}"]
    return "\n".join(lines)


def _run_cases(run: Run) -> list[Case]:
    cases = []

    def add(id: str, title: str, status: Status, message: str) -> None:
        cases.append(Case(id=id, title=title, status=status, message=brief(message, 2_000)))

    if run.problem:
        add("run.complete", "The run reaches its end.", "broken", run.problem)
    if run.fuzzing:
        problem = run.fuzzing.problem
        add("run.fuzzing", "Fuzzing reaches the operations.", "broken" if problem else "passed", problem)
    if run.stale_baseline:
        add("run.baseline", "The baseline is up to date.", "failed", " ".join(run.stale_baseline))
    if run.require_all and (untested := [result.id for result in Overview(run).binding("untested")]):
        message = f"--require-all: {count(len(untested), 'rule')} untested: {listing(untested, 20)}"
        add("run.require-all", "No rule is left untested.", "failed", message)
    return cases
