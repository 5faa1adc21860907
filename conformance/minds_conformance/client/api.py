"""The API's operations, as one account."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import quote, urlencode

from minds_conformance.client.reply import Reply, decode_json
from minds_conformance.client.request import Credentials, Request
from minds_conformance.client.session import Session
from minds_openapi.spec import api_spec

Body = Any  # a JSON value, or bytes to send as they are


@dataclass(frozen=True)
class Api:
    session: Session
    account: str | None
    credentials: Credentials | None
    content_type: str = "application/json"
    headers: tuple[tuple[str, str], ...] = ()
    chunked: bool = False
    waits_out_429: bool = True

    @classmethod
    def of(cls, session: Session, account: str = "owner") -> Self:
        """The API as one of the target file's accounts."""
        return cls(session, account, session.credentials(account))

    def __repr__(self) -> str:
        """Tells apart all that sends differently, since it is part of the key of a shared result."""
        return f"Api{(self.account, self.credentials, self.content_type, self.headers, self.chunked)}"

    @property
    def mind(self) -> str:
        """The Mind that this account uses unless a test names another."""
        minds = self.session.settings.target.minds
        if self.account in ("owner", None):
            return minds.default
        return minds.public or minds.default

    def as_account(self, account: str) -> Self:
        return self.of(self.session, account)

    def using(self, **changes: Any) -> Self:
        """A copy that sends its requests differently, such as `using(chunked=True)`."""
        return replace(self, **changes)

    def create_chat(self, body: Body) -> Reply:
        return self.call("createChat", body=body)

    def send(self, chat_id: str, body: Body) -> Reply:
        return self.call("sendMessage", chat_id, body=body, generations=self.session.cost_of_message(chat_id))

    def delete_chat(self, chat_id: str) -> Reply:
        return self.call("deleteChat", chat_id)

    def complete(self, body: Body, mind: str | None = None) -> Reply:
        return self.call("createCompletion", self.mind if mind is None else mind, body=body, generations=1)

    def list_connections(self, **query: str) -> Reply:
        return self.call("listModelConnections", query=query)

    def get(self, path: str, **query: Any) -> Reply:
        """Reads something that is no part of the Chat API, such as `/minds`."""
        request = Request(
            operation=f"GET {path}",
            method="GET",
            path=self._full_path(path, query),
            account=self.account,
            credentials=self.credentials,
            headers=self.headers,
        )
        return self.session.send(request)

    def call(
        self,
        operation_id: str,
        path_id: str = "",
        *,
        body: Body = None,
        query: dict[str, Any] | None = None,
        generations: int = 0,
    ) -> Reply:
        operation = api_spec().operations[operation_id]
        segment = quote(path_id, safe="", errors="surrogatepass")
        path = operation.path.removeprefix("/api/v1").format(chatId=segment, mindId=segment)
        chat_id = path_id if "{chatId}" in operation.path else None
        content = None
        if isinstance(body, bytes):
            content, body = body, decode_json(body)
        elif operation.method == "POST":
            # In UTF-8, as most clients send it. Only a lone surrogate has to be an escape.
            content = json.dumps(body, ensure_ascii=False).encode(errors="backslashreplace")
        request = Request(
            operation=operation_id,
            method=operation.method,
            path=self._full_path(path, query),
            account=self.account,
            credentials=self.credentials,
            content=content,
            body=body,
            chat_id=chat_id,
            content_type=self.content_type,
            headers=self.headers,
            chunked=self.chunked,
            generations=generations,
            changes_chat=chat_id is not None and self.session.knows_chat(chat_id),
            waits_out_429=self.waits_out_429,
        )
        return self.session.send(request)

    def _full_path(self, path: str, query: dict[str, Any] | None) -> str:
        full_path = self.session.settings.api_prefix + path
        return f"{full_path}?{urlencode(query)}" if query else full_path
