"""A request to the target."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Credentials(NamedTuple):
    header: str  # the value of Authorization
    shell: str  # the same in a shell, with a variable for the key

    def __repr__(self) -> str:
        return self.shell


@dataclass(frozen=True, kw_only=True)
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
    headers: tuple[tuple[str, str], ...] = ()  # those that a test adds
    chunked: bool = False
    generations: int = 0  # the most that it can cost
    changes_chat: bool = False  # it addresses a real chat, so sending it twice differs from sending it once
    waits_out_429: bool = True
    is_housekeeping: bool = False  # clean-up or a health probe: sent even after the run has stopped

    def sent(self, name: str) -> Any:
        """A field of the body, or None."""
        return self.body.get(name) if isinstance(self.body, dict) else None

    @property
    def may_generate(self) -> bool:
        return self.generations > 0 and self.sent("role") != "system"
