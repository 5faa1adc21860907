"""Turns what a test did into what it showed about each rule, free of secrets."""

import time
from collections.abc import Callable

from msgspec import Struct

from minds_conformance.checks.responses import breaches_in
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Session
from minds_conformance.errors import Blocked, Breach, SetUpFailed, Untested, describe_crash
from minds_conformance.evidence.records import Evidence
from minds_conformance.evidence.shapes import shape_name, shape_of
from minds_conformance.evidence.symptoms import symptom_of
from minds_conformance.runner.attempts import Attempt, attempt_test
from minds_conformance.runner.marks import Marks
from minds_reports.model import Exchange, Failure, Outcome, Shape, Symptom


class Observation(Struct):
    """What one test showed about one rule. The fields mean what they do in a `Result`."""

    rule: str
    outcome: Outcome
    reason: str = ""
    case: str = ""
    needs: list[str] = []
    left_out: bool = False
    set_up_failed: bool = False
    failures: list[Failure] = []
    exchanges: list[Exchange] = []
    seconds: float = 0.0


class Observations(Struct):
    """All that one test showed, or several together."""

    of_rules: list[Observation] = []
    shapes: dict[str, Shape] = {}
    repeated_tests: int = 0
    crashes: list[str] = []

    def add(self, other: "Observations") -> None:
        self.of_rules += other.of_rules
        self.repeated_tests += other.repeated_tests
        self.crashes += [crash for crash in other.crashes if crash not in self.crashes]
        for name, shape in other.shapes.items():
            self.shapes.setdefault(name, Shape()).add(shape)


class Observer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._evidence = Evidence(session.settings)
        self._reported: set[tuple[str, Symptom]] = set()  # of the rules that hold on every response

    def why_not_to_run(self, marks: Marks) -> Observation | None:
        observation = self._obstacle(marks)
        if observation:
            observation.case = marks.case
        return observation

    def _obstacle(self, marks: Marks) -> Observation | None:
        scope, target = self._session.settings.scope, self._session.settings.target
        if not scope.includes(marks.profile):
            return Observation(marks.rule, "untested", f"left out by --profile {scope.profile}", left_out=True)
        missing = [key for key in marks.needs if not target[key]]
        if declared := [key for key in missing if key in target.unsupported]:
            outcome: Outcome = "inapplicable" if any(map(target.is_without, declared)) else "untested"
            return Observation(marks.rule, outcome, f"the target file declares {', '.join(declared)} unsupported")
        if missing:
            return Observation(marks.rule, "untested", f"the target file lacks {', '.join(missing)}", needs=missing)
        return None

    def observe(self, name: str, marks: Marks, test: Callable[[], object]) -> Observations:
        started = time.monotonic()
        *earlier, last = attempt_test(self._session, name, test)
        seen = Observations(repeated_tests=int(bool(earlier)))
        own = self._own_rule(marks, last, seen)
        own.case = marks.case
        own.seconds = time.monotonic() - started
        seen.of_rules.append(own)
        replies = [reply for attempt in earlier for reply in attempt.recording.replies if not reply.is_transient]
        try:
            for reply in (*replies, *last.recording.replies, *last.clean_up):
                if not (reply.reused or reply.is_gateway_error):
                    self._check_response(reply, marks.rule, seen)
        except Exception as crash:
            seen.crashes.append(self._evidence.line(describe_crash(crash)))
        return seen

    def _own_rule(self, marks: Marks, attempt: Attempt, seen: Observations) -> Observation:
        rule, error, evidence = marks.rule, attempt.error, self._evidence
        if isinstance(error, Breach):
            failures = [evidence.failure(breach, marks.case) for breach in (error, *error.others)]
            return Observation(rule, "failed", evidence.line(str(error.rest_blocked_by or "")), failures=failures)
        if isinstance(error, Untested):
            return Observation(rule, "untested", evidence.line(str(error)))
        if isinstance(error, Blocked):
            blocked = Observation(rule, "blocked", evidence.line(str(error)))
            blocked.set_up_failed = isinstance(error, SetUpFailed)
            blocked.exchanges = [evidence.exchange(error.reply)] if error.reply else []
            return blocked
        if error:
            seen.crashes.append(evidence.line(describe_crash(error)))
            return Observation(rule, "blocked", seen.crashes[-1])
        checked = [reply for reply in attempt.recording.replies if reply.checked]
        if not checked:
            return Observation(rule, "untested", "the target gave its test nothing to check")
        return Observation(rule, "passed", exchanges=[evidence.exchange(checked[-1])])

    def _check_response(self, reply: Reply, during: str, seen: Observations) -> None:
        seen.shapes.setdefault(shape_name(reply), Shape()).add(shape_of(reply, self._evidence.redact))
        for rule, breach in breaches_in(reply):
            sighting = rule, symptom_of(breach, self._evidence.redact)
            if sighting in self._reported or not self._session.settings.scope.selects(rule):
                continue
            self._reported.add(sighting)
            failure = self._evidence.failure(breach)
            if rule != during:
                failure.during = during
            seen.of_rules.append(Observation(rule, "failed", failures=[failure]))
