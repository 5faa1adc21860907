"""A chat's memory: a window of whole messages, and a rolling summary of the older ones."""

from collections.abc import Sequence

from msgspec import Struct

from minds_mock.models.protocol import Message, Passage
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
    message: Message


class Summary(Struct, frozen=True):
    narrative: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    cursor: str | None = None  # the id of the last message covered


class Memory:
    def __init__(self) -> None:
        self.study_context: Sequence[Passage] = ()
        self.notes: list[Passage] = []
        self.summary = Summary()
        self._turns: list[Turn] = []
        self._positions: dict[str | None, int] = {None: -1}

    def add(self, turn: Turn) -> None:
        self._positions[turn.id] = len(self._turns)
        self._turns.append(turn)

    def window(self) -> list[Message]:
        return [turn.message for turn in self._turns[-WINDOW:]]

    def background(self) -> list[Passage]:
        """Returns all that a Mind sees beside the window, oldest first."""
        passages = list(self.study_context)
        if summary := "\n".join(self.summary.narrative + self.summary.facts):
            passages.append(Passage("summary", summary))
        passages += [Passage("excerpt", _excerpt(turn)) for turn in self.uncovered()]
        return passages + self.notes

    def uncovered(self) -> list[Turn]:
        """Returns the messages that have left the window and are not in the summary yet."""
        return self._turns[self._positions[self.summary.cursor] + 1 : -WINDOW]

    def store(self, summary: Summary, based_on: Summary) -> None:
        """Keeps a summary that was made in the background, unless its basis was replaced meanwhile."""
        if self.summary is based_on:
            self.summary = summary


def summarise(earlier: Summary, turns: Sequence[Turn]) -> Summary:
    """Keeps what the user stated. As with a real summary, details get lost."""
    stated = list(earlier.facts)
    for turn in turns:
        if turn.message.role == "user":
            stated += _facts(turn.message.text)
    facts = _first_and_latest(tuple(dict.fromkeys(stated)), FIRST_FACTS, LATEST_FACTS)
    return Summary(("The conversation began earlier.",), facts, turns[-1].id)


def fall_back(earlier: Summary, turns: Sequence[Turn]) -> Summary:
    """Stands in when summarising fails: keeps what there is, adds excerpts, and advances only past those."""
    covered = turns[:FALLBACK_MESSAGES]
    narrative = earlier.narrative + tuple(_excerpt(turn) for turn in covered)
    return Summary(_first_and_latest(narrative, FALLBACK_MESSAGES, MAX_NARRATIVE), earlier.facts, covered[-1].id)


def _first_and_latest(lines: tuple[str, ...], first: int, latest: int) -> tuple[str, ...]:
    return lines[:first] + lines[first:][-latest:]


def _excerpt(turn: Turn) -> str:
    return shorten(turn.message.text, EXCERPT)


def _facts(text: str) -> list[str]:
    opening = text[: FACTS_PER_MESSAGE * EXCERPT]
    stated = [shorten(sentence, EXCERPT) for sentence in sentences(opening) if is_statement(sentence)]
    return stated[:FACTS_PER_MESSAGE]
