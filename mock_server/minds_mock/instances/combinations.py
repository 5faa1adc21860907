"""A lazy product: `itertools.product` would first exhaust its inputs, and ours are often endless."""

from collections.abc import Callable, Iterator
from typing import Any

MISSING: Any = object()


def combinations(count: int, values_at: Callable[[int], Iterator[Any]]) -> Iterator[list[Any]]:
    """Every way to fill `count` slots, turning like an odometer. Nothing if one slot has no value."""
    streams, current = [], []
    for index in range(count):
        streams.append(values_at(index))
        current.append(next(streams[index], MISSING))
        if current[index] is MISSING:
            return
    while True:
        yield list(current)
        for index in range(count):
            current[index] = next(streams[index], MISSING)
            if current[index] is not MISSING:
                break
            streams[index] = values_at(index)
            current[index] = next(streams[index], MISSING)
            if current[index] is MISSING:
                return
        else:
            return
