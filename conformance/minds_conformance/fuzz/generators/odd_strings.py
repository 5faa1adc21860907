"""Puts in requests the strings that break databases, encoders and templates. A server may refuse them, but not fail."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from minds_conformance.checks.bodies import NOTE, Json, ask
from minds_conformance.fuzz.json_tree import field_at, replace_strings, walk
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, DELETE, LIST, SEND, FuzzStep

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
# They begin with "_" because letters alone would, after a full stop, pass for a host name.
LONG = "_" + "x" * 300  # past a column of 255 characters
VERY_LONG = "_" + "x" * 70_000  # past a 16-bit length
_KEYS_ARE_THE_CALLERS = ("properties", "arguments")


def in_each_string(examples: list[FuzzStep], odd: str) -> Iterator[FuzzStep]:
    """Yields a request for each string field of the examples, with `odd` appended to that string alone."""
    done = set()
    for step in examples:
        for field, text in _strings_in(step.body):
            place = (step.operation, step.is_note, field)
            if place not in done:
                done.add(place)
                yield _appended(step, [text], odd)


def in_each_url(odd: str) -> list[FuzzStep]:
    return [
        FuzzStep(SEND, NOTE, unknown_id_suffix=odd),
        FuzzStep(DELETE, unknown_id_suffix=odd),
        FuzzStep(COMPLETE, ask(), unknown_id_suffix=odd),
        FuzzStep(LIST, unknown_id_suffix=odd),
    ]


def in_all_prose(examples: list[FuzzStep], odd: str) -> Iterator[FuzzStep]:
    """Yields for each operation one request with many fields, and with `odd` appended to every sentence in it."""
    for operation in (CREATE, SEND, COMPLETE):
        bodies = [step.body for step in examples if step.is_valid and step.operation == operation]
        if operation == CREATE:
            bodies = [body for body in bodies if "mindId" in body]  # a chat takes only one selection
        merged: Json = {}
        for body in bodies:
            merged = body | merged
        sentences = [text for _, text in _strings_in(merged) if " " in text]
        yield _appended(FuzzStep(operation, merged), sentences, odd)


def random_odd_string(random: Random, step: FuzzStep) -> FuzzStep:
    """Mixes odd strings into one string of the request, or puts them in its place."""
    odd = "".join(random.choices([*ODD.values(), *ALL_AT_ONCE], k=random.randint(1, 4)))
    odd *= random.choice([1, 1, 1, 40, 300])
    strings = [text for _, text in _strings_in(step.body)]
    if not strings or random.random() < 0.1:
        return random.choice(in_each_url(odd))
    text = random.choice(strings)
    changed = random.choice([text + odd, odd + text, odd])
    return replace(step, body=replace_strings(step.body, {text: changed}), is_valid=False)


def _strings_in(body: Json) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yields each string that the caller chooses, with the name of its field."""
    for path, node in walk(body):
        if isinstance(node, str):
            yield field_at(body, path), node
        if len(path) > 1 and path[-2] in _KEYS_ARE_THE_CALLERS:
            yield field_at(body, path[:-1]), str(path[-1])


def _appended(step: FuzzStep, texts: list[str], odd: str) -> FuzzStep:
    # Wherever the text occurs, so that a call still matches its tool and its result.
    return FuzzStep(step.operation, replace_strings(step.body, {text: text + odd for text in texts}))
