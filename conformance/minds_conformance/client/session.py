"""One process's dealings with a target."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from minds_conformance.client.accounting import Accounted, created_chat_id
from minds_conformance.client.api import Api
from minds_conformance.client.ledger import Ledger
from minds_conformance.client.pacing import MAX_FAILURES, Paced
from minds_conformance.client.reply import Credentials, Reply, Request, dig
from minds_conformance.client.wire import Wire
from minds_conformance.outcomes import Blocked, OutOfBudget
from minds_conformance.settings import Settings
from minds_openapi.spec import api_spec

MAX_SPEAKERS: int = api_spec().schema("MultiReply")["properties"]["messages"]["maxItems"]
MAX_HISTORY = 16
_MEANT_TO_BE_CAPPED = ("exhausted", "metered", "chat_capped")
_PLAN_CAP = re.compile(r"\b(plan|quota|allowance)\b|limit (is )?(reached|exceeded)", re.IGNORECASE)


class Session:
    def __init__(self, settings: Settings, ledger: Ledger | None = None) -> None:
        self.settings = settings
        self.ledger = ledger or Ledger(settings.max_generations)
        self.listeners: list[Callable[[Reply], None]] = []
        self.fresh_chats: list[str] = []  # created here since the last clean-up
        self._transport = Paced(Accounted(Wire(settings), self.ledger), self.ledger)
        self._histories: dict[str, list[Reply]] = {}
        if settings.target.chats.revoked:
            self.ledger.protect(settings.target.chats.revoked)

    def api(self, account: str) -> Api:
        key = self.settings.keys[account]
        return Api(self, account, Credentials(f"Bearer {key.value}", f"Bearer ${key.variable}"))

    def send(self, request: Request) -> Reply:
        reply = self._transport.send(request)
        if chat_id := created_chat_id(reply):
            self.fresh_chats.append(chat_id)
            reply.chat_history = self._histories.setdefault(chat_id, [reply])[:1]
        elif history := self._histories.get(request.chat_id or ""):
            reply.chat_history = list(history)
            if reply.ok and len(history) < MAX_HISTORY:
                history.append(reply)
        if request.account not in _MEANT_TO_BE_CAPPED and is_plan_cap(reply):
            raise OutOfBudget(f"accounts.{request.account} has reached a cap of its plan: {reply.summary}", reply)
        for listener in self.listeners:
            listener(reply)
        return reply

    def voices(self, chat_id: str) -> int:
        """How many generations a message to this chat can cost."""
        if chat_id not in self._histories:
            return 1
        created = self._histories[chat_id][0]
        counts = [dig(audience, "mindCount") for audience in created.items("data", "audiences")]
        members = sum(count for count in counts if isinstance(count, int))
        return max(1, members, min(MAX_SPEAKERS, len(created.items("data", "minds"))))

    def clean_up(self, chat_ids: Iterable[str] | None = None) -> None:
        """Deletes the run's own chats: those among `chat_ids`, or all. What stays remains in the ledger."""
        own, failures = self.ledger.chats(), 0
        for chat_id in list(own if chat_ids is None else chat_ids):
            if chat_id in own and failures < MAX_FAILURES:
                failures += 1
                with suppress(Blocked):
                    if self.api(own[chat_id]).but(urgent=chat_ids is None).delete_chat(chat_id).status == 404:
                        self.ledger.forget(chat_id)
                    failures = 0
            self._histories.pop(chat_id, None)

    def clean_up_fresh(self) -> None:
        fresh, self.fresh_chats = self.fresh_chats, []
        if fresh:
            self.clean_up(dict.fromkeys(fresh))


def is_plan_cap(reply: Reply) -> bool:
    """Only a POST uses the plan. That listing connections needs a team plan is no cap."""
    if reply.request.method != "POST" or reply.outcome not in (402, 403):
        return False
    if reply.get("data", "code") == "MARKETPLACE_ADDON_REQUIRED":
        return False
    return reply.get("data", "code") == "PLAN_LIMIT" or bool(_PLAN_CAP.search(reply.summary))
