"""A reply of the target, and ways to read it."""

import json
import re
import time
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import httpx

from minds_conformance.client.request import Request

ABSENT = ...  # what `Reply.get` gives for a missing field; unlike None it is no JSON value
# What a gateway answers when it cannot get a reply from the server behind it. 520 to 530 are Cloudflare's.
UNAVAILABLE = (408, 502, 503, 504, *range(520, 531))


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
    checked: bool = False  # a verifier has judged it for a rule
    reused: bool = False  # an earlier test asked for it

    def header(self, name: str) -> str | None:
        return ", ".join(value for key, value in self.header_lines if key.lower() == name.lower()) or None

    def number(self, name: str) -> int | None:
        """The header's leading number. A rate limit may go on with its policies, as in `300, 300;w=60`."""
        found = re.fullmatch(r"\s*([0-9]{1,18})\s*([,;].*)?", self.header(name) or "")
        return int(found[1]) if found else None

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
        return decode_json(self.content)

    @property
    def is_gateway_error(self) -> bool:
        """Whether something in front of the API has answered. The API's own errors have the guide's envelope."""
        if self.status not in UNAVAILABLE:
            return False
        return self.get("statusCode") != self.status or not isinstance(self.get("statusMessage"), str)

    @property
    def is_transient(self) -> bool:
        """Whether a correct server can answer so now and then, as when its model's provider has a bad moment."""
        return self.outcome in UNAVAILABLE or (self.outcome == 500 and self.request.may_generate)

    @property
    def outcome(self) -> int:
        """The HTTP status, or the one that a stream's error event carries."""
        if self.is_stream and self.failed:
            inner = str(self.get("status"))
            if re.fullmatch(r"[0-9]{3}", inner):
                return int(inner)
        return self.status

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
        spoken = [self.get("content")]
        for message in self.items("messages"):
            spoken.append(dig(message, "content"))
        for audience in range(len(self.items("outputData", "audiences"))):
            for answer in self.items("outputData", "audiences", audience, "answers"):
                spoken.append(dig(answer, "message"))
        return "\n".join(text for text in spoken if isinstance(text, str))

    @cached_property
    def events(self) -> list[Event]:
        if not self.is_stream:
            return []
        events = []
        name = "message"
        data: list[str] = []
        # What follows the last line break is incomplete, and so no line.
        for line in re.split(r"\r\n|\r|\n", self.text.removeprefix("\ufeff"))[:-1]:
            key, _, value = line.partition(":")
            if key == "event":
                name = value.removeprefix(" ")
            elif key == "data":
                data.append(value.removeprefix(" "))
            elif not line:
                if data:
                    events.append(Event(name, decode_json("\n".join(data))))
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
    """What lies at `path` in a JSON value, or ABSENT."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, ABSENT)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return ABSENT
    return value


def decode_json(source: str | bytes) -> Any:
    """The value of a JSON text, or ABSENT. Bytes must be UTF-8, as RFC 8259 demands."""

    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    try:
        text = source.decode() if isinstance(source, bytes) else source
        return json.loads(text, parse_constant=refuse)
    except (ValueError, RecursionError):
        return ABSENT


class Transport(Protocol):
    def send(self, request: Request) -> Reply: ...
