"""The pytest plugin beside the tests. It runs each through the `Observer`, and puts what that saw in its report."""

import inspect
from collections.abc import Generator
from functools import partial

import msgspec
import pytest

from minds_conformance.client.session import Session
from minds_conformance.runner.marks import marks_of
from minds_conformance.runner.observations import Observation, Observations, Observer
from minds_conformance.runner.ordering import for_workers, musts_first
from minds_openapi.catalogue import catalogue
from minds_reports.text import printable

OBSERVATIONS = pytest.StashKey[Observations]()


class Recorder:
    def __init__(self, session: Session) -> None:
        self._scope = session.settings.scope
        self._observer = Observer(session)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        items[:] = filter(self._is_selected, items)
        if hasattr(config, "workerinput"):
            items[:] = for_workers(items)
        else:
            items[:] = musts_first(items)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        marks = marks_of(item)
        if marks and (observation := self._observer.why_not_to_run(marks)):
            _conclude(item, Observations([observation]))

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        """Calls the test in pytest's place, whose tracebacks would show keys."""
        marks = marks_of(pyfuncitem)
        if marks is None:
            return None
        arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters}
        _conclude(pyfuncitem, self._observer.observe(pyfuncitem.name, marks, partial(pyfuncitem.obj, **arguments)))
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "teardown" and OBSERVATIONS in item.stash:
            # As bytes, which pytest-xdist carries from a worker.
            report.__dict__["observations"] = msgspec.json.encode(item.stash[OBSERVATIONS])
        return report

    def _is_selected(self, item: pytest.Item) -> bool:
        marks = marks_of(item)
        return marks is None or self._scope.selects(marks.rule)


def _conclude(item: pytest.Item, seen: Observations) -> None:
    """Ends a test. Under plain pytest, it fails only for a MUST that fails or is blocked, or for a bug of ours."""
    item.stash[OBSERVATIONS] = seen
    unpassed = [observation for observation in seen.of_rules if observation.outcome != "passed"]
    text = "\n\n".join([*map(_describe, unpassed), *map(printable, seen.crashes)])
    if seen.crashes or any(map(_counts, unpassed)):
        pytest.fail(text, pytrace=False)
    if unpassed:
        pytest.skip(text)


def _counts(observation: Observation) -> bool:
    return observation.outcome in ("failed", "blocked") and catalogue()[observation.rule].level == "MUST"


def _describe(observation: Observation) -> str:
    rule = catalogue()[observation.rule]
    lines = [f"{rule.level} {rule.id} {observation.outcome}: {rule.says}", observation.reason]
    for failure in observation.failures:
        lines += [f"expected: {failure.expected}", f"actual:   {failure.actual}", failure.curl]
    return "\n".join(printable(line) for line in lines if line)
