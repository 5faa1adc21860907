"""What all workers of a run share, and how a worker process reaches it."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from multiprocessing.managers import BaseManager
from typing import NamedTuple, cast

from minds_conformance.client.chat_register import ChatRegister
from minds_conformance.client.costs import Costs
from minds_conformance.client.pacing import Pauses
from minds_conformance.client.status import RunStatus

Address = tuple[tuple[str, int], bytes]  # a loopback port, and the key to it

MAX_RETRACTIONS = 2  # of one shared result


class SharedResults:
    """Results that several tests use, so that the target generates them once."""

    def __init__(self, status: RunStatus) -> None:
        self._changed = threading.Condition()
        self._status = status
        self._results: dict[str, bytes] = {}
        self._claimed: set[str] = set()
        self._retractions: Counter[str] = Counter()

    def claim(self, key: str) -> bytes | None:
        """The result, waiting if someone is making it. None means that the caller must, and then `release`."""
        with self._changed:
            while key in self._claimed and not self._status.stop_reason():
                self._changed.wait(0.5)
            if key not in self._results:
                self._claimed.add(key)
            return self._results.get(key)

    def release(self, key: str, result: bytes | None) -> None:
        """Ends a claim. Without a result, the next test that needs one makes it."""
        with self._changed:
            if result is not None:
                self._results[key] = result
            self._claimed.discard(key)
            self._changed.notify_all()

    def retract(self, key: str) -> None:
        """Drops a result that may have been bad luck. After a few times, it is not luck and stays."""
        with self._changed:
            if key in self._results and self._retractions[key] < MAX_RETRACTIONS:
                self._retractions[key] += 1
                del self._results[key]


class RunState(NamedTuple):
    status: RunStatus
    costs: Costs
    chats: ChatRegister
    pauses: Pauses
    shared: SharedResults


def new_state(max_generations: int | None, announce: Callable[[str], None]) -> RunState:
    status = RunStatus()
    return RunState(status, Costs(max_generations), ChatRegister(), Pauses(announce), SharedResults(status))


def serve_state(state: RunState) -> Address:
    """Offers the state to worker processes. It stays in this one, which cleans up whatever becomes of them."""

    class Server(BaseManager):
        pass

    key = secrets.token_bytes(32)
    Server.register("part", state._asdict().get)
    server = Server(("127.0.0.1", 0), key).get_server()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return cast(tuple[str, int], server.address), key


def connect_state(address: Address) -> RunState:
    class Client(BaseManager):
        part: Callable[[str], object]

    Client.register("part")
    client = Client(*address)
    client.connect()
    return RunState._make(client.part(name) for name in RunState._fields)
