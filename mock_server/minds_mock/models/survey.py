"""Turns the answers of a Study's members into values that can be counted."""

import re
from collections import Counter
from collections.abc import Sequence

from minds_mock.models.protocol import Survey
from minds_mock.models.question import read_question
from minds_mock.models.words import shorten

YES_OR_NO = ("Yes", "No")


def classify(message: str) -> Survey:
    """Reads from a Study's question what kind of value it asks for."""
    question = read_question(message)
    if question.scale:
        return Survey("scale", scale=question.scale)
    if question.options:
        takes_several = "several" in question.labels or (question.items or 1) > 1
        return Survey("multiselect" if takes_several else "categorical", options=question.options)
    if question.intent == "yes_no":
        return Survey("categorical", options=YES_OR_NO)
    return Survey("qualitative")


def value_of(survey: Survey, message: str, seed: int) -> str:
    """Returns the rating or the options that a member's message names, or else ones that follow from the seed."""
    if survey.scale:
        low, high = survey.scale
        for number in re.findall(r"-?\b[0-9]{1,3}\b", message):
            if low <= int(number) <= high:
                return str(int(number))
        return str(low + seed % (high - low + 1))
    if not survey.options:
        return shorten(message, 60)
    named = {}
    for option in survey.options:
        if found := re.search(rf"(?<!\w){re.escape(option)}(?!\w)", message, re.IGNORECASE):
            named[option] = found.start()
    if not named:
        return survey.options[seed % len(survey.options)]
    if survey.kind == "multiselect":
        return ", ".join(named)
    return min(named, key=named.__getitem__)


def overall(values: Sequence[str]) -> str:
    """Returns an Audience's value: the mean of numbers, otherwise the commonest."""
    if all(re.fullmatch(r"-?[0-9]{1,9}", value) for value in values):
        return f"{sum(map(int, values)) / len(values):.1f}"
    return Counter(values).most_common(1)[0][0]
