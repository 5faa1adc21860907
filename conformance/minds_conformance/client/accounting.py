"""Counts what each request costs, and notes every chat that it creates."""

from minds_conformance.client.interrupts import shielded
from minds_conformance.client.ledger import Ledger
from minds_conformance.client.reply import ABSENT, Reply, Request
from minds_conformance.client.wire import NoReply, Transport, Unreachable
from minds_conformance.outcomes import OutOfBudget


class Accounted:
    def __init__(self, transport: Transport, ledger: Ledger) -> None:
        self._transport = transport
        self._ledger = ledger

    def send(self, request: Request) -> Reply:
        if request.operation == "createChat":
            return self._create(request)
        # Even a note, or a request that should be refused, reserves: a broken target may run it.
        if not self._ledger.reserve(request.generations):
            raise OutOfBudget("the run has reached its ceiling on generations (--max-generations)")
        try:
            reply = self._transport.send(request)
        except Unreachable:
            self._ledger.settle(request.generations, 0)
            raise
        self._ledger.settle(request.generations, _generations(reply))
        if request.operation == "deleteChat" and reply.ok and request.chat_id:
            self._ledger.forget(request.chat_id)
        return reply

    def _create(self, request: Request) -> Reply:
        with shielded():
            try:
                reply = self._transport.send(request)
            except NoReply as error:
                if not isinstance(error, Unreachable):
                    self._ledger.suspect("perhaps some with unknown ids, whose creation got no reply")
                raise
            if chat_id := created_chat_id(reply):
                if reply.status != 201 and request.sent("responseThread"):
                    self._ledger.note_resumed(chat_id)
                else:
                    self._ledger.own(chat_id, request.account or "owner", reply.status == 201)
            return reply


def created_chat_id(reply: Reply) -> str | None:
    """Found in the wrong place or type too, so that a broken target is also cleaned up."""
    if reply.request.operation == "createChat" and reply.ok:
        for found in (reply.get("data", "id"), reply.get("id")):
            # "." and ".." would turn the chat's URL into another resource's.
            if isinstance(found, str | int) and str(found).strip(".") and len(str(found)) < 1000:
                return str(found)
    return None


def _generations(reply: Reply) -> int:
    if reply.request.operation not in ("sendMessage", "createCompletion") or reply.status == 202:
        return 0
    if reply.outcome >= 500:
        return reply.request.generations
    if reply.outcome >= 300:
        return 0
    if reply.request.sent("role") == "system" and reply.get("content") is ABSENT:
        return 0
    if reply.get("outputData") is not ABSENT:
        return max(1, reply.request.generations)
    return len(reply.items("messages")) or 1
