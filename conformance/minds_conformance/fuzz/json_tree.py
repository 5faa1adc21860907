"""Walks JSON values, and makes changed copies of them."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from minds_conformance.client.reply import ABSENT, dig

JsonPath = tuple[str | int, ...]


def walk(value: Any) -> Iterator[tuple[JsonPath, Any]]:
    """Yields everything inside the value with its path, outermost first."""
    pending: deque[tuple[JsonPath, Any]] = deque([((), value)])
    while pending:
        path, node = pending.popleft()
        if path:
            yield path, node
        if isinstance(node, dict):
            pending.extend(((*path, key), child) for key, child in node.items())
        elif isinstance(node, list):
            pending.extend(((*path, index), child) for index, child in enumerate(node))


def put(value: Any, path: JsonPath, new: Any) -> Any:
    """Returns a copy with `new` at the path. ABSENT removes what is there."""
    key, rest = path[0], path[1:]
    copy = value.copy()
    if rest:
        copy[key] = put(value[key], rest, new)
    elif new is ABSENT:
        del copy[key]
    else:
        copy[key] = new
    return copy


def replace_strings(value: Any, replacements: Mapping[str, str]) -> Any:
    """Returns a copy in which these strings are replaced wherever they occur, as keys too."""
    if isinstance(value, dict):
        return {replacements.get(key, key): replace_strings(child, replacements) for key, child in value.items()}
    if isinstance(value, list):
        return [replace_strings(child, replacements) for child in value]
    if isinstance(value, str):
        return replacements.get(value, value)
    return value


def field_at(body: Any, path: JsonPath) -> tuple[str, ...]:
    """Names the field at a path, whatever its position in arrays. Within a message, the role is part of the name."""
    keys = [key for key in path if isinstance(key, str)]
    if isinstance(path[-1], int):
        keys.append("[]")
    role = dig(body, *path[:2], "role")
    return (role, *keys) if isinstance(role, str) else tuple(keys)


def items_of(value: Any) -> list[Any]:
    """Returns the items of an array. Any other value has none."""
    return value if isinstance(value, list) else []
