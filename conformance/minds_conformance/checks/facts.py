"""Random facts to plant. A model can only repeat one if it was really shown it."""

from dataclasses import dataclass, replace
from uuid import uuid4

from minds_conformance.checks.reading import contains
from minds_conformance.client.api import Api

# Small talk, as a model may refuse to repeat a "secret" or a "password". No two share a word.
TOPICS = (
    "name of my sailboat",
    "brand of my kettle",
    "hometown of my uncle",
    "title of my novel",
    "destination of my ferry",
    "nickname of my tortoise",
    "surname of my dentist",
    "maker of my bicycle",
    "composer of my lullaby",
    "flavour of my jam",
    "mascot of my choir",
    "architect of my cottage",
    "painter of my portrait",
    "street of my bakery",
)
ACCENTS = "Ærødéjà"
MARKUP = '<b>R&D</b> "50%" {x} O\'Hara'
OTHER_SCRIPTS = "Жук 東京"
EMOJI = "🌍"
FILLER = "And so on. "  # it has no word that a question could be about
SHORT = 290  # characters of filler, which even a model that skims gets past
ENDING = 25  # characters at the end of a reply, by which it is seen to break off


def random_word(api: Api) -> str:
    """Returns a word of no language. It follows from the run's seed and the test's name."""
    syllables = []
    for _ in range(4):
        syllables.append(api.session.random.choice("bdfgklmnprstvz") + api.session.random.choice("aeiou"))
    return "".join(syllables).capitalize()


def unknown_id() -> str:
    return str(uuid4())


def filler(length: int) -> str:
    return FILLER * (length // len(FILLER))


@dataclass(frozen=True)
class Fact:
    statement: str
    question: str
    answer: str
    synonyms: tuple[str, ...] = ()  # other answers that are right
    keeps_case: bool = False  # the answer must come back letter for letter
    anchors: tuple[str, ...] = ()  # the plain words at both ends of an unusual answer

    def is_told_in(self, text: str) -> bool:
        if self.keeps_case:
            return self.answer in text
        return any(contains(text, answer) for answer in (self.answer, *self.synonyms))

    def is_mangled_in(self, text: str) -> bool:
        """Whether a text that lacks the answer shows that the model did set out to give it.

        It has both ends of the answer but not what was between them, or it breaks off in the middle of the statement.
        """
        has_both_ends = bool(self.anchors) and all(contains(text, end) for end in self.anchors)
        breaks_off = len(text) > SHORT // 2 and text.rstrip()[-ENDING:] in self.statement
        return has_both_ends or breaks_off


def fact_about(topic: str, value: str) -> Fact:
    return Fact(f"The {topic} is {value}.", f"What is the {topic}?", value)


def new_fact(api: Api, topic: str = TOPICS[0]) -> Fact:
    return fact_about(topic, random_word(api))


def prepared_fact(question: str, answer: str) -> Fact:
    """Returns a fact that the server's owner has put in a file, a Study or a Mind's knowledge."""
    words = question[:1].lower() + question[1:].rstrip("? ")
    return Fact(f"The answer to the question {words} is {answer}.", question, answer)


class Facts:
    """The facts of one conversation, by the place where each is stated. Each method returns the text for that place.

    A test can build its conversation a second time from `simplified()`, as a control: the same facts then come
    with little filler.
    """

    def __init__(self, api: Api, by_place: dict[str, Fact] | None = None) -> None:
        self.api = api
        self.by_place = by_place or {}
        self._is_simplified = False

    def simplified(self) -> "Facts":
        twin = Facts(self.api, dict(self.by_place))
        twin._is_simplified = True
        return twin

    def only(self, *beginnings: str) -> "Facts":
        """Returns the facts whose places begin in one of these ways."""
        chosen = {place: fact for place, fact in self.by_place.items() if place.startswith(beginnings)}
        return Facts(self.api, chosen)

    def add(self, place: str, fact: Fact) -> str:
        return self.by_place.setdefault(place, fact).statement

    def state(self, place: str) -> str:
        return self.add(place, new_fact(self.api, self._next_topic()))

    def filler(self, length: int) -> str:
        return filler(0 if self._is_simplified else length)

    def long_text(self, place: str, length: int) -> str:
        """A text with a fact at its start, in its middle and at its end."""
        half = self.filler(length // 2)
        start = self.state(f"the start of {place}")
        middle = self.state(f"the middle of {place}")
        end = self.state(f"the end of {place}")
        return f"{filler(SHORT)}{start}\n\n{half}{middle} {half}\n{end}"

    def unusual_text(self, place: str) -> str:
        """A text with the characters that encoding, escaping and templates get wrong."""
        return f"{self._surround(f'accents in {place}', ACCENTS)} {self._surround(f'markup in {place}', MARKUP)}"

    def other_scripts(self, place: str) -> str:
        scripts = self._surround(f"other scripts in {place}", OTHER_SCRIPTS)
        return f"{scripts} {self._surround(f'an emoji in {place}', EMOJI)}"

    def mixed_case(self, place: str) -> str:
        fact = fact_about(self._next_topic(), f"Mc{random_word(self.api)}X")
        return self.add(place, replace(fact, keeps_case=True))

    def long_answer(self, place: str) -> str:
        """A statement of over 1,000 characters, whose last word shows that a reply was not cut."""
        last = random_word(self.api)
        stops = ", ".join(f"stop {number}" for number in range(1, 121))
        statement = f"The route of my hike is {stops}, and finally {last}."
        return self.add(place, Fact(statement, "What is the route of my hike, in full?", last))

    def revisions(self, place: str) -> tuple[str, str]:
        """Statements that differ only in their value: three outdated ones, and the one that holds."""
        outdated = []
        for _ in range(3):
            outdated.append(f"The colour of my kite is now {random_word(self.api)}.")
        word = random_word(self.api)
        earlier, latest = " ".join(outdated), f"The colour of my kite is now {word}."
        self.add(place, Fact(f"{earlier} {latest}", "What is the colour of my kite now?", word))
        return earlier, latest

    def _surround(self, place: str, unusual: str) -> str:
        ends = random_word(self.api), random_word(self.api)
        fact = fact_about(self._next_topic(), f" {unusual} ".join(ends))
        return self.add(place, replace(fact, anchors=ends))

    def _next_topic(self) -> str:
        return TOPICS[len(self.by_place) % len(TOPICS)]
