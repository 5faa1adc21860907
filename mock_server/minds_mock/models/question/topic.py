"""Finds what a message is about: the first run of words, between verbs and the like, that names something."""

from collections.abc import Iterator

from msgspec import Struct

from minds_mock.models.question import lexicon
from minds_mock.models.question.sentence import Sentence, is_quotation, say_back

MAX_WORDS = 9
MAX_CHARACTERS = 160

_SMALL_WORDS = lexicon.DETERMINERS | lexicon.PREPOSITIONS | lexicon.ADVERBS
_UNSPECIFIC = _SMALL_WORDS | lexicon.GENERIC | lexicon.BREAKS
_VERBS = lexicon.VERBS | {verb + "s" for verb in lexicon.VERBS}
_BEFORE_A_VERB = lexicon.SUBJECTS | {"we're", "i'm", "you're"}
_ROLE_PLAY = ("you", "you're", "act", "pretend", "stay", "be", "keep", "do", "don't", "use")


class Topic(Struct, frozen=True):
    text: str  # as a Mind would say it, such as "your meal kit"
    subject: str  # the words in it that name something; empty for "this idea" and the like


NO_TOPIC = Topic("this", "")


def find_topic(asking: Sentence | None, sentences: list[Sentence]) -> Topic:
    """Returns what the question names, or else what the rest of the message presents."""
    presenting = [each for each in sentences if not each.asks and each.words[0] not in _ROLE_PLAY]
    presenting.sort(key=_is_labelled, reverse=True)
    others = [each for each in sentences if each.is_question and each is not asking]
    vague = NO_TOPIC
    for sentence in [asking, *presenting, *others] if asking else presenting:
        for start, end in _runs_from_the_opener(sentence):
            if topic := _named_in(sentence, start, end):
                return topic
            if vague is NO_TOPIC and sentence is asking:
                vague = _pointed_at(sentence.words[start:end])
    return vague


def _is_labelled(sentence: Sentence) -> bool:
    """Whether it starts like "Product: ..." or "Here is the concept: ..."."""
    if ":" not in sentence.words[1:-1]:
        return False
    label = sentence.words[sentence.words.index(":") - 1]
    return label in lexicon.GENERIC and label not in ("persona", "character", "context", "format")


def _runs_from_the_opener(sentence: Sentence) -> list[tuple[int, int]]:
    """Returns the runs of the main clause first. In "Which colour suits the box?", "colour" comes last."""
    first = sentence.opener or 0
    if sentence.opening_word in lexicon.QUESTION_WORDS:
        first += 2
    runs = sorted(_runs(sentence), key=lambda run: run[0] < first)
    if not sentence.asks:
        runs.sort(key=lambda run: not is_quotation(sentence.words[run[1] - 1]))  # what is quoted is what is shown
    return runs


def _runs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each stretch without a verb, a pronoun, punctuation or a phrase of an intent."""
    start = 0
    previous = ""
    for position, word in enumerate(sentence.words):
        if word in lexicon.BREAKS or position == sentence.opener or (len(word) == 1 and not word.isalnum()):
            is_break = True
        elif previous in lexicon.DETERMINERS and previous != "this":
            is_break = position in sentence.marked and word not in _SMALL_WORDS and _ends_phrase(sentence, position)
        else:
            is_verb = word in _VERBS or (previous in _BEFORE_A_VERB and word not in _SMALL_WORDS)
            is_break = is_verb or position in sentence.marked
        if is_break:
            if start < position:
                yield start, position
            start = position + 1
        if word not in lexicon.ADVERBS:
            previous = word
    if start < len(sentence.words):
        yield start, len(sentence.words)


def _ends_phrase(sentence: Sentence, position: int) -> bool:
    """Tells "the risk of" from "a risk calculator"."""
    following = sentence.words[position + 1 : position + 2]
    return not following or not _is_specific(following[0]) or sentence.words[position - 1] in ("the", "your")


def _is_specific(word: str) -> bool:
    return word not in _UNSPECIFIC and (word[0].isalpha() or is_quotation(word))


def _named_in(sentence: Sentence, start: int, end: int) -> Topic | None:
    words = sentence.words
    specific = [position for position in range(start, end) if _is_specific(words[position])]
    if not specific:
        return None
    first = specific[0]
    while first > start and words[first - 1] not in lexicon.PREPOSITIONS and words[first] not in lexicon.DETERMINERS:
        first -= 1
    while words[first] in lexicon.ADVERBS:
        first += 1
    specific = [position for position in specific if position < first + MAX_WORDS] or specific[:1]
    last = specific[-1] + 1
    while last < end and words[last] in lexicon.PRESENTED:
        last += 1
    if last == end and not lexicon.COUNTED.isdisjoint(words[last : last + 1]):
        last += 1  # as in "marketing trends"
    tokens = sentence.tokens[first:last] + _relative_clause(sentence, last)
    if words[first] in lexicon.DETERMINERS:
        tokens[0] = words[first]
    subject = " ".join([words[position] for position in specific])
    return Topic(say_back(tokens)[:MAX_CHARACTERS], subject[:MAX_CHARACTERS])


def _relative_clause(sentence: Sentence, start: int) -> list[str]:
    """Returns "that tracks sleep" after "an app", if it is short."""
    if sentence.words[start : start + 1] != ["that"]:
        return []
    clause = []
    for token in sentence.tokens[start:]:
        if token in ",;:(" or token in ("from", "on", "and", "if"):
            break
        clause.append(token)
    return clause if 2 < len(clause) <= MAX_WORDS else []


def _pointed_at(words: list[str]) -> Topic:
    """Returns a topic such as "this idea", which only points at something."""
    for position, word in enumerate(words[:-1]):
        if word in ("this", "these", "the", "our") and words[position + 1] in lexicon.PRESENTED:
            return Topic(say_back(words[position : position + 2]), "")
    return NO_TOPIC
