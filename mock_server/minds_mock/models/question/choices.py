"""Finds the answers that a question offers: a scale, or options to pick from."""

import re

from minds_mock.models.question import lexicon
from minds_mock.models.question.sentence import Sentence, is_quotation, join

MAX_OPTIONS = 20
MAX_OPTION_WORDS = 12

# These are compiled on first use, which most questions never come to.
_NUMBER = r"(?<![\w.$€£])(-?\d{1,3})"
_RANGES = (
    rf"{_NUMBER}\s*(?:\([^)]{{0,40}}\)\s*)?(?:to|-|–|and|through)\s*\+?(\d{{1,3}})\b(?! (?:sentences|words|lines))",
    rf"{_NUMBER}\s*(?:=|is|means|being)\s.{{0,200}}\b(\d{{1,3}})\s*(?:=|is|means|being)\s",
)
_TOP = r"out of (\d{1,3})\b|\b(\d{1,3})[- ](?:point|star)"
_LISTED = r"(?m)(?:^[ \t]*(?:[-*•]|\d\d?[.)]|[A-H][.:])|(?<!\S)\(?(?:[A-Ha-h]|\d)\)|\b(?:Option|Concept) \w[:.)])[ \t]+"
_NO_OPTIONS = {"why not", "not", "so"}
_LEADING = lexicon.BREAKS | lexicon.PREPOSITIONS | lexicon.VERBS | {"rather", "pick", "better", "more"}


def find_scale(message: str) -> tuple[int, int] | None:
    for pattern in _RANGES:
        if found := re.search(pattern, message):
            low, high = sorted(map(int, found.groups()))
            return low, high
    if found := re.search(_TOP, message):
        return 1, max(1, int(found[1] or found[2]))
    return None


def find_options(message: str, asking: Sentence, sentences: list[Sentence]) -> tuple[str, ...]:
    """Returns the options of a list, of several quotations, or of "tea, coffee or milk"."""
    offers_choice = any("choice" in sentence.labels for sentence in sentences)
    candidates = [_listed(message)] if offers_choice or asking.is_question else []
    if offers_choice:
        candidates.append([token for sentence in sentences for token in sentence.tokens if is_quotation(token)])
    for sentence in sentences:
        if (
            "choice" in sentence.labels
            or "or" in sentence.words
            or "/" in sentence.words
            or _has_list_in_brackets(sentence.words)
        ):
            candidates.append(_enumerated(sentence, is_asking=sentence is asking))
    last = sentences[-1]
    is_bare_list = last.opener is None and last.words.count(",") > 1 and lexicon.SUBJECTS.isdisjoint(last.words)
    if is_bare_list and (offers_choice or "or" in last.words or len(last.words) < 4 * last.words.count(",") + 2):
        candidates.append(_as_options(_split(last.tokens, (",", "or", "and"))))
    for candidate in candidates:
        options = dict.fromkeys(option.strip(" \t\r\"“”'‘,;.?") for option in candidate[:MAX_OPTIONS])
        if len(options) > 1 and all(options):
            return tuple(options)
    return ()


def _has_list_in_brackets(words: list[str]) -> bool:
    """Tells "(yes/no)" and "(low, medium, high)" from "(e.g. tea)"."""
    if words[-1] != ")" or "(" not in words or "e.g" in words:
        return False
    inside = words[words.index("(") :]
    return inside.count(",") > 1 or (len(inside) == 3 and "/" in inside[1])


def _listed(message: str) -> list[str]:
    """Returns the items after bullets, letters or numbers, unless they are questions themselves."""
    items = [part.partition("\n")[0] for part in re.split(_LISTED, message)[1:]]
    if any(item.rstrip().endswith("?") for item in items[:-1]):
        return []
    return [re.sub(r"\?.*|\. [A-Z][^.]*\?.*|,? or\s*$", "", item)[:200] for item in items]


def _enumerated(sentence: Sentence, is_asking: bool) -> list[str]:
    words = sentence.words
    introducers = [position for position, word in enumerate(words) if word in (":", "(", "between", "—", "–")]
    if introducers:
        introducers.sort(key=lambda position: words[position] != "between")  # any punctuation is the surer sign
        parts = _split(sentence.tokens[introducers[-1] + 1 :], (",", "or", "and", "vs", "/", ";", ")"))
        if len(parts) == 1:
            return join(parts[0]).split("/")
    elif "/" in words and not is_asking:
        parts = _split(sentence.tokens, ("/",))
    elif "or" in words and (is_asking or "choice" in sentence.labels):
        parts = _alternatives(sentence)
    else:
        return []
    return _as_options(parts)


def _as_options(parts: list[list[str]]) -> list[str]:
    options = [join(part).removesuffix(" more").removesuffix(" first") for part in parts]
    if any(len(part) > MAX_OPTION_WORDS for part in parts) or not _NO_OPTIONS.isdisjoint(options):
        return []
    return options


def _alternatives(sentence: Sentence) -> list[list[str]]:
    """Splits "Do you prefer tea, coffee or milk?". The first option starts where the question's own words end."""
    parts = _split(sentence.tokens[sentence.opener or 0 :], (",", "or"))
    if len(parts) < 2:
        return []
    lead, *others = parts
    if sentence.opening_word in lexicon.QUESTION_WORDS and len(others) > 1 and "such" not in sentence.words:
        return others  # "Which is better, tea or coffee?"
    if "choice" not in sentence.labels and sentence.opening_word not in lexicon.AUXILIARIES:
        return []
    words = [token.lower() for token in lead]
    if others[0][0].lower() in words[1:]:  # "in a shop or in an app"
        start = len(words) - 1 - words[::-1].index(others[0][0].lower())
    elif cues := [
        position for position, word in enumerate(words[:-1]) if word in ("prefer", "rather", "choose", "pick")
    ]:
        start = cues[-1] + 1
    else:
        start = len(words) - 1
        while start > len(words) - len(others[0]) and start > 0 and words[start - 1] not in _LEADING:
            start -= 1
    for position, token in enumerate(others[-1]):
        if position and token in ("to", "for") and token not in lead[start:]:  # "premium or cheap to you"
            others[-1] = others[-1][:position]
            break
    return [lead[start:], *others]


def _split(tokens: list[str], separators: tuple[str, ...]) -> list[list[str]]:
    if "," in tokens or "or" in tokens:  # then "and" only comes before the last one, or belongs to an option
        last_comma = max((position for position, token in enumerate(tokens) if token == ","), default=len(tokens))
    else:
        last_comma = -1
    parts: list[list[str]] = [[]]
    for position, token in enumerate(tokens):
        if token in separators and (token != "and" or position > last_comma):
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]
