"""A request to the target, and the reply to it."""

import json
import re
import time
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, NamedTuple

import httpx

ABSENT = ...  # what `Reply.get` gives for a missing field; unlike None it is no JSON value


class Credentials(NamedTuple):
    header: str  # the value of Authorization
    shell: str  # the same in a shell, with a variable for the key

    def __repr__(self) -> str:
        return self.shell


@dataclass(frozen=True)
class Request:
    operation: str
    method: str
    path: str
    account: str | None  # None when the credentials are wrong on purpose
    credentials: Credentials | None
    content: bytes | None = None
    body: Any = None  # the value that `content` encodes
    chat_id: str | None = None
    content_type: str = "application/json"
    chunked: bool = False
    generations: int = 0  # the most that it can cost
    patient: bool = True  # waits out a 429
    urgent: bool = False  # sent even after the run has been stopped

    def sent(self, name: str) -> Any:
        return self.body.get(name) if isinstance(self.body, dict) else None


class Event(NamedTuple):
    name: str
    data: Any


@dataclass(eq=False)
class Reply:
    request: Request
    status: int
    header_lines: list[tuple[str, str]]
    content: bytes
    seconds: float
    complete: bool = True  # False for a 413 whose connection closed before its body
    chat_history: list["Reply"] = field(default_factory=list, repr=False)  # what brought its chat to this state
    received_at: float = field(default_factory=time.monotonic)

    def header(self, name: str) -> str | None:
        return ", ".join(value for key, value in self.header_lines if key.lower() == name.lower()) or None

    def number(self, name: str) -> int | None:
        value = (self.header(name) or "").strip()
        return int(value) if re.fullmatch(r"[0-9]{1,18}", value) else None

    @property
    def ok(self) -> bool:
        return httpx.codes.is_success(self.status)

    @property
    def media_type(self) -> str:
        return (self.header("Content-Type") or "").partition(";")[0].strip().lower()

    @property
    def is_stream(self) -> bool:
        """Under a wrong media type too, so that only the rule about that type fails."""
        asked = self.request.sent("responseMode") == "stream"
        return self.media_type == "text/event-stream" or (asked and self.content.startswith((b":", b"event:")))

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @cached_property
    def json(self) -> Any:
        """The body's value; for a stream, that of its result or error event. ABSENT when there is none."""
        if self.is_stream:
            return next((event.data for event in self.events if event.name in ("result", "error")), ABSENT)
        return decode_json(self.text)

    @property
    def outcome(self) -> int:
        """The HTTP status, or the one that a stream's error event carries."""
        inner = str(self.get("status")) if self.is_stream and self.failed else ""
        return int(inner) if re.fullmatch(r"[0-9]{3}", inner) else self.status

    @property
    def failed(self) -> bool:
        return self.status >= 400 or any(event.name == "error" for event in self.events)

    def get(self, *path: str | int) -> Any:
        return dig(self.json, *path)

    def items(self, *path: str | int) -> list[Any]:
        found = self.get(*path)
        return found if isinstance(found, list) else []

    @property
    def said(self) -> str:
        """All that the Minds said, on any kind of chat."""
        answers = [
            dig(answer, "message")
            for at in range(len(self.items("outputData", "audiences")))
            for answer in self.items("outputData", "audiences", at, "answers")
        ]
        spoken = [self.get("content"), *(dig(item, "content") for item in self.items("messages")), *answers]
        return "\n".join(text for text in spoken if isinstance(text, str))

    @cached_property
    def events(self) -> list[Event]:
        if not self.is_stream:
            return []
        events, name, data = [], "message", list[str]()
        # What follows the last line break is incomplete, and so no line.
        for line in re.split(r"\r\n|\r|\n", self.text.removeprefix("\ufeff"))[:-1]:
            key, _, value = line.partition(":")
            if key == "event":
                name = value.removeprefix(" ")
            elif key == "data":
                data.append(value.removeprefix(" "))
            elif not line:
                events += [Event(name, decode_json("\n".join(data)))] if data else []
                name, data = "message", []
        return events

    @property
    def retry_after(self) -> float | None:
        """In seconds. A date is measured against the target's own clock."""
        value = (self.header("Retry-After") or "").strip()
        if re.fullmatch(r"[0-9]{1,18}(\.[0-9]{1,18})?", value):
            return float(value)
        try:
            date = self.header("Date")
            now = parsedate_to_datetime(date).timestamp() if date else time.time()
            return max(0.0, parsedate_to_datetime(value).timestamp() - now)
        except (ValueError, OverflowError):
            return None

    @property
    def summary(self) -> str:
        """The status, and for an error the target's words."""
        words = self.get("message" if self.is_stream else "statusMessage")
        return f"{self.outcome} ({words})" if isinstance(words, str) and self.outcome >= 400 else str(self.outcome)


def dig(value: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, ABSENT)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return ABSENT
    return value


def decode_json(text: str) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    try:
        return json.loads(text, parse_constant=refuse)
    except (ValueError, RecursionError):
        return ABSENT
