"""Candidates for a string: the question's words, then samples, then text written to fit the patterns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

import msgspec

from . import limits
from .formats import GRAMMARS, MENTION_KINDS, SAMPLERS
from .patterns import matching_strings
from .question import EXPRESSIONS, Question
from .vocabulary import MAP_KEY, topic_of, words_of

if TYPE_CHECKING:
    from .places import Place
    from .search import Search
    from .shapes import Shape

MAX_ECHO = 120
MAX_MISFITS = 3
LATER_WORDS = frozenset({"end", "until", "to", "out", "return", "due", "updated"})
# What patterns most often describe, and would otherwise be met with a month 67.
EVERYDAY_TEXTS = (
    *("examples", "EXAMPLES", "19.5", "2025-01-15", "09:30", "09:30:00"),
    *("2025-01-15T09:30:00", "2025-01-15T09:30:00.000Z", SAMPLERS["jwt"](0)),
)


def strings(search: Search, shape: Shape, place: Place) -> Iterator[str]:
    least, most = shape.count_range("minLength", "maxLength")
    if least > most:
        search.blame(shape, f"it needs at least {least:,} characters but allows at most {most:,}")
        return
    if least > limits.STRING_LENGTH:
        search.blame(shape, f"it needs more than {limits.STRING_LENGTH:,} characters")
        return
    if shape.hints and "contentSchema" in shape.hints:
        content = search.values((shape.hints["contentSchema"],), place.inside(shape, place.name))
        if shape not in place.trail:
            yield from (msgspec.json.encode(value).decode() for value in islice(content, 3))

    format_name = _format_of(shape)
    wanted, unwanted = shape.every("pattern"), shape.every("notPattern")

    def fits(text: str) -> bool:
        search.budget.spend(1 + len(text) // 8)
        if not least <= len(text) <= most:
            return False
        return not (wanted or unwanted) or _fits_patterns(search, shape, text)

    kind, *samples = (MENTION_KINDS.get(format_name, format_name),) if format_name else topic_of(place.name)
    for mention in _mentions(search.question, kind, place, bool(wanted) and not format_name):
        if fits(text := _completed(mention, format_name)):
            yield text
    if not place.position and shape.hints:
        yield from (text for text in shape.suggestions() if isinstance(text, str) and fits(text))

    misfits = 0
    for text in _samples(search, place, format_name or kind, samples):
        if not format_name and len(text) < least:
            text = (f"{text} " * (least // len(text) + 1))[: least - 1] + "."
        if fits(text):
            yield text
            continue
        misfits += 1
        if misfits > (MAX_MISFITS if samples else 0):
            break
    if wanted and not place.position:
        yield from search.remember((shape, "everyday"), list, islice(filter(fits, EVERYDAY_TEXTS), 1))
    yield from _written(search, shape, place, GRAMMARS.get(format_name), least, most)


def _fits_patterns(search: Search, shape: Shape, text: str) -> bool:
    if any(pattern.matches(text, search.budget) for pattern in shape.every("notPattern")):
        return False
    # Asking the validator, where it knows the node, saves compiling the pattern a second time.
    return all(
        search.accepts((part,), text) if part.key else part.keywords["pattern"].matches(text, search.budget)
        for part in shape.parts
        if "pattern" in part.keywords
    )


def _format_of(shape: Shape) -> str:
    names = shape.every("format")
    if shape.hints:
        media = "json" if shape.hints.get("contentMediaType") == "application/json" else ""
        names = (*names, str(shape.hints.get("contentEncoding")), media)
    for name in names:
        if name in SAMPLERS:
            return str(name)
    return ""


def _mentions(question: Question, kind: str, place: Place, has_pattern: bool) -> Iterator[str]:
    if kind == "question":
        if 0 < len(question.text) <= MAX_ECHO and not place.position:
            yield question.text
        kind = "name"
    if kind in EXPRESSIONS:
        yield from question.mentions(kind, place.name)
    if has_pattern and place.name != MAP_KEY:
        yield from question.mentions("id", place.name)
        yield from question.mentions("e164", place.name)


def _completed(mention: str, format_name: str) -> str:
    """People leave out the time of day, the seconds and the zone, which the formats require."""
    if format_name == "date-time":
        return mention + "T09:30:00Z"[len(mention) - len("2025-01-15") :]
    if format_name == "time":
        return mention + ":00Z"[len(mention) - len("09:30") :]
    return mention


def _samples(search: Search, place: Place, kind: str, samples: list[str]) -> Iterator[str]:
    """An endless run of readable texts."""
    words = words_of(place.name)
    if not samples and kind in SAMPLERS:
        start = place.position + (0 if LATER_WORDS.isdisjoint(words) else 7)
        yield from map(SAMPLERS[kind], count(start))
    start = place.position + search.seed % len(samples) if samples else place.position
    if place.position < len(samples):
        yield from (samples[(start + offset) % len(samples)] for offset in range(len(samples)))
    if samples:
        label = "" if place.name == MAP_KEY else samples[0]
        yield from (f"{label}{number + 1}" for number in count(max(place.position, len(samples))))
    label = f"sample {place.name[:40].replace('_', ' ') or 'text'}"
    yield from (f"{label} {number + 1}" if number else label for number in count(place.position))


def _written(search: Search, shape: Shape, place: Place, grammar: str | None, least: int, most: int) -> Iterator[str]:
    def write() -> Iterator[str]:
        wanted, unwanted = shape.every("pattern"), shape.every("notPattern")
        return matching_strings(wanted, unwanted, grammar, least, most, search.budget)

    def first_few(amount: int) -> list[str]:
        return list(islice(write(), amount))

    # Writing is slow, so the first texts are kept: one for a lone string, a few more for an array.
    amount = 8 if place.position else 1
    kept = search.remember((shape, "written", amount), first_few, amount)
    if not kept:
        search.blame(shape, "no string was found that fits its pattern, format and length together")
        return
    start = place.position % len(kept)
    for text in kept[start:] + kept[:start]:
        search.budget.spend(len(text) // 8)
        yield text
    yield from islice(write(), amount, None)
