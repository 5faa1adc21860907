"""Reads a user's message into a `Question`."""

import re
from functools import lru_cache

from msgspec import Struct

from minds_mock.models.question import lexicon
from minds_mock.models.question.choices import find_options, find_scale
from minds_mock.models.question.sentence import Sentence, is_quotation, say_back, split_sentences
from minds_mock.models.question.topic import Topic, find_topic

MAX_READ = 1500  # characters, at each end of a long message
MAX_SMALL_TALK = 20  # words
MAX_HEADING = 5  # words, as in a message that only names a subject
MAX_ECHO = 20  # words
MAX_COUNT = 20
DEFAULT_SCALE = (1, 10)

# An example of JSON, or the sentence that asks for JSON with the list of keys under it: the form, not the question.
_JSON_FORM = (
    r"(?s:\{.*\})|(?i:\b(?:answer|reply|respond|return|output|format)\b[^.?\n{]*\bjson\b[^.?\n{]*(?:\n\s*[-*].*)*)"
)
_NEGATIONS = {"not", "never", "wouldn't", "don't", "haven't", "didn't", "against"}
_ANSWERERS = {"you", "we", "i"}
_OF_THE_FORM = {"terse", "several"}  # modifiers that count even in an aside, such as "One word only."
_BEFORE_A_COUNT = {"list", "name", "top", "suggest", "brainstorm", "pick", "choose", "select"}
_COUNTED = lexicon.COUNTED | {plural.removesuffix("s") for plural in lexicon.COUNTED}
_NEAR_A_COUNT = _BEFORE_A_COUNT | _COUNTED | {"sentence", "sentences", "word", "words"}
_PRIORITY = {intent: rank for rank, intent in enumerate(lexicon.INTENTS) if intent not in lexicon.SOCIAL_INTENTS}
_YIELD_TO_YES_OR_NO = (
    "",
    "view",
    "discussion",
    "reasons",
    "experience",
    "routine",
    "persuasion",
    "spending",
    "story",
    "factors",
    "likes",
    "price",
)
_FAVOURING = {"choose", "buy", "use", "prefer", "pick", "like"}
_PAST = {"was", "were", "did", "last", "current", "satisfied"}
_CHOOSING = {"prefer", "choose", "pick"}
_TELLING = {"my", "i", "i'm", "remember", "note"}
_FROM_A_NUMBER = re.compile(r"[Ff]rom \d to \d")
_MAY_SEPARATE_OPTIONS = re.compile(r"[\n)/]| or |\? ")


class Question(Struct, kw_only=True):
    intent: str  # one of the lexicon's, or "choice", "yes_no" or "statement"
    topic: Topic
    labels: set[str]  # every intent and modifier that the message's questions show
    is_about_user: bool = False
    is_impersonal: bool = False  # it asks neither the Mind nor what should be, so a fact may answer it
    topic_kind: str = "offer"  # or "wording", such as a name or a headline, "belief" or "past"
    scale: tuple[int, int] | None = None
    options: tuple[str, ...] = ()
    echo: tuple[str, str, str] | None = None  # ("I", "would", "buy it") for "Would you buy it?"
    quality: str = ""  # "important" for "How important is it?"
    items: int | None = None  # how many things to name
    sentences: int | None = None
    words: int | None = None  # at most


def read_question(message: str) -> Question:
    """Returns what the message asks. The result is shared, and must not be changed."""
    if len(message) > 2 * MAX_READ:
        message = f"{message[:MAX_READ]}\n{message[-MAX_READ:]}"
    return _read(message)


@lru_cache(maxsize=256)  # a Study puts one question to many Minds, and tests repeat theirs
def _read(message: str) -> Question:
    if "{" in message or "json" in message.lower():
        message = re.sub(_JSON_FORM, "\n", message)
    sentences = split_sentences(message)
    asks = [sentence for sentence in sentences if sentence.asks]
    asking = _main_question(asks)
    question = Question(intent="", topic=find_topic(asking, sentences), labels=set())
    for sentence in asks or sentences:
        question.labels |= sentence.labels
    for sentence in sentences:
        question.labels |= sentence.labels & _OF_THE_FORM
        if not _NEAR_A_COUNT.isdisjoint(sentence.words):
            _read_counts(sentence, question)
    if asking is None:
        question.intent = _intent_of_remark(sentences, question.labels)
    else:
        question.is_about_user = not lexicon.FIRST_PERSON.isdisjoint(asking.words)
        question.is_impersonal = not _asks_the_mind(asking) and lexicon.MODALS.isdisjoint(asking.words)
        question.echo = _echo(asking)
        question.quality = _quality(asking)
        question.intent = _intent_of(asking, question)
        if question.quality and question.intent in ("view", "discussion", "experience", "reasons", "factors"):
            question.intent = "degree"
        _read_offered_answers(message, asking, sentences, question)
    question.topic_kind = _topic_kind(question, sentences)
    return question


def _read_offered_answers(message: str, asking: Sentence, sentences: list[Sentence], question: Question) -> None:
    """Notes a scale or options, which then decide the intent."""
    recalls = question.intent == "fact" and (question.is_about_user or "fact" in asking.labels)
    if recalls or question.intent == "introduction":
        return
    if "rating" in question.labels or question.quality or _FROM_A_NUMBER.search(message):
        question.scale = find_scale(message)
    if question.scale:
        question.intent = "rating"
        return
    if "choice" in question.labels or _MAY_SEPARATE_OPTIONS.search(message):
        question.options = find_options(message, asking, sentences)
    if question.options and question.intent not in ("ranking", "balance"):
        question.intent = "choice"
    elif question.intent == "rating":
        question.scale = DEFAULT_SCALE
    elif asking.opening_word == "which" and not question.options and not _CHOOSING.isdisjoint(asking.words):
        question.intent = "open_choice"


def _topic_kind(question: Question, sentences: list[Sentence]) -> str:
    if any("agree" in sentence.words for sentence in sentences):
        return "belief"
    for sentence in sentences:
        words = sentence.words[1:] if sentence.asks else sentence.words  # "Name two" is about no name
        quotes_options = question.options and sum(map(is_quotation, words)) == len(question.options)
        if quotes_options or not lexicon.WORDING.isdisjoint(words):
            return "wording"
    is_hypothetical = any("would" in each.words and "feel" not in each.words for each in sentences if each.asks)
    if question.intent == "yes_no" and not is_hypothetical:
        return "belief"
    if question.scale and any(not _PAST.isdisjoint(sentence.words) for sentence in sentences if sentence.asks):
        return "past"
    return "offer"


def _main_question(asks: list[Sentence]) -> Sentence | None:
    """Returns the first real question. "Answer in one sentence." is none."""
    for sentence in asks:
        if sentence.is_question or not sentence.labels.isdisjoint(_PRIORITY):
            return sentence
    return asks[0] if asks else None


def _intent_of_remark(sentences: list[Sentence], labels: set[str]) -> str:
    """Tells small talk and the user's own facts from something that is shown for an opinion."""
    words = [word for sentence in sentences for word in sentence.words]
    is_own = not _TELLING.isdisjoint(words)
    if "view" in labels and not (is_own and lexicon.SECOND_PERSON.isdisjoint(words)):
        return "view"
    if len(words) <= MAX_SMALL_TALK:
        for intent in lexicon.SOCIAL_INTENTS:
            if intent in labels and (intent == "greeting" or "my" not in words):
                return intent
    if is_own:
        return "statement"
    return "view" if len(words) > MAX_HEADING else "discussion"


def _intent_of(asking: Sentence, question: Question) -> str:
    intent = _intent_by_phrases(asking, question.topic)
    asks_the_mind = _asks_the_mind(asking)
    if question.is_about_user and not asks_the_mind and _is_the_user_s_own(asking, intent):
        return "fact"
    if intent == "rating" and question.is_impersonal and _asks_for_a_fact(asking):
        return "fact"  # as in "What is the exchange rate?"
    if asking.opening_word in lexicon.AUXILIARIES and "polite" not in asking.labels and intent in _YIELD_TO_YES_OR_NO:
        return "yes_no"
    if asking.opening_word == "who" and asks_the_mind and intent in ("", "factors", "experience"):
        return "decider"
    if intent in ("count", "when", "duration") and not asks_the_mind:
        return "fact"
    is_about_its_ways = question.echo is not None and question.echo[:2] in (("I", "do"), ("I", "did"), ("I", "have"))
    if intent and not (intent == "discussion" and is_about_its_ways):
        return intent
    if question.items or "list" in asking.labels:
        return "advice"
    if asks_the_mind:
        is_about_now = asking.opening_word in lexicon.QUESTION_WORDS and lexicon.MODALS.isdisjoint(asking.words)
        return "experience" if is_about_its_ways or (is_about_now and not question.quality) else "view"
    if _asks_for_a_fact(asking):
        return "fact"
    return "view" if asking.opening_word == "how" else "discussion"  # as in "How believable is it?"


def _intent_by_phrases(asking: Sentence, topic: Topic) -> str:
    intents = asking.labels & _PRIORITY.keys()
    if len(intents) > 1 or "introduction" in intents:
        has_own_topic = topic.subject.partition(" ")[0] in asking.words
        if has_own_topic and {"yourself", "age", "live"}.isdisjoint(asking.words):
            intents.discard("introduction")  # as in "How are you paying for it?"
        if "view" in intents and "your" in asking.words:
            intents.discard("fact")  # as in "Summarise your feedback."
        if {"likes", "concerns"} <= intents:
            return "balance"
    intent = min(intents, key=_PRIORITY.__getitem__, default="")
    if "reasons" in intents and intent in ("reasons", "factors"):
        if _asks_why_not(asking):
            return "concerns"
        if asking.opening_word not in lexicon.AUXILIARIES and not _FAVOURING.isdisjoint(asking.words):
            return "likes"
    return intent


def _asks_the_mind(asking: Sentence) -> bool:
    """Whether it says "you" other than out of politeness, as "Can you tell me" does."""
    addresses = lexicon.SECOND_PERSON.intersection(asking.words)
    return bool(addresses - {"you"} if "polite" in asking.labels else addresses)


def _is_the_user_s_own(asking: Sentence, intent: str) -> bool:
    """Tells "What is my favourite colour?" from "What are the risks of my plan?" and "Should I go?"."""
    if intent in ("", "discussion", "reasons", "count", "when"):
        return True
    if asking.opening_word not in lexicon.QUESTION_WORDS or not lexicon.MODALS.isdisjoint(asking.words):
        return False
    return not {"my", "our"}.isdisjoint(asking.words[: min(asking.marked, default=0)])


def _quality(asking: Sentence) -> str:
    words = [*asking.words[asking.opener or 0 :], "", "", "", "", ""]
    how, quality = words[:2]
    verb = words[4] if words[2] == "or" else words[2]  # "How easy or hard is it?"
    is_adjective = quality not in lexicon.ADVERBS and quality not in ("long", "old", "far", "on")
    return quality if how == "how" and verb in ("is", "are", "was", "were", "would") and is_adjective else ""


def _asks_why_not(asking: Sentence) -> bool:
    return not _NEGATIONS.isdisjoint(asking.words) and "or" not in asking.words


def _asks_for_a_fact(asking: Sentence) -> bool:
    opening = " ".join(asking.words[asking.opener or 0 :][:3])
    return opening.startswith(lexicon.FACT_OPENINGS)


def _echo(asking: Sentence) -> tuple[str, str, str] | None:
    """Turns "would you buy it" around, into the subject, the auxiliary and the rest of an answer."""
    words = asking.words
    if "many" in words[:2] or "much" in words[:2]:
        return None  # "How much time do you spend" has its object in front
    if _ANSWERERS.isdisjoint(words):
        return _echo_of_should(asking) if asking.opening_word == "should" else None
    for position in range(asking.opener or 0, len(words) - 2):
        if words[position] in lexicon.AUXILIARIES and words[position + 1] in _ANSWERERS:
            break
    else:
        return None
    rest = []
    for token in asking.tokens[position + 2 :]:
        if token in ",:;(—–" or token in ("or", "why"):
            break
        if token not in ("ever", "personally", "any", "still"):
            rest.append(token)
    if rest[-1:] == ["and"]:
        rest.pop()
    if not rest or len(rest) > MAX_ECHO:
        return None
    if words[position + 1] == "you":
        return "I", {"are": "am", "were": "was"}.get(words[position], words[position]), say_back(rest)
    return "you", words[position], say_back(rest)


def _echo_of_should(asking: Sentence) -> tuple[str, str, str] | None:
    """Turns "Should the city ban cars?" around, taking one noun for its subject."""
    tokens = asking.tokens[(asking.opener or 0) + 1 :]
    subject = 2 if tokens and tokens[0] in lexicon.DETERMINERS else 1
    if not subject < len(tokens) <= MAX_ECHO:
        return None
    return say_back(tokens[:subject]), "should", say_back(tokens[subject:])


def _read_counts(sentence: Sentence, question: Question) -> None:
    """Notes "three short sentences", "50 words" and "5 ideas"."""
    words = sentence.words
    for position, word in enumerate(words):
        if word[0].isdecimal():
            digits = word.rpartition("-")[2]  # the upper end of "2-3"
            number = int(digits) if digits.isdecimal() and len(digits) < 5 else 0
        else:
            number = 1 if word == "single" else lexicon.NUMBERS.get(word, 0)
        if not number:
            continue
        following = words[position + 1 : position + 4]
        if "sentence" in following[:2] or "sentences" in following[:2]:
            question.sentences = min(number, MAX_COUNT)
        elif "word" in following[:1] or "words" in following[:2]:
            question.words = number
        elif sentence.asks and question.items is None and _counts_items(words[position - 1], following):
            question.items = min(number, MAX_COUNT)


def _counts_items(previous: str, following: list[str]) -> bool:
    if previous in _BEFORE_A_COUNT:
        return True
    for word in following:
        if word in lexicon.PREPOSITIONS:
            break
        if word in _COUNTED:
            return True
    return False
