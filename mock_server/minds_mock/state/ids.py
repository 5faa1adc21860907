"""Ids that repeat from run to run, yet never within one."""

import zlib

from minds_mock.ids import digest as digest

MAX_REMEMBERED = 20_000


class Ids:
    """An id comes from its request and how often that request was seen, so other clients do not shift it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._era = 0
        self._seen: dict[int, int] = {}

    def for_request(self, scope: str, body: bytes) -> str:
        if len(self._seen) >= MAX_REMEMBERED:
            self._seen.clear()
            self._era += 1
        request = zlib.crc32(body, zlib.crc32(scope.encode()))
        count = self._seen[request] = self._seen.get(request, 0) + 1
        return digest(f"{self._seed}/{self._era}/{request}/{count}")
