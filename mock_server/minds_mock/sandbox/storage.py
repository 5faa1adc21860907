"""Tables of records, and the cap on what all sandboxes of a server may store in them."""

from collections.abc import Iterator, Mapping, ValuesView
from typing import TypeVar

import msgspec

from minds_mock.errors import ApiError

T = TypeVar("T")

MIB = 2**20
STORAGE_LIMIT = 256 * MIB
OVERHEAD = 512  # bytes that each record or message counts for, beside its content

# A record counts by its encoded size. What cannot be encoded, such as a chat, charges for its content itself.
_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda _: None)


class Quota:
    """The bytes that a server's sandboxes have stored. When it is full it refuses; nothing is evicted."""

    def __init__(self) -> None:
        self.limit = STORAGE_LIMIT
        self.used = 0


class Storage:
    """One sandbox's part of the quota, by the key of the record that takes it up."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._sizes: dict[str, int] = {}
        self._is_closed = False

    def charge(self, key: str, size: int) -> None:
        """Sets the size of a record."""
        if self._is_closed:  # a delayed request can outlive its sandbox
            return
        growth = size + OVERHEAD - self._sizes.get(key, 0)
        if growth > 0 and self._quota.used + growth > self._quota.limit:
            limit = self._quota.limit // MIB
            raise ApiError(507, f"The mock's {limit} MiB of storage are full; delete chats, Minds or sandboxes")
        self._quota.used += growth
        self._sizes[key] = size + OVERHEAD

    def charge_more(self, key: str, size: int) -> None:
        self.charge(key, self._sizes.get(key, 0) + size)

    def free(self, key: str) -> None:
        self._quota.used -= self._sizes.pop(key, 0)

    def close(self) -> None:
        self._quota.used -= sum(self._sizes.values())
        self._sizes.clear()
        self._is_closed = True


class Table(Mapping[str, T]):
    """Records by key, oldest first. It shares the fixtures' records with other sandboxes until the first write."""

    def __init__(self, shared: dict[str, T], storage: Storage) -> None:
        self._shared = shared
        self._records = shared
        self._storage = storage

    def __getitem__(self, key: str) -> T:
        return self._records[key]

    def __contains__(self, key: object) -> bool:
        return key in self._records

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def values(self) -> ValuesView[T]:
        return self._records.values()

    def newest_first(self) -> Iterator[T]:
        return reversed(self._records.values())

    def put(self, key: str, record: T) -> T:
        self._storage.charge(key, len(_ENCODER.encode(record)))
        self._own_records()[key] = record
        return record

    def mark_as_newest(self, key: str) -> None:
        records = self._own_records()
        records[key] = records.pop(key)

    def remove(self, key: str) -> None:
        del self._own_records()[key]
        self._storage.free(key)

    def _own_records(self) -> dict[str, T]:
        if self._records is self._shared:
            self._records = dict(self._shared)
        return self._records
