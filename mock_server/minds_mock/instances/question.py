"""What the user's question mentions: names, numbers, dates, addresses and ids."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from .vocabulary import words_of

MAX_LENGTH = 2000
MAX_MENTIONS = 6
MAX_LOOKUPS = 100  # they take no steps from the budget, so their number is capped
CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-ŽА-Я][^\W\d_]+"
PROPER_NOUN = rf"{CAPITALISED}(?: {CAPITALISED})*(?![\w-]*\d)"
QUOTED = r'(?<=["“`])\w[^"“”`\n]{0,80}(?=["”`])'
EXPRESSIONS = {
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "uri": r"\bhttps?://[^\s<>\"']*[^\s<>\"'.,;:!?)]",
    "uuid": r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b",
    "date": r"\b\d{4}-\d\d-\d\d(?!\d)",
    "date-time": r"\b\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?",
    "time": r"\b\d\d:\d\d(?::\d\d)?\b",
    "e164": r"\+[1-9][0-9]{6,14}\b",
    "ipv4": r"\b\d{1,3}(?:\.\d{1,3}){3}\b",
    "number": r"(?<![\w.:/-])-?[0-9]{1,15}(?:\.[0-9]{1,12})?(?![\w:/-]|\.\d)",
    "id": r"(?<![\w-])(?=[\w-]*\d)\w[\w-]*|\b[A-Z]{2,}\b",
    "name": rf"{QUOTED}|(?<=[\w,;:] ){PROPER_NOUN}",
    "place": rf"(?:(?<=\b(?:[Ii]n|to|at) )|(?<=\b(?:[Ff]rom|near) )){PROPER_NOUN}",
}


@cache
def _expression(kind: str) -> re.Pattern[str]:
    return re.compile(EXPRESSIONS[kind])


class Question:
    __slots__ = ("_found", "_lookups", "_lowered", "_used", "text")

    def __init__(self, text: str) -> None:
        self.text = text[:MAX_LENGTH].encode(errors="replace").decode().strip()
        self._lowered = self.text.lower()
        self._lookups = 0
        self._found: dict[str, list[re.Match[str]]] = {}
        self._used: set[tuple[str, Any]] = set()

    def mentions(self, kind: str, name: str) -> Iterator[str]:
        """The unused mentions of a kind, those next to a word of the property's name first.

        The last one drawn counts as used, so "from Paris to Rome" fills two properties differently.
        """
        self._lookups += 1
        if not self.text or self._lookups > MAX_LOOKUPS:
            return
        if kind not in self._found:
            self._found[kind] = list(islice(_expression(kind).finditer(self.text), 4 * MAX_MENTIONS))
        found = self._found[kind]
        if len(found) > 1:
            words = words_of(name)
            found = [match for match in found if (kind, match[0]) not in self._used]
            found.sort(key=lambda match: not self._is_beside(match, words))
        for match in found[:MAX_MENTIONS]:
            if (key := (kind, match[0])) not in self._used:
                self._used.add(key)
                yield match[0]
                self._used.discard(key)
        if kind == "place" and not self._found[kind]:
            yield from self.mentions("name", name)

    def find(self, value: Any) -> int:
        """Where the question has the value as a whole word, or -1."""
        if type(value) not in (str, int):
            return -1
        word, text = str(value).lower(), self._lowered
        if len(word) <= 2:
            # In lower case, "IN" and "A" would be found in most questions.
            word, text = str(value), self.text
        at = text.find(word)
        if at < 0 and "_" in word:
            at = text.find(word := word.replace("_", " "))
        for _ in range(MAX_MENTIONS if word else 0):
            if at < 0 or not (text[at - 1 : at].isalnum() or text[at + len(word) :][:1].isalnum()):
                return at
            at = text.find(word, at + 1)
        return -1

    def mentioned_first(self, values: list[Any]) -> list[Any]:
        if not self.text:
            return values
        mentioned = [
            (("listed", value) in self._used, at, index)
            for index, value in enumerate(values)
            if (at := self.find(value)) >= 0
        ]
        if not mentioned:
            return values
        first = dict.fromkeys(index for _, _, index in sorted(mentioned))
        self._used.add(("listed", values[next(iter(first))]))
        return [values[i] for i in first] + [value for i, value in enumerate(values) if i not in first]

    def _is_beside(self, match: re.Match[str], words: tuple[str, ...]) -> bool:
        before = self._lowered[max(0, match.start() - 24) : match.start()].split()[-1:]
        after = self._lowered[match.end() : match.end() + 24].split()[:1] if match[0][-1].isdigit() else []
        return any(word.strip(".,:;?!=#").removesuffix("s") in words for word in before + after)
