"""Writes a parsed pattern in the syntax that the validator's engine reads, and weighs it on the way."""

from math import inf

from .terms import Anchor, Backreference, Chars, Either, Group, Look, Repeat, Series, Term

PROPERTY_WEIGHT = 400
WIDE_RANGE_WEIGHT = 4
MAX_UNROLLED = 1000
SURROGATES = range(0xD800, 0xE000)
NO_CHARACTER = r"[^\x00-\x{10FFFF}]"


class Portable:
    def __init__(self, term: Term, keeps_groups: bool) -> None:
        self.keeps_groups = keeps_groups
        self.backtracks = False  # whether it needs more than the engine's linear-time part
        self.text, self.weight = self._write(term)  # the weight is about the states it compiles to

    def _write(self, term: Term) -> tuple[str, int]:
        match term:
            case Chars():
                return _chars(term)
            case Series() | Either():
                written = [self._write(inner) for inner in term.terms]
                texts = [text for text, _ in written]
                weight = sum(weight for _, weight in written)
                if isinstance(term, Series):
                    return "".join(texts), weight
                return f"(?:{'|'.join(texts)})", weight
            case Group():
                text, weight = self._write(term.term)
                return (f"({text})" if self.keeps_groups else text), weight
            case Repeat():
                return self._repeat(term)
            case Look():
                self.backtracks = True
                text, weight = self._write(term.term)
                direction = "" if term.is_ahead else "<"
                sign = "=" if term.must_match else "!"
                return f"(?{direction}{sign}{text})", weight + 60
            case Backreference():
                self.backtracks = True
                return rf"(?:\{term.number})", 60
        assert isinstance(term, Anchor)
        self.backtracks |= term.symbol not in "^$"
        return term.symbol, 1

    def _repeat(self, term: Repeat) -> tuple[str, int]:
        text, weight = self._write(term.term)
        if term.most == inf:
            count, copies = f"{{{term.least},}}", max(1, term.least)
        else:
            count, copies = f"{{{term.least},{int(term.most)}}}", max(1, int(term.most))
        if copies > 1 and weight * copies > MAX_UNROLLED:
            # With a lookahead inside, the engine counts the rounds instead of compiling a copy for each.
            self.backtracks = True
            return f"(?:{text}(?!{NO_CHARACTER})){count}", weight + 120
        return f"(?:{text}){count}" if text else "", weight * copies


def _chars(chars: Chars) -> tuple[str, int]:
    parts = [rf"\{'p' if holds else 'P'}{{{name}}}" for name, holds, _ in chars.properties]
    weight = PROPERTY_WEIGHT * len(parts) + 2 * WIDE_RANGE_WEIGHT * chars.negated
    for low, high in chars.ranges:
        # Surrogates are not characters to the engine, and never occur in the text.
        if low in SURROGATES:
            low = SURROGATES.stop
        if high in SURROGATES:
            high = SURROGATES.start - 1
        if low <= high:
            parts.append(_char(low) if low == high else f"{_char(low)}-{_char(high)}")
            weight += 1 if high < 128 else WIDE_RANGE_WEIGHT
    if not parts:
        return NO_CHARACTER.replace("^", "") if chars.negated else NO_CHARACTER, weight + 1
    if len(parts) == 1 and len(parts[0]) == 1 and not chars.negated:
        return parts[0], weight
    return f"[{'^' * chars.negated}{''.join(parts)}]", weight


def _char(point: int) -> str:
    return chr(point) if point < 128 and chr(point).isalnum() else rf"\x{{{point:X}}}"
