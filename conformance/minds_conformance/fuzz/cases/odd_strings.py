"""Strings that break databases, encoders and templates. A server may accept or refuse them, but not fail."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from hypothesis import strategies as st

from minds_conformance.checks.bodies import NOTE, ask
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, LIST, SEND, Step
from minds_conformance.fuzz.trees import map_strings, walk

ODD = {
    "NUL": "\x00",
    "controls": "\x01\x1b[0m\x7f\x85\r\n\t",
    "astral": "😀𠮷\U0010ffff",
    "bidi": "\u202eשלום\u2066",
    "quotes": "\"'`\\<&>",
    "high surrogate": "\ud83d",
    "invisible": "\u2028\u200b\ufeff\uffff\xa0",
    "low surrogate": "\udc00",
    "case and accents": "İßﬃe\u0301²",
    "placeholders": "%s%{0}{{$&([*",
}
ALL_AT_ONCE = "".join(ODD.values())
LONG = "_" + "x" * 70_000  # past a 16-bit length; after a full stop, letters alone would pass for a host name
_NAMED_BY_THE_CALLER = ("properties", "arguments")

Field = Callable[[str], Step]  # a request with this text added to one of its strings


def in_each_field(specimens: list[Step], *texts: str) -> list[Step]:
    return [field(text) for field in _fields(specimens) for text in texts]


def in_all_prose(specimens: list[Step]) -> Iterator[Step]:
    """One kind at a time, since a server that refuses one of them never gets to the others."""
    for operation in (CREATE, SEND, COMPLETE):
        bodies = [step.body for step in specimens if step.valid and step.operation == operation]
        # The first body that has a field wins. A chat takes only one selection.
        body = bodies[-1] if operation == CREATE else reduce(or_, reversed(bodies))
        for odd in (*ODD.values(), LONG[:20_000]):  # any longer, and the body would be too large
            prose = {text: text + odd for _, text in walk(body) if isinstance(text, str) and " " in text}
            yield Step(operation, _with_replaced(body, prose))


def mixtures(specimens: list[Step]) -> st.SearchStrategy[Step]:
    pieces = st.sampled_from([*ODD.values(), *ALL_AT_ONCE]) | st.text(st.characters(), max_size=8)
    texts = st.builds(str.__mul__, st.lists(pieces, min_size=1, max_size=4).map("".join), st.sampled_from([1, 1, 300]))
    return st.builds(lambda field, text: field(text), st.sampled_from(_fields(specimens)), texts)


def _fields(specimens: list[Step]) -> list[Field]:
    fields: dict[object, Field] = {
        SEND: lambda odd: Step(SEND, NOTE, stranger=odd),
        DELETE: lambda odd: Step(DELETE, stranger=odd),
        COMPLETE: lambda odd: Step(COMPLETE, ask(), stranger=odd),
        LIST: lambda odd: Step(LIST, stranger=odd),
    }
    for step in specimens:
        for place, node in walk(step.body):
            is_callers_key = len(place) > 1 and place[-2] in _NAMED_BY_THE_CALLER
            for text in (node, place[-1] if is_callers_key else None):
                if isinstance(text, str):
                    fields.setdefault((step.operation, place[0], text), _field(step, text))
    return list(fields.values())


def _field(step: Step, text: str) -> Field:
    """The text changes wherever it occurs, so that a call still matches its tool and its result."""
    return lambda odd: Step(step.operation, _with_replaced(step.body, {text: text + odd}))


def _with_replaced(body: object, replacements: dict[str, str]) -> object:
    return map_strings(body, lambda text: replacements.get(text, text))
