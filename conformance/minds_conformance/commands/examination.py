"""Exercises a target with the suite and the fuzzer, and describes what came of it as a `Run`."""

import platform
import time
from argparse import Namespace
from datetime import UTC, datetime
from importlib.metadata import version

from rich.console import Console

from minds_conformance.client.session import Session
from minds_conformance.commands.estimate import describe_estimate
from minds_conformance.commands.next_commands import NextCommands
from minds_conformance.commands.progress import show_progress
from minds_conformance.errors import Blocked, describe_crash
from minds_conformance.evidence.records import Evidence
from minds_conformance.preflight import preflight
from minds_conformance.runner.observations import Observations
from minds_conformance.runner.results import results, unobservable
from minds_conformance.runner.suite_run import SuiteRun
from minds_conformance.target_file import example_line
from minds_openapi.spec import api_spec
from minds_reports.model import Fuzzing, Run


class Examination:
    def __init__(self, session: Session, arguments: Namespace, console: Console) -> None:
        self._session = session
        self._arguments = arguments
        self._console = console
        self._evidence = Evidence(session.settings)
        self._started_at = datetime.now(UTC)
        self._started = time.monotonic()
        self._observations = Observations()
        self._fuzzing: Fuzzing | None = None

    def exercise(self) -> None:
        """Whatever goes wrong, `describe` can still tell what happened until then."""
        try:
            self._exercise()
        except Blocked as cause:
            self._session.state.status.stop(str(cause))
        except Exception as crash:
            self._observations.crashes.append(describe_crash(crash))

    def _exercise(self) -> None:
        session, arguments = self._session, self._arguments
        sample = preflight(session, arguments.wait)
        if arguments.command == "run":
            if estimate := describe_estimate(session.settings, sample, arguments.workers):
                self._console.print(estimate)
            with show_progress(self._console) as on_progress:
                SuiteRun(session, self._observations, on_progress).run(arguments.workers)
        if arguments.fuzz and not session.state.status.stop_reason():
            from minds_conformance.fuzz import fuzz  # late: Schemathesis is optional, and takes a second to import

            self._fuzzing = fuzz(session, arguments.max_time, arguments.out)

    def describe(self) -> Run:
        settings, state = self._session.settings, self._session.state
        arguments, line = self._arguments, self._evidence.line
        run = Run(
            target=self._evidence.redact(settings.shown_url),
            name=line(arguments.name),
            variables={secret.variable: secret.meaning for secret in settings.sent_secrets},
            target_file=str(arguments.target or ""),
            started_at=self._started_at.isoformat(timespec="seconds"),
            seconds=round(time.monotonic() - self._started, 2),
            versions={
                "minds-conformance": version("minds-conformance"),
                "spec": api_spec().document["info"]["version"],
                "python": platform.python_version(),
            },
            seed=settings.seed,
            profile=settings.scope.profile,
            unsupported=settings.target.unsupported,
            strict=arguments.strict,
            require_all=arguments.require_all,
            requests=state.costs.requests(),
            generations=state.costs.generations(),
            max_generations=settings.max_generations,
            network_errors=state.status.network_errors(),
            repeated_tests=self._observations.repeated_tests,
            problem=line(state.status.problem()),
            crashes=[line(crash) for crash in self._observations.crashes],
            fuzzing=self._fuzzing,
            leftovers=[line(chat) for chat in state.chats.leftovers()],
            shapes=self._observations.shapes,
        )
        self._add_commands(run)
        if arguments.command == "run":
            run.requirements = results(self._observations.of_rules, settings.scope, run.problem)
            run.unobservable = unobservable()
            run.fixture_examples = {key: example_line(key) for result in run.requirements for key in result.needs}
        return run

    def _add_commands(self, run: Run) -> None:
        commands = NextCommands(self._arguments, self._session.settings)
        redact = self._evidence.redact.own
        run.fuzz_command = redact(commands.fuzz_again())
        run.command = redact(commands.rerun()) if self._arguments.command == "run" else run.fuzz_command
        if self._arguments.base_url:
            run.init_command = redact(commands.init())
            run.init_run_command = redact(commands.run_after_init())
