"""Where in the whole value a part is being built, and whether there is room there for optional parts."""

from collections.abc import Collection

from msgspec import Struct

from .budget import Budget
from .shapes import Shape

OPTIONAL_DEPTH = 6  # optional parts are left out below this depth,
OPTIONAL_SIZE = 64  # if they are larger than this,
OPTIONAL_STEPS = 10_000  # and once this many steps are spent


class Place(Struct):
    name: str = ""
    parent: str = ""
    siblings: Collection[str] = ()
    position: int = 0
    in_array: bool = False
    containers: tuple[Shape, ...] = ()
    is_optional: bool = False
    is_retry: bool = False  # a container around it was rejected, so its parts are now varied at random

    def has_room(self, shape: Shape, budget: Budget) -> bool:
        """Whether optional parts are worth adding to the shape. Within a recursion they are not."""
        if len(self.containers) >= OPTIONAL_DEPTH or budget.spent > OPTIONAL_STEPS:
            return False
        around = [outer.innermost for outer in (*self.containers, shape)]
        return len(set(around)) == len(around)
