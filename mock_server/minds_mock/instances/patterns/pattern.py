"""A caller's pattern, with what it costs to compile, to keep and to match."""

from collections.abc import Callable

from .. import limits
from ..budget import Budget, scan_steps
from .engine import matcher
from .parser import Parser
from .portable import Portable

COMPILE_STEPS = 100
PROPERTY_STEPS = 300
BACKTRACKING_STEPS = 100


class Pattern:
    def __init__(self, source: str, budget: Budget) -> None:
        if len(source) > limits.PATTERN_LENGTH:
            raise ValueError(f"is longer than {limits.PATTERN_LENGTH:,} characters")
        budget.spend(3 * len(source) + PROPERTY_STEPS * source.lower().count(r"\p"))
        parser = Parser(source)
        self.term = parser.parse()
        self.has_backreferences = parser.has_backreferences
        portable = Portable(self.term, keeps_groups=parser.has_backreferences)
        self.portable = portable.text
        self.backtracks = portable.backtracks
        self.lookarounds = portable.lookarounds
        self.match_steps = 2 + portable.weight // 100 + BACKTRACKING_STEPS * portable.backtracks
        self.memory = 12_000 + 150 * len(source) + 150 * portable.weight
        self._matcher: Callable[[str], bool] | None = None
        budget.spend(COMPILE_STEPS + 2 * portable.weight)

    def matches(self, text: str, budget: Budget) -> bool:
        budget.spend(scan_steps(self.match_steps, self.lookarounds, len(text)))
        if self._matcher is None:
            self._matcher = matcher(self.portable)
        return self._matcher(text)
