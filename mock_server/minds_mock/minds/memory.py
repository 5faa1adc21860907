"""A chat's memory: a window of whole messages, and a rolling summary of the older ones."""

from collections.abc import Sequence

from msgspec import Struct

from minds_mock.models.protocol import Passage
from minds_mock.models.words import is_statement, sentences, shorten

WINDOW = 8
REFRESH_AFTER = 6  # messages that have left the window uncovered
FALLBACK_MESSAGES = 30
EXCERPT = 160  # characters
FACTS_PER_MESSAGE = 3
FIRST_FACTS = 12  # what a conversation opens with has priority
LATEST_FACTS = 24
MAX_NARRATIVE = 2 * FALLBACK_MESSAGES  # lines


class Turn(Struct, gc=False):
    id: str
    passage: Passage


class Summary(Struct, frozen=True):
    narrative: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    cursor: str | None = None  # the id of the last message covered


class Memory:
    def __init__(self, study_context: Sequence[Passage] = ()) -> None:
        self.study_context = study_context
        self.notes: list[Passage] = []
        self.summary = Summary()  # kept apart from the turns, as it is not one
        self._turns: list[Turn] = []
        self._positions: dict[str | None, int] = {None: -1}

    def add(self, turn: Turn) -> None:
        self._positions[turn.id] = len(self._turns)
        self._turns.append(turn)

    def context(self) -> list[Passage]:
        summary = "\n".join(self.summary.narrative + self.summary.facts)
        return [
            *self.study_context,
            *([Passage("summary", summary)] if summary else []),
            *(Passage("excerpt", _excerpt(turn)) for turn in self.uncovered()),
            *self.notes,
            *(turn.passage for turn in self._turns[-WINDOW:]),
        ]

    def uncovered(self) -> list[Turn]:
        """Messages that have left the window and are not in the summary yet."""
        return self._turns[self._positions[self.summary.cursor] + 1 : -WINDOW]

    def store(self, summary: Summary, based_on: Summary) -> None:
        """A summary made in the background counts only if nobody replaced its basis meanwhile."""
        if self.summary is based_on:
            self.summary = summary


def summarise(earlier: Summary, turns: Sequence[Turn]) -> Summary:
    """Keeps what the user stated. As with a real summary, details get lost."""
    stated = [fact for turn in turns if turn.passage.source == "user" for fact in _facts(turn.passage.text)]
    facts = tuple(dict.fromkeys((*earlier.facts, *stated)))
    facts = facts[:FIRST_FACTS] + facts[FIRST_FACTS:][-LATEST_FACTS:]
    return Summary(("The conversation began earlier.",), facts, turns[-1].id)


def fall_back(earlier: Summary, turns: Sequence[Turn]) -> Summary:
    """When summarising fails: keep what there is, add excerpts, and advance only past those."""
    covered = turns[:FALLBACK_MESSAGES]
    narrative = (*earlier.narrative, *map(_excerpt, covered))
    narrative = narrative[:FALLBACK_MESSAGES] + narrative[FALLBACK_MESSAGES:][-MAX_NARRATIVE:]
    return Summary(narrative, earlier.facts, covered[-1].id)


def _excerpt(turn: Turn) -> str:
    return shorten(turn.passage.text, EXCERPT)


def _facts(text: str) -> list[str]:
    stated = list(filter(is_statement, sentences(text[: FACTS_PER_MESSAGE * EXCERPT])))
    return [shorten(sentence, EXCERPT) for sentence in stated[:FACTS_PER_MESSAGE]]
