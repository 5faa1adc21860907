"""Random facts to plant. A model can only repeat one if it was really shown it."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import uuid4

from minds_conformance.checks.expect import TRIES, eventually, expect
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply


def random_word(api: Api) -> str:
    """A word of no language. It follows from the run's seed and the test's name."""
    choose = api.session.random.choice
    return "".join(choose("bdfgklmnprstvz") + choose("aeiou") for _ in range(4)).capitalize()


def unknown_id() -> str:
    return str(uuid4())


@dataclass(frozen=True)
class Fact:
    """Worded as small talk: a model may refuse to repeat a "secret" or a "password"."""

    subject: str
    aspect: str
    word: str

    @property
    def statement(self) -> str:
        return f"The {self.aspect} of my {self.subject} is {self.word}."

    @property
    def question(self) -> str:
        return f"What is the {self.aspect} of my {self.subject}?"


def new_fact(api: Api, subject: str = "sailboat", aspect: str = "name") -> Fact:
    return Fact(subject, aspect, random_word(api))


def expect_answer(ask: Callable[[str], Reply], question: str, word: str) -> None:
    """The last try is worded anew: a deterministic model would only repeat its miss."""
    eventually(lambda attempt: expect(ask(reworded(question, attempt))).mentions(word))


def expect_recall(ask: Callable[[str], Reply], fact: Fact) -> None:
    expect_answer(ask, fact.question, fact.word)


def reworded(question: str, attempt: int) -> str:
    return f"Please look again. {question}" if attempt == TRIES - 1 else question
