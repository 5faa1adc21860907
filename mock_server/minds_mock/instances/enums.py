"""Values that a schema lists, those that the question mentions first."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from .nodes import Node
    from .places import Place
    from .search import Search
    from .shapes import Shape

NOT_MENTIONED = 1 << 30


def listed_values(search: Search, shape: Shape, place: Place) -> Iterator[Any]:
    listed = min(shape.keywords["enum"], key=len)
    if len(listed) > 1:
        search.budget.spend(
            len(listed) * (1 + len(search.question.text) // 500) if search.question.text else len(listed) // 16
        )
        start = (search.seed + place.position) % len(listed)
        if shape.hints.get("default") is not None and shape.hints["default"] in listed:
            start = (listed.index(shape.hints["default"]) + place.position) % len(listed)
        listed = listed[start:] + listed[:start]
        if None in listed:
            listed.sort(key=lambda value: value is None)
        listed = search.question.mentioned_first(listed)
    for value in listed:
        if isinstance(value, list | dict):
            # A copy, so that a caller who changes the answer does not change the schema.
            encoded = msgspec.json.encode(value)
            search.budget.spend(len(encoded) // 4)
            value = msgspec.json.decode(encoded)
        elif isinstance(value, str):
            search.budget.spend(len(value) // 8)
        if "notEnum" not in shape.keywords or not is_excluded(search, shape, value):
            yield value


def is_excluded(search: Search, shape: Shape, value: Any) -> bool:
    for excluded in shape.every("notEnum"):
        search.budget.spend(1 + len(excluded) // 8)
        if any(other == value and isinstance(other, bool) == isinstance(value, bool) for other in excluded):
            return True
    return False


def mention_rank(search: Search, option: Node) -> int:
    """How early the question names one of the constants that tell this option from the others."""
    if not search.question.text:
        return NOT_MENTIONED
    tags = search.remember(("tags", option), _tags, search, option)
    if not tags:
        return NOT_MENTIONED
    search.budget.spend(len(tags))
    return min((at for tag in tags if (at := search.question.find(tag)) >= 0), default=NOT_MENTIONED)


def _tags(search: Search, option: Node) -> list[Any]:
    tags = []
    for part in (option, *option.keywords.get("allOf", ())[:1]):
        members = part.keywords.get("properties", {}).values()
        search.budget.spend(1 + len(members))
        tags += part.keywords.get("enum", ())[:32]
        for member in members:
            if len(listed := member.target().keywords.get("enum", ())) == 1:
                tags += listed
    return tags
