"""How a caller steers a sample. Whatever it prefers, the value that comes out fits the schema."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import UNSET, Struct


class Field(Struct):
    """A part of the value that is about to be made."""

    name: str  # of the nearest property; empty at the root
    parent: str  # the name of the property around that one
    siblings: Collection[str]  # all the properties that its object declares
    position: int  # in the arrays around it
    in_array: bool
    is_optional: bool
    type: str  # the JSON type that suits it best
    item_type: str  # for an array, the type of its items
    keywords: dict[str, Any]  # such as description, default, format, enum, minimum and maximum
    fits: Callable[[Any], bool]


class Preferences:
    """Asks for the smallest value. A subclass overrides what it has a view on."""

    def value(self, field: Field) -> Any:
        """The value for a field, or UNSET to leave it to the sampler."""
        return UNSET

    def length(self, field: Field) -> int:
        """How many items an array should have, as far as its schema allows."""
        return 0

    def fills(self, field: Field) -> bool:
        """Whether the sampler should make up a value for an optional or nullable field that has no preferred one."""
        return False
