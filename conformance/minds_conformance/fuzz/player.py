"""Sends a case through the session, judges each reply, and deletes the case's chats."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import NamedTuple
from uuid import UUID

from minds_conformance.client.api import Api
from minds_conformance.client.chat_register import created_chat_id
from minds_conformance.client.reply import Reply, dig
from minds_conformance.client.session import Session
from minds_conformance.errors import Breach, OutOfBudget
from minds_conformance.fuzz.budget import Budget
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, LIST, SEND, Case, Step
from minds_conformance.fuzz.oracle.faults import faults_of
from minds_conformance.fuzz.oracle.judge import ChatState, describe, judge
from minds_conformance.fuzz.safety import is_safe

_MAX_STRANGER = 200  # a longer URL is the gateway's to refuse


class Purpose(Enum):
    OPENING = auto()  # is sent however late it is
    SEARCH = auto()
    CONFIRMING = auto()  # or shrinking


class Sighting(NamedTuple):
    case: Case  # up to the step at fault
    breach: Breach


Key = tuple[str, str]  # an operation and a kind of finding


class _NoTime(Exception):
    """The rate window ends after the campaign does."""


class Player:
    def __init__(self, session: Session, budget: Budget, on_reply: Callable[[Reply], None]) -> None:
        self._on_reply = on_reply
        self._session = session
        self._budget = budget
        self._owner = Api.of(session)
        self._rate_limited: set[str] = set()
        # Not the bare seed: a target that is seeded alike would give its chats these very ids.
        self._unknown_id = str(UUID(int=Random(f"stranger {session.settings.seed}").getrandbits(128), version=4))

    def play(self, case: Case, purpose: Purpose) -> dict[Key, Sighting]:
        """Whatever is unsafe or beyond the budget is left out. Raises Blocked when the network fails."""
        with self._session.recording() as recording:
            try:
                return self._play_and_clean_up(case, purpose)
            finally:
                for reply in recording.replies:
                    self._on_reply(reply)

    def _play_and_clean_up(self, case: Case, purpose: Purpose) -> dict[Key, Sighting]:
        seen: dict[Key, Sighting] = {}
        try:
            if self._is_worth_starting(case, purpose):
                self._play(case, purpose, seen)
        except OutOfBudget as cause:
            self._budget.plan_is_spent |= bool(cause.reply and cause.reply.request.generations)
        except _NoTime:
            pass
        self._session.clean_up_fresh()
        return seen

    def _is_worth_starting(self, case: Case, purpose: Purpose) -> bool:
        target = self._session.settings.target
        if not all(is_safe(step, target) and step.operation not in self._rate_limited for step in case):
            return False
        return any(step.operation == DELETE for step in case) or self._can_pay(case[-1], 1, purpose)

    def _can_pay(self, step: Step, voices: int, purpose: Purpose) -> bool:
        if purpose is Purpose.OPENING or not _may_generate(step):
            return True
        return self._budget.can_generate(voices, confirming=purpose is Purpose.CONFIRMING)

    def _play(self, case: Case, purpose: Purpose, seen: dict[Key, Sighting]) -> None:
        chats: list[ChatState] = []
        for at, step in enumerate(case):
            chat = None
            if step.operation in (SEND, DELETE) and step.stranger is None:
                if not chats:
                    return
                chat = chats[step.chat % len(chats)]
                if not chat.deleted and not self._can_pay(step, self._session.cost_of_message(chat.id), purpose):
                    continue
            if purpose is not Purpose.OPENING and self._budget.seconds_left <= 0:
                return
            reply = self._send_in_time(step, chat, purpose)
            for kind, breach in judge(step, reply, chat):
                seen.setdefault((step.operation, kind), Sighting(case[: at + 1], breach))
            if step.valid and (chat_id := created_chat_id(reply)) and chat_id in self._session.state.chats.own_chats():
                chats.append(ChatState(chat_id, step.body))
            elif chat and step.operation == DELETE and reply.ok:
                chat.deleted = True
            elif chat and step.operation == DELETE and not chat.deleted:
                return  # nobody knows whether the chat is still there

    def _send_in_time(self, step: Step, chat: ChatState | None, purpose: Purpose) -> Reply:
        """A 429 is waited out only if the wait ends before the campaign does."""
        reply = self._send(self._owner.using(waits_out_429=purpose is Purpose.OPENING), step, chat)
        if reply.outcome != 429:
            return reply
        wait = reply.retry_after or 0
        if wait >= self._budget.seconds_left:
            self._rate_limited.add(step.operation)
            raise _NoTime
        self._session.state.pauses.pause("owner", wait)
        return self._send(self._owner, step, chat)

    def _send(self, api: Api, step: Step, chat: ChatState | None) -> Reply:
        stranger = self._unknown_id + (step.stranger or "")[:_MAX_STRANGER]
        if step.operation == CREATE:
            return api.create_chat(step.body)
        if step.operation == COMPLETE:
            return api.complete(step.body, None if step.stranger is None else stranger)
        if step.operation == LIST:
            return api.call(LIST, query=None if step.stranger is None else {"cursor": _utf8(stranger)})
        chat_id = chat.id if chat else stranger
        return api.send(chat_id, step.body) if step.operation == SEND else api.delete_chat(chat_id)


def _may_generate(step: Step) -> bool:
    if step.operation not in (SEND, COMPLETE) or (step.operation == SEND and dig(step.body, "role") == "system"):
        return False
    return not any(describe(fault)[0] == "MUST" for fault in faults_of(step))


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
