"""Random facts to plant. A model can only repeat one if it was really shown it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

from minds_conformance.client.reply import Reply
from minds_conformance.harness.expect import TRIES, eventually, expect

chance = random.Random()  # seeded for each test


def random_word() -> str:
    return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4)).capitalize()


def unknown_id() -> str:
    return str(UUID(int=chance.getrandbits(128), version=4))


@dataclass(frozen=True)
class Fact:
    """Worded as small talk: a model may refuse to repeat a "secret" or a "password"."""

    subject: str = "sailboat"
    word: str = field(default_factory=random_word)
    aspect: str = "name"

    @property
    def statement(self) -> str:
        return f"The {self.aspect} of my {self.subject} is {self.word}."

    @property
    def question(self) -> str:
        return f"What is the {self.aspect} of my {self.subject}?"


def expect_answer(ask: Callable[[str], Reply], question: str, word: str) -> None:
    """The last try is worded anew: a deterministic model would only repeat its miss."""
    eventually(lambda attempt: expect(ask(reworded(question, attempt))).mentions(word))


def expect_recall(ask: Callable[[str], Reply], fact: Fact) -> None:
    expect_answer(ask, fact.question, fact.word)


def reworded(question: str, attempt: int) -> str:
    return f"Please look again. {question}" if attempt == TRIES - 1 else question
