"""Keeps within the target's rate limits, and stops calling a target that no longer answers."""

import time

from minds_conformance.client.ledger import Ledger
from minds_conformance.client.reply import Reply, Request
from minds_conformance.client.wire import NoReply, Transport
from minds_conformance.outcomes import Blocked

MAX_WAIT = 90.0  # seconds for one request; a rate window has 60
MAX_RESENDS = 12
MAX_FAILURES = 3  # in a row, on one operation
POLL = 0.25
_EPOCH = 10**9  # a reset larger than this is a point in time


class Paced:
    def __init__(self, transport: Transport, ledger: Ledger) -> None:
        self._transport = transport
        self._ledger = ledger

    def send(self, request: Request) -> Reply:
        """Sends again only after a 429, the one reply that says that the request has not run."""
        account, deadline = request.account or "", time.monotonic() + MAX_WAIT
        for attempt in range(MAX_RESENDS):
            self._wait_for_turn(request, deadline, attempt)
            try:
                reply = self._transport.send(request)
            except NoReply:
                self._ledger.count(request.operation, False)
                raise
            refused = reply.outcome == 429 and request.patient
            self._ledger.count(request.operation, True)
            if not refused:
                if request.patient and (wait := _wait_when_used_up(reply)):
                    self._ledger.pause(account, time.monotonic() + wait)
                return reply
            asked = reply.retry_after
            wait = max(asked or 0, 0.05 * 2**attempt) if asked is not None else _wait_unasked(reply, attempt)
            self._ledger.pause(account, time.monotonic() + wait)
        raise Blocked(f"the target answered 429 {MAX_RESENDS} times in a row")

    def _wait_for_turn(self, request: Request, deadline: float, attempt: int) -> None:
        while True:
            stopped, until, failures = self._ledger.conditions(request.account or "", request.operation)
            if stopped and not request.urgent:
                raise Blocked("the run was interrupted")
            if failures >= MAX_FAILURES and not request.urgent:
                raise Blocked(f"{request.operation} got no usable reply {MAX_FAILURES} times in a row")
            wait = until - time.monotonic()
            if wait <= 0 or not request.patient:
                return
            if until > deadline:
                if request.urgent and not attempt:
                    return  # the long wait may hold for another operation only, so clean-up has one try
                raise Blocked(f"the target keeps answering 429, or asks to wait more than {MAX_WAIT:g} s")
            time.sleep(min(wait, POLL))


def _reset(reply: Reply, prefix: str) -> float | None:
    reset = reply.number(f"{prefix}RateLimit-Reset")
    return None if reset is None else max(0.0, reset - time.time()) if reset > _EPOCH else float(reset)


def _wait_when_used_up(reply: Reply) -> float:
    """With no requests left and no word on when that ends, one request after a second finds out."""
    for prefix in ("", "X-"):
        if reply.number(f"{prefix}RateLimit-Remaining") == 0:
            reset = _reset(reply, prefix)
            return 1.0 if reset is None or reset > MAX_WAIT else reset
    return 0.0


def _wait_unasked(reply: Reply, attempt: int) -> float:
    return max(_wait_when_used_up(reply), min(0.25 * 2.0**attempt, 12.0))
