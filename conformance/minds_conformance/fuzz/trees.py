"""Walks JSON values, and makes changed copies of them."""

from collections.abc import Callable, Iterator
from typing import Any

from minds_conformance.client.reply import ABSENT

Place = tuple[str | int, ...]


def walk(value: Any) -> Iterator[tuple[Place, Any]]:
    """Everything inside the value, outermost first."""
    found: list[tuple[Place, Any]] = [((), value)]
    for place, node in found:
        children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
        found += [((*place, key), child) for key, child in children]
    return iter(found[1:])


def put(value: Any, place: Place, new: Any) -> Any:
    """With `new` in that place. ABSENT removes what is there."""
    if not place:
        return new
    key, copy = place[0], value.copy()
    if len(place) == 1 and new is ABSENT:
        del copy[key]
    else:
        copy[key] = put(value[key], place[1:], new) if place[1:] else new
    return copy


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """Keys are changed too."""
    if isinstance(value, dict):
        return {change(key): map_strings(child, change) for key, child in value.items()}
    if isinstance(value, list):
        return [map_strings(child, change) for child in value]
    return change(value) if isinstance(value, str) else value


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
