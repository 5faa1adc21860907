"""Chats of each kind, and one request for each route."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minds_conformance.checks.bodies import HELLO, NOTE, Json, ask
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import unknown_id
from minds_conformance.client.api import Api
from minds_conformance.client.chat_register import created_chat_id
from minds_conformance.client.reply import Reply, dig


@dataclass(frozen=True)
class Chat:
    api: Api
    id: str

    def send(self, body: Any) -> Reply:
        return self.api.send(self.id, body)

    def say(self, content: str = HELLO, **fields: Any) -> Reply:
        return self.send({"content": content, **fields})

    def note(self, content: str = NOTE["content"]) -> Reply:
        return self.say(content, role="system")

    def delete(self) -> Reply:
        return self.api.delete_chat(self.id)


def selection(api: Api, kind: str = "single") -> Json:
    """Returns the fields that create a chat of a kind: "single", "multi" or "study"."""
    target = api.session.settings.target
    selections: dict[str, Json] = {
        "single": {"mindId": api.mind},
        "multi": {"mindIds": [api.mind, target.minds.second]},
        "study": {"audienceIds": [target.audiences.default]},
    }
    return selections[kind]


def open_chat(api: Api, kind: str = "single", **selected: Any) -> Chat:
    created = api.create_chat(selected or selection(api, kind))
    chat_id = created_chat_id(created)
    given(created).succeeded().that(chat_id, "data.id", show(created.json))
    return Chat(api, chat_id or "")


def asker(api: Api, route: str, mind: str | None = None) -> Callable[..., Reply]:
    """Returns a function that asks one Mind a question with extra fields: in a "completion", "stream" or "chat"."""
    if route == "chat":
        return open_chat(api, mindId=mind or api.mind).say

    def complete(question: str = HELLO, **fields: Any) -> Reply:
        if route == "stream":
            fields["responseMode"] = "stream"
        return api.complete(ask(question, **fields), mind)

    return complete


def anonymous(api: Api) -> Api:
    return api.using(account=None, credentials=None)


def on_every_route(api: Api, chat_id: str | None = None, mind: str | None = None) -> dict[str, Callable[[], Reply]]:
    """Valid requests. By default they name nothing that exists, so a target that lets them in runs nothing."""
    chat_id = chat_id or unknown_id()
    mind = mind or unknown_id()
    return {
        "creating a chat": lambda: api.create_chat({"mindId": mind}),
        "a message": lambda: api.send(chat_id, {"content": HELLO}),
        "a note": lambda: api.send(chat_id, NOTE),
        "a completion": lambda: api.complete(ask(), mind),
        "listing connections": api.list_connections,
        "a delete": lambda: api.delete_chat(chat_id),
    }


def speakers(reply: Reply) -> list[str]:
    """The ids of the Minds that answered. Only the vendor's document says that an item names its Mind."""
    ids = [dig(item, "mind", "id") for item in reply.items("messages")]
    return [each.lower() for each in ids if isinstance(each, str)]


def expect_listed(created: Reply, field: str, *ids: str) -> None:
    expect(created).succeeded()
    listed = [str(dig(item, "id")).lower() for item in created.items("data", field)]
    expect(created).that(sorted(listed) == sorted(ids), f"data.{field} with the ids {show(ids)}", show(listed))
