"""A caller's pattern, parsed and ready to match."""

from collections.abc import Callable
from functools import cached_property

from ..budget import Budget
from .engine import matcher
from .parser import Parser
from .portable import Portable

MAX_LENGTH = 10_000
PROPERTY_STEPS = 60  # to compile one Unicode property


class Pattern:
    """Raises ValueError with a clause that says what is wrong with the source."""

    def __init__(self, source: str, budget: Budget) -> None:
        if len(source) > MAX_LENGTH:
            raise ValueError(f"is longer than the mock's limit of {MAX_LENGTH:,} characters")
        budget.spend(len(source) // 2 + PROPERTY_STEPS * source.lower().count(r"\p"))
        parser = Parser(source)
        self.term = parser.parse()
        self.has_backreferences = parser.has_backreferences
        portable = Portable(self.term, keeps_groups=parser.has_backreferences)
        self.portable = portable.text
        self.backtracks = portable.backtracks
        budget.spend(20 + portable.weight // 4)

    @cached_property
    def matches(self) -> Callable[[str], bool]:
        return matcher(self.portable)
