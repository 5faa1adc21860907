"""Splits text into sentences and keywords."""

import re
from functools import lru_cache
from itertools import islice

MAX_KEYWORDS = 16
MAX_QUESTION = 4000  # characters searched for keywords, at each end
LANGUAGE_NAMES = {
    "en": "English",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "zh": "Chinese",
    "tr": "Turkish",
    "ar": "Arabic",
    "ja": "Japanese",
    "ko": "Korean",
}

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ASCII_WORD = re.compile(r"[a-z0-9]{2,40}|[0-9]")
# These take milliseconds to compile, which is left until a text needs them.
_WORD = rf"[^\W_{_IDEOGRAPHS}]{{2,40}}|\d"
_PAIR = rf"(?=([{_IDEOGRAPHS}]{{2}}))"  # scripts without spaces are matched by overlapping pairs of characters
_OTHER_SENTENCE_END = "[؟。！？]"
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ies|es|(?<!s)s|e|y)$")
# People leave the question mark out, or ask with a command.
_ASKS = re.compile(
    r"(?:please )?(?:(?:tell|show|give|remind) (?:me|us) (?!to )|(?:explain|describe|summari[sz]e|recap)\b)"
    r"|(?:please )?repeat (?:that|this|it|what|my|the|your)\b"
    r"|(?:what|who|where|when|which|why|how)\b(?! (?:i|we)\b).{0,400}(?<![.!])$"
    r"|(?:do|did|can|could|will|would) (?:you|i|we)\b",
    re.IGNORECASE,
)
_TELLS = re.compile(r"\b(?:remember|note|mind|know) that \w|, (?:ok|okay|right|got it|(?:can|could|will) you)\b", re.I)
_FILLER = """
about after again all also am an and any are as at be been but by can could did do does for from get give had has
have he her here him his how if in into is it its just me more most much my no not now of on only or our out please
she should so some tell than that the their them then there these they this those to too up us very was we were what
when where which who whom why will with would you your
anything someone something want
earlier gave know mention mentioned recall remember remind said say think told
"""
_FILLER_WORDS = frozenset(_FILLER.split())


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Returns a prefix of the word, so that a search for substrings finds every match; nothing for a filler word."""
    return "" if word in _FILLER_WORDS else _ENDING.sub("", word)[:7]


def stems(text: str) -> dict[str, None]:
    """Returns the text's stems in order of appearance, which a set would not keep from one process to the next."""
    if text.isascii():
        found = dict.fromkeys(map(stem, _ASCII_WORD.findall(text.lower())))
    else:
        found = dict.fromkeys([*map(stem, re.findall(_WORD, text.lower())), *re.findall(_PAIR, text)])
    found.pop("", None)
    return found


def sentences(text: str) -> list[str]:
    # Replacing is ten times as fast as splitting by a pattern that looks behind.
    lines = text.replace(". ", ".\n").replace("? ", "?\n").replace("! ", "!\n")
    if not lines.isascii():
        lines = re.sub(_OTHER_SENTENCE_END, "\\g<0>\n", lines)
    return list(filter(None, map(str.strip, lines.split("\n"))))


def has_several_sentences(text: str) -> bool:
    return ". " in text or "? " in text or "! " in text or "\n" in text or not text.isascii()


def is_question(sentence: str) -> bool:
    return sentence.endswith(("?", "？", "؟")) or _ASKS.match(sentence) is not None


def is_statement(sentence: str) -> bool:
    """Whether it tells something, as "My dog is Rex, can you remember?" does too."""
    return not is_question(sentence) or _TELLS.search(sentence) is not None


def questions_in(message: str) -> list[str]:
    """Returns the sentences that ask something. Of a long message, only the two ends are read."""
    return list(filter(is_question, sentences(_both_ends(message))))


def _both_ends(message: str) -> str:
    if len(message) > 2 * MAX_QUESTION:
        return f"{message[:MAX_QUESTION]}\n{message[-MAX_QUESTION:]}"
    return message


@lru_cache(maxsize=4)  # retrieval and the model both ask
def keywords(message: str) -> tuple[str, ...]:
    """What a message asks about: the stems of its questions, or of all of it when it has none."""
    asked = _both_ends(message)
    if has_several_sentences(asked):
        asked = " ".join(questions_in(asked)) or asked
    return tuple(islice(stems(asked), MAX_KEYWORDS))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit].rstrip() + "…"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
