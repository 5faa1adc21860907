"""The values that a fake Mind prefers for the fields of a schema: as a tool's arguments, and as its own answer."""

from functools import cached_property
from typing import Any

from msgspec import UNSET

from minds_mock.models.fake.extraction import Records, Text
from minds_mock.models.fake.fields import Wanted, wanted_by
from minds_mock.models.fake.opinion import Opinion
from minds_mock.models.fake.speech import Speech
from minds_mock.models.fake.stance import degrees_of, on_scale, ranked, stance_on, tone_of
from minds_mock.models.protocol import Message, Prompt
from minds_mock.models.question import read_question
from minds_mock.models.question.choices import find_scale
from minds_mock.models.words import capitalised, sentences, shorten
from minds_mock.sampler import Field, Preferences

MAX_RESULTS = 8  # the latest tool results that are read
MAX_FIELDS = 300  # past this many, the sampler fills the rest by itself
MAX_REQUEST = 400  # characters of the question that a field such as `query` gets
USUAL_ITEMS = 2
USUAL_RANGES = {"rating": (1, 10), "probability": (0, 1), "sentiment": (-1, 1)}
SENTIMENTS = ("negative", "mixed", "positive", "positive")  # for each level of stance
LISTED_SLOTS = ("pro", "con", "fix", "factor", "question", "adjective", "slogan", "argument")
FACTUAL_INTENTS = ("fact", "discussion", "statement")


class Arguments(Preferences):
    """Fills a tool's parameters from the request, and leaves out the optional ones that it does not speak of."""

    def __init__(self, prompt: Prompt, request: str) -> None:
        self.prompt = prompt
        self.request = request
        self.said = Text(request)
        self._fields_left = MAX_FIELDS

    def value(self, field: Field) -> Any:
        self._fields_left -= 1
        if self._fields_left < 0 or (field.type == "object" and not field.name):
            return UNSET
        return self._value(field, wanted_by(field.name, field.keywords))

    def length(self, field: Field) -> int:
        return 1

    def fills(self, field: Field) -> bool:
        # Without this, a tool whose parameters all lie in one optional object would get none.
        return field.type == "object" and len(field.siblings) == 1

    def _value(self, field: Field, wanted: Wanted) -> Any:
        value = self._fresh.value(field, wanted) if self._fresh else UNSET
        if value is UNSET:
            is_request = wanted.meaning.slot == "request" and field.type == "string"
            value = self.said.value(field, wanted, must_be_sure=True if is_request else self._may_be_left_out(field))
        if value is not UNSET or field.is_optional:
            return value
        if self._earlier and (value := self._earlier.value(field, wanted)) is not UNSET:
            return value
        if field.fits(None):
            return UNSET
        return _first_fit(field, [*_suggested(field, wanted), *self._stand_ins(field, wanted)])

    def _may_be_left_out(self, field: Field) -> bool:
        return field.is_optional or "default" in field.keywords

    def _stand_ins(self, field: Field, wanted: Wanted) -> list[str]:
        if field.type != "string" or "format" in field.keywords or "enum" in field.keywords:
            return []
        if wanted.meaning.slot in ("request", "prose", "question"):
            return [shorten(self.request.strip(), MAX_REQUEST)]
        return [read_question(self.request).topic.subject or shorten(self.request.strip(), MAX_REQUEST)]

    @cached_property
    def _fresh(self) -> Records | None:
        """The tool results since the question."""
        return _records(self.prompt.messages[self.prompt.asked_at + 1 :])

    @cached_property
    def _earlier(self) -> Records | None:
        return _records(self.prompt.messages[: self.prompt.asked_at + 1])


class Reply(Arguments):
    """Fills a schema with the Mind's answer: the facts that it was given, and otherwise its opinion."""

    def __init__(self, speech: Speech) -> None:
        super().__init__(speech.prompt, speech.prompt.question)
        self._speech = speech
        self._question = speech.question
        self._is_factual = speech.question.intent in FACTUAL_INTENTS or self._fresh is not None
        self._has_spoken = False

    def length(self, field: Field) -> int:
        if self._question.options and field.item_type == "object":
            return len(self._question.options)
        return 1 if field.in_array else self._question.items or USUAL_ITEMS

    def fills(self, field: Field) -> bool:
        return True

    def _value(self, field: Field, wanted: Wanted) -> Any:
        value = self._fresh.value(field, wanted) if self._fresh else UNSET
        if value is UNSET and field.type != "object":
            value = self._stated(field, wanted)
        if value is UNSET and self._earlier:
            value = self._earlier.value(field, wanted)
        if value is not UNSET:
            return value
        if "enum" in field.keywords:
            return self._pick(field)
        if field.type == "string" and "format" not in field.keywords and "pattern" not in field.keywords:
            return _first_fit(field, self._texts(field, wanted))
        if field.type == "boolean":
            return self._opinion.says_yes
        if field.type in ("number", "integer"):
            return _first_fit(field, [*self._numbers(field, wanted), *_suggested(field, wanted)])
        if field.item_type == "string" and self._question.options and wanted.meaning.slot in ("", "answer"):
            is_ranking = self._question.intent == "ranking"
            return self._opinion.rank(self._question.options) if is_ranking else self._opinion.picks
        return _first_fit(field, _suggested(field, wanted))

    def _stated(self, field: Field, wanted: Wanted) -> Any:
        """Returns what a result, the context or the question says for the field."""
        slot = wanted.meaning.slot
        is_text = (field.item_type or field.type) == "string" and "enum" not in field.keywords
        if is_text and slot in (*LISTED_SLOTS, "answer", "prose", "request", "sentiment"):
            return UNSET
        is_enum = "enum" in field.keywords
        for text in self._sources:
            if text is self.said and is_enum and len(text.listed_in(field)) > 1:
                continue  # the question offers them
            if (
                text is self.said
                and not self._is_factual
                and (slot in USUAL_RANGES or field.type == "boolean" or slot == "amount")
            ):
                continue
            value = text.value(
                field, wanted, must_be_sure=not self._is_factual or (is_text and not wanted.meaning.kinds)
            )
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
        if keywords.get("maximum", 2**53) - keywords.get("minimum", -(2**53)) <= 100:
            bounds = keywords["minimum"], keywords["maximum"]
        if slot in ("rating", "answer", ""):
            bounds = bounds or self._question.scale
        bounds = bounds or USUAL_RANGES.get(slot)
        if not bounds:
            return []
        low, high = bounds
        stance = self._stance(field)
        if "confide" in wanted.name:
            stance = 0.55 + 0.8 * abs(stance - 0.5)
        fraction = round(low + stance * (high - low), 2)
        whole = on_scale(stance, int(low), int(high))
        return [fraction, whole] if high - low <= 2 else [whole, fraction]

    def _texts(self, field: Field, wanted: Wanted) -> list[str]:
        """Returns text for a field, and shorter versions of it."""
        text = self._text(field, wanted)
        if not text:
            return [str(value) for value in _suggested(field, wanted)]
        for sentence in self._speech.new_opinion().sentences(8) if field.keywords.get("minLength") else ():
            if len(text) < field.keywords["minLength"]:
                text += " " + sentence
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
        if slot == "topic":
            return capitalised(opinion.phrase("fix") if field.in_array else opinion.topic.text)
        if slot == "sentiment":
            return SENTIMENTS[int(self._stance(field) * len(SENTIMENTS))]
        if slot in ("", "answer") and self._fresh and self._fresh.plain_texts:
            return shorten(self._fresh.plain_texts[field.position % len(self._fresh.plain_texts)], MAX_REQUEST)
        if wanted.meaning.samples:
            return ""
        if slot in LISTED_SLOTS and (slot != "argument" or field.in_array):
            return capitalised(opinion.phrase(slot))
        if field.in_array:
            return capitalised(opinion.phrase("fix" if question.intent == "advice" else "argument"))
        if self._has_spoken and not self._is_factual:
            return opinion.line("reason")
        self._has_spoken = True
        return self._speech.as_one_text()


def _records(messages: list[Message]) -> Records | None:
    results = [message for message in messages if message.role == "tool"]
    return Records(results[-MAX_RESULTS:]) if results else None


def _suggested(field: Field, wanted: Wanted) -> list[Any]:
    """Returns the schema's own default and examples, and then a usual value for a field of that name."""
    values = [field.keywords.get("default"), field.keywords.get("example")]
    if isinstance(field.keywords.get("examples"), list):
        values += field.keywords["examples"][:3]
    if samples := wanted.meaning.samples:
        values.append(samples[field.position % len(samples)])
    return [value for value in values if value is not None]


def _first_fit(field: Field, values: list[Any]) -> Any:
    return next(filter(field.fits, values), UNSET)
