"""The verifiers that tests are written with."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Self, TypeVar

from jsonschema import Draft202012Validator

from minds_conformance.checks.reading import contains, spoken
from minds_conformance.checks.schemas import Source, misfits, named_schema
from minds_conformance.client.reply import ABSENT, UNAVAILABLE, Reply
from minds_conformance.errors import Blocked, Breach, Miss, NetworkError, SetUpFailed, Unanswered, Untested

T = TypeVar("T")

TRIES = 3


def show(value: Any) -> str:
    """Returns a value as JSON, for the text of a breach."""
    if value is ABSENT:
        return "nothing"
    return json.dumps(value, ensure_ascii=False, default=lambda _: None)


class Expect:
    """Judges one reply. Each method raises a `Breach`, or returns the verifier for the next check."""

    def __init__(self, reply: Reply, what: str = "") -> None:
        self.reply = reply
        self._what = f" for {what}" if what else ""
        self._earlier: tuple[Reply, ...] = ()

    def after(self, *earlier: Reply) -> Self:
        """Names requests, besides those that built its chat, that a reader needs to repeat a failure."""
        self._earlier += earlier
        return self

    def that(self, holds: object, expected: str, actual: str, kind: type[Breach] = Breach) -> Self:
        self._note_check()
        if holds:
            return self
        if self.reply.is_gateway_error:
            raise _unavailable(self.reply)
        raise self._error_for(kind(expected + self._what, actual, self.reply, self._earlier))

    def status(self, *statuses: int) -> Self:
        return self._status(self.reply.status in statuses, "status " + " or ".join(map(str, statuses)))

    def succeeded(self) -> Self:
        return self._status(self.reply.ok, "a 2xx status")

    def refused(self) -> Self:
        """Any 4xx that is about the request, and not about the key or the network."""
        is_refusal = 400 <= self.reply.status < 500 and self.reply.status not in (401, *UNAVAILABLE)
        return self._status(is_refusal, "a 4xx status")

    def empty_body(self) -> Self:
        # A client reads no body after a 204, so only the headers can give one away.
        size = len(self.reply.content) or self.reply.number("Content-Length")
        return self.that(not size, "no body", f"{size} bytes")

    def equals(self, path: str, wanted: Any) -> Self:
        found = self._field(path)
        return self.that(show(found) == show(wanted), f"{path}: {show(wanted)}", show(found))

    def lacks(self, path: str) -> Self:
        found = self._field(path)
        return self.that(found is ABSENT, f"no {path}", show(found))

    def fits(self, schema: str, source: Source = "guide", at: str = "") -> Self:
        """Checks the body, or the field `at`, against one of the spec's named schemas."""
        found = self._field(at) if at else self.reply.json
        return self.conforms(found, named_schema(schema, source), f"{at or 'a body'} that fits the spec's {schema}")

    def conforms(self, value: Any, validator: Draft202012Validator, expected: str, kind: type[Breach] = Breach) -> Self:
        """Reports each misfit as a breach of its own."""
        self.that(value is not ABSENT, expected, "no JSON there", kind)
        with separately() as check:
            for misfit in misfits(validator, value):
                with check():
                    self.that(False, expected, misfit, kind)
        return self

    def speaks(self) -> Self:
        return self.status(200).that(self.reply.said.strip(), "text in content", show(self.reply.get("content")), Miss)

    def omits(self, *words: str) -> Self:
        said = spoken(self.status(200).reply)
        for word in words:
            self.that(not contains(said, word), f"an answer without {show(word)}", show(said))
        return self

    def _field(self, path: str) -> Any:
        """What lies at a dotted path, in which a number is a position in a list."""
        steps = [int(step) if step.isdigit() else step for step in path.split(".")]
        return self.reply.get(*steps)

    def _status(self, holds: bool, expected: str) -> Self:
        if not holds and self.reply.status in UNAVAILABLE:
            raise _unavailable(self.reply)
        return self.that(holds, expected, f"status {self.reply.summary}")

    def _note_check(self) -> None:
        self.reply.checked = True

    def _error_for(self, breach: Breach) -> Exception:
        return breach


class Given(Expect):
    """Raises `SetUpFailed` where `Expect` raises a `Breach`."""

    def _note_check(self) -> None:
        """A test that gets no further than its set-up has checked nothing."""

    def _error_for(self, breach: Breach) -> Exception:
        return _set_up_failed(breach)


def expect(reply: Reply, what: str = "") -> Expect:
    """Judges the rule under test. `what` tells one of a test's several requests from the others."""
    return Expect(reply, what)


def given(reply: Reply, what: str = "") -> Expect:
    """Checks a set-up step, or a refusal's valid twin: if it fails, the rule is blocked and not failed."""
    return Given(reply, what)


@contextmanager
def as_set_up() -> Iterator[None]:
    """Turns a breach inside the block into a failed set-up."""
    try:
        yield
    except Breach as breach:
        raise _set_up_failed(breach) from None


@contextmanager
def separately() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Lets a test go on after a breach, so that a known one cannot hide a new one.

    with separately() as check:
        for body in bodies:
            with check():
                expect(send(body)).refused()
    """
    found: list[Breach] = []
    blocks: list[Blocked] = []

    @contextmanager
    def check() -> Iterator[None]:
        try:
            yield
        except Breach as breach:
            found.extend([breach, *breach.others])
            if breach.rest_blocked_by:
                blocks.append(breach.rest_blocked_by)
        except Unanswered as error:
            blocks.append(error)

    try:
        with check():
            yield check
    except (Blocked, Untested) as error:
        if isinstance(error, NetworkError) or not found:
            raise
        if isinstance(error, Blocked) and not isinstance(error, SetUpFailed):
            blocks.append(error)
    if found:
        found[0].others = found[1:]
        found[0].rest_blocked_by = blocks[0] if blocks else None
        raise found[0]
    if blocks:
        raise blocks[0]


def eventually(attempt: Callable[[int], T]) -> T:
    """Gives a few tries to a check that timing or another client can upset. For a model, see `persistently`."""
    for number in range(TRIES - 1):
        try:
            return attempt(number)
        except Miss:
            pass
    try:
        return attempt(TRIES - 1)
    except Miss as miss:
        raise Miss(f"{miss.expected}, in one of {TRIES} tries", miss.actual, miss.reply, miss.earlier) from None


def pauses(seconds: float) -> Iterator[bool]:
    """Each step sleeps a little longer, until `seconds` are slept. Time lost to a rate limit does not count."""
    pause = 0.05
    while seconds > 0:
        time.sleep(pause)
        seconds -= pause
        pause = min(pause * 1.5, 2.0)
        yield True


def _unavailable(reply: Reply) -> Blocked:
    return Blocked(f"the target was unavailable: {reply.request.operation} got {reply.summary}", reply)


def _set_up_failed(breach: Breach) -> SetUpFailed:
    problem = f"{breach.reply.request.operation} was to give {breach.expected}, but gave {breach.actual}"
    return SetUpFailed(f"a set-up step failed: {problem}", breach.reply)
