"""What all workers of a run share: its budget, its pauses, its chats, and replies that several rules use."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from multiprocessing.managers import BaseManager
from typing import cast

Address = tuple[tuple[str, int], bytes]  # a loopback port, and the key to it


class Ledger:
    def __init__(self, max_generations: int | None) -> None:
        self._changed = threading.Condition()
        self._max_generations = max_generations
        self._requests = 0
        self._generations = 0
        self._chats: dict[str, str] = {}
        self._protected: set[str] = set()
        self._resumed: set[str] = set()
        self._paused_until: dict[str, float] = {}
        self._failures: Counter[str] = Counter()
        self._shared: dict[str, bytes | None] = {}
        self._suspects: dict[str, None] = {}
        self._stopped = False

    def totals(self) -> tuple[int, int]:
        return self._requests, self._generations

    def reserve(self, generations: int) -> bool:
        with self._changed:
            ceiling = self._max_generations
            if generations and ceiling is not None and self._generations + generations > ceiling:
                return False
            self._generations += generations
            return True

    def settle(self, reserved: int, spent: int) -> None:
        with self._changed:
            self._generations += spent - reserved

    def own(self, chat_id: str, account: str, is_new: bool) -> None:
        """A 201 settles it, even if another worker's request had resumed that thread a moment before."""
        if chat_id not in self._protected and (is_new or chat_id not in self._resumed):
            self._chats[chat_id] = account

    def note_resumed(self, chat_id: str) -> None:
        self._resumed.add(chat_id)

    def protect(self, chat_id: str) -> None:
        """Marks a chat that was there before the run, whatever the target later says about it."""
        self._protected.add(chat_id)

    def suspect(self, description: str) -> None:
        """A chat that the run may have created, but cannot safely delete."""
        self._suspects[description] = None

    def leftovers(self) -> list[str]:
        return [*self._chats, *self._suspects]

    def forget(self, chat_id: str) -> None:
        self._chats.pop(chat_id, None)

    def chats(self) -> dict[str, str]:
        """Those that the run has created and not yet deleted, each with its account."""
        return dict(self._chats)

    def pause(self, account: str, until: float) -> None:
        self._paused_until[account] = until

    def conditions(self, account: str, operation: str) -> tuple[bool, float, int]:
        """Whether the run is stopped, until when the account waits, and the operation's failures in a row."""
        return self._stopped, self._paused_until.get(account, 0.0), self._failures[operation]

    def count(self, operation: str, answered: bool) -> None:
        with self._changed:
            self._requests += 1
            self._failures[operation] = 0 if answered else self._failures[operation] + 1

    def claim(self, key: str) -> bytes | None:
        """The shared value, waiting if someone is making it. None means that the caller must."""
        with self._changed:
            while key in self._shared and self._shared[key] is None and not self._stopped:
                self._changed.wait(1)
            return self._shared.setdefault(key, None)

    def publish(self, key: str, value: bytes) -> None:
        with self._changed:
            self._shared[key] = value
            self._changed.notify_all()

    def unshare(self) -> None:
        self._shared.clear()

    def stop(self) -> None:
        self._stopped = True

    def is_stopped(self) -> bool:
        return self._stopped


class _Manager(BaseManager):
    ledger: Callable[[], Ledger]


def serve(ledger: Ledger) -> Address:
    """Offers the ledger to worker processes. It stays in this one, which cleans up whatever becomes of them."""
    key = secrets.token_bytes(32)
    _Manager.register("ledger", lambda: ledger)
    server = _Manager(("127.0.0.1", 0), key).get_server()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return cast(tuple[str, int], server.address), key


def connect(address: Address) -> Ledger:
    _Manager.register("ledger")
    manager = _Manager(*address)
    manager.connect()
    return manager.ledger()
