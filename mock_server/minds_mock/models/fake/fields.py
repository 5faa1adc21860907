"""What the name and the description of a field say about the value that belongs in it."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from minds_mock.models.words import stem, stems

MAX_NAME = 60
MAX_DESCRIPTION = 300


class Meaning(NamedTuple):
    kinds: tuple[str, ...] = ()  # of the mentions that suit it, best first
    introducers: tuple[str, ...] = ()  # words that come before such a mention
    samples: tuple[Any, ...] = ()  # for when nothing is mentioned
    slot: str = ""  # the part of a Mind's answer that belongs there


_PLACE = ("in", "at", "near", "around")
_NAMED = ("name", "quoted")
_CODE = ("id", "quoted", "number", "name")
_MEANINGS = {
    "email mail recipient": Meaning(("email",), ("to",), ("ada@example.com", "grace@example.com")),
    "url uri link website href host": Meaning(("uri", "id"), (), ("https://example.com/",)),
    "date day birthday deadline": Meaning(("date",), (), ("2026-01-15", "2026-01-16")),
    "timestamp datetime at": Meaning(("date",), (), ("2026-01-15T09:30:00Z",)),
    "time": Meaning(("time", "date"), ("at",), ("09:30", "14:00")),
    "phone telephone mobile": Meaning(("phone", "id"), (), ("+12025550101",)),
    "id sku code number ref reference uuid key": Meaning(_CODE, ("#",), ("A1001", "A1002", "A1003")),
    "symbol ticker": Meaning(("name", "quoted"), (), ("ACME",)),
    "currency": Meaning((), (), ("EUR", "USD"), "currency"),
    "zip postcode postal": Meaning(("number", "id"), (), ("10115", "75001")),
    "city town location place region area venue": Meaning(_NAMED, _PLACE, ("Lisbon", "Oslo", "Kyoto")),
    "cast actor starring": Meaning(_NAMED, ("with",), ("Ada",)),
    "country": Meaning(_NAMED, _PLACE, ("Portugal", "Norway", "Japan")),
    "origin from source departure": Meaning(_NAMED, (), ("Lisbon",)),
    "destination to target": Meaning(_NAMED, (), ("Oslo",)),
    "author artist director directed singer": Meaning(_NAMED, ("by",), ("Ada", "Grace")),
    "name user person customer owner guest": Meaning(("quoted", "name"), ("called", "named"), ("Ada", "Grace"), "who"),
    "persona respondent speaker": Meaning(slot="who"),
    "title subject headline topic": Meaning(("quoted", "name"), ("called", "titled", "about"), slot="topic"),
    "street address": Meaning(("quoted", "name"), ("at",), ("12 Main Street", "3 Park Lane")),
    "language lang locale": Meaning(("name",), ("in", "to", "into"), ("en", "fr", "de")),
    "timezone tz": Meaning(("id", "name"), (), ("Europe/Lisbon", "Asia/Tokyo")),
    "color colour": Meaning(("quoted",), (), ("blue", "green")),
    "status state": Meaning((), (), ("active", "pending")),
    "version": Meaning(("id", "number"), (), ("1.0.0", "1.1.0")),
    "path file filename": Meaning(("id", "quoted"), (), ("notes.txt", "report.txt")),
    "age": Meaning(samples=(36, 52, 24)),
    "year": Meaning((), ("in",), (2026, 2025)),
    "price amount total cost pay budget wtp": Meaning(samples=(19, 49), slot="amount"),
    "temperature": Meaning(samples=(21, 17)),
    "limit max count size": Meaning((), ("top", "first", "last"), (10,)),
    "query q prompt search input": Meaning(("quoted",), ("about",), slot="request"),
    "text message content body": Meaning(("quoted",), ("saying", ":"), slot="request"),
    "answer response reply result output choice selected preference preferred decision winner pick vote": Meaning(
        slot="answer"
    ),
    "summary description quote comment feedback opinion reaction verbatim": Meaning(slot="prose"),
    "reason reasoning rationale explanation why justification": Meaning(slot="argument"),
    "pro pros strength like benefit positive advantage highlight": Meaning(slot="pro"),
    "con cons concern weakness dislike objection risk negative drawback barrier pain issue": Meaning(slot="con"),
    "suggestion improvement recommendation idea tip advice step action change": Meaning(slot="fix"),
    "factor theme tag keyword category driver priority feature criteria": Meaning(slot="factor"),
    "question": Meaning(slot="question"),
    "emotion adjective word tone mood feeling": Meaning(slot="adjective"),
    "tagline slogan": Meaning(slot="slogan"),
    "rating score likelihood intent interest nps stars appeal satisfaction": Meaning(slot="rating"),
    "confidence probability": Meaning(slot="probability"),
    "sentiment stance verdict": Meaning(slot="sentiment"),
}
_BY_STEM = {stem(word) or word: meaning for words, meaning in _MEANINGS.items() for word in words.split()}
_BY_FORMAT = {"email": "email", "uri": "url", "date": "date", "date-time": "datetime", "time": "time", "uuid": "uuid"}
_WEAK = {stem(word) for word in ("name", "number", "code", "address", "text", "value")}  # as in `phone_number`
_STARTS = frozenset(stem(word) or word for word in ("from", "start", "min", "origin", "source", "departure"))
_ENDS = frozenset(stem(word) or word for word in ("to", "end", "max", "destination", "target", "arrival"))


class Wanted(NamedTuple):
    """What to look for on behalf of one field."""

    name: frozenset[str]  # stems
    description: frozenset[str]
    meaning: Meaning
    is_personal: bool  # described as a fact of the user's, such as "the brand of my kettle"


def wanted_by(name: str, keywords: dict[str, Any]) -> Wanted:
    return _wanted(name[:MAX_NAME], str(keywords.get("description", ""))[:MAX_DESCRIPTION], keywords.get("format", ""))


class Rivals(NamedTuple):
    """The cues of all the fields of an object."""

    names: frozenset[str]
    introducers: frozenset[str]


@lru_cache(maxsize=1024)
def rivals_among(names: tuple[str, ...]) -> Rivals:
    fields = [wanted_by(name, {}) for name in names]
    return Rivals(
        frozenset(word for field in fields for word in field.name),
        frozenset(word for field in fields for word in field.meaning.introducers),
    )


def name_stems(name: str) -> tuple[str, ...]:
    """Returns the same for `orderIds` and `order_id`."""
    return _name_stems(name[:MAX_NAME])


@lru_cache(maxsize=4096)
def _name_stems(name: str) -> tuple[str, ...]:
    words = re.findall(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])", name)
    return tuple(stem(word.lower()) or word.lower() for word in words)


@lru_cache(maxsize=4096)
def _wanted(name: str, description: str, format_name: str) -> Wanted:
    words = [word.removesuffix("s") if word == "ids" else word for word in name_stems(name)]
    telling_first = words[::-1]
    telling_first.sort(key=lambda word: word in _WEAK)
    if format_name in _BY_FORMAT:
        telling_first.insert(0, stem(_BY_FORMAT[format_name]))
    meaning = next((_BY_STEM[word] for word in telling_first if word in _BY_STEM), Meaning())
    if not _STARTS.isdisjoint(words):
        meaning = meaning._replace(introducers=("from", "between"))
    elif not _ENDS.isdisjoint(words):
        meaning = meaning._replace(introducers=("to", "into", "until"))
    is_personal = re.search(r"\b(?:[Mm]y|[Uu]ser's)\b", description) is not None
    return Wanted(frozenset(words), frozenset(stems(description)), meaning, is_personal)
