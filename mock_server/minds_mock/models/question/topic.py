"""Finds what a message is about: the first run of words, between verbs and the like, that names something."""

from collections.abc import Iterator

from msgspec import Struct

from minds_mock.models.question import lexicon
from minds_mock.models.question.sentence import QUOTES, Sentence, is_quotation, join, say_back

MAX_WORDS = 7
MAX_CHARACTERS = 160

_SMALL_WORDS = lexicon.DETERMINERS | lexicon.PREPOSITIONS | lexicon.ADVERBS
_UNSPECIFIC = _SMALL_WORDS | lexicon.GENERIC | lexicon.BREAKS
_UNSPECIFIC |= {verb.removesuffix("e") + "ing" for verb in lexicon.VERBS}
_VERBS = {verb + ending for verb in lexicon.VERBS for ending in ("", "s", "ed")}
_BEFORE_A_NOUN = lexicon.DETERMINERS - {"this"}
_STARTS_AN_OBJECT = {"a", "an", "the", "your", "our", "my", "their", "more"}
_BEFORE_A_SPEAKER = ("our", "my", "a", "an")  # as in "A coffee chain is testing a pass"
_AROUND_A_QUOTATION = QUOTES + "”."
_ADJECTIVE_ENDINGS = ("able", "ible", "ful", "ous")
_SUBJECTS = lexicon.SUBJECTS | {"who"}
_ENDS_A_TOPIC = lexicon.COUNTED | lexicon.PRESENTED
_BEFORE_A_TOPIC = lexicon.PREPOSITIONS | lexicon.AUXILIARIES | _VERBS | {":"}
_AFTER_A_TOPIC = _SMALL_WORDS | lexicon.BREAKS | lexicon.GENERIC
_ROLE_PLAY = ("you", "you're", "act", "pretend", "stay", "be", "keep", "do", "don't", "use")


class Topic(Struct, frozen=True):
    text: str  # as a Mind would say it, such as "your meal kit"
    subject: str  # the words in it that name something; empty for "this idea" and the like

    @property
    def is_clear(self) -> bool:
        """Whether the text names the subject. Words that may not be a noun phrase are never said back."""
        return bool(self.subject) and self.text != NO_TOPIC.text


NO_TOPIC = Topic("this", "")


def find_topic(asking: Sentence | None, sentences: list[Sentence]) -> Topic:
    """Returns what the question names, or else what the rest of the message presents."""
    presenting = [each for each in sentences if not each.asks and each.words[0] not in _ROLE_PLAY]
    labelled = list(filter(_is_labelled, presenting))
    if asking is None:
        return _presented(labelled) or _presented(presenting) or NO_TOPIC
    if labelled and _points_elsewhere(asking) and (topic := _presented(labelled)):
        return topic
    if topic := _asked_about(asking) or _presented(labelled) or _presented(presenting):
        return topic
    for sentence in sentences:
        if sentence.is_question and (topic := _asked_about(sentence)):
            return topic
    return _pointed_at(asking.words)


def _asked_about(sentence: Sentence) -> Topic | None:
    """Looks in the main clause first. In "Which colour suits the box?", "colour" comes last."""
    if wording := _labelled_wording(sentence):
        return wording
    first = sentence.opener or 0
    if sentence.opening_word in lexicon.QUESTION_WORDS:
        first += 2
    postponed = []
    for start, end in _runs(sentence):
        if start < first:
            postponed.append((start, end))
        elif topic := _named_in(sentence, start, end):
            return topic
    return next(filter(None, (_named_in(sentence, start, end) for start, end in postponed)), None)


def _presented(sentences: list[Sentence]) -> Topic | None:
    """Returns the first quotation or name of several words: the dog food in "Our client makes premium dog food"."""
    fallback = None
    for sentence in sentences:
        if wording := _labelled_wording(sentence):
            return wording
        for start, end in _runs(sentence):
            topic = _named_in(sentence, start, end)
            is_speaker = start == 0 and sentence.words[0] in _BEFORE_A_SPEAKER and "that" not in sentence.words
            if topic and not is_speaker and (" " in topic.subject or " that " in topic.text):
                return topic
            fallback = fallback or topic
    return fallback


def _is_labelled(sentence: Sentence) -> bool:
    """Whether it starts like "Product: ..." or "Here is the concept: ..."."""
    if ":" not in sentence.words[1:-1]:
        return False
    label = sentence.words[sentence.words.index(":") - 1]
    return label in lexicon.GENERIC and label not in ("persona", "character", "context", "format")


def _points_elsewhere(asking: Sentence) -> bool:
    return not {"this", "it", "these", "the", "your"}.isdisjoint(asking.words)


def _labelled_wording(sentence: Sentence) -> Topic | None:
    """Returns the whole of "Headline: Stop chasing invoices", which has no topic apart from itself."""
    if ":" not in sentence.words or "or" in sentence.words:
        return None
    colon = sentence.words.index(":")
    wording = join(sentence.tokens[colon + 1 :]).strip(_AROUND_A_QUOTATION)[:MAX_CHARACTERS]
    if not wording or sentence.words[colon - 1] not in lexicon.WORDING:
        return None
    return Topic(f'the {sentence.words[colon - 1]} "{wording}"', wording.lower())


def _runs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each stretch without a verb, a pronoun, punctuation or a phrase of an intent."""
    start = 0
    previous = ""  # the word before, adverbs aside; in "you would buy", the subject
    for position, word in enumerate(sentence.words):
        if word in lexicon.BREAKS or _is_break(sentence, position, previous):
            if start < position:
                yield start, position
            start = position + 1
        if word not in lexicon.ADVERBS and not (word in lexicon.AUXILIARIES and previous in _SUBJECTS):
            previous = word
    if start < len(sentence.words):
        yield start, len(sentence.words)


def _is_break(sentence: Sentence, position: int, previous: str) -> bool:
    word = sentence.words[position]
    if position == sentence.opener or (len(word) == 1 and not word.isalnum()):
        return True
    if previous in _BEFORE_A_NOUN:
        return position in sentence.marked and word not in _SMALL_WORDS and _ends_phrase(sentence, position)
    if word in _VERBS or position in sentence.marked:
        return True
    if word in _SMALL_WORDS or not sentence.tokens[position].islower() or not word.isalpha():
        return False
    following = sentence.words[position + 1] if position + 1 < len(sentence.words) else ""
    if word.endswith("ing"):
        return previous in lexicon.BEFORE_A_PREDICATE or following in ("one", "it")  # "leasing a car" is a topic
    # Other verbs show by their place: "you download", "download an app", "want to download", "Spotify disappeared".
    if previous in lexicon.BEFORE_A_PREDICATE or previous in _SUBJECTS or following in _STARTS_AN_OBJECT:
        return True
    if previous == "to":
        return not word.endswith("s") and not _is_specific(following or "it")
    if not _is_specific(previous or "it") or previous.endswith("ly"):
        return False
    is_adjective = word.endswith(_ADJECTIVE_ENDINGS) and not _is_specific(following or "it")
    return is_adjective or (word.endswith("ed") and len(word) > 5)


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
    if specific[-1] >= first + MAX_WORDS:  # too long: it ends before its last preposition within reach
        reach = [at for at in range(first, first + MAX_WORDS + 1) if words[at] in lexicon.PREPOSITIONS]
        specific = [position for position in specific if position < max(reach, default=end)] or specific[:1]
    last = specific[-1] + 1
    while last < end and words[last] in lexicon.PRESENTED:
        last += 1
    if last == end and not _ENDS_A_TOPIC.isdisjoint(words[last : last + 1]):
        last += 1  # as in "marketing trends"
    if is_quotation(words[last - 1]) and last - first > 3:
        first = last - 1
    tokens = sentence.tokens[first:last] + _relative_clause(sentence, last)
    if words[first] in lexicon.DETERMINERS:
        tokens[0] = words[first]
    subject = " ".join([words[position].strip(_AROUND_A_QUOTATION) for position in specific])
    if not _is_noun_phrase(sentence, first, last):
        return Topic(NO_TOPIC.text, subject[:MAX_CHARACTERS])
    return Topic(say_back(tokens).replace('."', '"')[:MAX_CHARACTERS], subject[:MAX_CHARACTERS])


def _is_noun_phrase(sentence: Sentence, first: int, last: int) -> bool:
    """Goes by what stands on either side, and errs on the side of no."""
    words = sentence.words
    if is_quotation(words[last - 1]) or (first and all(map(str.istitle, sentence.tokens[first:last]))):
        return True
    before = words[first - 1] if first else ""
    starts_well = words[first] in lexicon.DETERMINERS or before in _BEFORE_A_TOPIC or first - 1 in sentence.marked
    after = words[last] if last < len(words) else ","
    ends_well = not after.isalpha() or after in _AFTER_A_TOPIC or last in sentence.marked
    ends_well = ends_well or (after in _VERBS and before in lexicon.AUXILIARIES)  # "would the price seem"
    if last - first == 1 and not words[first].endswith("s"):  # a bare word, which may need an article
        starts_well = (
            before == "about" or before in _VERBS or first - 1 in sentence.marked or first - 2 in sentence.marked
        )
    has_verb = words[last - 1].endswith(("ed", "ly")) or after in ("using", "based")
    is_someone_else_s = words[first] in ("any", "their", "his", "her", "its")
    return starts_well and ends_well and not has_verb and not is_someone_else_s and last - first <= MAX_WORDS


def _relative_clause(sentence: Sentence, start: int) -> list[str]:
    """Returns "that tracks sleep" after "an app", if it is short."""
    if sentence.words[start : start + 1] != ["that"]:
        return []
    clause = []
    for token in sentence.tokens[start:]:
        if token in ",;:(" or token in ("from", "on", "and", "if"):
            break
        clause.append(token)
    return clause if 2 < len(clause) <= MAX_WORDS + 2 and "you" not in clause else []


def _pointed_at(words: list[str]) -> Topic:
    """Returns a topic such as "this idea", which only points at something."""
    for position, word in enumerate(words[:-1]):
        if word in ("this", "these", "the", "our") and words[position + 1] in lexicon.PRESENTED:
            return Topic(say_back(words[position : position + 2]), "")
    return NO_TOPIC
