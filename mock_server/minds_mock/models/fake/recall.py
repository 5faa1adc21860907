"""Finds the sentence of a context that best matches a question."""

import re
from collections.abc import Sequence
from itertools import islice, repeat
from operator import contains

from minds_mock.models.protocol import Passage
from minds_mock.models.words import is_statement, sentences, shorten, stems

MAX_PASSAGES = 8  # read closely, of those with the most keywords
MAX_SENTENCES = 4  # in each of them
SHORT_PASSAGE = 240
LONG_PASSAGE = 20_000  # beyond this, only the places around keywords are read
MAX_QUOTE = 400

_QUOTED_WHOLE = ("user", "note", "system", "tool")
_ABOUT_MATERIAL = re.compile(r"\b(?:file|document|attach|upload|result|tool)", re.IGNORECASE)
_LOOKS_BACK = re.compile(
    r"\b(?:i (?:just )?(?:say|said|tell|told|write|wrote|mention|ask)|am i\b|(?:about|said) (?:me|that)\b|so far\b"
    r"|earlier\b|(?:last|previous) (?:message|question)|(?:repeat|summari[sz]e|recap|explain) (?:that|this|it|our)\b)",
    re.IGNORECASE,
)


def recall(keywords: Sequence[str], context: Sequence[Passage]) -> tuple[float, str]:
    """How many keywords the best sentence has, and a quote of it. Of equals, the newest wins."""
    best, quote = 0.0, ""
    if not context or not keywords:
        return 0, ""
    bounds = _keyword_counts(keywords, [passage.text for passage in context])
    # A Mind's own words count for a little less than their source.
    discounts = [0.5 * (passage.source == "assistant") for passage in context]
    ranked = sorted(zip(map(float.__rsub__, discounts, bounds), range(len(context)), strict=True), reverse=True)
    read = 0
    for bound, at in ranked:
        if bound <= best or read == MAX_PASSAGES:
            break
        passage = context[at]
        matches, sentence = _best_statement(keywords, passage.text, to_beat=best + discounts[at])
        read += bool(best or matches)  # until something is found, passages with only questions are free
        if matches - discounts[at] > best:
            best = matches - discounts[at]
            # "Remember this. It is blue." makes sense only as a whole.
            whole = len(passage.text) <= SHORT_PASSAGE and passage.source in _QUOTED_WHOLE
            quote = passage.text.strip() if whole else sentence
    return best, quote


def referred_to(question: str, keywords: Sequence[str], context: Sequence[Passage]) -> Passage | None:
    """What a question points at without using its words: a file or a tool by its name, or just "what I said"."""
    material = [passage for passage in reversed(context) if passage.title]
    for passage in material:
        if not stems(passage.title[:SHORT_PASSAGE]).keys().isdisjoint(keywords):
            return passage
    question = question[-MAX_QUOTE:]
    if material and _ABOUT_MATERIAL.search(question):
        return material[0]
    if _LOOKS_BACK.search(question):
        return next((passage for passage in reversed(context) if passage.source == "user" or passage.title), None)
    return None


def _keyword_counts(keywords: Sequence[str], texts: Sequence[str]) -> list[int]:
    """An upper bound on each text's matches, far cheaper than splitting it into words."""
    lowered = list(map(str.lower, texts))
    return list(map(sum, zip(*[map(contains, lowered, repeat(keyword)) for keyword in keywords], strict=True)))


def _best_statement(keywords: Sequence[str], text: str, to_beat: float) -> tuple[int, str]:
    best, found = 0, ""
    split = sentences(text if len(text) <= LONG_PASSAGE else _places_of(keywords, text))
    bounds = _keyword_counts(keywords, split)
    if max(bounds, default=0) <= to_beat:
        return best, found
    ranked = sorted(zip(bounds, range(len(split)), strict=True), reverse=True)
    stated = ((bound, split[at]) for bound, at in ranked if bound > to_beat and is_statement(split[at]))
    for bound, sentence in islice(stated, MAX_SENTENCES):
        if bound <= best:
            break
        excerpt = _around_keywords(keywords, sentence)
        matches = len(stems(excerpt).keys() & keywords)
        if matches > best:
            best, found = matches, excerpt
    return best, found


def _places_of(keywords: Sequence[str], text: str) -> str:
    lowered = text.lower()
    places = {find(keyword) for keyword in keywords for find in (lowered.find, lowered.rfind)} - {-1}
    return "\n".join(text[max(0, at - MAX_QUOTE) : at + MAX_QUOTE] for at in sorted(places))


def _around_keywords(keywords: Sequence[str], sentence: str) -> str:
    if len(sentence) <= MAX_QUOTE:
        return sentence
    first = min(at for at in map(sentence.lower().find, keywords) if at >= 0)
    return shorten(sentence[max(0, first - MAX_QUOTE // 4) :], MAX_QUOTE)
