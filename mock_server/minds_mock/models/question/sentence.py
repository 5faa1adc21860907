"""A message as sentences of tokens, with the lexicon's phrases marked."""

import re

from minds_mock.models.question import lexicon

SENTENCE_ENDS = frozenset(".?!\n。？！؟")
QUESTION_MARKS = frozenset("?？؟")
QUOTES = "\"“'‘"

# A quotation is one token, so that nothing in it is taken for the question.
_TOKEN = re.compile(
    r"""[$€£]?\w+(?:[-'./&]\w+|(?<=\d)[,:]\d+)*%?|["“][^"“”\n]{1,200}["”]|['‘]\w(?:[^'\n]|'\w){0,200}'|\S|\n"""
)
_SPACE_AT_PUNCTUATION = re.compile(r" (?=[,.;:!?)])|(?<=\() ")
_OPENERS = lexicon.QUESTION_WORDS | lexicon.AUXILIARIES | lexicon.COMMANDS


def _index_phrases() -> dict[str, list[tuple[list[str], str]]]:
    """Returns each phrase of the lexicon with its label, under its first word."""
    index: dict[str, list[tuple[list[str], str]]] = {}
    for label, phrases in (lexicon.INTENTS | lexicon.MODIFIERS).items():
        for phrase in phrases.split(","):
            words = phrase.split()
            index.setdefault(words[0], []).append((words, label))
    return index


_PHRASES = _index_phrases()


class Sentence:
    def __init__(self, tokens: list[str], end: str) -> None:
        self.tokens = tokens
        self.words = words = [token.lower() for token in tokens]
        self.labels: set[str] = set()  # of the intents and modifiers whose phrases it has
        self.marked: set[int] = set()  # the positions of the words of those intents
        for position, word in enumerate(words):
            for phrase, label in _PHRASES.get(word, ()):
                if words[position : position + len(phrase)] == phrase:
                    self.labels.add(label)
                    if label in lexicon.INTENTS:
                        self.marked.update(range(position, position + len(phrase)))
        self.opener = self._find_opener()
        self.is_question = end in QUESTION_MARKS
        self.asks = self.is_question or self._asks_without_a_question_mark(end)

    @property
    def opening_word(self) -> str:
        return "" if self.opener is None else self.words[self.opener]

    def _find_opener(self) -> int | None:
        """Returns the position of the question word, auxiliary or command that starts its main clause."""
        starts_clause = True
        for position, word in enumerate(self.words):
            if starts_clause and word in _OPENERS and self.words[position + 1 : position + 2] != [":"]:
                return position
            starts_clause = word in ",:;-–—)" or (starts_clause and word in lexicon.LEAD_INS)
        return None

    def _asks_without_a_question_mark(self, end: str) -> bool:
        if self.opening_word in lexicon.COMMANDS:
            return True
        return self.opener is not None and end not in (".", "!")


def split_sentences(message: str) -> list[Sentence]:
    sentences = []
    tokens: list[str] = []
    for token in _TOKEN.findall(message.replace("’", "'") + "\n"):
        if token not in SENTENCE_ENDS:
            tokens.append(token)
        elif tokens:
            sentences.append(Sentence(tokens, token))
            tokens = []
    return sentences


def is_quotation(token: str) -> bool:
    return len(token) > 2 and token[0] in QUOTES


def join(tokens: list[str]) -> str:
    return _SPACE_AT_PUNCTUATION.sub("", " ".join(tokens))


def say_back(tokens: list[str]) -> str:
    """Joins the user's words as a Mind would repeat them, with "my" and "your" changing places."""
    said: list[str] = []
    for token in tokens:
        word = token.lower()
        if word == "you":
            is_object = bool(said) and (said[-1] in lexicon.PREPOSITIONS or said[-1].removesuffix("s") in lexicon.VERBS)
            said.append("me" if is_object else "I")
        elif token == "US":
            said.append(token)
        elif word == "are" and said[-1:] == ["I"]:
            said.append("am")
        else:
            said.append(lexicon.OTHER_PERSON.get(word, token))
    return join(said)
