"""Writes the strings that a term matches, by a depth-first walk that remembers its dead ends."""

from collections.abc import Iterator
from itertools import chain

from ..budget import Budget
from .alphabet import members_of, wished_at
from .cursors import Condition, Cursor, Cursors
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
    Group,
    Look,
    Series,
    Term,
)

# The cursor, the text so far, the open conditions, and each captured group's number, start and end.
State = tuple[Cursor | None, str, frozenset[Condition], tuple[tuple[int, int, int], ...]]


class GroupEnd(Term):
    def __init__(self, number: int, start: int) -> None:
        self.number = number
        self.start = start


class Writer:
    def __init__(self, least: int, captures: bool, budget: Budget) -> None:
        self.least = least
        self.most = least
        self.captures = captures
        self.budget = budget
        # In haste, it never undoes progress on a lookahead, and tries one of the characters that act alike.
        self.is_hasty = True
        self.cursors = Cursors(budget)
        self._members: dict[tuple[object, ...], list[str]] = {}
        self._distinct: dict[tuple[Chars, frozenset[Condition]], list[str]] = {}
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
            self.budget.spend(1 + len(text) // 1000)
            if cursor is None:
                # All are tried: stopping early would make the steps depend on the order of a set.
                unmet = [c for c in conditions if not self.cursors.holds_at_end(c)]
                if self.least <= len(text) <= self.most and not unmet:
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
            if term is END:
                term = Look(ANY, is_ahead=True, must_match=False)
            else:
                term = Look(WORD, is_ahead=True, must_match=after_word != (term is BOUNDARY))
        if term.is_ahead:
            return _still_open([*conditions, self.cursors.condition(term.term, term.must_match, not text)])
        reach = int(min(term.term.longest, len(text))) + 1
        seen = text[-reach:]
        behind = self.cursors.condition(Series([PADDING, term.term, END]), term.must_match, seen == text)
        for char in seen:
            behind = self.cursors.advanced(behind, char)
        return conditions if self.cursors.holds_at_end(behind) else None

    def _characters(
        self, chars: Chars, position: int, conditions: frozenset[Condition], room: float
    ) -> Iterator[tuple[str, frozenset[Condition]]]:
        """The characters that keep the conditions alive, those that bring them closest to an end first."""
        members = self._members_of(chars)
        if not members:
            return
        wished = [char for char in wished_at(position) if char in members] or [members[position % len(members)]]
        if not conditions:
            for char in dict.fromkeys(chain(wished, members)):
                yield char, conditions
            return
        if self.is_hasty:
            members = self._distinct.get((chars, conditions), members)
        owed = sum(map(self._need, conditions))
        outcomes: dict[frozenset[Condition], str] = {}
        postponed = []
        for char in dict.fromkeys(chain(wished, members)):
            self.budget.spend()
            after = _still_open([self.cursors.advanced(condition, char) for condition in conditions])
            if after is None or (outcomes.setdefault(after, char) != char and self.is_hasty):
                continue
            needs = [0, *map(self._need, after)]
            if max(needs) > room:
                continue
            if sum(needs) < owed or not owed:
                yield char, after
            elif sum(needs) == owed or not self.is_hasty:
                postponed.append((char, after))
        self._distinct[chars, conditions] = list(outcomes.values())
        yield from postponed

    def _members_of(self, chars: Chars) -> list[str]:
        key = (tuple(chars.ranges), tuple(chars.properties), chars.negated)
        if key not in self._members:
            self._members[key] = members_of(chars)
            self.budget.spend(len(self._members[key]) // 4 + len(chars.ranges))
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
