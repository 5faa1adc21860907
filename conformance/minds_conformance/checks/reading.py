"""Reads what the Minds said, and compares text as a reader would."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from minds_conformance.client.reply import Reply

# The guide does not give the shape of a group's or a Study's answers, so these are the names that a server may use.
_TEXT_FIELDS = ("content", "message", "answer", "response", "reply", "text")
_SPEAKER_FIELDS = ("persona", "mindName", "name", "mind")

_INVISIBLE = re.compile("[*_`~\\\\\u00ad\u200b\u2060\ufe0f]")  # Markdown's marks, and characters of no width
_DASH = re.compile("[\u2010-\u2015\u2212]")
_DIGIT_GROUPING = re.compile(r"(?<=\d)[,.' ](?=\d{3}(?!\d))")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Contribution(NamedTuple):
    """One Mind's part in the reply of a group or a Study."""

    text: str
    speaker: str  # its name, if the reply gives one
    labels: list[str]  # every other string that comes with the text, such as the Mind's id


def as_read(text: str) -> str:
    """Returns the text without the differences that a reader overlooks."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = _INVISIBLE.sub("", text).translate(_STRAIGHT_QUOTES)
    text = _DASH.sub("-", text)
    text = _DIGIT_GROUPING.sub("", text)
    return " ".join(text.split())


def contains(text: str, wanted: str) -> bool:
    return as_read(wanted) in as_read(text)


def spoken(reply: Reply) -> str:
    """Returns all that the Minds said, on any route and in any kind of chat."""
    return reply.said or "\n".join(strings_in([reply.get("messages"), reply.get("outputData")]))


def answers_in(reply: Reply) -> list[Contribution]:
    answers = []
    for item in objects_in([reply.get("messages"), reply.get("outputData")]):
        texts = [item[name] for name in _TEXT_FIELDS if isinstance(item.get(name), str)]
        if texts:
            labels = [each for each in strings_in(item) if each not in texts]
            answers.append(Contribution(texts[0], _speaker_of(item), labels))
    return answers


def _speaker_of(item: dict[str, Any]) -> str:
    for field in _SPEAKER_FIELDS:
        value = item.get(field)
        if isinstance(value, dict):
            value = value.get("name")
        if isinstance(value, str):
            return value
    return ""


def objects_in(value: Any) -> list[dict[str, Any]]:
    """Returns every JSON object in a value, outer ones first."""
    return [each for each in _walk(value) if isinstance(each, dict)]


def strings_in(value: Any) -> list[str]:
    return [each for each in _walk(value) if isinstance(each, str)]


def _walk(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from _walk(child)
