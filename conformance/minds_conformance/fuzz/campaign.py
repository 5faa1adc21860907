"""Runs the fuzzer: tries each operation plainly, goes through the sweeps, and then searches at random."""

from collections import deque
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from minds_conformance.client.api import Api
from minds_conformance.client.session import Session
from minds_conformance.client.status import INTERRUPTED
from minds_conformance.errors import Blocked, OutOfBudget, RunStopped
from minds_conformance.evidence.records import Evidence
from minds_conformance.fuzz.confirmation import Confirmer
from minds_conformance.fuzz.findings import Findings
from minds_conformance.fuzz.generators.schedule import random_scenarios, sweep_scenarios
from minds_conformance.fuzz.limits import Limits
from minds_conformance.fuzz.progress import SweepProgress, describe_plan
from minds_conformance.fuzz.scenario import CREATE, DELETE, OPERATIONS, SEND, Scenario, plain_scenario
from minds_conformance.fuzz.sender import Sender
from minds_reports.model import Fuzzing

MAX_ATTEMPTS = 5  # of a scenario that chance keeps from being answered
# Generations that are kept for confirming and shrinking, unless that is more than a fifth of those that are left.
SPARE_IN_SWEEPS = 10
SPARE_IN_SEARCH = 60
MAX_SKIPPED = 500  # random scenarios in a row that could not be sent
_NO_GENERATIONS = "the generations ran out (--max-generations)"


def fuzz(session: Session, max_time: float | None, out: Path) -> Fuzzing:
    """Fuzzes the session's target. `out` is a folder for temporary files."""
    owner = Api.of(session)
    with closing(random_scenarios(owner, out)) as search:
        return Campaign(session, max_time).run(sweep_scenarios(owner), search)


class Campaign:
    def __init__(self, session: Session, max_time: float | None) -> None:
        self._session = session
        self._announce = session.state.pauses.announce
        self._limits = Limits(session, max_time)
        self._sender = Sender(session)
        self._confirmer = Confirmer(session, self._sender, self._limits)
        self._findings = Findings(self._sender, self._confirmer, self._limits)
        self._broken_operations: set[str] = set()
        self._problems: list[str] = []  # why the run is inconclusive

    def run(self, sweeps: list[Scenario], search: Iterable[Scenario]) -> Fuzzing:
        """Returns what was found, even if the run was cut short."""
        try:
            self._announce(describe_plan(self._session.settings.seed, len(sweeps), self._limits.max_time))
            for operation in OPERATIONS:
                self._try_plainly(operation)
            self._sweep(sweeps)
            self._findings.shrink_new()
            self._search(search)
        except Blocked as cause:
            self._problems.append(str(cause))
        except KeyboardInterrupt:
            self._session.state.status.stop(INTERRUPTED)
            self._problems.append(INTERRUPTED)
        return self._result()

    def _try_plainly(self, operation: str) -> None:
        """Shows that the operation works at all. If not, its refusals would prove nothing, so it is left out."""
        scenario = plain_scenario(operation, self._session.settings.target.minds.default)
        if operation in (DELETE, SEND) and self._broken_operations & {CREATE, DELETE}:
            self._broken_operations.add(operation)
            return
        for _ in range(MAX_ATTEMPTS):
            try:
                found = list(self._sender.send(scenario).values())
            except OutOfBudget as cause:
                self._give_up(operation, str(cause))
                return
            unanswered = [each for each in found if each.is_unanswered]
            if not unanswered:
                for each in found:
                    self._findings.add(each)
                return
        failure = unanswered[0]
        self._give_up(operation, f"a plain request gets {failure.breach.actual}")
        # Anything else may be a wrong set-up, or an outage of the model's provider.
        if failure.breach.reply.status == 500 and not failure.breach.reply.is_transient:
            self._findings.add(failure)

    def _give_up(self, operation: str, cause: str) -> None:
        self._broken_operations.add(operation)
        if operation == DELETE:
            self._broken_operations.add(CREATE)  # its chats would pile up
        self._problems.append(f"{operation} never got a 2xx: {cause}")

    def _sweep(self, sweeps: list[Scenario]) -> None:
        """Sends every scenario until it is answered. Any that is left over makes the run inconclusive."""
        pending = deque((scenario, 1) for scenario in sweeps if self._can_send(scenario))
        progress = SweepProgress(len(pending), self._announce)
        spare = self._spare(SPARE_IN_SWEEPS)
        reasons: set[str] = set()
        while pending:
            if not self._limits.has_time_for(progress.seconds_for(len(pending))):
                reasons.add("the time ran out (without --max-time they run to their end)")
                break
            scenario, attempt = pending.popleft()
            reason = self._examine(scenario, spare)
            if not reason:
                progress.advance()
            elif attempt < MAX_ATTEMPTS:
                pending.append((scenario, attempt + 1))
            else:
                reasons.add(reason)
        if reasons:
            self._problems.append(f"the sweeps got through {progress}: {', and '.join(sorted(reasons))}")

    def _search(self, scenarios: Iterable[Scenario]) -> None:
        end = self._limits.end_of_search()
        if self._limits.next_request_at() >= end:
            return
        spare = self._spare(SPARE_IN_SEARCH)
        skipped = 0
        for scenario in scenarios:
            if self._can_send(scenario) and not self._examine(scenario, spare):
                skipped = 0
            else:
                skipped += 1
            self._findings.shrink_new()
            if skipped == MAX_SKIPPED or self._limits.next_request_at() >= end:
                return

    def _examine(self, scenario: Scenario, spare: float) -> str:
        """Sends a scenario and keeps what it shows. Returns why it could not be judged, or nothing if it was."""
        if not self._limits.can_afford(scenario, spare):
            return _NO_GENERATIONS
        reason = ""
        try:
            for found in self._sender.send(scenario).values():
                if found.id in self._findings:
                    continue
                if self._confirmer.is_confirmed(found):
                    self._findings.add(found)
                    self._announce(f"found   {found.id}")
                elif found.is_unanswered:
                    reason = f"{found.operation} fails too often, as with {found.breach.actual}"
        except OutOfBudget as cause:
            if cause.reply:
                raise  # the account's plan is spent, and not the run's ceiling
            return _NO_GENERATIONS
        except RunStopped as cause:
            if cause.reply:
                raise
            # The request may have taken the target down for good, and then cannot be repeated to make sure.
            last = scenario[-1]
            raise RunStopped(f"{cause}, after fuzzing {last.operation} with {last.body!a}") from None
        except Blocked as cause:
            return str(cause)
        return reason

    def _can_send(self, scenario: Scenario) -> bool:
        return not any(step.operation in self._broken_operations for step in scenario)

    def _spare(self, wanted: int) -> float:
        # At least one, as a request that should be refused is sent only if it could be paid for.
        return max(1, min(wanted, self._limits.generations_left() / 5))

    def _result(self) -> Fuzzing:
        settings = self._session.settings
        evidence = Evidence(settings)
        return Fuzzing(
            cases={operation: self._sender.sent[operation] for operation in OPERATIONS},
            accepted={operation: self._sender.accepted[operation] for operation in OPERATIONS},
            findings=self._findings.report(evidence, settings.seed),
            problem=evidence.line("; ".join(self._problems)),
        )
