"""matrix.html: one page that compares several runs, rule by rule."""

from collections.abc import Sequence

from minds_reports.comparison import Row, side_by_side
from minds_reports.grouping import group_by
from minds_reports.model import Run
from minds_reports.overview import Overview
from minds_reports.pages.templating import environment

# By anchor, in the order of the page.
SECTIONS = {
    "different": "The runs disagree",
    "failing": "Failed alike wherever checked",
    "stale": "Fixed, but still in a baseline",
    "blocked": "Blocked in some run",
    "partly": "Passed, but not checked in every run",
    "unchecked": "Checked in no run",
    "passing": "Passed in every run",
}


def render_matrix(runs: Sequence[Run]) -> str:
    rows = sorted(side_by_side(runs), key=lambda row: row.rule.level)  # MUST, then SHOULD
    template = environment().get_template("matrix.html")
    return template.render(
        overviews=[Overview(run) for run in runs],
        labels=_labels(runs),
        titles=SECTIONS,
        sections=group_by(rows, _section_of),
    )


def _section_of(row: Row) -> str:
    if row.differs:
        return "different"
    if row.has("failed"):
        return "failing"
    if any(cell.baseline == "stale" for cell in row.cells):
        return "stale"
    if row.has("blocked"):
        return "blocked"
    if not row.has("passed"):
        return "unchecked"
    return "partly" if row.has("untested", "inapplicable", "absent") else "passing"


def _labels(runs: Sequence[Run]) -> list[str]:
    """Each run's name or address, numbered if two have the same."""
    names = [run.name or run.target.rpartition("://")[2] for run in runs]
    if len(set(names)) == len(names):
        return names
    return [f"{number}. {name}" for number, name in enumerate(names, 1)]
