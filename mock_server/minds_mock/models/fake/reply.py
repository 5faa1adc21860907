"""The values that a fake Mind prefers for the fields of its own answer."""

from functools import cached_property
from math import inf
from typing import Any

from msgspec import UNSET

from minds_mock.models.fake.arguments import MAX_REQUEST, Arguments, first_fit, suggested
from minds_mock.models.fake.extraction import LIKELY, SURE, Text
from minds_mock.models.fake.fields import Wanted, wanted_by
from minds_mock.models.fake.lines import LISTS
from minds_mock.models.fake.opinion import Opinion
from minds_mock.models.fake.speech import Speech
from minds_mock.models.fake.stance import degrees_of, on_scale, ranked, stance_on, tone_of
from minds_mock.models.question.choices import find_scale
from minds_mock.models.words import capitalised, sentences, shorten, stem
from minds_mock.sampler import Field

MAX_FURTHER = 8  # different sentences for the text fields of one object
WIDEST_SCALE = 100  # a wider range of numbers is a limit, and no scale to rate on
USUAL_ITEMS = 2
USUAL_RANGES = {"rating": (1, 10), "probability": (0, 1), "sentiment": (-1, 1)}
SENTIMENTS = ("negative", "mixed", "positive", "positive")  # for each level of stance
LISTED_SLOTS = ("pro", "con", "fix", "factor", "question", "adjective", "slogan")
SPOKEN_SLOTS = (*LISTED_SLOTS, "argument", "answer", "prose", "request", "sentiment")
JUDGED_SLOTS = (*USUAL_RANGES, "amount")
FACTUAL_INTENTS = ("fact", "discussion", "statement")


class ReplyValues(Arguments):
    """Fills a schema with the Mind's answer: the facts that it was given, and otherwise its opinion."""

    def __init__(self, speech: Speech) -> None:
        super().__init__(speech.prompt, speech.prompt.question)
        self._speech = speech
        self._question = speech.question
        self._is_factual = speech.question.intent in FACTUAL_INTENTS or self._fresh is not None
        self._texts_given = 0

    def length(self, field: Field) -> int:
        if self._question.options and field.item_type == "object":
            return len(self._question.options)
        return 1 if field.in_array else self._question.items or USUAL_ITEMS

    def fills(self, field: Field) -> bool:
        return True

    def _value(self, field: Field, wanted: Wanted) -> Any:
        value = self._fresh.value(field, wanted) if self._fresh else UNSET
        if value is UNSET and wanted.is_personal:
            value = self._recalled(field, wanted)
        if value is UNSET and field.type != "object":
            value = self._stated(field, wanted)
        if value is UNSET and self._earlier:
            value = self._earlier.value(field, wanted)
        if value is UNSET and self._is_factual and not wanted.meaning.slot and field.name:
            value = self._recalled(field, wanted)
        if value is not UNSET:
            return value
        if "fact" in self._question.labels and field.name and field.fits(None):
            return None  # what is to be extracted is not made up
        return self._opined(field, wanted)

    def _opined(self, field: Field, wanted: Wanted) -> Any:
        """Returns a value that follows from the Mind's opinion."""
        if "enum" in field.keywords:
            return self._pick(field)
        if field.type == "string" and "format" not in field.keywords and "pattern" not in field.keywords:
            return first_fit(field, self._texts(field, wanted))
        if field.type == "boolean":
            return self._opinion.says_yes
        if field.type in ("number", "integer"):
            return first_fit(field, [*self._numbers(field, wanted), *suggested(field, wanted), field.position + 1])
        if field.item_type == "string" and self._question.options and wanted.meaning.slot in ("", "answer"):
            is_ranking = self._question.intent == "ranking"
            return self._opinion.rank(self._question.options) if is_ranking else self._opinion.picks
        return first_fit(field, suggested(field, wanted))

    def _stated(self, field: Field, wanted: Wanted) -> Any:
        """Returns what a result, the context or the question says for the field."""
        slot = wanted.meaning.slot
        is_enum = "enum" in field.keywords
        is_text = (field.item_type or field.type) == "string" and not is_enum
        if is_text and slot in SPOKEN_SLOTS:
            return UNSET
        is_judgement = not self._is_factual and (slot in JUDGED_SLOTS or field.type == "boolean")
        is_vague = is_text and field.type == "string" and not wanted.meaning.kinds
        for text in self._sources[:1] if is_vague and self._fresh else self._sources:
            if text is self.said and (is_judgement or (is_enum and len(text.listed_in(field)) > 1)):
                continue  # the question asks for it, and at most offers values
            value = text.value(field, wanted, LIKELY if self._is_factual and not is_vague else SURE)
            if value is not UNSET:
                return value
        return UNSET

    @cached_property
    def _sources(self) -> list[Text]:
        if self._fresh:
            return [self._fresh.as_text, self.said]
        sources = [Text(self._speech.evidence.text), self.said]
        return [*sources, self._earlier.as_text] if self._earlier else sources

    @cached_property
    def _opinion(self) -> Opinion:
        return self._speech.new_opinion()

    def _stance(self, field: Field) -> float:
        """In a list of the question's options, each gets its own. A text that is to be classified gets its tone."""
        options = self._question.options
        if field.in_array and (options or field.position):
            subject = options[field.position % len(options)].lower() if options else str(field.position + 10)
            return stance_on(subject, self.prompt.mind.id, self.prompt.seed)
        if self._is_factual or "classify" in self.request[:200].lower():
            return tone_of(self.request) or self._opinion.stance
        return self._opinion.stance

    def _pick(self, field: Field) -> Any:
        listed = [value for value in field.keywords["enum"][:100] if value is not None]
        if listed and all(type(value) is int for value in listed):
            return sorted(listed)[on_scale(self._stance(field), 0, len(listed) - 1)]
        texts = tuple(value for value in listed if isinstance(value, str))
        if not texts:
            return UNSET
        if degrees_of(texts) and self._stance(field) != self._opinion.stance:
            return ranked(texts, self._stance(field), self.prompt.mind.id, self.prompt.seed)[0]
        return self._opinion.rank(texts)[field.position % len(texts)]

    def _numbers(self, field: Field, wanted: Wanted) -> list[float]:
        slot, keywords = wanted.meaning.slot, field.keywords
        if slot == "amount" and not self._is_factual:
            return [self._opinion.price[0]]
        bounds = find_scale(str(keywords.get("description", ""))[:200])
        if "minimum" in keywords and keywords.get("maximum", inf) <= keywords["minimum"] + WIDEST_SCALE:
            bounds = keywords["minimum"], keywords["maximum"]
        if slot in ("rating", "answer", ""):
            bounds = bounds or self._question.scale
        bounds = bounds or USUAL_RANGES.get(slot)
        if not bounds:
            return []
        low, high = bounds
        stance = self._stance(field)
        if stem("confidence") in wanted.name:  # the firmer the stance, on either side, the higher
            stance = 0.55 + 0.8 * abs(stance - 0.5)
        fraction = round(low + stance * (high - low), 2)
        whole = on_scale(stance, int(low), int(high))
        return [fraction, whole] if high - low <= 2 else [whole, fraction]

    def _texts(self, field: Field, wanted: Wanted) -> list[str]:
        """Returns text for a field, and shorter versions of it."""
        text = self._text(field, wanted)
        if not text:
            return [str(value) for value in suggested(field, wanted)]
        if len(text) < field.keywords.get("minLength", 0):
            text = " ".join([text, *self._speech.new_opinion().sentences(MAX_FURTHER)[1:]])
        cut = text[: field.keywords.get("maxLength", len(text))]
        return [text, *sentences(text)[:1], cut.rpartition(" ")[0] or cut, cut]

    def _text(self, field: Field, wanted: Wanted) -> str:
        slot, question, opinion = wanted.meaning.slot, self._question, self._opinion
        if question.options and field.in_array and slot in ("", "who", "topic", "answer"):
            return question.options[field.position % len(question.options)]
        has_short_answer = question.options or question.scale or question.intent == "yes_no"
        if has_short_answer and slot == "answer" and len(field.siblings) > 1:
            return opinion.short_answer
        if question.options and slot == "who" and len(wanted.name) > 1:  # as in `best_name`
            return opinion.short_answer
        if slot == "who" and not self._is_factual:
            return opinion.phrase("name") if field.in_array else self.prompt.mind.name
        if slot == "sentiment":
            return SENTIMENTS[int(self._stance(field) * len(SENTIMENTS))]
        if self._fresh and not slot and not wanted.meaning.samples:
            return shorten(self._fresh.next_text(), MAX_REQUEST) or self._speech.as_one_text()
        if self._fresh and slot == "answer" and self._fresh.plain_texts:
            return shorten(self._fresh.plain_texts[0], MAX_REQUEST)
        if wanted.meaning.samples:
            return ""
        if field.in_array:
            return capitalised(self._item(field, slot))
        if slot == "topic":
            return capitalised(opinion.topic.text)
        if slot in LISTED_SLOTS and not self._fresh:
            return capitalised(opinion.phrase(slot))
        self._texts_given += 1
        if self._texts_given == 1 or self._is_factual:
            return self._speech.as_one_text()
        further = self._speech.new_opinion().sentences(min(self._texts_given, MAX_FURTHER) + 1)
        return " ".join(further[1:]) if slot == "argument" else further[-1]

    def _item(self, field: Field, slot: str) -> str:
        """Returns text for an item of a list. The title and the description of one item make the same point."""
        if slot in LISTED_SLOTS:
            return self._opinion.phrase(slot)
        kind = wanted_by(field.parent, {}).meaning.slot
        if kind not in LISTED_SLOTS:
            _, kind = LISTS.get(self._question.intent, LISTS["reasons"])
        if slot not in ("topic", "prose"):
            return self._opinion.phrase(kind)
        title, description = self._opinion.point(kind, field.position)
        return title if slot == "topic" else description
