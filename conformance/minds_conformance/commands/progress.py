"""Shows how a run is going: a bar on a terminal, plain lines elsewhere."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from minds_conformance.harness.recorder import Case
from minds_conformance.harness.runner import OnProgress

PLAIN_INTERVAL = 10  # seconds


@contextmanager
def show_progress(console: Console) -> Iterator[OnProgress]:
    columns = TextColumn("Testing"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_interactive)
    task = bar.add_task("", total=None)
    reported: set[str] = set()
    next_line = time.monotonic() + PLAIN_INTERVAL

    def on_progress(done: int, total: int, cases: list[Case]) -> None:
        nonlocal next_line
        bar.update(task, completed=done, total=total)
        for case in cases:
            if case.outcome == "failed" and case.rule not in reported:
                reported.add(case.rule)
                console.print(f"failed  {case.rule}")
        if bar.disable and time.monotonic() >= next_line:
            next_line = time.monotonic() + PLAIN_INTERVAL
            console.print(f"{done} of {total} tests done")

    with bar:
        yield on_progress
