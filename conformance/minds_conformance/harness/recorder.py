"""The pytest plugin beside the tests: it turns what each one does into a `Case`, free of secrets."""

from collections.abc import Iterator
from typing import Literal

import msgspec
import pytest
from msgspec import Struct

from minds_conformance.client.evidence import Evidence
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Session
from minds_conformance.harness import expect
from minds_conformance.harness.marks import WATCHERS, needs_of, rule_of
from minds_conformance.harness.schedule import for_workers
from minds_conformance.outcomes import Blocked, Breach, Untested
from minds_conformance.target import CAPABILITIES
from minds_openapi.catalogue import catalogue
from minds_reports.model import Exchange, Failure, Outcome
from minds_reports.text import printable

MAX_SIGHTINGS = 3  # of one watched rule, in one process


class Case(Struct):
    """What one phase of one test showed about a rule."""

    rule: str
    outcome: Outcome
    reason: str = ""
    needs: list[str] = []
    failure: Failure | None = None
    exchanges: list[Exchange] = []
    seconds: float = 0.0


class Missing(Untested):
    def __init__(self, keys: list[str]) -> None:
        unsupported = [key for key in keys if key in CAPABILITIES]
        self.keys = [] if unsupported else keys
        lack = f"declares {', '.join(unsupported)} unsupported" if unsupported else f"lacks {', '.join(keys)}"
        super().__init__(f"the target file {lack}")


def breaches_in(reply: Reply) -> Iterator[tuple[str, Breach]]:
    """The watched rules that a reply breaks."""
    for rule, watcher in WATCHERS.items():
        try:
            if watcher.applies(reply):
                watcher.check(reply)
        except Breach as breach:
            yield rule, breach
        except RecursionError:
            yield rule, Breach("a body that can be checked", "JSON nested too deeply", reply)


class Recorder:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._evidence = Evidence(session.settings)
        self._replies: list[Reply] = []
        self._sightings: dict[str, int] = {}

    def pytest_sessionstart(self) -> None:
        self.session.listeners.append(self._replies.append)

    def pytest_unconfigure(self) -> None:
        self.session.listeners.clear()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if (rule := rule_of(item)) is None or self.session.settings.selects(rule)]
        if hasattr(config, "workerinput"):
            items[:] = for_workers(items)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if missing := [key for key in needs_of(item) if not self.session.settings.target[key]]:
            raise Missing(missing)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport | None:
        """Replaces pytest's own report, whose tracebacks would show keys."""
        rule = rule_of(item)
        if rule is None or call.when == "collect":
            return None
        name = item.name.partition("[")[2].removesuffix("]")
        cases = [self._case(rule, name, call)] if call.excinfo or call.when == "call" else []
        cases += self._watched(rule)
        expect.judged.clear()
        self._replies.clear()
        outcome, text = _for_pytest(cases)
        return pytest.TestReport(
            item.nodeid,
            item.location,
            {},
            outcome,
            (str(item.path), item.location[1] or 0, text) if outcome == "skipped" else text or None,
            call.when,
            duration=call.duration,
            cases=msgspec.json.encode(cases),
        )

    def _case(self, rule: str, name: str, call: pytest.CallInfo[None]) -> Case:
        error, evidence = call.excinfo.value if call.excinfo else None, self._evidence
        if isinstance(error, Breach):
            return Case(rule, "failed", failure=evidence.failure(error, name), seconds=call.duration)
        if isinstance(error, Untested):
            return Case(rule, "untested", evidence.line(str(error)), error.keys if isinstance(error, Missing) else [])
        if error is None:
            sample = [evidence.exchange(reply) for reply in expect.judged]
            return Case(rule, "passed", exchanges=sample, seconds=call.duration)
        reason = str(error) if isinstance(error, Blocked) else f"the test could not go on: {error!r}"
        sample = [evidence.exchange(error.reply)] if isinstance(error, Blocked) and error.reply else []
        return Case(rule, "blocked", evidence.line(reason), exchanges=sample, seconds=call.duration)

    def _watched(self, during: str) -> Iterator[Case]:
        for reply in self._replies:
            for rule, breach in breaches_in(reply):
                self._sightings[rule] = self._sightings.get(rule, 0) + 1
                if self.session.settings.selects(rule) and self._sightings[rule] <= MAX_SIGHTINGS:
                    failure = self._evidence.failure(breach, f"seen in {during}")
                    failure.during = during
                    yield Case(rule, "failed", failure=failure)


def _for_pytest(cases: list[Case]) -> tuple[Literal["passed", "failed", "skipped"], str]:
    """Under plain pytest, only a MUST that fails or is blocked fails the test."""
    unpassed = [case for case in cases if case.outcome != "passed"]
    text = "\n\n".join(map(_describe, unpassed))
    if any(case.outcome != "untested" and catalogue()[case.rule].level == "MUST" for case in unpassed):
        return "failed", text
    return "skipped" if unpassed else "passed", text


def _describe(case: Case) -> str:
    rule, failure = catalogue()[case.rule], case.failure
    details = (
        [f"expected: {failure.expected}", f"actual:   {failure.actual}", failure.curl] if failure else [case.reason]
    )
    return "\n".join(map(printable, [f"{rule.level} {rule.id} {case.outcome}: {rule.says}", *details]))
