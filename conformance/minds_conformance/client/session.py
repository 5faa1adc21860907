"""One process's dealings with a target."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool
from random import Random
from urllib.parse import quote
from uuid import uuid4

from minds_conformance.client.chat_register import RegisteringTransport, created_chat_id
from minds_conformance.client.costs import CostTransport
from minds_conformance.client.http import HttpTransport
from minds_conformance.client.pacing import PacingTransport
from minds_conformance.client.recovery import RecoveryTransport
from minds_conformance.client.reply import Reply, dig
from minds_conformance.client.request import Credentials, Request
from minds_conformance.client.state import RunState, new_state
from minds_conformance.errors import Blocked, OutOfBudget
from minds_conformance.settings import Settings
from minds_conformance.target import CAPPED_ACCOUNTS
from minds_openapi.spec import api_spec

MAX_SPEAKERS: int = api_spec().schema("MultiReply")["properties"]["messages"]["maxItems"]
MAX_HISTORY = 40  # requests that a curl line repeats to rebuild a chat
DELETES_AT_ONCE = 8
_PLAN_CAP = re.compile(r"\b(plan|quota|allowance)\b|limit (is )?(reached|exceeded)", re.IGNORECASE)


@dataclass(eq=False)
class Recording:
    """What a stretch of work has seen."""

    replies: list[Reply] = field(default_factory=list)
    met_network_error: bool = False
    doubtful_results: set[str] = field(default_factory=set)  # keys of shared results that may have been bad luck


class Session:
    def __init__(self, settings: Settings, state: RunState | None = None) -> None:
        self.settings = settings
        self.state = state or new_state(settings.max_generations, announce=print)
        self.random = Random(settings.seed)
        self.recordings: list[Recording] = []
        self._fresh_chats: list[str] = []  # created here since the last clean-up
        self._histories: dict[str, list[Reply]] = {}
        self._registering = RegisteringTransport(HttpTransport(settings), self.state.chats)
        counted = CostTransport(self._registering, self.state.costs)
        paced = PacingTransport(counted, self.state.pauses, self.state.status)
        self._transport = RecoveryTransport(paced, self.state.status, self.state.pauses, self._probe_request)
        if settings.target.chats.revoked:
            self.state.chats.protect(settings.target.chats.revoked)

    def credentials(self, account: str) -> Credentials:
        key = self.settings.keys[account]
        return Credentials(f"Bearer {key.value}", f"Bearer ${key.variable}")

    def send(self, request: Request) -> Reply:
        reply = self._transport.send(request)
        self._keep_history(reply)
        if request.account not in CAPPED_ACCOUNTS and _is_plan_cap(reply):
            reason = f"accounts.{request.account} has reached a cap of its plan: {reply.summary}"
            self.state.status.note_problem(reason)
            raise OutOfBudget(reason, reply)
        for recording in self.recordings:
            recording.replies.append(reply)
        return reply

    def probe(self, account: str) -> Reply:
        """Sends the health probe, which shows whether the target is up and takes the account's key."""
        return self._transport.send(self._probe_request(account))

    @contextmanager
    def recording(self) -> Iterator[Recording]:
        recording = Recording()
        errors_before = self.state.status.network_errors()
        self.recordings.append(recording)
        try:
            yield recording
        finally:
            self.recordings.remove(recording)
            recording.met_network_error |= self.state.status.network_errors() > errors_before

    @contextmanager
    def seeded(self, name: str) -> Iterator[None]:
        """Makes `random` follow from the run's seed and `name` alone, whatever has run before."""
        outer = self.random
        self.random = Random(f"{self.settings.seed}/{name}")
        try:
            yield
        finally:
            self.random = outer

    def knows_chat(self, chat_id: str) -> bool:
        """Whether the id is that of a real chat, and not one that a test made up."""
        known = [*self._histories, self.settings.target.chats.revoked or ""]
        return chat_id.lower() in map(str.lower, known)

    def cost_of_message(self, chat_id: str) -> int:
        """The most generations that a message to this chat can cost."""
        if chat_id not in self._histories:
            return 1
        created = self._histories[chat_id][0]
        members = 0
        for audience in created.items("data", "audiences"):
            if isinstance(count := dig(audience, "mindCount"), int):
                members += count
        return max(1, members, min(MAX_SPEAKERS, len(created.items("data", "minds"))))

    def clean_up_fresh(self) -> None:
        """Deletes the chats that this process has created since the last time. A stopped run reports first."""
        self._find_lost_threads()
        fresh, self._fresh_chats = self._fresh_chats, []
        if not fresh:
            return
        own_chats = self.state.chats.own_chats()
        for chat_id in dict.fromkeys(fresh):
            self._histories.pop(chat_id, None)
            if chat_id in own_chats and not self.state.status.why_not_to_send("deleteChat"):
                self._delete(chat_id, own_chats[chat_id])

    def clean_up_all(self) -> None:
        """Deletes every chat of the run that is left, whichever worker made it. What stays remains in the register."""
        self.wait_for_creations()
        if own_chats := self.state.chats.own_chats():
            with ThreadPool(DELETES_AT_ONCE) as pool:
                pool.starmap(self._delete, own_chats.items())

    def wait_for_creations(self) -> None:
        self._registering.wait_for_creations()

    def _find_lost_threads(self) -> None:
        """Asks again for each thread whose creation got no reply. Left in place, it would block every later run."""
        for request in list(self._registering.lost_threads):
            with suppress(Blocked):
                self.send(request)
        self._registering.lost_threads.clear()

    def _delete(self, chat_id: str, account: str) -> None:
        with suppress(Blocked):
            reply = self._transport.send(self._delete_request(chat_id, account))
            for recording in self.recordings:
                recording.replies.append(reply)

    def _probe_request(self, account: str) -> Request:
        return self._delete_request(str(uuid4()), account)

    def _delete_request(self, chat_id: str, account: str) -> Request:
        return Request(
            operation="deleteChat",
            method="DELETE",
            path=f"{self.settings.api_prefix}/chats/{quote(chat_id, safe='', errors='surrogatepass')}",
            account=account,
            credentials=self.credentials(account),
            chat_id=chat_id,
            is_housekeeping=True,
        )

    def _keep_history(self, reply: Reply) -> None:
        """Gives the reply the requests that brought its chat to this state, for the curl line of a failure."""
        if chat_id := created_chat_id(reply):
            self._fresh_chats.append(chat_id)
            reply.chat_history = self._histories.setdefault(chat_id, [reply])[:1]
        elif history := self._histories.get(reply.request.chat_id or ""):
            reply.chat_history = list(history)
            if reply.ok and len(history) < MAX_HISTORY:
                history.append(reply)


def _is_plan_cap(reply: Reply) -> bool:
    # Only a POST uses the plan. That listing connections needs a team plan is no cap.
    if reply.request.method != "POST" or reply.outcome not in (402, 403):
        return False
    if reply.get("data", "code") == "MARKETPLACE_ADDON_REQUIRED":
        return False
    return reply.get("data", "code") == "PLAN_LIMIT" or bool(_PLAN_CAP.search(reply.summary))
