"""Finds the sentence of a context that best matches a question."""

from collections.abc import Sequence
from itertools import repeat
from operator import contains

from minds_mock.minds.prompt import Passage
from minds_mock.minds.words import is_question, sentences, shorten, stems

MAX_PASSAGES = 8  # read closely, of those with the most keywords
MAX_SENTENCES = 4  # in each of them
SHORT_PASSAGE = 240
MAX_QUOTE = 400


def recall(keywords: Sequence[str], context: Sequence[Passage]) -> tuple[int, str]:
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
        matches, sentence = _best_statement(keywords, passage.text)
        read += matches > 0
        if matches - discounts[at] > best:
            best = matches - discounts[at]
            # "Remember this. It is blue." makes sense only as a whole.
            whole = len(passage.text) <= SHORT_PASSAGE and passage.source in (
                "user",
                "note",
                "system",
                "tool",
            )
            quote = passage.text.strip() if whole else sentence
    return int(best + 0.5), quote


def _keyword_counts(keywords: Sequence[str], texts: Sequence[str]) -> list[int]:
    """An upper bound on each text's matches, far cheaper than splitting it into words."""
    lowered = list(map(str.lower, texts))
    return list(map(sum, zip(*[map(contains, lowered, repeat(keyword)) for keyword in keywords], strict=True)))


def _best_statement(keywords: Sequence[str], text: str) -> tuple[int, str]:
    best, found = 0, ""
    statements = [sentence for sentence in sentences(text) if not is_question(sentence)]
    ranked = sorted(zip(_keyword_counts(keywords, statements), range(len(statements)), strict=True), reverse=True)
    for bound, at in ranked[:MAX_SENTENCES]:
        if bound <= best:
            break
        sentence = _around_keywords(keywords, statements[at])
        matches = len(stems(sentence).keys() & keywords)
        if matches > best:
            best, found = matches, sentence
    return best, found


def _around_keywords(keywords: Sequence[str], sentence: str) -> str:
    if len(sentence) <= MAX_QUOTE:
        return sentence
    first = min(at for at in map(sentence.lower().find, keywords) if at >= 0)
    return shorten(sentence[max(0, first - MAX_QUOTE // 4) :], MAX_QUOTE)
