"""Chats of each kind, and one request for each route."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minds_conformance.checks.bodies import HELLO, NOTE, Json, ask, override
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import Fact, unknown_id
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

    def tell(self, fact: Fact) -> Reply:
        return given(self.say(fact.statement)).status(200).reply

    def delete(self) -> Reply:
        return self.api.delete_chat(self.id)


def selection(api: Api, kind: str = "single") -> Json:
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
    """Asks one Mind a question with extra fields, as a completion, as a stream or in a new chat."""
    if route == "chat":
        return open_chat(api, mindId=mind or api.mind).say
    mode = {"responseMode": "stream"} if route == "stream" else {}
    return lambda question=HELLO, **fields: api.complete(ask(question, **mode, **fields), mind)


def on_every_route(api: Api, chat_id: str | None = None, mind: str | None = None) -> dict[str, Callable[[], Reply]]:
    """Valid requests. By default they name nothing that exists, so a target that lets them in runs nothing."""
    chat_id, mind = chat_id or unknown_id(), mind or unknown_id()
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
    listed = [str(dig(item, "id")).lower() for item in expect(created).succeeded().reply.items("data", field)]
    expect(created).that(sorted(listed) == sorted(ids), f"data.{field} with the ids {show(ids)}", show(listed))


def expect_completions_refused(owner: Api, bodies: dict[str, Json], status: int | None = 400) -> None:
    """Also tries the first and the last beside other options: checks get lost on the paths that those switch to."""
    expect_all_refused(owner.complete, bodies, status)
    for what in dict.fromkeys([next(iter(bodies)), next(reversed(bodies))]):
        body = bodies[what]
        company = {
            "tool_choice": "none",
            "language": "fr",
            "endUserName": "Kim",
            "response_format": {"type": "json_object"},
        }
        model = {} if body.keys() & {"model", "provider", "modelConnection"} else override("anthropic")
        if "modelConnection" not in body:
            expect_all_refused(owner.complete, {f"{what}, with other options": company | model | body}, status)
        streamed = owner.complete({"responseMode": "stream"} | body)
        expect(streamed, f"{what}, as a stream").that(streamed.failed, "a refusal", f"status {streamed.summary}")


def expect_all_refused(send: Callable[[Any], Reply], bodies: dict[str, Any], status: int | None = 400) -> None:
    """`status` None takes any 4xx. The keys of `bodies` name them in a failure."""
    for what, body in bodies.items():
        verifier = expect(send(body), what)
        verifier.status(status) if status else verifier.refused()
