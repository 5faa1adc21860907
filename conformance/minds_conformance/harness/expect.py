"""The verifiers that tests are written with."""

import json
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from minds_conformance.client.reply import ABSENT, Reply
from minds_conformance.harness.contract import Source, misfit, named_schema
from minds_conformance.outcomes import Blocked, Breach, Miss

T = TypeVar("T")

TRIES = 3
SET_UP_FAILED = "a set-up step failed"
UNAVAILABLE = (502, 503, 504)  # says nothing about the rule under test

judged: deque[Reply] = deque(maxlen=1)  # the latest, which a report shows as the sample of a passed rule


def show(value: Any) -> str:
    return "nothing" if value is ABSENT else json.dumps(value, ensure_ascii=False, default=lambda _: None)


class Expect:
    def __init__(self, reply: Reply, what: str = "") -> None:
        self.reply = reply
        self._what = f" for {what}" if what else ""
        self._earlier: tuple[Reply, ...] = ()

    def after(self, *earlier: Reply) -> Self:
        """Names requests, besides those that built its chat, that a reader needs to repeat a failure."""
        self._earlier += earlier
        return self

    def that(self, holds: object, expected: str, actual: str, kind: type[Breach] = Breach) -> Self:
        if not holds:
            self._fail(kind(expected + self._what, actual, self.reply, self._earlier))
        return self

    def status(self, *statuses: int) -> Self:
        return self._status(self.reply.status in statuses, "status " + " or ".join(map(str, statuses)))

    def succeeded(self) -> Self:
        return self._status(self.reply.ok, "a 2xx status")

    def refused(self) -> Self:
        """Any 4xx that is about the request, and not about the key."""
        return self._status(400 <= self.reply.status < 500 and self.reply.status != 401, "a 4xx status")

    def empty_body(self) -> Self:
        # A client reads no body after a 204, so only the headers can give one away.
        size = len(self.reply.content) or self.reply.number("Content-Length")
        return self.that(not size, "no body", f"{size} bytes")

    def equals(self, path: str, wanted: Any) -> Self:
        found = self.reply.get(*path.split("."))
        return self.that(show(found) == show(wanted), f"{path}: {show(wanted)}", show(found))

    def lacks(self, path: str) -> Self:
        found = self.reply.get(*path.split("."))
        return self.that(found is ABSENT, f"no {path}", show(found))

    def fits(self, schema: str, source: Source = "guide", at: str = "") -> Self:
        found = self.reply.get(*filter(None, at.split(".")))
        problem = "no JSON there" if found is ABSENT else misfit(named_schema(schema, source), found)
        return self.that(not problem, f"{at or 'a body'} that fits the spec's {schema}", problem or "")

    def speaks(self) -> Self:
        return self.status(200).that(self.reply.said.strip(), "text in content", show(self.reply.get("content")), Miss)

    def mentions(self, word: str) -> Self:
        said = self.status(200).reply.said
        return self.that(word.casefold() in said.casefold(), f"an answer with {show(word)}", show(said), Miss)

    def omits(self, *words: str) -> Self:
        said = self.status(200).reply.said
        for word in words:
            self.that(word.casefold() not in said.casefold(), f"an answer without {show(word)}", show(said))
        return self

    def _status(self, holds: bool, expected: str) -> Self:
        if not holds and self.reply.status in UNAVAILABLE:
            raise Blocked(
                f"the target was unavailable: {self.reply.request.operation} got {self.reply.summary}", self.reply
            )
        return self.that(holds, expected, f"status {self.reply.summary}")

    def _fail(self, breach: Breach) -> None:
        raise breach


class Given(Expect):
    def _fail(self, breach: Breach) -> None:
        raise _set_up_failed(breach)


def expect(reply: Reply, what: str = "") -> Expect:
    """Judges the rule under test. `what` tells one of a test's several requests from the others."""
    judged.append(reply)
    return Expect(reply, what)


def given(reply: Reply, what: str = "") -> Expect:
    """Checks a set-up step, or a refusal's valid twin: if it fails, the rule is blocked and not failed."""
    return Given(reply, what)


@contextmanager
def as_set_up() -> Iterator[None]:
    try:
        yield
    except Breach as breach:
        raise _set_up_failed(breach) from None


def eventually(attempt: Callable[[int], T]) -> T:
    """Gives a check that depends on the model its tries. Any other breach ends them at once."""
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
        seconds, pause = seconds - pause, min(pause * 1.5, 2.0)
        yield True


def _set_up_failed(breach: Breach) -> Blocked:
    operation = breach.reply.request.operation
    return Blocked(
        f"{SET_UP_FAILED}: {operation} was to give {breach.expected}, but gave {breach.actual}", breach.reply
    )
