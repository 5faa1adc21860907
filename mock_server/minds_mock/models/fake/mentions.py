"""The values that a text mentions, as people write them: numbers, amounts, dates, times, names, titles and lists."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from msgspec import Struct

from minds_mock.models.question import lexicon
from minds_mock.models.words import stem

MAX_READ = 2000  # characters
MAX_MENTIONS = 60
# How much the words on each side of a value say about what it is for, nearest first.
BEFORE = (4.0, 3.0, 1.5)
AFTER = (3.5, 2.0, 0.5)
THIS_YEAR = 2026  # that of the mock's clock

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MAGNITUDES = {"k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
CURRENCIES = {
    "$": "USD",
    "dollar": "USD",
    "€": "EUR",
    "euro": "EUR",
    "£": "GBP",
    "pound": "GBP",
    "yen": "JPY",
    "canadian": "CAD",
    "australian": "AUD",
    "franc": "CHF",
    "rupee": "INR",
    "yuan": "CNY",
}

_MONTH = rf"(?i:{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|(?:t?em|o)ber|t)?(?![a-z])"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-ŽА-Я][^\W\d_]*(?:[-&][^\W\d_]+)*(?![\w@]|[-/.]\w)"
# The first kind that matches at a position wins.
_KINDS = {
    "word": r"(?!https?:)[a-z]+(?:'[a-z]+)?(?=[ ,?!]|\.?$)",  # the commonest case, tried first for speed
    "quoted": r"""["“`][^"“”`\n]{1,200}["”`]|(?<!\w)['‘](?:[^'\n]|'(?=\w)){1,200}['’](?!\w)""",
    "email": r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "uri": r"https?://[^\s<>\"']*[^\s<>\"'.,;:!?)]",
    "date": rf"\d{{4}}([-/.])\d\d?[-/.]\d\d?(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?(?![\w-])"
    rf"|(?:{_MONTH} ?{_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?",
    "time": r"\d\d?(?::\d\d){0,2} ?[apAP]\.?[mM]\b|\d\d?(?::\d\d){1,2}\b",
    "phone": r"\+[1-9]\d{6,14}\b",
    "number": r"-?[$€£]?\d{1,15}(?:[.,]\d{3}(?!\d))*(?:[.,]\d{1,12})?(?:[eE]-?\d\d?)?"
    r"(?: ?(?:k|thousand|million|billion)\b|%|°?[a-zA-Z]{1,3}\b)?(?!\w|[-/.]\d)",
    "id": r"(?=[\w./-]{0,80}\d|[\w/-]{1,80}[_./]\w)[\w/][\w./-]*\w",
    "name": rf"{_CAPITALISED}(?: (?:(?:of|the|of the|de|van) )?(?!I\b|{_MONTH} \d){_CAPITALISED})*",
    "other_word": r"\w+(?:[-']\w+)*",
    "mark": r"[^\w\s]|\n",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_NOT_IN_A_PHRASE = lexicon.BREAKS | lexicon.VERBS | lexicon.COMMANDS | lexicon.DETERMINERS | lexicon.PREPOSITIONS
_NOT_IN_A_PHRASE |= lexicon.ADVERBS
_NEVER_NAMES = _NOT_IN_A_PHRASE | lexicon.ACTIONS
_BETWEEN_ITEMS = (",", "and", "or", "&")


class Mention(Struct, eq=False):
    kind: str  # one of the kinds above, or "phrase" for ordinary words
    text: str
    introducer: str  # the word before it, articles aside, such as "from"
    group: int  # the same for the items of "a, b and c"
    cues: list[tuple[str, float]]  # the stems around it, each with a weight that falls with its distance

    def readings(self) -> list[Any]:
        """Returns the values that it may stand for, the likeliest first."""
        if self.kind == "number":
            number = _number(self.text)
            return [number, number / 100] if self.text.endswith("%") else [number]
        if self.kind == "date":
            return _dates(self.text)
        if self.kind == "time":
            return _times(self.text)
        return [self.text]


def find_mentions(text: str) -> list[Mention]:
    """Returns the mentions in order, each with the words around it and the list that it belongs to."""
    tokens = _tokens(text[:MAX_READ])
    cues: list[str] = []  # the stems so far; an empty one for punctuation
    mentions: list[Mention] = []
    ends: list[int] = []  # for each mention, the number of cues up to its end
    introducer = ""
    continues_list = False
    for kind, token in tokens:
        if kind not in ("small", "mark") and len(mentions) < MAX_MENTIONS:
            is_next_item = (
                continues_list
                and mentions[-1].kind == kind
                and introducer in (*_BETWEEN_ITEMS, mentions[-1].introducer)
            )
            group = mentions[-1].group if is_next_item else len(mentions)
            if is_next_item:
                introducer = mentions[-1].introducer
            mentions.append(Mention(kind, token, introducer, group, _weighted(reversed(cues), BEFORE)))
            cues += _stems_of(token) if kind in ("phrase", "name") else ["#"]
            ends.append(len(cues))
            introducer, continues_list = "", False
            continue
        if token in _BETWEEN_ITEMS:
            continues_list = bool(mentions) and (continues_list or not introducer)
        elif not mentions or token not in (mentions[-1].introducer, "the"):
            continues_list = False
        if token in (",", ".", "?", ";", "\n", "and"):
            cues.append("")
        elif kind == "small" and stem(token):
            cues.append(stem(token))
        if token not in ("a", "an", "the"):
            introducer = token
    for mention, end in zip(mentions, ends, strict=True):
        mention.cues += _weighted(cues[end : end + len(AFTER)], AFTER)
    return mentions


def currencies_in(text: str) -> list[str]:
    """Returns the codes of the currencies that a text names, in order."""
    codes: list[str] = []
    for word in re.findall(r"[$€£]|(?:[Cc]anadian|[Aa]ustralian) dollar|[A-Za-z]+", text[:MAX_READ]):
        known = CURRENCIES.get(word.lower().partition(" ")[0].removesuffix("s"))
        if known or word in CURRENCIES.values():
            codes.append(known or word)
    return list(dict.fromkeys(codes))


def _tokens(text: str) -> list[tuple[str, str]]:
    """Returns each token with its kind. Words are "small", or else joined into phrases."""
    tokens: list[tuple[str, str]] = []
    for found in _TOKEN.finditer(text):
        kind, token = found.lastgroup or "", found[0]
        if kind == "name" and (token == "I" or not tokens or tokens[-1][1] in ".?!\n"):
            # Any word is capitalised at the start of a sentence.
            first, _, rest = token.partition(" ")
            if first.lower() in _NEVER_NAMES or (not rest and not first.isupper()):
                tokens.append(("small" if first.lower() in _NEVER_NAMES else "phrase", first.lower()))
                token = re.sub(r"^(?:the|of) ", "", rest)
        elif kind == "quoted":
            token = token[1:-1]
        elif kind in ("word", "other_word"):
            is_variable = len(token) == 1 and text[found.end() : found.end() + 2].lstrip().startswith("=")
            if token in lexicon.NUMBERS and token != "one":
                kind, token = "number", str(lexicon.NUMBERS[token])
            elif token in _NOT_IN_A_PHRASE and not is_variable:
                kind = "small"
            else:
                kind = "phrase"
                if tokens and tokens[-1][0] == "phrase":
                    token = f"{tokens.pop()[1]} {token}"
        if token:
            tokens.append((kind, token))
    return tokens


def _stems_of(phrase: str) -> list[str]:
    return [stem(word) or word for word in phrase.lower().split()]


def _weighted(cues: Iterable[str], weights: tuple[float, ...]) -> list[tuple[str, float]]:
    weighted = []
    for cue, weight in zip(cues, weights, strict=False):
        if not cue:
            break
        weighted.append((cue, weight))
    return weighted


def _number(text: str) -> float:
    if text.isdecimal():
        return int(text)
    found = re.match(r"(-?)\D?([\d.,]*\d)((?:[eE]-?\d+)?) ?(.*)", text)
    assert found  # by the pattern of its kind
    sign, digits, exponent, unit = found.groups()
    if re.search(r",\d\d?$|\.\d{3}\.", digits):  # as in "1.250,00"
        digits = digits.replace(".", "").replace(",", ".")
    whole, _, fraction = digits.replace(",", "").partition(".")
    if not fraction and not exponent:
        return int(sign + whole) * MAGNITUDES.get(unit, 1)
    number = float(f"{sign}{whole}.{fraction.replace('.', '')}{exponent}") * MAGNITUDES.get(unit, 1)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _dates(text: str) -> list[str]:
    if text[10:11] == "T":
        return [text, text + "Z", text[:10]]
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if month := re.search("|".join(MONTHS), text.lower()):
        day, year, *_ = (*numbers, THIS_YEAR)
        numbers = [year, MONTHS.index(month[0]) + 1, day]
    try:
        return [date(*numbers).isoformat()]
    except ValueError:
        return []


def _times(text: str) -> list[str]:
    hour, minute, second, *_ = [*map(int, re.findall(r"\d+", text)), 0, 0]
    if text[-1] in "mM":
        hour = hour % 12 + (12 if "p" in text.lower() else 0)
    return [f"{hour:02}:{minute:02}", f"{hour:02}:{minute:02}:{second:02}", f"{hour:02}:{minute:02}:{second:02}Z"]
