"""Strings that fit several patterns at once: one is walked through, with the others as lookaheads."""

from collections.abc import Iterator, Sequence

from ..budget import Budget
from .parser import Parser
from .pattern import Pattern
from .terms import END, PADDING, START, Anchor, Either, Group, Look, Series, Term
from .writer import Writer

# How much longer than it has to be a string may get, and whether the walk takes short cuts.
PASSES = ((16, True), (300, True), (16, False), (300, False))
MAX_LENGTH = 100_000
PATIENCE = 15_000  # steps without a result, besides those that its length takes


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
    ordered = sorted(wanted, key=lambda pattern: (pattern.backtracks, len(pattern.portable)))
    terms = [_padded(pattern.term) for pattern in ordered]
    captures = any(pattern.has_backreferences for pattern in wanted)
    if grammar:
        budget.spend(len(grammar) // 2)
        terms.insert(0 if captures else len(terms), Series([Parser(grammar).parse(), END]))
    main = terms.pop() if terms else PADDING
    conditions = [look for term in terms for look in _as_lookaheads(term)]
    conditions += [Look(_padded(pattern.term), is_ahead=True, must_match=False) for pattern in unwanted]
    needed = max(least, main.shortest, *(term.shortest for term in terms))
    if needed <= MAX_LENGTH:
        writer = Writer(least, captures, budget)
        for slack, is_hasty in PASSES:
            writer.most, writer.is_hasty = min(most, int(needed) + slack), is_hasty
            yield from writer.strings(Series([*conditions, main]), PATIENCE + 8 * int(needed))


def _padded(term: Term) -> Term:
    """A pattern may match anywhere in the text, unless it is anchored."""
    terms = [term]
    if not _has_edge(term, START):
        terms.insert(0, PADDING)
    if not _has_edge(term, END):
        terms.append(PADDING)
    return Series(terms)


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
