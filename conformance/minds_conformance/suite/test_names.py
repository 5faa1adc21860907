import re
from collections.abc import Callable
from functools import partial

import pytest

from minds_conformance.checks.bodies import HELLO, NAME_FIELDS, ask
from minds_conformance.checks.chats import asker, expect_all_refused, open_chat
from minds_conformance.checks.expect import TRIES, eventually, expect, given, show
from minds_conformance.checks.facts import expect_answer, random_word, reworded
from minds_conformance.checks.replies import (
    MAX_NAME,
    completion,
    completion_with,
    created,
    first_reply,
    given_completions_work,
    given_messages_work,
    message_with,
)
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import case, lengthy, needs, requirement
from minds_conformance.suite.support.cases import each_generating_route, each_kind
from minds_conformance.target import Target

WHO_AM_I = "Please greet me by name. What is my name?"


@shared
def _named(owner: Api, route: str, field: str) -> tuple[str, Reply]:
    """A random name, and the first reply that has it or else the last of the tries."""
    ask_there, name = asker(owner, route), random_word(owner)
    for attempt in range(TRIES):
        reply = ask_there(reworded(WHO_AM_I, attempt), **{field: name})
        if reply.status != 200 or name in reply.said:
            break
    return name, reply


@requirement("names.accepted")
def test_a_completion_accepts_a_name_null_or_nothing(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, endUserName="Zoë O'Neill"), "a name").status(200)
    for field in NAME_FIELDS:
        for value in (None, ""):
            expect(completion_with(owner, **{field: value}), f"{field}: {show(value)}").status(200)


@requirement("names.accepted")
def test_a_chat_accepts_a_name_null_or_nothing(owner: Api) -> None:
    given_messages_work(owner)
    expect(_named(owner, "chat", "endUserName")[1], "a name").status(200)
    for value in (None, ""):
        expect(message_with(owner, endUserName=value), f"endUserName: {show(value)}").status(200)


@requirement("names.accepted")
@each_kind
def test_every_kind_of_chat_accepts_null(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    expect(message_with(owner, kind, userName=None)).status(200)


@shared
def _after_a_name(owner: Api, route: str) -> tuple[str, Reply, Reply]:
    """A request with a name, then one without. In a chat the first is a note, so the name is in no reply."""
    name, ask_there = random_word(owner), asker(owner, route)
    first = ask_there(HELLO, endUserName=name, **({"role": "system"} if route == "chat" else {}))
    return name, given(first).status(200).reply, ask_there(WHO_AM_I)


UNNAMED: dict[str, Callable[[Api], list[Reply]]] = {
    "completion": lambda owner: [
        _after_a_name(owner, "completion")[2],
        completion(owner, {}),
        *(completion_with(owner, **{field: value}) for field in NAME_FIELDS for value in (None, "")),
    ],
    "single": lambda owner: [
        _after_a_name(owner, "chat")[2],
        *(message_with(owner, endUserName=value) for value in (None, "")),
    ],
    "multi": lambda owner: [first_reply(owner, "multi")],
    "study": lambda owner: [first_reply(owner, "study")],
}


@requirement("names.neutral")
@pytest.mark.parametrize(
    "kind", ["completion", "single", case("multi", "minds.second"), case("study", "audiences.default")]
)
def test_the_holders_name_is_not_used(owner: Api, holder_name: str, kind: str) -> None:
    """The first name counts too, unless a Mind has it. It can be an ordinary word, hence the tries."""
    minds = show(created(owner, "multi" if kind == "multi" else "single").get("data", "minds"))
    names = [name for name in (holder_name, holder_name.split()[0]) if name not in minds and len(name) > 2]

    def attempt(first: Reply, number: int) -> None:
        body = first.request.body
        if number:
            first = owner.complete(body) if kind == "completion" else open_chat(owner, kind).send(body)
        said = given(first).status(200).reply.said
        used = any(re.search(rf"\b{re.escape(name)}\b", said) for name in names)
        expect(first).that(not used, "an answer without the account holder's name", show(said), Miss)

    for reply in UNNAMED[kind](owner):
        eventually(partial(attempt, reply))


@requirement("names.used")
@needs("recall")
@each_generating_route
def test_the_mind_knows_the_name(owner: Api, route: str) -> None:
    name, reply = _named(owner, route, "endUserName")
    expect(reply).mentions(name)


@requirement("names.used")
@needs("recall")
def test_several_minds_know_the_name(owner: Api, second_mind: str) -> None:
    name = random_word(owner)
    expect_answer(partial(open_chat(owner, "multi").say, endUserName=name), WHO_AM_I, name)


@requirement("names.aliases")
@each_generating_route
@lengthy(3)
def test_the_aliases_work_alike(owner: Api, target: Target, route: str) -> None:
    """The guide does not promise that a name is used. But if one spelling works, all must."""
    tried = {field: _named(owner, route, field) for field in NAME_FIELDS}
    given(tried["endUserName"][1]).status(200)
    works = next((field for field, (name, reply) in tried.items() if name in reply.said), None)
    for field, (name, reply) in tried.items():
        verifier = expect(reply, field).status(200)
        if works and target["recall"]:
            verifier.after(tried[works][1]).mentions(name)


@requirement("names.per-request")
@each_generating_route
def test_a_name_is_not_kept(owner: Api, route: str) -> None:
    name, first, second = _after_a_name(owner, route)
    expect(second).after(first).omits(name)


@requirement("names.length")
def test_a_chat_refuses_a_long_name(owner: Api) -> None:
    chat = open_chat(owner)
    given_messages_work(owner)
    expect(message_with(owner, endUserName="É" * MAX_NAME), f"{MAX_NAME} characters").status(200)
    too_long = {f"a longer {field}": {"content": HELLO, field: "N" * (MAX_NAME + 1)} for field in NAME_FIELDS}
    expect_all_refused(chat.send, too_long)


@requirement("names.length")
def test_a_completion_cuts_a_long_name(owner: Api) -> None:
    given_completions_work(owner)
    name = "N" * (MAX_NAME + 1 - len(word := random_word(owner))) + word
    expect(owner.complete(ask(WHO_AM_I, endUserName=name))).omits(word)
