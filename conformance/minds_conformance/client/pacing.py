"""Keeps within the target's rate limits, and tells a rate limit from a spent quota."""

import itertools
import re
import threading
import time
from collections.abc import Callable

from minds_conformance.client.reply import Reply, Transport
from minds_conformance.client.request import Request
from minds_conformance.client.status import RunStatus
from minds_conformance.errors import RunStopped
from minds_conformance.target import CAPPED_ACCOUNTS

MAX_WAIT = 90.0  # seconds of 429s for one request; a rate window has 60
MAX_QUOTA_WAIT = 8.0  # for a 429 that speaks of a quota and names no time
MAX_BACKOFF = 12.0
ANNOUNCED_WAIT = 2.0  # shorter ones would only be noise
POLL = 0.25
_EPOCH = 10**9  # a reset larger than this is a point in time
_QUOTA = re.compile(r"quota|billing|credit|allowance|\bplan\b|plan_limit", re.IGNORECASE)
_SHORT_WINDOW = re.compile(r"minute|second", re.IGNORECASE)


class Pauses:
    """Until when each account waits. Shared by all workers."""

    def __init__(self, announce: Callable[[str], None]) -> None:
        self._lock = threading.Lock()
        self._announce = announce
        self._until: dict[str, float] = {}

    def pause(self, account: str, seconds: float) -> None:
        """Makes the account wait. A longer pause that is under way stays."""
        with self._lock:
            added = seconds - self.seconds_left(account)
            if added <= 0:
                return
            self._until[account] = time.monotonic() + seconds
        if added >= ANNOUNCED_WAIT:
            self.announce(f"Waiting {seconds:.0f} s for the target's rate limit")

    def seconds_left(self, account: str) -> float:
        return max(0.0, self._until.get(account, 0.0) - time.monotonic())

    def announce(self, line: str) -> None:
        """Shows a line to whoever watches the run, from any worker."""
        self._announce(line)


class PacingTransport:
    def __init__(self, transport: Transport, pauses: Pauses, status: RunStatus) -> None:
        self._transport = transport
        self._pauses = pauses
        self._status = status

    def send(self, request: Request) -> Reply:
        """Sends the request again after a 429, which says that it has not run."""
        if not request.waits_out_429:
            return self._transport.send(request)
        account = request.account or ""
        waited = 0.0
        for attempt in itertools.count():
            self._wait_for_turn(request)
            reply = self._transport.send(request)
            if reply.outcome != 429:
                break
            wait = _wait_after_429(reply, attempt)
            waited += wait
            if waited > _longest_wait(reply):
                return self._give_up(reply)
            self._pauses.pause(account, wait)
        if wait := _wait_when_used_up(reply):
            self._pauses.pause(account, wait)
        return reply

    def _wait_for_turn(self, request: Request) -> None:
        while wait := self._pauses.seconds_left(request.account or ""):
            if not request.is_housekeeping and (reason := self._status.stop_reason()):
                raise RunStopped(reason)
            time.sleep(min(wait, POLL))

    def _give_up(self, reply: Reply) -> Reply:
        account = reply.request.account
        if account in CAPPED_ACCOUNTS:
            return reply  # its quota is meant to be spent, so this is for the test to judge
        cause = "keeps answering 429"
        if (reply.retry_after or 0) > MAX_WAIT:
            cause = f"asks to wait {reply.retry_after:.0f} s, more than the gate's limit of {MAX_WAIT:g} s"
        reason = f"the quota of accounts.{account or 'owner'} seems to be spent: the target {cause}: {reply.summary}"
        self._status.stop(reason)
        raise RunStopped(reason, reply)


def _longest_wait(reply: Reply) -> float:
    speaks_of_quota = _QUOTA.search(reply.text) and not _SHORT_WINDOW.search(reply.text)
    if speaks_of_quota and reply.retry_after is None:
        return MAX_QUOTA_WAIT
    return MAX_WAIT


def _wait_after_429(reply: Reply, attempt: int) -> float:
    backoff = min(0.05 * 2.0**attempt, MAX_BACKOFF)
    if reply.retry_after is None:
        return max(backoff, _wait_when_used_up(reply))
    return max(backoff, reply.retry_after)


def _wait_when_used_up(reply: Reply) -> float:
    """The time until the window ends, if no request is left in it. Without a hint, one try after a second finds out."""
    for prefix in ("RateLimit", "X-RateLimit"):
        if reply.number(f"{prefix}-Remaining") == 0:
            reset = _seconds_to_reset(reply, prefix)
            if reset is None or reset > MAX_WAIT:
                return 1.0
            return reset
    return 0.0


def _seconds_to_reset(reply: Reply, prefix: str) -> float | None:
    reset = reply.number(f"{prefix}-Reset")
    if reset is not None and reset > _EPOCH:
        return max(0.0, reset - time.time())
    return reset
