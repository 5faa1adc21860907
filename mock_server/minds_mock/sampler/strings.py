"""Candidates for a string: samples of its format, or plain words, and then text written to fit its patterns."""

from collections.abc import Iterator
from itertools import count

from .budget import Budget
from .formats import GRAMMARS, SAMPLES, sample
from .patterns import matching_strings
from .shapes import Shape

# What patterns most often describe, and would otherwise be met with a month 67.
EVERYDAY_TEXTS = (
    *("examples", "EXAMPLES", "19.5", "2025-01-15", "09:30", "09:30:00"),
    *("2025-01-15T09:30:00", "2025-01-15T09:30:00.000Z", sample("jwt", 0)),
)


def strings(shape: Shape, name: str, position: int, budget: Budget) -> Iterator[str]:
    least = shape.keywords.get("minLength", 0)
    most = shape.keywords.get("maxLength", 2**31)
    patterns = shape.every("pattern")
    format_name = _format_of(shape)
    budget.spend(least // 10)

    def fits(text: str) -> bool:
        return least <= len(text) <= most and all(pattern.matches(text) for pattern in patterns)

    for number in count(position):
        text = sample(format_name, number) if format_name else _words(name, number, least)
        if not fits(text):
            break
        yield text
    if patterns and not position:
        yield from filter(fits, EVERYDAY_TEXTS)
    unwanted = [node.keywords["pattern"] for node in shape.every("not") if "pattern" in node.keywords]
    yield from matching_strings(patterns, unwanted, GRAMMARS.get(format_name), least, most, budget)


def _format_of(shape: Shape) -> str:
    for keyword in ("format", "contentEncoding", "contentMediaType"):
        name = str(shape.keywords.get(keyword))
        if name in SAMPLES:
            return name
    return ""


def _words(name: str, number: int, least: int) -> str:
    """The field's name and a number, repeated up to the least length."""
    # A map's key has no name and so gets digits, which also suit the maps whose keys are meant as integers.
    text = f"{name[:40].replace('_', ' ')} {number + 1}".lstrip()
    if len(text) < least:
        text = (f"{text} " * least)[: least - 1] + "."
    return text
