"""Shows how a run is going: a bar on a terminal, plain lines elsewhere."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from minds_conformance.runner.observations import Observations
from minds_conformance.runner.suite_run import OnProgress

PLAIN_INTERVAL = 10  # seconds
MAX_NAMED = 10  # failed rules; the summary has them all


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Goes on in silence, as after `| head`. Rich would exit with 1, which is a verdict here."""
        self.quiet = True


def open_console() -> Console:
    return _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def show_progress(console: Console) -> Iterator[OnProgress]:
    columns = TextColumn("Testing"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_interactive)
    task = bar.add_task("", total=None)
    named: set[str] = set()
    next_line = time.monotonic() + PLAIN_INTERVAL

    def on_progress(done: int, total: int, seen: Observations) -> None:
        nonlocal next_line
        bar.update(task, completed=done, total=total)
        for observation in seen.of_rules:
            if observation.outcome == "failed" and observation.rule not in named and len(named) < MAX_NAMED:
                named.add(observation.rule)
                console.print(f"failed  {observation.rule}")
        if bar.disable and time.monotonic() >= next_line:
            next_line = time.monotonic() + PLAIN_INTERVAL
            console.print(f"{done} of {total} tests done")

    with bar:
        yield on_progress
