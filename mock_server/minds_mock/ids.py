"""Ids that are derived from text, so that they repeat from run to run."""

import zlib
from hashlib import blake2b

MAX_REMEMBERED = 20_000  # requests


def digest(text: str) -> str:
    """Returns 32 hex digits."""
    return blake2b(text.encode(), digest_size=16).hexdigest()


def as_uuid(digits: str) -> str:
    """Writes 32 hex digits as a UUID of version 4."""
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"


def uuid_from(text: str) -> str:
    return as_uuid(digest(text))


class IdSource:
    """Makes each id from its request and from how often that request was seen, so other clients do not shift it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._times_seen: dict[int, int] = {}
        self._times_forgotten = 0

    def next_for(self, address: str, body: bytes) -> str:
        """Returns 32 hex digits that this source has not returned before."""
        if len(self._times_seen) >= MAX_REMEMBERED:
            self._times_seen.clear()
            self._times_forgotten += 1
        request = zlib.crc32(body, zlib.crc32(address.encode()))
        count = self._times_seen.get(request, 0) + 1
        self._times_seen[request] = count
        return digest(f"{self._seed}/{self._times_forgotten}/{request}/{count}")
