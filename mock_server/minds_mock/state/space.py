"""Caps on memory, shared by all sandboxes of a server."""

from minds_mock.errors import ApiError

MIB = 2**20
STORE_LIMIT = 256 * MIB
JOURNALS_LIMIT = 64 * MIB


class Space:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.used = 0


class Share:
    """What one owner, a chat or a sandbox, holds of the store. A full store refuses; it never evicts."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._held = 0

    def claim(self, size: int) -> None:
        if self._space.used + size > self._space.limit:
            limit = self._space.limit // MIB
            raise ApiError(507, f"The mock's {limit} MiB of storage are full; delete chats or sandboxes, or reset")
        self._space.used += size
        self._held += size

    def release(self) -> None:
        self._space.used -= self._held
        self._held = 0
