"""Runs the suite under pytest, sealed off from the user's pytest settings, and gathers its cases."""

import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import pytest

from minds_conformance.client import ledger
from minds_conformance.client.session import Session
from minds_conformance.harness.marks import needs_of, rule_of
from minds_conformance.harness.plugin import SESSION, WORKER_INPUT
from minds_conformance.harness.recorder import Case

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

OnProgress = Callable[[int, int, list[Case]], None]  # tests done, tests in all, the latest cases


class Gatherer:
    def __init__(self, session: Session, cases: list[Case], on_progress: OnProgress) -> None:
        self._cases = cases  # the caller's, so that it keeps them after an interruption
        self._problem = ""
        self._session = session
        self._on_progress = on_progress
        self._address: ledger.Address | None = None
        self._total = 0
        self._done = 0

    def run(self, workers: int) -> str:
        """Why the suite did not run to its end, if it did not."""
        parallel = ["-p", "xdist.plugin", "-n", str(workers), "--maxschedchunk", "1"] if workers > 1 else []
        status = _pytest(self, *parallel)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) or self._done < self._total:
            return self._problem or f"the suite stopped after {self._done} of {self._total} tests"
        return self._problem

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[SESSION] = self._session

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self._address = self._address or ledger.serve(self._session.ledger)
        node.workerinput[WORKER_INPUT] = pickle.dumps((self._session.settings, self._address))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._total = len(ids)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._total = len(session.items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._problem = f"the suite could not be loaded: {report.longreprtext.splitlines()[-1]}"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not hasattr(report, "cases"):
            self._problem = f"a worker died in {report.nodeid}"
            return
        cases = msgspec.json.decode(report.cases, type=list[Case])
        self._cases += cases
        self._done += report.when == "teardown"
        self._on_progress(self._done, self._total, cases)


def needs_by_rule() -> dict[str, list[list[str]]]:
    """For each rule, the target file keys that each of its tests needs."""
    found: dict[str, list[list[str]]] = {}

    class Lister:
        def pytest_collection_finish(self, session: pytest.Session) -> None:
            for item in session.items:
                found.setdefault(rule_of(item) or item.nodeid, []).append(needs_of(item))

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
