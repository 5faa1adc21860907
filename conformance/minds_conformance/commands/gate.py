"""`run` and `fuzz`: judge a target and write the reports."""

import os
import platform
import time
from argparse import Namespace
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from rich.console import Console

from minds_conformance.baseline import Baseline, apply_baseline, fixed_rules, read_baseline, write_baseline
from minds_conformance.client.evidence import Evidence
from minds_conformance.client.interrupts import interruptible, shielded
from minds_conformance.client.session import Session
from minds_conformance.commands.connecting import read_settings, repeat_command
from minds_conformance.commands.progress import show_progress
from minds_conformance.harness.preflight import preflight
from minds_conformance.harness.recorder import Case
from minds_conformance.harness.results import results, unobservable
from minds_conformance.harness.runner import Gatherer
from minds_conformance.outcomes import Blocked, UsageError
from minds_conformance.target_guide import example_lines
from minds_openapi.spec import api_spec
from minds_reports.folder import clear_reports, write_reports
from minds_reports.markdown import render_markdown
from minds_reports.model import Run
from minds_reports.terminal import print_summary
from minds_reports.text import printable
from minds_reports.verdict import judge


def main(arguments: Namespace) -> int:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    # First of all, so that a bad target file or filter leaves no earlier report looking current.
    arguments.out.mkdir(parents=True, exist_ok=True)
    clear_reports(arguments.out)
    baseline = _baseline(arguments)
    with ExitStack() as closing:
        closing.enter_context(interruptible(lambda: None))
        session = Session(read_settings(arguments, closing))
        closing.enter_context(interruptible(session.ledger.stop))
        console.print(printable(f"Checking {session.settings.base_url}; reports go to {arguments.out}"))
        run = _examine(session, arguments, console)
    fixed = fixed_rules(run, filtered=bool(arguments.only))
    if arguments.write_baseline and not run.problem:
        baseline = write_baseline(arguments.baseline, run, baseline, fixed)
    run = judge(apply_baseline(run, baseline, fixed))
    write_reports(run, arguments.out)
    if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(job_summary).open("a", encoding="utf-8") as file:
                file.write(render_markdown(run) + "\n")
        except OSError as error:
            console.print(f"The job summary could not be written: {error.strerror}")
    print_summary(run, console)
    return run.exit_code


def _baseline(arguments: Namespace) -> Baseline:
    if arguments.write_baseline and not arguments.baseline:
        raise UsageError("--write-baseline needs --baseline FILE")
    if not arguments.baseline or (arguments.write_baseline and not arguments.baseline.exists()):
        return Baseline()
    return read_baseline(arguments.baseline)


def _examine(session: Session, arguments: Namespace, console: Console) -> Run:
    settings, started, evidence = session.settings, time.monotonic(), Evidence(session.settings)
    run = Run(
        target=evidence.redact(settings.base_url),
        name=evidence.line(arguments.name),
        command=evidence.redact.own(repeat_command(arguments, settings)),
        started_at=datetime.now(UTC).isoformat(timespec="seconds"),
        versions={
            "minds-conformance": version("minds-conformance"),
            "spec": api_spec().document["info"]["version"],
            "python": platform.python_version(),
        },
        seed=settings.seed,
        strict=arguments.strict,
        require_all=arguments.require_all,
        max_generations=settings.max_generations,
    )
    cases: list[Case] = []
    try:
        _exercise(session, arguments, console, run, cases)
    except Blocked as cause:
        run.problem = str(cause)
    except KeyboardInterrupt:
        session.ledger.stop()
    finally:
        with suppress(KeyboardInterrupt), shielded():
            session.clean_up()
    run.problem = "the run was interrupted" if session.ledger.is_stopped() else evidence.line(run.problem)
    run.leftovers = [evidence.line(chat) for chat in session.ledger.leftovers()]
    run.requests, run.generations = session.ledger.totals()
    if arguments.command == "run":
        run.requirements, run.unobservable = results(cases, settings, run.problem), unobservable()
        run.fixture_examples = {key: example_lines(key) for result in run.requirements for key in result.needs}
    run.seconds = round(time.monotonic() - started, 2)
    return run


def _exercise(session: Session, arguments: Namespace, console: Console, run: Run, cases: list[Case]) -> None:
    preflight(session, arguments.wait)
    if arguments.command == "run":
        with show_progress(console) as on_progress:
            run.problem = Gatherer(session, cases, on_progress).run(arguments.workers)
    if arguments.fuzz and not run.problem and not session.ledger.is_stopped():
        from minds_conformance.fuzz import fuzz  # late: Schemathesis takes a second to import

        console.print(f"Fuzzing for up to {arguments.max_time:g} s with seed {session.settings.seed}")
        run.fuzzing = fuzz(session, arguments.max_time, arguments.out)
