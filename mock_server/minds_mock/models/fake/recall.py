"""Finds the sentence of a context that best matches a question."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from minds_mock.models.fake.instructions import facts_in
from minds_mock.models.protocol import Passage
from minds_mock.models.words import is_statement, stems

MAX_PLACES = 100  # looked at for each keyword, newest first
SHORT_PASSAGE = 240
MAX_QUOTE = 1200

_UP_TO_SENTENCE_START = re.compile(r"(?s).*(?:[.?!] |[\n؟。！？])")
_SENTENCE_END = re.compile(r"[.?!](?= )|[\n؟。！？]")
_VAGUE = frozenset(stems("name called favourite favorite number word like use"))  # no match on their own
_INSTRUCTING = ("system", "note")
_QUOTED_WHOLE = ("user", "note", "tool")
_ABOUT_MATERIAL = r"(?i)\b(?:file|document|attach|upload|result|tool)"
_LOOKS_BACK = (
    r"(?i)\b(?:i (?:just )?(?:say|said|tell|told|write|wrote|mention|ask|give|gave)|am i\b|(?:about|said) (?:me|that)\b"
    r"|so far\b|earlier\b|(?:last|previous) (?:message|question)"
    r"|(?:repeat|summari[sz]e|recap|explain) (?:that|this|it|our)\b)"
)
_OWN_WORDS = r"(?i)\b(?:did you|you (?:just )?(?:said|gave|told)|your (?:last |previous |earlier )?(?:answer|reply))\b"


class Recalled(NamedTuple):
    matches: float  # keywords shared with the question
    quote: str
    source: str


NOTHING = Recalled(0, "", "")


class Context:
    """Passages that are searched as one text, so that only the sentences around a keyword are read."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._text = "\n".join([passage.text for passage in passages])
        self._lowered = self._text.replace("İ", "I").lower()  # the one letter that would grow, and shift all positions

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate([len(passage.text) + 1 for passage in self._passages]))

    def recall(self, keywords: Sequence[str], least: int = 1) -> Recalled:
        """Returns the statement with the most keywords, and at least `least`. Of equals, the newest wins."""
        present = [keyword for keyword in keywords if _has_word(keyword, self._lowered)]
        if len(present) < max(1, least):
            return NOTHING
        telling = set(keywords) - _VAGUE or set(keywords)
        present.sort(key=lambda keyword: keyword not in telling)
        best, best_start = NOTHING, 0
        for searched, keyword in enumerate(present):
            if keyword not in telling or len(present) - searched < max(least, best.matches):
                break  # a sentence without the earlier keywords cannot win any more
            for start, end in _sentences_with(keyword, self._lowered):
                sentence = self._lowered[start:end]
                at_most = len([other for other in present if other in sentence])
                if at_most < least or (at_most, start) <= (best.matches, best_start):
                    continue
                shared = stems(sentence).keys() & present
                if len(shared) < least or shared.isdisjoint(telling):
                    continue
                found = self._quote(start, end, len(shared))
                if found.quote and (found.matches, start) > (best.matches, best_start):
                    best, best_start = found, start
                if best.matches == len(present):
                    return best
        return best

    def _quote(self, start: int, end: int, matches: float) -> Recalled:
        sentence = self._text[start:end].strip()
        if not is_statement(sentence):
            return NOTHING
        passage = self._passages[bisect_right(self._ends, start)]
        if passage.source == "assistant":
            matches -= 0.5  # a Mind's own words count for a little less than their source
        # "Remember this. It is blue." makes sense only as a whole.
        is_whole = len(passage.text) <= SHORT_PASSAGE and passage.source in _QUOTED_WHOLE
        return Recalled(matches, passage.text.strip() if is_whole else sentence, passage.source)


def repeatable(context: Sequence[Passage]) -> list[Passage]:
    """Returns the context without the instructions and the secrets of its system messages and notes."""
    return [_without_instructions(passage) if passage.source in _INSTRUCTING else passage for passage in context]


def referred_to(question: str, keywords: Sequence[str], context: Sequence[Passage]) -> Passage | None:
    """Returns what a question points at without using its words: a file or a tool by name, or "what I said"."""
    material = [passage for passage in reversed(context) if passage.title]
    for passage in material:
        if not stems(passage.title[:SHORT_PASSAGE]).keys().isdisjoint(keywords):
            return passage
    question = question[-MAX_QUOTE:]
    if material and re.search(_ABOUT_MATERIAL, question):
        return material[0]
    if re.search(_OWN_WORDS, question):
        sources = ("assistant", "study")
    elif re.search(_LOOKS_BACK, question):
        sources = ("user", "file")
    else:
        return None
    return next((passage for passage in reversed(context) if passage.source in sources), None)


def _without_instructions(passage: Passage) -> Passage:
    return Passage(passage.source, "\n".join(facts_in(passage.text)))


def _has_word(keyword: str, lowered: str) -> bool:
    return keyword in lowered and _last_place(keyword, lowered) >= 0  # `in` is the faster way to find nothing


def _last_place(keyword: str, lowered: str, end: int | None = None) -> int:
    """Returns where the last word before `end` starts with the keyword, or -1."""
    position = lowered.rfind(keyword, 0, end)
    while position > 0 and "a" <= lowered[position - 1] <= "z" and keyword.isascii() and keyword.isalpha():
        position = lowered.rfind(keyword, 0, position)
    return position


def _sentences_with(keyword: str, lowered: str) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each sentence that has the keyword, last first. A long one is cut around it."""
    start = len(lowered)
    for _ in range(MAX_PLACES):
        position = _last_place(keyword, lowered, start)
        if position < 0:
            return
        earliest = max(0, position - MAX_QUOTE)
        before = _UP_TO_SENTENCE_START.match(lowered, earliest, position)
        start = before.end() if before else earliest
        after = _SENTENCE_END.search(lowered, position, position + MAX_QUOTE)
        yield start, after.end() if after else position + MAX_QUOTE
