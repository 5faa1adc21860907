"""Keeps one sighting of each kind for each operation, once it is sure, and makes it as small as it can."""

from dataclasses import replace

from minds_conformance.checks.expect import TRIES
from minds_conformance.client.reply import dig
from minds_conformance.errors import Miss
from minds_conformance.evidence.records import Evidence
from minds_conformance.fuzz.budget import Budget
from minds_conformance.fuzz.case import Case
from minds_conformance.fuzz.oracle.judge import SERVER_ERROR, describe
from minds_conformance.fuzz.player import Key, Player, Purpose, Sighting
from minds_conformance.fuzz.shrinking import shrink
from minds_conformance.fuzz.trees import put, walk
from minds_reports.model import Finding

# Among hundreds of cases, a model that misses one time in five will miss some case three times running.
MISSES = 3 * TRIES


class Findings:
    def __init__(self, player: Player, budget: Budget) -> None:
        self._player = player
        self._budget = budget
        self._unshrunk: list[Key] = []
        self.sightings: dict[Key, Sighting] = {}

    def is_new_and_sure(self, key: Key, sighting: Sighting, purpose: Purpose) -> bool:
        """A provider may fail and a model may miss, so those count only if they happen every time."""
        if key in self.sightings:
            return False
        if key[1] == SERVER_ERROR:
            return all(key in self._player.play(sighting.case, purpose) for _ in range(TRIES - 1))
        return self._is_no_chance_miss(key, sighting)

    def add(self, key: Key, sighting: Sighting) -> None:
        self.sightings[key] = sighting
        self._unshrunk.append(key)

    def shrink_all(self) -> None:
        while self._unshrunk:
            share = self._budget.seconds_left / len(self._unshrunk)
            self._shrink(self._unshrunk.pop(0), until_left=max(0, self._budget.seconds_left - share))

    def _shrink(self, key: Key, until_left: float) -> None:
        def still_fails(case: Case) -> bool:
            sighting = self._player.play(case, Purpose.CONFIRMING).get(key)
            if sighting and self._is_no_chance_miss(key, sighting):
                self.sightings[key] = sighting
                return True
            return False

        def may_go_on() -> bool:
            return self._budget.seconds_left > until_left and self._budget.has_room_for_chats

        shrink(self.sightings[key].case, still_fails, may_go_on)

    def _is_no_chance_miss(self, key: Key, sighting: Sighting) -> bool:
        if not isinstance(sighting.breach, Miss):
            return True
        tries = [sighting.case, *(_reworded(sighting.case, attempt) for attempt in range(3, MISSES + 1))]
        return all(key in self._player.play(case, Purpose.CONFIRMING) for case in tries)


def finding_of(key: Key, sighting: Sighting, evidence: Evidence, seed: int) -> Finding:
    operation, kind = key
    level, sentence = describe(kind)
    return Finding(
        id=f"fuzz.{operation}.{kind.replace('.', '-')}",
        level=level,
        sentence=sentence,
        operation=operation,
        failure=evidence.failure(sighting.breach, f"seed {seed}"),
    )


def _reworded(case: Case, attempt: int) -> Case:
    """A deterministic model would only repeat its miss."""
    body = case[-1].body
    for place, text in walk(body):
        is_users = dig(body, *place[:-1], "role") == "user" or len(place) == 1
        if place[-1] in ("content", "message") and isinstance(text, str) and is_users:
            body = put(body, place, f"Try {attempt}. {text}")
    return (*case[:-1], replace(case[-1], body=body))
