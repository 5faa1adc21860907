"""report.html: one page that needs nothing else and stays under 2 MB."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from minds_reports.causes import BrokenRule, Cause
from minds_reports.exchanges import endpoint_of
from minds_reports.grouping import group_by
from minds_reports.model import Finding, Result, Run, Unobservable
from minds_reports.overview import Overview
from minds_reports.pages.templating import TEXT_LIMIT, environment
from minds_reports.steps import exports_for, rerun_command, steps_to_add_fixtures
from minds_reports.text import brief, count

MAX_BYTES = 1_950_000


class Detail(NamedTuple):
    """How much the page shows. It always has every rule."""

    text: int  # characters of any one text
    shown: int  # failures of a rule
    folded: int  # further ones, behind "and N more"
    with_evidence: int  # failed rules that have their curl lines and exchanges
    samples: bool  # the exchanges of rules that passed or were blocked


DETAILS = (
    Detail(TEXT_LIMIT, shown=3, folded=50, with_evidence=1_000, samples=True),
    Detail(TEXT_LIMIT, shown=3, folded=50, with_evidence=1_000, samples=False),
    Detail(TEXT_LIMIT, shown=1, folded=20, with_evidence=1_000, samples=False),
    Detail(TEXT_LIMIT, shown=1, folded=5, with_evidence=30, samples=False),
    Detail(200, shown=1, folded=0, with_evidence=5, samples=False),
    Detail(30, shown=1, folded=0, with_evidence=1, samples=False),
    Detail(30, shown=1, folded=0, with_evidence=0, samples=False),
)


class Task(NamedTuple):
    title: str
    note: str
    tone: str
    tags: str = ""


class TaskList(NamedTuple):
    """What to do first, for the first screen."""

    heading: str
    section: str  # task N is explained at "#SECTION-N"
    tasks: list[Task]


def render_report(run: Run) -> str:
    """The page with the most detail that fits."""
    overview = Overview(run)
    for detail in DETAILS[:-1]:
        if page := _within_limit(_render(overview, detail)):
            return page
    return "".join(_render(overview, DETAILS[-1]))


def _within_limit(parts: Iterator[str]) -> str | None:
    kept = []
    size = 0
    for part in parts:
        size += len(part.encode())
        if size > MAX_BYTES:
            return None
        kept.append(part)
    return "".join(kept)


def _render(overview: Overview, detail: Detail) -> Iterator[str]:
    run = overview.run
    return (
        environment(detail.text)
        .get_template("report.html")
        .generate(
            run=run,
            overview=overview,
            detail=detail,
            first_tasks=first_tasks(overview),
            passed_by_area=group_by(overview.results("passed"), lambda result: result.area),
            fixture_steps=steps_to_add_fixtures(run),
            with_evidence=_most_important_first(overview)[: detail.with_evidence],
            linked=set(),  # ids that have their anchor: a rule with two causes is shown twice
            endpoints_of=_endpoints_of,
            exports_for=partial(exports_for, run),
            rerun_command=partial(rerun_command, run),
        )
    )


def _most_important_first(overview: Overview) -> list[BrokenRule]:
    """The failed rules: those that lead a cause, and then the others."""
    causes = [*overview.causes, *overview.known_causes]
    leading = [cause.broken[0] for cause in causes]
    following = [broken for cause in causes for broken in cause.broken[1:]]
    return leading + following


def _endpoints_of(rule: Result | Finding | Unobservable) -> list[str]:
    """What a search for a path finds a rule by."""
    if isinstance(rule, Unobservable):
        return []
    exchanges = [failure.exchanges[-1] for failure in rule.failures if failure.exchanges]
    if isinstance(rule, Result):
        exchanges += rule.exchanges
    return sorted(set(map(endpoint_of, exchanges)))


def first_tasks(overview: Overview) -> TaskList | None:
    """Whatever keeps the verdict from being conformant comes before any warning."""
    fixes = [_fix(cause) for cause in overview.causes]
    if any(cause.is_binding for cause in overview.causes):
        return TaskList("Fix first", "failures", fixes)
    if overview.run.problem:
        return None
    improve = TaskList("Worth fixing", "failures", fixes)
    unblock = TaskList("Unblock first", "blocked", [])
    for blocked in overview.blocked:
        unblock.tasks.append(
            Task(brief(blocked.reason, 160), f"Blocks {count(len(blocked.results), 'rule')}", "blocked")
        )
    unlock = TaskList("To test more, add these fixtures", "fixtures", [])
    for lacking in overview.lacking_fixtures:
        keys = " + ".join(f"`{key}`" for key in lacking.needs)
        unlock.tasks.append(Task(keys, lacking.gain, "untested"))

    if any(result.known is None for result in overview.binding("blocked")):
        return unblock
    if overview.binding("untested") and unlock.tasks:
        return unlock
    for candidate in (improve, unblock, unlock):
        if candidate.tasks:
            return candidate
    return None


def _fix(cause: Cause) -> Task:
    note = f"{brief(cause.lead.endpoint, 60)}: {cause.lead.contrast(60)}".removeprefix(": ")
    tags = [cause.weight.capitalize()]
    if cause.reach:
        tags.append(cause.reach)
    return Task(cause.title, note, "failed" if cause.is_binding else "warning", " · ".join(tags))
