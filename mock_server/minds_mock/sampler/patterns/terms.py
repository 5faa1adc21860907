"""The parts of a regular expression. Each knows the lengths of the shortest and longest text it matches."""

from collections.abc import Callable, Sequence
from math import inf

Ranges = Sequence[tuple[int, int]]
LAST_CODE_POINT = 0x10FFFF


class Term:
    shortest: float = 0
    longest: float = 0


class Chars(Term):
    """One character out of a set. A property is its name, whether it must hold, and its test."""

    shortest = longest = 1

    def __init__(
        self,
        ranges: Ranges,
        properties: Sequence[tuple[str, bool, Callable[[str], bool]]] = (),
        negated: bool = False,
    ) -> None:
        self.ranges = ranges
        self.properties = properties
        self.negated = negated

    def __contains__(self, char: str) -> bool:
        point = ord(char)
        for low, high in self.ranges:
            if low <= point <= high:
                return not self.negated
        return any(test(char) == holds for _, holds, test in self.properties) != self.negated


class Series(Term):
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        self.shortest = sum(term.shortest for term in terms)
        self.longest = sum(term.longest for term in terms)


class Either(Term):
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        self.shortest = min(term.shortest for term in terms)
        self.longest = max(term.longest for term in terms)


class Repeat(Term):
    def __init__(self, term: Term, least: int, most: float, is_padding: bool = False) -> None:
        self.term = term
        self.least = least
        self.most = most
        self.is_padding = is_padding
        self.shortest, self.longest = self.span(0)

    def span(self, done: int) -> tuple[float, float]:
        """The lengths still to come after `done` rounds."""
        rounds = self.most - done
        longest = float(rounds) * self.term.longest if rounds and self.term.longest else 0
        return float(self.least - done) * self.term.shortest if done < self.least else 0, longest


class Group(Term):
    def __init__(self, term: Term, number: int) -> None:
        self.term = term
        self.number = number
        self.shortest, self.longest = term.shortest, term.longest


class Backreference(Term):
    longest = inf

    def __init__(self, number: int) -> None:
        self.number = number


class Look(Term):
    def __init__(self, term: Term, is_ahead: bool, must_match: bool) -> None:
        self.term = term
        self.is_ahead = is_ahead
        self.must_match = must_match


class Anchor(Term):
    def __init__(self, symbol: str) -> None:
        self.symbol = symbol


def complement(ranges: Ranges) -> Ranges:
    """Of sorted ranges that do not overlap."""
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), LAST_CODE_POINT]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]


START, END, BOUNDARY, NO_BOUNDARY = Anchor("^"), Anchor("$"), Anchor(r"\b"), Anchor(r"\B")
ANY = Chars([(0, LAST_CODE_POINT)])
WORD = Chars([(48, 57), (65, 90), (95, 95), (97, 122)])
PADDING = Repeat(ANY, 0, inf, is_padding=True)
