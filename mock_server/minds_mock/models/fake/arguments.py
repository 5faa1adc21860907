"""The values that a fake Mind prefers for the parameters of a tool."""

from functools import cached_property
from typing import Any

from msgspec import UNSET

from minds_mock.models.fake.extraction import ANY, LIKELY, SURE, Records, Text
from minds_mock.models.fake.fields import Wanted, wanted_by
from minds_mock.models.fake.recall import Context, repeatable
from minds_mock.models.protocol import Message, Prompt
from minds_mock.models.question import read_question
from minds_mock.models.words import shorten
from minds_mock.sampler import Field, Preferences

MAX_RESULTS = 8  # the latest tool results that are read
MAX_FIELDS = 300  # past this many, the sampler fills the rest by itself
MAX_REQUEST = 400  # characters of the question that a field such as `query` gets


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
        is_request = wanted.meaning.slot == "request" and field.type == "string"
        must_be_sure = is_request or field.is_optional or "default" in field.keywords
        value = self._fresh.value(field, wanted) if self._fresh else UNSET
        if value is UNSET and wanted.is_personal:
            value = self._recalled(field, wanted)
        if value is UNSET:
            value = self.said.value(field, wanted, SURE if must_be_sure else ANY)
        if value is not UNSET or field.is_optional:
            return value
        if self._earlier:
            value = self._earlier.value(field, wanted)
        if value is not UNSET or field.fits(None):
            return value
        return first_fit(field, [*suggested(field, wanted), *self._stand_ins(field, wanted)])

    def _recalled(self, field: Field, wanted: Wanted) -> Any:
        """Returns the value in the statement of the conversation that the field's name or description asks for."""
        asked = sorted(wanted.description if wanted.is_personal else wanted.name)
        quote = self._context.recall(asked, least=min(2, len(asked))).quote
        return Text(quote).value(field, wanted, LIKELY)

    @cached_property
    def _context(self) -> Context:
        stated = [passage for passage in repeatable(self.prompt.context) if passage.source != "assistant"]
        return Context(stated)

    def _stand_ins(self, field: Field, wanted: Wanted) -> list[Any]:
        if field.type == "integer":
            return [field.position + 1]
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


def _records(messages: list[Message]) -> Records | None:
    results = [message for message in messages if message.role == "tool"]
    return Records(results[-MAX_RESULTS:]) if results else None


def suggested(field: Field, wanted: Wanted) -> list[Any]:
    """Returns the schema's own default and examples, and then a usual value for a field of that name."""
    values = [field.keywords.get("default"), field.keywords.get("example")]
    if isinstance(field.keywords.get("examples"), list):
        values += field.keywords["examples"][:3]
    if samples := wanted.meaning.samples:
        values.append(samples[field.position % len(samples)])
    return [value for value in values if value is not None]


def first_fit(field: Field, values: list[Any]) -> Any:
    return next(filter(field.fits, values), UNSET)
