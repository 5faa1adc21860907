"""One run of the fuzzer: reach every operation, search until the time is nearly up, then shrink."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from minds_conformance.checks.expect import TRIES
from minds_conformance.client.api import Api
from minds_conformance.client.reply import UNAVAILABLE, Reply
from minds_conformance.client.session import Session
from minds_conformance.errors import Blocked
from minds_conformance.evidence.records import Evidence
from minds_conformance.fuzz.budget import Budget
from minds_conformance.fuzz.case import COMPLETE, CREATE, LIST, OPERATIONS, Case
from minds_conformance.fuzz.cases.drawing import hypothesis_confined_to
from minds_conformance.fuzz.cases.schedule import openers, schedule
from minds_conformance.fuzz.findings import Findings, finding_of
from minds_conformance.fuzz.oracle.judge import VALID_REFUSED
from minds_conformance.fuzz.player import Player, Purpose
from minds_reports.model import Fuzzing

MAX_OUTAGES = 3
MAX_IDLE = 500  # cases in a row of which nothing could be sent


def fuzz(session: Session, max_time: float, out: Path) -> Fuzzing:
    with hypothesis_confined_to(out):
        return Campaign(session, max_time).run(schedule(Api.of(session)))


class Campaign:
    def __init__(self, session: Session, max_time: float) -> None:
        self._session = session
        self._owner: Api = Api.of(session)
        self._budget = Budget(session, max_time)
        self._player = Player(session, self._budget, self._count)
        self._findings = Findings(self._player, self._budget)
        self._sent: Counter[str] = Counter()
        self._accepted: Counter[str] = Counter()
        self._first_refusals: dict[str, Reply] = {}
        self._outages: list[str] = []

    def run(self, cases: Iterable[Case]) -> Fuzzing:
        try:
            self._open()
            self._search(cases)
            self._findings.shrink_all()
        except Blocked as cause:
            self._outages.append(str(cause))
        return self._result()

    def _open(self) -> None:
        for operation, case in openers(self._owner).items():
            for _ in range(TRIES):
                if not self._is_reached(operation):
                    self._examine(case, Purpose.OPENING)

    def _search(self, cases: Iterable[Case]) -> None:
        idle = 0
        for case in self._when_there_is_room(iter(cases)):
            before = self._sent.total()
            self._examine(case, Purpose.SEARCH)
            if self._budget.is_time_to_shrink:
                self._findings.shrink_all()
            idle = idle + 1 if self._sent.total() == before else 0
            if idle > MAX_IDLE:
                return

    def _when_there_is_room(self, cases: Iterator[Case]) -> Iterator[Case]:
        """At the end of a rate window, cases with chats wait while listing connections finds out when it is over."""
        waiting: deque[Case] = deque()
        while self._budget.seconds_left > 0:
            if waiting and self._budget.has_room_for_chats:
                yield waiting.popleft()
            elif waiting:
                yield openers(self._owner)[LIST]
            elif (case := next(cases, None)) is None:
                return
            elif case[0].operation == CREATE:
                waiting.append(case)
            else:
                yield case

    def _examine(self, case: Case, purpose: Purpose) -> None:
        again = Purpose.CONFIRMING if purpose is Purpose.SEARCH else purpose
        try:
            for key, sighting in self._player.play(case, purpose).items():
                if self._findings.is_new_and_sure(key, sighting, again):
                    if sighting.breach.reply.outcome in UNAVAILABLE:
                        self._check_that_it_is_up(sighting.breach.reply)
                    self._findings.add(key, sighting)
        except Blocked as cause:
            self._outages.append(f"while fuzzing {case[-1].operation}, {cause}")
            if len(self._outages) >= MAX_OUTAGES:
                raise

    def _check_that_it_is_up(self, reply: Reply) -> None:
        """A gateway's 5xx is the request's doing only if a plain request gets through."""
        operation = reply.request.operation
        before = self._accepted[operation]
        self._player.play(openers(self._owner)[operation], Purpose.OPENING)
        if self._accepted[operation] == before:
            raise Blocked(f"the target was unavailable: {reply.summary}")

    def _count(self, reply: Reply) -> None:
        self._budget.observe(reply)
        operation = reply.request.operation
        self._sent[operation] += 1
        if 200 <= reply.outcome < 300:
            self._accepted[operation] += 1
        else:
            self._first_refusals.setdefault(operation, reply)

    def _is_reached(self, operation: str) -> bool:
        refusal = self._first_refusals.get(operation)
        has_no_connections = operation == LIST and refusal is not None and refusal.status in (403, 404)
        return self._accepted[operation] > 0 or has_no_connections

    def _result(self) -> Fuzzing:
        settings = self._session.settings
        evidence = Evidence(settings)
        unreached = [operation for operation in OPERATIONS if not self._is_reached(operation)]
        findings = [
            finding_of(key, sighting, evidence, settings.seed)
            for key, sighting in sorted(self._findings.sightings.items())
            # Where nothing is accepted, the set-up is as likely to be wrong as the target.
            if not (key[1] == VALID_REFUSED and key[0] in unreached)
        ]
        problems = [*self._outages[:1], *map(self._why_unreached, unreached)]
        return Fuzzing(
            cases={operation: self._sent[operation] for operation in OPERATIONS},
            accepted={operation: self._accepted[operation] for operation in OPERATIONS},
            findings=findings,
            problem=evidence.line("; ".join(problems)),
        )

    def _why_unreached(self, operation: str) -> str:
        refusal = self._first_refusals.get(operation)
        is_unpaid = not self._budget.can_generate(1, confirming=True) and operation == COMPLETE
        cause = f", first {refusal.summary}" if refusal else ""
        return f"{operation} never got a 2xx" + (" (no generations were left)" if is_unpaid and not refusal else cause)
