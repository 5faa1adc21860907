"""One HTML page that compares several runs: rules by implementation."""

from collections.abc import Sequence
from typing import NamedTuple

from minds_reports.causes import group_by
from minds_reports.model import Finding, Result, Run
from minds_reports.overview import Overview, area_of
from minds_reports.standing import Standing, standings
from minds_reports.templating import environment


class Row(NamedTuple):
    rule: Result | Finding
    cells: list[Standing]

    @property
    def differs(self) -> bool:
        return len({cell.state for cell in self.cells}) > 1


def render_matrix(runs: Sequence[Run]) -> str:
    rows = [Row(rule, cells) for rule, cells in standings(runs)]
    return (
        environment()
        .get_template("matrix.html")
        .render(
            overviews=[Overview(run) for run in runs],
            areas=group_by(rows, lambda row: area_of(row.rule)),
            differing=sum(row.differs for row in rows),
        )
    )
