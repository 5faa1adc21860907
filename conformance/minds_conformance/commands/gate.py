"""`run` and `fuzz`: judge a target and write the reports."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console

from minds_conformance.baseline import Baseline, apply_baseline, read_baseline, write_baseline
from minds_conformance.client.session import Session
from minds_conformance.client.state import new_state
from minds_conformance.client.status import INTERRUPTED, RunStatus
from minds_conformance.commands.connecting import read_settings
from minds_conformance.commands.examination import Examination
from minds_conformance.commands.progress import open_console
from minds_conformance.errors import UsageError
from minds_conformance.signals import interrupt, on_signal
from minds_reports.folder import clear_reports, write_reports
from minds_reports.markdown import render_markdown
from minds_reports.model import Run
from minds_reports.terminal import print_summary
from minds_reports.text import printable
from minds_reports.verdict import judge

FUZZ_PACKAGES = ("schemathesis", "hypothesis")


def main(arguments: Namespace) -> int:
    # First of all, so that a bad target file or filter leaves no earlier report looking current.
    _require_writable(arguments.out)
    clear_reports(arguments.out)
    baseline = _read_baseline(arguments)
    if arguments.fuzz:
        _require_fuzzer(arguments)
    console = open_console()
    with ExitStack() as closing:
        closing.enter_context(on_signal(interrupt))
        settings = read_settings(arguments, closing)
        session = Session(settings, new_state(settings.max_generations, console.print))
        console.print(printable(f"Checking {settings.shown_url}; reports go to {arguments.out}"))
        run = _examine(session, arguments, console)
    return _publish(run, baseline, settings.scope.is_whole, arguments, console)


def _require_writable(folder: Path) -> None:
    """Finds out before the run has cost anything."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(2**16))
    except OSError as error:
        raise UsageError(f"cannot write in {folder}: {error.strerror}") from None


def _read_baseline(arguments: Namespace) -> Baseline:
    if arguments.write_baseline:
        if not arguments.baseline:
            raise UsageError("--write-baseline needs --baseline FILE")
        _require_writable(arguments.baseline.parent)
        if not arguments.baseline.exists():
            return {}
    return read_baseline(arguments.baseline) if arguments.baseline else {}


def _require_fuzzer(arguments: Namespace) -> None:
    if arguments.profile == "free":
        raise UsageError("fuzzing has replies generated, so --fuzz does not go with --profile free")
    if not all(map(find_spec, FUZZ_PACKAGES)):
        raise UsageError(
            "fuzzing needs the extra `fuzz`. In a checkout of minds-conformance, run: "
            f"{sys.executable} -m pip install '.[fuzz]'"
        )


def _examine(session: Session, arguments: Namespace, console: Console) -> Run:
    examination = Examination(session, arguments, console)
    signals = _Signals(session.state.status)
    with suppress(KeyboardInterrupt), on_signal(signals.receive):
        with suppress(KeyboardInterrupt):
            examination.exercise()
        signals.is_testing = False
        if signals.count:
            # A CI service kills a cancelled job within seconds, so the reports do not wait for the clean-up.
            with suppress(OSError):
                write_reports(judge(examination.describe()), arguments.out)
        if signals.count < 2:
            session.clean_up_all()
    return examination.describe()


class _Signals:
    """The first signal ends the testing, and the second the clean-up too."""

    def __init__(self, status: RunStatus) -> None:
        self._status = status
        self.count = 0
        self.is_testing = True

    def receive(self) -> None:
        self.count += 1
        if self.count == 1:
            # Not `print`, which the signal may have interrupted.
            with suppress(OSError):
                os.write(2, b"\nStopping: writing the reports and deleting the run's chats. Signal again to end now.\n")
        if self.is_testing:
            self._status.stop(INTERRUPTED)
        if self.is_testing or self.count > 1:
            interrupt()


def _publish(run: Run, baseline: Baseline, is_whole: bool, arguments: Namespace, console: Console) -> int:
    """Stores and shows the run. The verdict is printed even if the disk is full."""
    unwritten: list[str] = []
    if arguments.write_baseline and (run.problem or run.crashes):
        console.print("The baseline was not written, because the run did not finish.")
    elif arguments.write_baseline:
        with _noting_failure(unwritten):
            baseline = write_baseline(arguments.baseline, run, baseline, is_whole)
    apply_baseline(run, baseline, is_whole)
    run = judge(run)
    with _noting_failure(unwritten):
        write_reports(run, arguments.out)
    try:
        _tell_github(run)
    except OSError as error:
        console.print(f"The job summary could not be written: {error.strerror}")
    print_summary(run, console)
    for message in unwritten:
        print("minds-conformance:", printable(message), file=sys.stderr)
    return 2 if unwritten and run.exit_code == 0 else run.exit_code


@contextmanager
def _noting_failure(messages: list[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        messages.append(f"cannot write {error.filename or 'the reports'}: {error.strerror}")


def _tell_github(run: Run) -> None:
    """Adds to the files that GitHub Actions reads after a step."""
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        _append(Path(outputs), f"verdict={run.verdict}")
    if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        _append(Path(job_summary), render_markdown(run))


def _append(path: Path, text: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(text + "\n")
