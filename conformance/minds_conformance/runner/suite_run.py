"""Runs the suite under pytest, sealed off from the user's pytest settings, and gathers what its tests observe."""

import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import pytest

from minds_conformance.client.session import Session
from minds_conformance.client.state import Address, serve_state
from minds_conformance.errors import describe_crash
from minds_conformance.runner.marks import Marks, marks_of
from minds_conformance.runner.observations import Observations
from minds_conformance.runner.plugin import SESSION, WORKER_INPUT

SUITE = Path(__file__).parent.parent / "suite"
_UNUSED_PLUGINS = (
    "cacheprovider",
    "terminal",
    "terminalprogress",
    "tmpdir",
    "faulthandler",
    "logging",
    "warnings",
    "unraisableexception",
    "threadexception",
)

OnProgress = Callable[[int, int, Observations], None]  # tests done, tests in all, what the latest one showed


class SuiteRun:
    """One run of the suite. It is also the pytest plugin that hears of each test, in whichever worker that ran."""

    def __init__(self, session: Session, observations: Observations, on_progress: OnProgress) -> None:
        self._observations = observations  # the caller's, so that it keeps them after an interruption
        self._session = session
        self._on_progress = on_progress
        self._address: Address | None = None
        self._total = 0
        self._done = 0

    def run(self, workers: int) -> None:
        parallel = ["-p", "xdist.plugin", "-n", str(workers), "--maxschedchunk", "1"] if workers > 1 else []
        status = _pytest(self, *parallel)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) or self._done < self._total:
            self._session.state.status.stop(f"the suite stopped after {self._done} of {self._total} tests")

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[SESSION] = self._session

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self._address = self._address or serve_state(self._session.state)
        node.workerinput[WORKER_INPUT] = pickle.dumps((self._session.settings, self._address))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._total = len(ids)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str) -> None:
        self._observations.crashes.append(f"a worker died in {crashitem}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._total = len(session.items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = report.longreprtext.splitlines()[-1]
            self._observations.crashes.append(f"{report.nodeid} could not be loaded: {cause}")

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        """Keeps pytest from printing a traceback, which could show a key."""
        self._observations.crashes.append(describe_crash(excinfo.value))
        return True

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        """Notes a bug in a pytest fixture or in the recorder. `pytest.fail` and `skip` raise no `Exception`."""
        if call.excinfo and call.excinfo.errisinstance(Exception):
            self._observations.crashes.append(describe_crash(call.excinfo.value))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when != "teardown":
            return
        if hasattr(report, "observations"):
            seen = msgspec.json.decode(report.observations, type=Observations)
        else:
            seen = Observations(crashes=[f"a bug in minds-conformance kept {report.nodeid} from running"])
        self._observations.add(seen)
        self._done += 1
        self._on_progress(self._done, self._total, seen)


def marks_by_rule() -> dict[str, list[Marks]]:
    """The marks of each rule's tests."""
    found: dict[str, list[Marks]] = {}

    class Lister:
        def pytest_collection_finish(self, session: pytest.Session) -> None:
            for item in session.items:
                marks = marks_of(item)
                assert marks, f"{item.nodeid} names no rule"
                found.setdefault(marks.rule, []).append(marks)

    _pytest(Lister(), "--collect-only")
    return found


def _pytest(plugin: object, *arguments: str) -> int:
    sealed = ["-c", str(SUITE / "pytest.ini"), "--rootdir", str(SUITE), "--confcutdir", str(SUITE)]
    quiet = ["--assert=plain", "--capture=no", *(f"-pno:{name}" for name in _UNUSED_PLUGINS)]
    with _without_pytest_variables():
        return pytest.main([str(SUITE), *sealed, *quiet, *arguments], plugins=[plugin])


@contextmanager
def _without_pytest_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(hidden)
