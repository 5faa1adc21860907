"""Turns the answers of a Study's members into values that can be counted."""

import re
from collections import Counter
from collections.abc import Sequence

from minds_mock.models.protocol import Survey
from minds_mock.models.words import shorten

_SCALE = re.compile(r"\b(?:rate|scale|how likely)\b", re.IGNORECASE)
_BOUNDS = re.compile(r"\b(\d{1,3})\s*(?:to|-|–)\s*(\d{1,3})\b")
_SEVERAL = re.compile(r"\b(?:all that apply|which of these)\b", re.IGNORECASE)
_YES_OR_NO = re.compile(r"\s*(?:would|will|do|does|did|is|are|should|can|have)\b", re.IGNORECASE)
_BETWEEN_OPTIONS = re.compile(r",\s*(?:or\s+|and\s+)?|\s+or\s+")


def classify(question: str) -> Survey:
    """Reads from a Study's question what kind of value it asks for."""
    question = shorten(question, 200)
    if _SCALE.search(question):
        bounds = _BOUNDS.search(question)
        low, high = sorted(map(int, bounds.groups())) if bounds else (1, 10)
        return Survey("scale", scale=(low, high))
    if options := _options(question):
        return Survey("multiselect" if _SEVERAL.search(question) else "categorical", options=tuple(options))
    if _YES_OR_NO.match(question):
        return Survey("categorical", options=("Yes", "No"))
    return Survey("qualitative")


def value_of(survey: Survey, message: str, seed: int) -> str:
    """Gives a value to a member's message that came without one."""
    if survey.scale:
        low, high = survey.scale
        return str(low + seed % (high - low + 1))
    if not survey.options:
        return shorten(message, 60)
    first = seed % len(survey.options)
    count = 2 if survey.kind == "multiselect" else 1
    return ", ".join(survey.options[first : first + count])


def overall(values: Sequence[str]) -> str:
    """An Audience's value: the mean of numbers, otherwise the commonest."""
    if all(re.fullmatch(r"[0-9]{1,9}", value) for value in values):
        return f"{sum(map(int, values)) / len(values):.1f}"
    return Counter(values).most_common(1)[0][0]


def _options(question: str) -> list[str]:
    """The choices in "Which one: tea, coffee or milk?"."""
    _, colon, listed = question.rpartition(":")
    options = [option for part in _BETWEEN_OPTIONS.split(listed) if (option := part.strip(" ?."))]
    return options if colon and len(options) > 1 else []
