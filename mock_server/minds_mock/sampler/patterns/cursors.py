"""Positions inside a pattern, and the conditions that lookarounds put on the text that follows."""

from collections.abc import Iterable, Iterator
from math import inf

from ..budget import Budget
from .terms import END, START, Anchor, Chars, Either, Group, Repeat, Series, Term

WISHED_ROUNDS = 5


class Cursor:
    """What is left to match: `term`, of which `done` rounds are over if it repeats, and then `rest`."""

    __slots__ = ("done", "longest", "rest", "shortest", "term")

    def __init__(self, term: Term, rest: "Cursor | None", done: int) -> None:
        self.term = term
        self.rest = rest
        self.done = done
        shortest, longest = term.span(done) if isinstance(term, Repeat) else (term.shortest, term.longest)
        self.shortest: float = shortest + (rest.shortest if rest else 0)
        self.longest: float = longest + (rest.longest if rest else 0)


# A lookahead in progress: whether it must match, and every position that it may have reached.
Condition = tuple[bool, frozenset[Cursor | None]]


class Cursors:
    """Makes each cursor once, so that equal positions are the same object."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._made: dict[tuple[Term, Cursor | None, int], Cursor] = {}
        self._moves: dict[tuple[Condition, str], Condition] = {}

    def at(self, term: Term, rest: Cursor | None, done: int = 0) -> Cursor:
        key = (term, rest, done)
        if key not in self._made:
            self._made[key] = Cursor(*key)
        return self._made[key]

    def branches(self, cursor: Cursor) -> Iterator[Cursor | None]:
        """Where a term that holds others leads without reading a character, the most readable way first."""
        term, rest = cursor.term, cursor.rest
        if isinstance(term, Series):
            self.budget.spend(len(term.terms) // 8)
            for inner in reversed(term.terms):
                rest = self.at(inner, rest)
            yield rest
        elif isinstance(term, Either):
            yield from (self.at(inner, rest) for inner in term.terms)
        elif isinstance(term, Group):
            yield self.at(term.term, rest)
        elif isinstance(term, Repeat):
            wished = _wished_rounds(term)
            if cursor.done >= wished:
                yield rest
            if cursor.done < term.most:
                done = min(cursor.done + 1, wished) if term.most == inf else cursor.done + 1
                yield self.at(term.term, self.at(term, rest, done))
            if term.least <= cursor.done < wished:
                yield rest

    def condition(self, term: Term, must_match: bool, at_start: bool) -> Condition:
        return must_match, self._spread([self.at(term, None)], must_match, at_start)

    def advanced(self, condition: Condition, char: str) -> Condition:
        if (condition, char) not in self._moves:
            must_match, cursors = condition
            moved = [c.rest for c in cursors if c and isinstance(c.term, Chars) and char in c.term]
            self._moves[condition, char] = must_match, self._spread(moved, must_match)
        return self._moves[condition, char]

    def holds_at_end(self, condition: Condition) -> bool:
        must_match, cursors = condition
        return (None in self._spread(cursors, must_match, at_end=True)) == must_match

    def _spread(
        self, cursors: Iterable[Cursor | None], must_match: bool, at_start: bool = False, at_end: bool = False
    ) -> frozenset[Cursor | None]:
        """Follows the cursors to where each waits for a character or for the end. None is a full match."""
        seen, waiting, pending = set(), set(), list(cursors)
        while pending:
            cursor = pending.pop()
            if cursor in seen:
                continue
            seen.add(cursor)
            self.budget.spend()
            if cursor is None or isinstance(cursor.term, Chars) or (cursor.term is END and not at_end):
                waiting.add(cursor)
            elif isinstance(cursor.term, Series | Either | Group | Repeat):
                pending += self.branches(cursor)
            elif cursor.term is START:
                if at_start:
                    pending.append(cursor.rest)
            elif must_match or isinstance(cursor.term, Anchor):
                # A nested lookaround gets the benefit of the doubt; the validator has the last word.
                pending.append(cursor.rest)
        return frozenset(waiting)


def _wished_rounds(term: Repeat) -> int:
    if term.is_padding or term.most == 1:
        return term.least
    return int(min(term.most, max(term.least, WISHED_ROUNDS if isinstance(term.term, Chars) else 0)))
