"""Keeps one confirmed counterexample for each id, shrinks it, and turns it into a report's finding."""

import time
from collections.abc import Iterable
from contextlib import suppress

from minds_conformance.errors import OutOfBudget
from minds_conformance.evidence.records import Evidence
from minds_conformance.fuzz.confirmation import Confirmer
from minds_conformance.fuzz.limits import Limits, OutOfTime
from minds_conformance.fuzz.oracle import kinds
from minds_conformance.fuzz.scenario import Scenario
from minds_conformance.fuzz.sender import NO_STATUS, Counterexample, Sender
from minds_conformance.fuzz.shrinking import shrink
from minds_reports.model import Finding

SHRINKING_SECONDS = 120  # for each finding
CONFIRMING_SECONDS = 3  # of the overtime are left for confirming the smallest scenario


class Findings:
    def __init__(self, sender: Sender, confirmer: Confirmer, limits: Limits) -> None:
        self._sender = sender
        self._confirmer = confirmer
        self._limits = limits
        self._by_id: dict[str, Counterexample] = {}
        self._known_ids: set[str] = set()  # also of those that shrinking has turned into another finding
        self._unshrunk: list[Counterexample] = []

    def __contains__(self, finding_id: str) -> bool:
        return finding_id in self._known_ids

    def add(self, found: Counterexample) -> None:
        if found.id in self:
            return
        self._known_ids.add(found.id)
        self._by_id[found.id] = found
        if found.kind != kinds.TIMEOUT:  # each try would take as long as --timeout
            self._unshrunk.append(found)

    def shrink_new(self) -> None:
        """Shrinks what has been added since the last time, MUSTs first, as far as time and generations allow."""
        self._unshrunk.sort(key=lambda found: kinds.level_of(found.kind))
        while self._unshrunk:
            with suppress(OutOfTime, OutOfBudget):
                self._shrink(self._unshrunk.pop(0))

    def report(self, evidence: Evidence, seed: int) -> list[Finding]:
        findings = []
        for _, found in sorted(self._by_id.items()):
            finding = Finding(
                id=found.id,
                level=kinds.level_of(found.kind),
                sentence=kinds.sentence_of(found.kind),
                operation=found.operation,
                failure=evidence.failure(found.breach, f"seed {seed}"),
            )
            findings.append(finding)
        return findings

    def _shrink(self, found: Counterexample) -> None:
        """Shrinks on single tries, which is cheap. Bad luck can mislead those, so the result is confirmed in full."""
        smallest = found
        deadline = time.monotonic() + SHRINKING_SECONDS

        def still_fails(scenario: Scenario) -> bool:
            nonlocal smallest
            if time.monotonic() > deadline or not self._limits.has_time_for(CONFIRMING_SECONDS):
                return False
            again = _same_failure(smallest, self._sender.send(scenario).values())
            if again is None:
                return False
            if again.breach.reply.status == NO_STATUS or again.breach.reply.is_gateway_error:
                # The client gives an operation up when too many of its requests in a row are lost.
                self._confirmer.require_working_target(scenario[-1])
            smallest = again
            return True

        shrink(found.scenario, still_fails)
        if smallest is not found and self._confirmer.is_confirmed(smallest):
            del self._by_id[found.id]
            self._by_id.setdefault(smallest.id, smallest)
            self._known_ids.add(smallest.id)


def _same_failure(original: Counterexample, candidates: Iterable[Counterexample]) -> Counterexample | None:
    same_kinds = (original.kind, kinds.STRICTER.get(original.kind))
    for each in candidates:
        has_same_status = each.breach.reply.outcome == original.breach.reply.outcome
        if each.operation == original.operation and each.kind in same_kinds and has_same_status:
            return each
    return None
