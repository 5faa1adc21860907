"""Retrieval from a Mind's knowledge, or from the fixtures' small web."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping

from minds_mock.models.protocol import Chunk, Passage
from minds_mock.models.words import keywords, sentences, stems

MAX_FOUND = 2


class Library:
    def __init__(self, source: str, documents: Mapping[str, str]) -> None:
        self._chunks = [
            Passage(source, sentence, title) for title, text in documents.items() for sentence in sentences(text)
        ]
        self._chunks_with: dict[str, list[int]] = defaultdict(list)
        for at, chunk in enumerate(self._chunks):
            for stem in stems(chunk.text):
                self._chunks_with[stem].append(at)

    def search(self, question: str) -> list[Chunk]:
        """Chunks that share two keywords with the question, or half of them; best first."""
        if not self._chunks:
            return []
        wanted = keywords(question)
        hits = [at for keyword in wanted for at in self._chunks_with.get(keyword, ())]
        if not hits:
            return []
        needed = min(2, len(wanted) / 2)
        ranked = [(-count, at) for at, count in Counter(hits).items() if count >= needed]
        return [
            Chunk(self._chunks[at], -count, round(0.5 - 0.45 * count / len(wanted), 2))
            for count, at in heapq.nsmallest(MAX_FOUND, ranked)
        ]
