"""Whether a run goes on, and how the network has behaved."""

import threading
from collections import Counter

INTERRUPTED = "the run was interrupted"


class RunStatus:
    """Shared by all workers. It has methods only, as the workers reach it through a proxy."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stop_reason = ""
        self._problem = ""
        self._probe_statuses: dict[str, int] = {}
        self._network_errors = 0
        self._lost_in_a_row: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}

    def stop(self, reason: str) -> None:
        """Ends the run as inconclusive. A signal handler calls this, so it takes no lock."""
        if reason == INTERRUPTED or not self._stop_reason:
            self._stop_reason = reason

    def stop_reason(self) -> str:
        return self._stop_reason

    def note_problem(self, problem: str) -> None:
        """Makes the run inconclusive, but lets it test what it still can."""
        self._problem = self._problem or problem

    def problem(self) -> str:
        return self._stop_reason or self._problem

    def set_probe_status(self, account: str, status: int) -> None:
        self._probe_statuses[account] = status

    def probe_status(self, account: str) -> int | None:
        """What the health probe got in the preflight, or None while the preflight is under way."""
        return self._probe_statuses.get(account, self._probe_statuses.get("owner"))

    def count_network_error(self) -> None:
        with self._lock:
            self._network_errors += 1

    def network_errors(self) -> int:
        return self._network_errors

    def count_lost(self, operation: str, limit: int, cause: str) -> None:
        """Gives the operation up once `limit` of its requests in a row have got no reply."""
        with self._lock:
            self._lost_in_a_row[operation] += 1
            if self._lost_in_a_row[operation] >= limit:
                self._given_up[operation] = f"{operation} got no usable reply {limit} times in a row: {cause}"

    def count_answered(self, operation: str) -> None:
        self._lost_in_a_row[operation] = 0

    def why_not_to_send(self, operation: str) -> str:
        return self._stop_reason or self._given_up.get(operation, "")
