"""Keeps the network's faults, and a key that stops working, from being taken for the server's faults."""

import itertools
import time
from collections.abc import Callable

from minds_conformance.client.pacing import Pauses
from minds_conformance.client.reply import UNAVAILABLE, Reply, Transport
from minds_conformance.client.request import Request
from minds_conformance.client.status import RunStatus
from minds_conformance.errors import Blocked, NetworkError, RunStopped, Timeout, Unreachable

BACKOFF = (0.02, 0.1, 0.5)  # seconds before each further try of one request
MAX_OUTAGE = 60.0  # seconds for which a target that has gone down may stay away
MAX_TIMEOUTS_IN_A_ROW = 3  # on one operation; each takes long
MAX_LOST = 12  # requests in a row on one operation


class RecoveryTransport:
    """`probe` builds an account's health probe: a request that costs nothing and changes nothing."""

    def __init__(
        self, transport: Transport, status: RunStatus, pauses: Pauses, probe: Callable[[str], Request]
    ) -> None:
        self._transport = transport
        self._status = status
        self._pauses = pauses
        self._probe = probe

    def send(self, request: Request) -> Reply:
        if not request.is_housekeeping and (reason := self._status.why_not_to_send(request.operation)):
            raise RunStopped(reason)
        try:
            reply = self._send_until_answered(request)
        except NetworkError as error:
            error.request = request
            if self._is_past_preflight():
                limit = MAX_TIMEOUTS_IN_A_ROW if isinstance(error, Timeout) else MAX_LOST
                self._status.count_lost(request.operation, limit, str(error))
            raise
        self._status.count_answered(request.operation)
        # Also when the credentials were wrong on purpose: whatever has begun to refuse the key may have answered.
        if reply.outcome in (401, 403) and not self._status.stop_reason():
            self._check_key(request.account or "owner")
        return reply

    def _is_past_preflight(self) -> bool:
        """Until then, the target may still be starting."""
        return self._status.probe_status("owner") is not None

    def _send_until_answered(self, request: Request) -> Reply:
        """Sends again what is safe to repeat. Anything else raises, and its test starts over on fresh chats."""
        delays = list(BACKOFF)
        while True:
            try:
                return self._send_once(request)
            except NetworkError as error:
                if self._is_past_preflight():
                    self._status.count_network_error()
                    self._wait_out_outage(request)
                if not _is_safe_to_repeat(request, error):
                    raise
                if not delays and error.reply:
                    return error.reply  # the lasting answer to this very request, which some rules allow
                if not delays:
                    raise
            time.sleep(delays.pop(0))

    def _send_once(self, request: Request) -> Reply:
        reply = self._transport.send(request)
        if reply.is_gateway_error:
            raise NetworkError(f"a gateway answered {request.operation} with {reply.status}", reply)
        return reply

    def _wait_out_outage(self, failed: Request) -> None:
        """Returns once the target answers, as after a restart. Stops the run if it stays away."""
        if failed.is_housekeeping:
            return
        deadline = time.monotonic() + MAX_OUTAGE
        for attempt in itertools.count():
            if reason := self._status.stop_reason():
                raise RunStopped(reason)
            outage = self._outage()
            if not outage:
                return
            if time.monotonic() > deadline:
                self._status.stop(f"the target went down and did not come back within {MAX_OUTAGE:g} s: {outage}")
                continue
            if attempt == len(BACKOFF):
                self._pauses.announce(f"Waiting up to {MAX_OUTAGE:g} s for the target, which has stopped answering")
            time.sleep(BACKOFF[attempt] if attempt < len(BACKOFF) else 1.0)

    def _outage(self) -> str:
        """What the health probe shows to be wrong, if anything."""
        try:
            reply = self._transport.send(self._probe("owner"))
        except NetworkError as error:
            return str(error)
        if reply.status in UNAVAILABLE and reply.status != self._status.probe_status("owner"):
            return f"it answers {reply.summary}"
        return ""

    def _check_key(self, account: str) -> None:
        """Stops the run if the key is now refused for the health probe too, which it was not in the preflight."""
        at_first = self._status.probe_status(account)
        if at_first is None:
            return
        try:
            reply = self._send_until_answered(self._probe(account))
        except Blocked:
            return
        if reply.status in (401, 403) and reply.status != at_first:
            reason = f"the key of accounts.{account} stopped working during the run: {reply.summary}"
            self._status.stop(reason)
            raise RunStopped(reason, reply)


def _is_safe_to_repeat(request: Request, error: NetworkError) -> bool:
    if isinstance(error, Unreachable):
        return True
    if isinstance(error, Timeout):
        return False
    # A second try at a thread would resume the first, and so get another status.
    return request.is_housekeeping or not (request.changes_chat or request.sent("responseThread"))
