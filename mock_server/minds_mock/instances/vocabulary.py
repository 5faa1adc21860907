"""What a property's name says about a plausible value for it."""

import re
from functools import lru_cache

MAX_NAME = 60
MAP_KEY = "mapkey"  # stands for the name of a property where a map's key is being made up


def _by_word(table: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    return {word: value for words, value in table.items() for word in words.split()}


# The kind of mention to look for in the question, then samples. A format's samples are used if none follow.
TOPICS = _by_word(
    {
        "email mail recipient": ("email",),
        "url uri link website href": ("uri",),
        "uuid guid": ("uuid",),
        "date day birthday deadline": ("date",),
        "timestamp datetime at": ("date-time",),
        "time": ("time",),
        "ip": ("ipv4",),
        "id sku code number ref reference": ("id", "A1001", "A1002", "A1003"),
        "symbol ticker": ("id", "ACME", "INIT"),
        "currency": ("id", "EUR", "USD", "GBP"),
        "zip postcode postal": ("id", "10115", "75001"),
        "city town location place destination origin region": ("place", "Lisbon", "Oslo", "Kyoto"),
        "country": ("place", "Portugal", "Norway", "Japan", "PT"),
        "name author user person customer owner": ("name", "Ada", "Grace", "Alan"),
        "street address": ("none", "12 Main Street", "3 Park Lane"),
        "phone telephone mobile": ("e164",),
        "language lang locale": ("none", "en", "fr", "de"),
        "timezone tz": ("none", "Europe/Lisbon", "Asia/Tokyo"),
        "color colour": ("none", "blue", "green", "#3366cc"),
        "version": ("none", "1.0.0", "1.1.0"),
        "path file filename": ("none", "notes.txt", "report.txt"),
        # Schemas often do not say that a map's keys are integers; digits suit those maps and all others.
        MAP_KEY: ("none", "1", "2", "3"),
        "query q question prompt search text message content input": ("question",),
        "summary answer description explanation reason reasoning title subject body": ("question",),
    }
)
NUMBERS = {
    "age": 36,
    "year": 2025,
    "price": 19,
    "amount": 19,
    "total": 19,
    "temperature": 21,
    "limit": 10,
    "max": 10,
    "end": 10,
    "port": 8080,
    "lat": 38,
    "latitude": 38,
}


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


def words_of(name: str) -> tuple[str, ...]:
    """`orderIds` and `order_id` both give ("order", "id")."""
    return _words(name[:MAX_NAME])


def topic_of(name: str) -> tuple[str, ...]:
    words = words_of(name)
    found = [TOPICS[key] for word in reversed(words) for key in (word, word + "s") if key in TOPICS]
    # In `phone_number` and `city_name`, the last word is the less telling one.
    if len(found) > 1 and words[-1] in ("name", "number", "code", "addres"):
        return found[1]
    return found[0] if found else ("name",)


def plausible_number(name: str, seed: int) -> int:
    for word in words_of(name):
        if word in NUMBERS:
            return NUMBERS[word]
    return 1 + seed % 3
