"""The control API from Python."""

from functools import cached_property
from http.client import HTTPConnection, HTTPSConnection
from typing import Any, Literal, Self, TypedDict
from urllib.parse import quote, urlsplit

import msgspec
from msgspec import UNSET, Struct

from minds_mock.sandbox.faults import FaultKind
from minds_mock.sandbox.journal import Entry

Status = Literal["queued", "running", "completed", "failed"]

TIMEOUT = 30


class Reply(TypedDict, total=False):
    content: str
    parsed: Any
    tool_calls: list[dict[str, Any]]
    citations: list[dict[str, Any]]
    value: str


class Journal(list[Entry]):
    """The entries, oldest first."""

    dropped = 0  # older ones that did not fit in memory


class _JournalBody(Struct):
    entries: list[Entry]
    dropped: int


class ControlError(Exception):
    """The mock refused a command. The message says why."""


class UnusedError(AssertionError):
    """A script or a fault was not used. The message says which, and why."""


class Sandbox:
    """A private copy of a mock's world. Point a client at `base_url` with `api_key`.

    The end of a `with` block deletes it, after `verify` unless `allow_unused` is set.
    """

    def __init__(self, base_url: str, *, seed: int | None = None, allow_unused: bool = False) -> None:
        self.base_url = base_url.rstrip("/")
        self.allow_unused = allow_unused
        self._path = "/_mock/sandboxes"
        created = msgspec.json.decode(self._send("POST", "" if seed is None else f"?seed={seed}"))
        self.id: str = created["id"]
        self.api_key: str = created["apiKey"]
        self.keys: dict[str, str] = created["keys"]
        self.mind_id: str = created["mindId"]
        self._path += f"/{self.id}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None and not self.allow_unused:
                self.verify()
        finally:
            self.close()

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.api_key}"}

    @cached_property
    def mind_ids(self) -> dict[str, str]:
        return self._ids("mindIds")

    @cached_property
    def audience_ids(self) -> dict[str, str]:
        return self._ids("audienceIds")

    @cached_property
    def connection_ids(self) -> dict[str, str]:
        return self._ids("connectionIds")

    def script(
        self,
        *replies: str | Reply,
        mind: str | None = None,
        mind_name: str | None = None,
        operation: Literal["sendMessage", "createCompletion", "askStudy"] | None = None,
        contains: str | None = None,
        equals: str | None = None,
        system: str | None = None,
        always: bool = False,
        optional: bool = False,
    ) -> str:
        """Has matching questions answered with `replies`, one each. Returns the script's id in the journal."""
        added = self._send(
            "POST",
            "/scripts",
            replies=[{"content": reply} if isinstance(reply, str) else reply for reply in replies],
            mind=mind,
            mindName=mind_name,
            operation=operation,
            contains=contains,
            equals=equals,
            system=system,
            always=always,
            optional=optional,
        )
        return str(msgspec.json.decode(added)["id"])

    def fail(
        self,
        kind: FaultKind,
        *,
        times: int = 1,
        seconds: float = 1,
        operation: str | None = None,
        method: str | None = None,
        path: str | None = None,
        optional: bool = False,
    ) -> None:
        """Makes the next requests fail. `seconds` is the length of a delay, or the Retry-After of a rate limit."""
        where = {"operation": operation, "method": method, "path": path}
        self._send("POST", "/faults", kind=kind, times=times, seconds=seconds, optional=optional, **where)

    def respond(
        self,
        status: int = 200,
        *,
        body: str = "",
        json: Any = UNSET,
        headers: dict[str, str] | None = None,
        times: int = 1,
        operation: str | None = None,
        method: str | None = None,
        path: str | None = None,
        optional: bool = False,
    ) -> None:
        """Gives the next requests exactly this response, also on a path that the mock does not serve."""
        headers = {name.lower(): value for name, value in (headers or {}).items()}
        if json is not UNSET:
            body = msgspec.json.encode(json).decode()
            headers.setdefault("content-type", "application/json")
        response = {"status": status, "headers": headers, "body": body}
        where = {"operation": operation, "method": method, "path": path}
        self._send("POST", "/faults", kind="raw_response", response=response, times=times, optional=optional, **where)

    def verify(self) -> None:
        """Raises `UnusedError` if a one-off script has replies left, or a fault has never struck."""
        self._send("POST", "/verify")

    def journal(self) -> Journal:
        body = msgspec.json.decode(self._send("GET", "/journal"), type=_JournalBody)
        journal = Journal(body.entries)
        journal.dropped = body.dropped
        return journal

    def advance_clock(self, seconds: float) -> None:
        self._send("POST", "/clock", seconds=seconds)

    def revoke_grant(self, mind_or_audience_id: str, *, account: str = "owner") -> None:
        self._send("POST", "/revocations", id=mind_or_audience_id, account=account)

    def set_limits(
        self,
        *,
        responses: int | None = None,
        rate_limit: int | None = None,
        max_chats: int | None = None,
        max_minds: int | None = None,
        account: str = "owner",
    ) -> None:
        self._send(
            "PATCH",
            f"/accounts/{quote(account)}",
            responses=responses,
            rateLimit=rate_limit,
            maxChats=max_chats,
            maxMinds=max_minds,
        )

    def transfer_chat(self, chat_id: str, *, to: str = "other") -> None:
        self._send("PATCH", f"/chats/{quote(chat_id)}", owner=to)

    def set_training(self, mind_id: str, status: Status) -> None:
        self._send("PATCH", f"/minds/{quote(mind_id)}", training=status)

    def set_ingestion(self, item_id: str, status: Status) -> None:
        self._send("PATCH", f"/knowledge/{quote(item_id)}", ingestion=status)

    def set_web_search(self, enabled: bool, *, workspace: str = "studio") -> None:
        self._send("PATCH", f"/workspaces/{quote(workspace)}", webSearch=enabled)

    def bump_revision(self, connection_id: str) -> int:
        bumped = self._send("POST", f"/connections/{quote(connection_id)}/revisions")
        return int(msgspec.json.decode(bumped)["revision"])

    def reset(self) -> None:
        self._send("POST", "/reset")

    def close(self) -> None:
        self._send("DELETE", "")

    def _ids(self, field: str) -> dict[str, str]:
        """Returns ids by their handles in the fixtures."""
        return dict(msgspec.json.decode(self._send("GET", ""))[field])

    def _send(self, method: str, path: str, /, **fields: object) -> bytes:
        # http.client, as it ignores proxy variables and the libraries with which tests stub their own HTTP.
        body = msgspec.json.encode({name: value for name, value in fields.items() if value is not None})
        address = urlsplit(self.base_url)
        connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
        connection = connect(address.netloc, timeout=TIMEOUT)
        try:
            target = address.path + self._path + path
            connection.request(method, target, body if fields else None, {"Content-Type": "application/json"})
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        if response.status == 409:
            raise UnusedError(_reason(response.status, content))
        if response.status >= 300:
            raise ControlError(_reason(response.status, content))
        return content


def _reason(status: int, content: bytes) -> str:
    try:
        return str(msgspec.json.decode(content)["statusMessage"])
    except (msgspec.DecodeError, LookupError, TypeError):
        return f"status {status} without the mock's error body; is this the URL of a minds-mock?"
