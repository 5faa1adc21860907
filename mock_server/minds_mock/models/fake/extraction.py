"""Takes the values of fields from what was said: the question, a file, a tool's result."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from math import inf
from typing import Any

import msgspec
from msgspec import UNSET

from minds_mock.models.fake.fields import Rivals, Wanted, name_stems, rivals_among
from minds_mock.models.fake.mentions import MAX_READ, Mention, currencies_in, find_mentions
from minds_mock.models.protocol import Message, ToolCall
from minds_mock.models.words import stem, stems
from minds_mock.sampler import Field

MAX_RECORDED = 500  # values read from tool results
MAX_ENUM = 500  # values looked for in a text
MAX_VALUE = 100  # characters of one of them
MAX_SIBLINGS = 40

# A mention's score for a field is that of its kind, plus the cues around it.
SURE = 3.0  # enough for a field that could be left out
LIKELY = 0.0
ANY = -inf
FOR_EACH_FURTHER_ITEM = 2.0  # of a list, when the field is an array
FOR_ANY_TEXT = {"quoted": 2.0, "name": 1.5, "id": 1.0, "uri": 0.5, "email": 0.5, "date": 0.0, "phrase": -1.0}
FOR_ITS_MEANING = (2.5, 2.0, 1.5, 1.0)  # by the order of the meaning's kinds
UNMISTAKABLE = ("email", "uri", "date", "time", "phone")
FOR_STANDING_OUT = dict.fromkeys(UNMISTAKABLE, 2.5) | {"quoted": 0.5}
BEFORE_A_PLACE = ("in", "at", "near", "around", "from", "to", "for", "of")
NEGATIONS = ("no", "not", "without", "exclude", "excluding", "disable", "don't", "non")


class Text:
    """A text whose mentions are handed out, each to one field."""

    def __init__(self, text: str) -> None:
        self._text = text[:MAX_READ]
        self._taken: set[object] = set()

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self._text)

    def value(self, field: Field, wanted: Wanted, least: float) -> Any:
        if not self._text:
            return UNSET
        if "enum" in field.keywords:
            return self._take_first(self.listed_in(field), field)
        if field.type == "boolean":
            return self._flag(wanted)
        if wanted.meaning.slot == "currency" and field.type == "string":
            return self._take_first(currencies_in(self._text), field)
        for mention in self._ranked(field, wanted, least):
            value = self._read(mention, field)
            if value is not UNSET:
                self._taken.add(mention)
                return value
        return UNSET

    def listed_in(self, field: Field) -> list[Any]:
        """Returns the values of an enum that the text has, in the text's order."""
        positions = {}
        for value in field.keywords["enum"][:MAX_ENUM]:
            if type(value) is str and len(value) <= 2:
                position = self._written.find(f" {value} ")  # in lower case, "IN" would be in most texts
            elif type(value) in (str, int):
                position = self._stemmed.find(_stemmed_value(str(value)[:MAX_VALUE]))
            else:
                continue
            if position >= 0:
                positions[value] = position
        return sorted(positions, key=positions.__getitem__)

    def _take_first(self, values: list[Any], field: Field) -> Any:
        for value in values:
            if value not in self._taken and field.fits(value):
                self._taken.add(value)
                return value
        return UNSET

    @cached_property
    def _written(self) -> str:
        return f" {self._text.translate(_PUNCTUATION_AS_SPACES)} "

    @cached_property
    def _stems(self) -> list[str]:
        return _all_stems(self._text)

    @cached_property
    def _stemmed(self) -> str:
        return f" {' '.join(self._stems)} "

    def _flag(self, wanted: Wanted) -> Any:
        for position, word in enumerate(self._stems):
            if word in wanted.name and stem(word):
                before = self._stems[max(0, position - 2) : position]
                return _NEGATION_STEMS.isdisjoint(before)
        return UNSET

    def _ranked(self, field: Field, wanted: Wanted, least: float) -> list[Mention]:
        is_numeric = (field.item_type or field.type) in ("number", "integer")
        if not is_numeric and (field.item_type or field.type) != "string":
            return []
        if least >= SURE and not self._may_speak_of(field, wanted):
            return []
        rivals = _rivals_of(field)
        scores = {}
        for mention in self.mentions:
            if mention in self._taken:
                continue
            score = _kind_score(mention, wanted, is_numeric)
            if score is not None:
                score += _cue_score(mention, wanted, rivals)
                if field.type == "array":
                    score += FOR_EACH_FURTHER_ITEM * (len(self._group_of(mention)) - 1)
                if score >= least:
                    scores[mention] = score
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _may_speak_of(self, field: Field, wanted: Wanted) -> bool:
        """A quick look, as most optional fields of a tool are not spoken of."""
        if wanted.meaning.kinds or wanted.meaning.introducers or not wanted.name.isdisjoint(self._stems):
            return True
        if field.type == "array":
            return "," in self._text or " and " in self._text
        return not wanted.description.isdisjoint(self._stems)

    def _group_of(self, mention: Mention) -> list[Mention]:
        """Returns the items of the mention's list that are still free."""
        return [other for other in self.mentions if other.group == mention.group and other not in self._taken]

    def _read(self, mention: Mention, field: Field) -> Any:
        if field.type == "array":
            items = self._group_of(mention)
            values = [value for item in items for value in self._readings(item, field)[:1]]
            if not field.fits(values):
                return UNSET
            self._taken.update(items)
            return values
        return next(filter(field.fits, self._readings(mention, field)), UNSET)

    def _readings(self, mention: Mention, field: Field) -> list[Any]:
        readings = mention.readings()
        if mention.kind == "name" and field.type == "string" and (region := self._region_after(mention, field)):
            self._taken.add(region)
            return [f"{mention.text}, {region.text}", *readings]
        if mention.kind == "number" and (field.item_type or field.type) == "string":
            return [mention.text]
        if mention.kind == "number" and "decimal" in str(field.keywords.get("description")):
            return readings[::-1]
        if mention.kind == "date" and readings:
            times = [other.readings()[-1] for other in self.mentions if other.kind == "time"]
            with_time = f"{readings[0]}T{times[0] if times else '09:30:00Z'}"
            return [with_time, *readings] if times and "time" in name_stems(field.name) else [*readings, with_time]
        return readings

    def _region_after(self, mention: Mention, field: Field) -> Mention | None:
        """Returns "France" after "in Paris,", unless another field wants it."""
        group = self._group_of(mention)
        is_pair = len(group) == 2 and f"{mention.text}, {group[1].text}" in self._text
        if is_pair and mention.introducer in BEFORE_A_PLACE and _rivals_of(field).names.isdisjoint(_REGIONS):
            return group[1]
        return None

    def others_like_the_taken(self) -> list[tuple[str, str]]:
        """Returns ("Paris", "Rome") if Paris was taken from "Paris and Rome", and Rome was not."""
        pairs = []
        for taken in self.mentions:
            if taken in self._taken and taken.kind in ("name", "id"):
                pairs += [(taken.text, other.text) for other in self._group_of(taken)]
        return pairs


def _rivals_of(field: Field) -> Rivals:
    return rivals_among(tuple(islice(field.siblings, MAX_SIBLINGS)))


def _kind_score(mention: Mention, wanted: Wanted, is_numeric: bool) -> float | None:
    if is_numeric:
        return 1.5 if mention.kind == "number" else None
    kinds = wanted.meaning.kinds
    if mention.kind in kinds:
        return FOR_ITS_MEANING[kinds.index(mention.kind)] + FOR_STANDING_OUT.get(mention.kind, 0)
    if kinds and kinds[0] in UNMISTAKABLE and mention.kind != "quoted":
        return None
    return FOR_ANY_TEXT.get(mention.kind, -2.0) - bool(kinds)


def _cue_score(mention: Mention, wanted: Wanted, rivals: Rivals) -> float:
    score = 0.0
    for word, weight in mention.cues:
        if word in wanted.name:
            score += weight
        elif word in rivals.names:
            score -= weight / 2
        elif word in wanted.description:
            score += weight / 4
    if mention.introducer in wanted.meaning.introducers:
        score += 2
    elif mention.introducer in rivals.introducers and mention.kind == "name":
        score -= 2
    if mention.kind in ("name", "phrase") and not wanted.name.isdisjoint(stems(mention.text)):
        score += 1.5 if mention.kind == "name" else -1  # "Premier League" is a league; "the league" names none
    return score


class Records:
    """The values in tool results, and in the calls that they answer, by their keys. The newest come first."""

    def __init__(self, results: list[Message]) -> None:
        self._values: list[tuple[frozenset[str], Any]] = []
        self.plain_texts: list[str] = []  # the results that are no JSON object or array
        self._unused_texts: list[str] = []
        for result in reversed(results):
            call = result.answers_call or ToolCall("", {})
            try:
                decoded = msgspec.json.decode(result.text)
            except (ValueError, RecursionError):
                decoded = result.text
            if not isinstance(decoded, dict | list):
                self.plain_texts.append(str(decoded))
            returned = list(islice(_flattened(call.name, decoded), MAX_RECORDED))
            self._unused_texts += [value for _, value in returned if isinstance(value, str)]
            self._values += returned
            self._values += islice(_flattened("", call.arguments), MAX_RECORDED)

    @cached_property
    def as_text(self) -> Text:
        lines = list(self.plain_texts)
        for key, value in self._values:
            if not isinstance(value, dict | list):
                lines.append(f"{' '.join(sorted(key))}: {value}")
        return Text("\n".join(lines))

    def value(self, field: Field, wanted: Wanted) -> Any:
        """Returns the value under the key most like the field's name. In an array, each position gets the next."""
        if field.type == "object" and not field.keywords.get("required"):
            return UNSET  # any object would fit
        for value in self._under(wanted.name)[field.position :]:
            is_scalar = type(value) in (str, int, float)
            readings = (value, str(value).lower(), str(value)) if is_scalar else (value,)
            for reading in readings:
                if reading is not None and field.fits(reading):
                    self._unused_texts = [text for text in self._unused_texts if text != value]
                    return reading
        return UNSET

    def next_text(self) -> str:
        """Returns a text from the results that no field has taken yet, for a field whose name says nothing."""
        return self._unused_texts.pop(0) if self._unused_texts else ""

    def _under(self, name: frozenset[str]) -> list[Any]:
        exact = [value for key, value in self._values if key == name]
        return exact or [value for key, value in self._values if key and (key < name or name < key)]


def _flattened(key: str, value: Any, depth: int = 0) -> Iterator[tuple[frozenset[str], Any]]:
    yield frozenset(name_stems(key)), value
    if depth > 6:
        return
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _flattened(name, member, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _flattened("", item, depth + 1)


@lru_cache(maxsize=4096)
def _stemmed_value(value: str) -> str:
    return f" {' '.join(_all_stems(value))} "


def _all_stems(text: str) -> list[str]:
    return [stem(word) or word for word in text.translate(_PUNCTUATION_AS_SPACES).lower().split()]


_PUNCTUATION_AS_SPACES = str.maketrans(dict.fromkeys("_-.,;:!?\"()[]{}/\n'", " "))
_REGIONS = frozenset(_all_stems("country state province"))
_NEGATION_STEMS = frozenset(_all_stems(" ".join(NEGATIONS)))
