"""Writes strings that match: a depth-first walk through one pattern, with the others as lookaheads."""

from collections.abc import Iterator, Sequence
from itertools import chain

from .. import limits
from ..budget import Budget
from .alphabet import members_of, wished_at
from .cursors import Condition, Cursor, Cursors
from .parser import Parser
from .pattern import Pattern
from .terms import (
    ANY,
    BOUNDARY,
    END,
    PADDING,
    START,
    WORD,
    Anchor,
    Backreference,
    Chars,
    Either,
    Group,
    Look,
    Series,
    Term,
)

SLACK = 300  # how much longer than it has to be a string may get
PATIENCE = 40_000  # steps without a result, besides those that its length takes

# The cursor, the text so far, the open conditions, and each captured group's number, start and end.
State = tuple[Cursor | None, str, frozenset[Condition], tuple[tuple[int, int, int], ...]]


class GroupEnd(Term):
    def __init__(self, number: int, start: int) -> None:
        self.number = number
        self.start = start


def matching_strings(
    wanted: Sequence[Pattern],
    unwanted: Sequence[Pattern],
    grammar: str | None,
    least: int,
    most: int,
    budget: Budget,
) -> Iterator[str]:
    """Strings of `least` to `most` characters that fit the whole `grammar` and only the wanted patterns."""
    # The walk follows the last term exactly, so that place goes to the most demanding pattern.
    terms = [_padded(pattern.term) for pattern in sorted(wanted, key=lambda pattern: pattern.backtracks)]
    captures = any(pattern.has_backreferences for pattern in wanted)
    if grammar:
        budget.spend(3 * len(grammar))
        terms.insert(0 if captures else len(terms), Series([Parser(grammar).parse(), END]))
    main = terms.pop() if terms else PADDING
    conditions = [look for term in terms for look in _as_lookaheads(term)]
    conditions += [Look(_padded(pattern.term), is_ahead=True, must_match=False) for pattern in unwanted]
    needed = max(least, main.shortest, *(term.shortest for term in terms))
    if needed > limits.STRING_LENGTH:
        return iter(())
    writer = Writer(least, min(most, int(needed) + SLACK), captures, budget)
    return writer.strings(Series([*conditions, main]), PATIENCE + 30 * int(needed))


def _padded(term: Term) -> Term:
    """A pattern may match anywhere in the text, unless it is anchored."""
    return Series([*[PADDING] * (not _has_edge(term, START)), term, *[PADDING] * (not _has_edge(term, END))])


def _has_edge(term: Term, anchor: Anchor) -> bool:
    if isinstance(term, Series) and term.terms:
        return _has_edge(term.terms[0 if anchor is START else -1], anchor)
    if isinstance(term, Either):
        return all(_has_edge(inner, anchor) for inner in term.terms)
    return _has_edge(term.term, anchor) if isinstance(term, Group) else term is anchor


def _as_lookaheads(term: Term) -> Iterator[Term]:
    """The term as a lookahead, and on their own the lookaheads that it starts with."""
    yield Look(term, is_ahead=True, must_match=True)
    while isinstance(term, Series) and term.terms:
        for inner in term.terms:
            if inner.longest:
                break
            if isinstance(inner, Look):
                yield inner
        term = term.terms[0]


class Writer:
    def __init__(self, least: int, most: int, captures: bool, budget: Budget) -> None:
        self.least = least
        self.most = most
        self.captures = captures
        self.budget = budget
        self.cursors = Cursors(budget)
        self._members: dict[tuple[object, ...], list[str]] = {}
        self._needs: dict[Condition, float] = {}

    def strings(self, term: Term, patience: int) -> Iterator[str]:
        found = 0
        deadline = self.budget.spent + patience
        barred: set[object] = set()  # states being explored, and those that led nowhere
        start: State = (self.cursors.at(term, None), "", frozenset(), ())
        stack: list[tuple[Iterator[State], object, int]] = [(iter((start,)), None, 0)]
        while stack and self.budget.spent < deadline:
            state = next(stack[-1][0], None)
            if state is None:
                _, key, found_before = stack.pop()
                if found > found_before:
                    barred.discard(key)
                continue
            cursor, text, conditions, groups = state
            # Each state holds its own text, so long ones are charged for their memory.
            self.budget.spend(3 + len(text) // 500)
            if cursor is None:
                if len(text) >= self.least and all([self.cursors.holds_at_end(c) for c in conditions]):  # noqa: C419
                    found += 1
                    yield text
                    deadline = self.budget.spent + patience
            elif self.least - cursor.longest <= len(text) <= self.most - cursor.shortest:
                key = (cursor, text if groups else len(text), conditions, groups, text[-1:].isalnum())
                if key not in barred:
                    barred.add(key)
                    stack.append((self._successors(cursor, state), key, found))

    def _successors(self, cursor: Cursor, state: State) -> Iterator[State]:
        _, text, conditions, groups = state
        term, rest = cursor.term, cursor.rest
        if isinstance(term, Chars):
            room = min(self.most - len(text), cursor.longest) - 1
            for char, after in self._characters(term, len(text), conditions, room):
                yield rest, text + char, after, groups
        elif isinstance(term, Group) and self.captures:
            closing = self.cursors.at(GroupEnd(term.number, len(text)), rest)
            yield self.cursors.at(term.term, closing), text, conditions, groups
        elif isinstance(term, GroupEnd):
            others = [group for group in groups if group[0] != term.number]
            yield rest, text, conditions, (*others, (term.number, term.start, len(text)))
        elif isinstance(term, Backreference):
            copy = "".join(text[start:end] for number, start, end in groups if number == term.number)
            literal = Series([Chars([(ord(char), ord(char))]) for char in copy])
            yield self.cursors.at(literal, rest), text, conditions, groups
        elif isinstance(term, Look | Anchor):
            if (asserted := self._asserted(term, cursor, text, conditions)) is not None:
                yield rest, text, asserted, groups
        else:
            for branch in self.cursors.branches(cursor):
                yield branch, text, conditions, groups

    def _asserted(
        self, term: Look | Anchor, cursor: Cursor, text: str, conditions: frozenset[Condition]
    ) -> frozenset[Condition] | None:
        if term is START:
            return None if text else conditions
        if isinstance(term, Anchor):
            if term is END and not cursor.longest:
                return conditions
            after_word = bool(text) and text[-1] in WORD
            ahead = (ANY, False) if term is END else (WORD, after_word != (term is BOUNDARY))
            term = Look(ahead[0], is_ahead=True, must_match=ahead[1])
        if term.is_ahead:
            return _still_open([*conditions, self.cursors.condition(term.term, term.must_match, not text)])
        seen = text[max(0, len(text) - int(min(term.term.longest, len(text))) - 1) :]
        behind = self.cursors.condition(Series([PADDING, term.term, END]), term.must_match, seen == text)
        for char in seen:
            behind = self.cursors.advanced(behind, char)
        return conditions if self.cursors.holds_at_end(behind) else None

    def _characters(
        self, chars: Chars, position: int, conditions: frozenset[Condition], room: float
    ) -> Iterator[tuple[str, frozenset[Condition]]]:
        """The characters that keep the conditions alive, those that bring them closest to an end first."""
        members = self._members_of(chars)
        wished = [char for char in wished_at(position) if char in members[:64]] if len(members) > 1 else []
        ordered = chain(wished, (char for char in members if char not in wished))
        if not conditions:
            yield from ((char, conditions) for char in ordered)
            return
        owed = sum(map(self._need, conditions))
        postponed = []
        for char in ordered:
            self.budget.spend(1 + len(conditions))
            after = _still_open([self.cursors.advanced(condition, char) for condition in conditions])
            if after is not None and max(needs := [0, *map(self._need, after)]) <= room:
                if sum(needs) < owed or not owed:
                    yield char, after
                else:
                    postponed.append((char, after))
        yield from postponed

    def _members_of(self, chars: Chars) -> list[str]:
        key = (tuple(chars.ranges), tuple(chars.properties), chars.negated)
        self.budget.spend(1 + len(chars.ranges) // 16)
        if key not in self._members:
            self._members[key] = members = members_of(chars)
            if len(members) != 1 or len(chars.ranges) != 1:
                self.budget.spend(100 + 10 * len(chars.ranges) + 150 * len(chars.properties))
        return self._members[key]

    def _need(self, condition: Condition) -> float:
        """How many more characters the condition takes at least."""
        if condition not in self._needs:
            must_match, cursors = condition
            self._needs[condition] = min(c.shortest for c in cursors if c) if must_match else 0
        return self._needs[condition]


def _still_open(conditions: list[Condition]) -> frozenset[Condition] | None:
    """The conditions not decided yet, or None if one has failed."""
    undecided = []
    for condition in conditions:
        must_match, cursors = condition
        if cursors and None not in cursors:
            undecided.append(condition)
        elif bool(cursors) != must_match:
            return None
    return frozenset(undecided)
