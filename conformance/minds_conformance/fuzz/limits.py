"""The limits of a campaign: its time, and the run's ceiling on generations."""

import math
import time

from minds_conformance.client.session import Session
from minds_conformance.errors import Blocked
from minds_conformance.fuzz.oracle.invalid import may_generate
from minds_conformance.fuzz.scenario import Scenario

SEARCH_SECONDS = 30.0  # for random scenarios, when the run has no time limit
OVERTIME = 10.0  # seconds past the limit, to finish sweeps that are nearly done or to confirm and shrink a finding


class OutOfTime(Blocked):
    """The time limit and the overtime have passed."""


class Limits:
    def __init__(self, session: Session, max_time: float | None) -> None:
        self.max_time = max_time
        self._session = session
        self._deadline = time.monotonic() + (max_time or math.inf)

    def next_request_at(self) -> float:
        """Returns the time at which a request can go out, which is after any wait for the rate limit."""
        return time.monotonic() + self._session.state.pauses.seconds_left("owner")

    def end_of_search(self) -> float:
        """Returns the time at which a search that starts now is to end."""
        if self.max_time is None:
            return self.next_request_at() + SEARCH_SECONDS
        return self._deadline

    def has_time_for(self, seconds: float) -> bool:
        """Whether to go on with work that needs this long: within the limit, or to finish it in the overtime."""
        start = self.next_request_at()
        return start < self._deadline or start + seconds < self._deadline + OVERTIME

    def require_time(self) -> None:
        if not self.has_time_for(0):
            raise OutOfTime("the time ran out (--max-time)")

    def generations_left(self) -> float:
        ceiling = self._session.settings.max_generations
        if ceiling is None:
            return math.inf
        return ceiling - self._session.state.costs.generations()

    def can_afford(self, scenario: Scenario, spare: float) -> bool:
        """Whether the scenario should cost nothing, or leaves `spare` generations."""
        left = self.generations_left() - spare
        if left >= len(scenario):
            return True
        cost = sum(map(may_generate, scenario))
        return cost == 0 or cost <= left
