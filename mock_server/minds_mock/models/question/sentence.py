"""A message as sentences of tokens, with the lexicon's phrases marked."""

import re

from minds_mock.models.question import lexicon

SENTENCE_ENDS = frozenset(".?!\n。？！؟")
ENDS_IN_A_QUOTATION = frozenset(('."', '!"', ".”", "!”"))
QUESTION_MARKS = frozenset("?？؟")
QUOTES = "\"“'‘"

_WORD = r"[$€£]?\w+(?:[-'./&]\w+|(?<=\d)[,:]\d+)*(?:%|(?<=s)'(?= ))?"
# A quotation is one token, so that nothing in it is taken for the question.
_QUOTATION = r"""["“][^"“”\n]{1,200}["”]|['‘]\w(?:[^'\n]|'\w){0,200}'"""
_TOKEN = re.compile(rf"{_WORD}|{_QUOTATION}|\S|\n")
_PUNCTUATION = frozenset(",.;:!?()")
_SPACE_AT_PUNCTUATION = re.compile(r" (?=[,.;:!?)])|(?<=\() ")
_OPENERS = lexicon.QUESTION_WORDS | lexicon.AUXILIARIES | lexicon.COMMANDS


class PhraseTree:
    """A tree of the lexicon's phrases: the labels of those that end here, and the words that may follow."""

    def __init__(self) -> None:
        self.intent = ""
        self.modifiers: list[str] = []
        self.following: dict[str, PhraseTree] = {}

    def add(self, phrase: str, label: str) -> None:
        first, _, rest = phrase.partition(" ")
        if first:
            for word in _forms(first):
                self.following.setdefault(word, PhraseTree()).add(rest, label)
        elif label in lexicon.INTENTS:
            self.intent = label
        else:
            self.modifiers.append(label)


def _forms(word: str) -> tuple[str, ...]:
    if not word.endswith("~"):
        return (word,)
    base = word.removesuffix("~")
    return base, base + "s", base.removesuffix("e") + "ed", base.removesuffix("e") + "ing"


def _read_lexicon() -> PhraseTree:
    tree = PhraseTree()
    for label, phrases in (lexicon.INTENTS | lexicon.MODIFIERS).items():
        for phrase in phrases.split(","):
            tree.add(" ".join(phrase.split()), label)
    return tree


_PHRASES = _read_lexicon()


class Sentence:
    def __init__(self, tokens: list[str], end: str) -> None:
        self.tokens = tokens
        self.words = list(map(str.lower, tokens))
        self.labels: set[str] = set()  # of the intents and modifiers whose phrases it has
        self.marked: set[int] = set()  # the positions of the words of those intents
        for position, word in enumerate(self.words):
            if word in _PHRASES.following:
                self._mark_phrases_at(position)
        self.is_question = end in QUESTION_MARKS
        self.opener = self._find_opener()
        self.opening_word = "" if self.opener is None else self.words[self.opener]
        self.asks = self.is_question or self._asks_without_a_question_mark(end)

    def _mark_phrases_at(self, start: int) -> None:
        """Notes every modifier that starts here, and the longest phrase of an intent."""
        node = _PHRASES
        intent, end = "", start
        for position in range(start, len(self.words)):
            if self.words[position] not in node.following:
                break
            node = node.following[self.words[position]]
            self.labels.update(node.modifiers)
            if node.intent:
                intent, end = node.intent, position + 1
        if intent:
            self.labels.add(intent)
            self.marked.update(range(start, end))

    def _find_opener(self) -> int | None:
        """Returns the position of the question word, auxiliary or command that starts its main clause."""
        starts_clause = True
        for position, word in enumerate(self.words):
            is_label = word in lexicon.GENERIC and self.words[position + 1 : position + 2] == [":"]  # "Name: Lumo"
            leads_in = (
                self.is_question and word in ("answer", "reply") and ":" in self.words
            )  # "Answer briefly: do you"
            if starts_clause and word in _OPENERS and not is_label and not leads_in:
                return position
            if position == 1 and word in lexicon.QUESTION_WORDS and self.words[0] in lexicon.PREPOSITIONS:
                return position  # as in "To what extent"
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
        if tokens and token.istitle() and tokens[-1][-2:] in ENDS_IN_A_QUOTATION:
            sentences.append(Sentence(tokens, "."))
            tokens = []
        if token not in SENTENCE_ENDS:
            tokens.append(token)
        elif tokens:
            sentences.append(Sentence(tokens, token))
            tokens = []
    return sentences


def is_quotation(token: str) -> bool:
    return len(token) > 2 and token[0] in QUOTES


def join(tokens: list[str]) -> str:
    text = " ".join(tokens)
    return text if _PUNCTUATION.isdisjoint(tokens) else _SPACE_AT_PUNCTUATION.sub("", text)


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
