"""What to do next, for the first screen of the page."""

from typing import NamedTuple

from minds_reports.causes import Cause, endpoint, wrong_status
from minds_reports.overview import Overview, reach
from minds_reports.text import brief, count, listing


class Step(NamedTuple):
    title: str
    note: str
    tone: str


class Advice(NamedTuple):
    heading: str
    section: str  # step N is explained at "#SECTION-N"
    steps: list[Step]


def advise(overview: Overview) -> Advice | None:
    """Whatever keeps the verdict from being conformant comes before any warning."""
    fixes = [_fix(cause) for cause in overview.causes]
    if any(cause.binding for cause in overview.causes):
        return Advice("Fix first", "failures", fixes)
    if overview.run.problem:
        return None
    obstacles = [
        Step(brief(blockage.reason, 160), f"Blocks {count(len(blockage.results), 'rule')}", "blocked")
        for blockage in overview.blockages
    ]
    additions = [
        Step(
            " + ".join(f"`{key}`" for key in gap.needs),
            f"Unlocks {count(len(gap.results), 'rule')}",
            "untested",
        )
        for gap in overview.gaps
        if gap.needs
    ]
    unblock = Advice("Unblock first", "blocked", obstacles)
    unlock = Advice("To test more, add to the target file", "untested", additions)
    improve = Advice("Worth fixing", "failures", fixes)
    if overview.binding("blocked"):
        return unblock
    order = (unlock, improve, unblock) if overview.binding("untested") else (improve, unblock, unlock)
    return next((advice for advice in order if advice.steps), None)


def _fix(cause: Cause) -> Step:
    tone = "failed" if cause.binding else "warning"
    contrast = f"Expected {brief(cause.lead.expected, 70)}; got {brief(cause.lead.actual, 70)}"
    if not reach(cause):
        return Step(cause.faults[0].item.sentence, contrast, tone)
    answer = wrong_status(cause.lead)
    if answer and answer.status >= 400:
        return Step(f"`{endpoint(answer)}` answers {answer.status}", reach(cause), tone)
    where = f" at {listing(cause.endpoints, 1)}" if cause.endpoints else ""
    return Step(contrast, reach(cause) + where, tone)
