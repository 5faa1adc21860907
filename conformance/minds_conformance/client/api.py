"""The API's operations, as one account."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from minds_conformance.client.reply import Credentials, Reply, Request, decode_json
from minds_openapi.spec import api_spec

if TYPE_CHECKING:
    from minds_conformance.client.session import Session

Body = Any  # a JSON value, or bytes to send as they are


@dataclass(frozen=True)
class Api:
    session: Session
    account: str | None
    credentials: Credentials | None
    content_type: str = "application/json"
    chunked: bool = False
    patient: bool = True
    urgent: bool = False

    def __repr__(self) -> str:
        return f"Api({self.account})"

    @property
    def mind(self) -> str:
        """The Mind that this account uses unless a test names another."""
        minds = self.session.settings.target.minds
        return minds.default if self.account in ("owner", None) else minds.public or minds.default

    def but(self, **changes: Any) -> Api:
        return replace(self, **changes)

    def create_chat(self, body: Body) -> Reply:
        return self.call("createChat", body=body)

    def send(self, chat_id: str, body: Body) -> Reply:
        return self.call("sendMessage", chat_id, body=body, generations=self.session.voices(chat_id))

    def delete_chat(self, chat_id: str) -> Reply:
        return self.call("deleteChat", chat_id)

    def complete(self, body: Body, mind: str | None = None) -> Reply:
        return self.call("createCompletion", self.mind if mind is None else mind, body=body, generations=1)

    def list_connections(self, **query: str) -> Reply:
        return self.call("listModelConnections", query=query)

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
        return self.session.send(
            Request(
                operation=operation_id,
                method=operation.method,
                path=operation.path.format(chatId=segment, mindId=segment) + (f"?{urlencode(query)}" if query else ""),
                account=self.account,
                credentials=self.credentials,
                content=body if isinstance(body, bytes) else json.dumps(body).encode() if operation.body else None,
                body=_value_of(body),
                chat_id=path_id if "{chatId}" in operation.path else None,
                content_type=self.content_type,
                chunked=self.chunked,
                generations=generations,
                patient=self.patient,
                urgent=self.urgent,
            )
        )


def _value_of(body: Body) -> Any:
    return decode_json(body.decode(errors="replace")) if isinstance(body, bytes) else body
