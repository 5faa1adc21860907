"""Notes every chat that a run creates, so that the run can delete those and no others."""

import threading
import time
from concurrent.futures import Future

from minds_conformance.client.reply import Reply, Transport
from minds_conformance.client.request import Request
from minds_conformance.errors import Unreachable

MAX_ID_LENGTH = 1000
CREATION_GRACE = 2.5  # seconds that an interrupted run waits to learn a new chat's id


class ChatRegister:
    """Shared by all workers."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._accounts: dict[str, str] = {}  # by the id of each chat that is the run's to delete
        self._protected: set[str] = set()
        self._resumed: set[str] = set()
        self._perhaps_deleted: set[str] = set()
        self._unsettled_creations = 0
        self._suspects: list[str] = []

    def protect(self, chat_id: str) -> None:
        """Marks a chat that was there before the run, whatever the target later says about it."""
        self._protected.add(chat_id)

    def note_resumed(self, chat_id: str) -> None:
        self._resumed.add(chat_id)

    def add(self, chat_id: str, account: str, is_new: bool) -> None:
        """Takes a chat as the run's own. `is_new` holds even if another worker had resumed it a moment before."""
        if chat_id not in self._protected and (is_new or chat_id not in self._resumed):
            self._accounts[chat_id] = account

    def note_delete(self, chat_id: str, status: int | None) -> None:
        """Takes in the answer to a DELETE; None if it was lost.

        A first 404 proves nothing: it is also what a framework answers when DELETE is not routed.
        """
        if chat_id not in self._accounts:
            return
        succeeded = status is not None and 200 <= status < 300
        if succeeded or (status == 404 and chat_id in self._perhaps_deleted):
            self._accounts.pop(chat_id, None)
        elif status not in (404, 429):
            self._perhaps_deleted.add(chat_id)

    def count_unsettled(self, change: int) -> None:
        """Counts the creations that may have made a chat whose id is not known."""
        with self._lock:
            self._unsettled_creations += change

    def suspect(self, description: str) -> None:
        """Notes a chat that the run may have created, but cannot safely delete."""
        self._suspects.append(description)

    def own_chats(self) -> dict[str, str]:
        """The account of each chat that the run has created and not yet deleted."""
        return dict(self._accounts)

    def leftovers(self) -> list[str]:
        leftovers = [*self._accounts, *self._suspects]
        if self._unsettled_creations:
            leftovers.append(f"up to {self._unsettled_creations} with unknown ids: creation got a 5xx or no reply")
        return leftovers


class RegisteringTransport:
    def __init__(self, transport: Transport, register: ChatRegister) -> None:
        self._transport = transport
        self._register = register
        self._creations: list[threading.Thread] = []
        self.lost_threads: list[Request] = []

    def send(self, request: Request) -> Reply:
        if request.operation == "createChat":
            return self._create_in_thread(request)
        if request.operation == "deleteChat" and request.chat_id:
            return self._delete(request, request.chat_id)
        return self._transport.send(request)

    def wait_for_creations(self) -> None:
        """Gives a creation that an interruption has left behind a moment to finish."""
        deadline = time.monotonic() + CREATION_GRACE
        for thread in self._creations:
            thread.join(max(0, deadline - time.monotonic()))

    def _create_in_thread(self, request: Request) -> Reply:
        """A signal interrupts only the main thread, so the chat's id is still noted."""
        outcome: Future[Reply] = Future()

        def create() -> None:
            try:
                outcome.set_result(self._create(request))
            except Exception as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=create, daemon=True)
        thread.start()
        self._creations = [thread, *(earlier for earlier in self._creations if earlier.is_alive())]
        return outcome.result()

    def _create(self, request: Request) -> Reply:
        self._register.count_unsettled(+1)
        is_settled = False
        try:
            reply = self._transport.send(request)
            is_settled = reply.status < 500
        except Unreachable:
            is_settled = True
            raise
        finally:
            if is_settled:
                self._register.count_unsettled(-1)
            elif request.sent("responseThread"):
                self.lost_threads.append(request)
        if chat_id := created_chat_id(reply):
            self._note_created(chat_id, reply)
        return reply

    def _note_created(self, chat_id: str, reply: Reply) -> None:
        request = reply.request
        was_lost = self._settle_lost_thread(reply)
        is_new = reply.status == 201 or was_lost
        if request.sent("responseThread") and not is_new:
            self._register.note_resumed(chat_id)
        else:
            self._register.add(chat_id, request.account or "owner", is_new)

    def _settle_lost_thread(self, reply: Reply) -> bool:
        """Settles a creation that got no reply, if this thread bears the name that it gave. Says whether it did."""
        for lost in self.lost_threads:
            if lost.sent("name") and lost.sent("name") == reply.get("data", "name"):
                self.lost_threads.remove(lost)
                self._register.count_unsettled(-1)
                return True
        return False

    def _delete(self, request: Request, chat_id: str) -> Reply:
        status = None
        try:
            reply = self._transport.send(request)
            status = reply.status
            return reply
        finally:
            self._register.note_delete(chat_id, status)


def created_chat_id(reply: Reply) -> str | None:
    """The id of the chat that a reply announces, even in the wrong place or type: broken targets are cleaned up too."""
    if reply.request.operation != "createChat" or not reply.ok:
        return None
    for found in (reply.get("data", "id"), reply.get("id")):
        # "." and ".." would turn the chat's URL into another resource's.
        if isinstance(found, str | int) and str(found).strip(".") and len(str(found)) < MAX_ID_LENGTH:
            return str(found)
    return None
