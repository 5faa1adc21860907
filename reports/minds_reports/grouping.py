"""Sorts items into groups."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """The groups, and the items in each, keep the order in which they came."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def group_linked(items: Iterable[Item], links: Callable[[Item], Iterable[Hashable]]) -> list[list[Item]]:
    """Puts two items in one group if they have a link in common, directly or through other items."""
    groups: list[tuple[set[Hashable], list[Item]]] = []
    for item in items:
        own_links = set(links(item))
        members = []
        apart = []
        for group_links, group in groups:
            if group_links.isdisjoint(own_links):
                apart.append((group_links, group))
            else:
                own_links |= group_links
                members += group
        groups = [*apart, (own_links, [*members, item])]
    return [group for _, group in groups]
