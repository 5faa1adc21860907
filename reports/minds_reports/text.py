"""Makes text safe to show, and words numbers and lists."""

from collections.abc import Sequence

# Controls, line separators, invisible and direction marks, surrogates, and what XML forbids.
# The zero-width joiners stay: emoji and Persian need them.
_UNPRINTABLE = (
    *range(0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xD800, 0xE000),
    *(0x061C, 0x200B, 0x200E, 0x200F, 0xFEFF, 0xFFFE, 0xFFFF),
)
_ESCAPES = {code: chr(code).encode("unicode_escape").decode() for code in _UNPRINTABLE}


def printable(text: str) -> str:
    """The text on one line, with whatever could act on a terminal or break a file spelled as an escape."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def printable_lines(text: str) -> str:
    """Like `printable`, but line breaks stay."""
    return "\n".join(printable(line) for line in text.split("\n"))


def brief(text: str, limit: int = 500) -> str:
    """One printable line of bounded length."""
    line = printable(text[: limit + 1])
    return line if len(line) <= limit else f"{line[:limit]}..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Sequence[str], limit: int) -> str:
    """The first names, and how many more there are."""
    shown = ", ".join(names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"
