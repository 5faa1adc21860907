import re

import pytest

from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.harness.expect import TRIES, eventually, expect, given, show
from minds_conformance.harness.marks import needs, requirement
from minds_conformance.harness.sharing import shared
from minds_conformance.outcomes import Miss
from minds_conformance.suite.support.bodies import HELLO, NAME_FIELDS, Json, ask
from minds_conformance.suite.support.cases import each_generating_route
from minds_conformance.suite.support.chats import Chat, asker, expect_all_refused
from minds_conformance.suite.support.facts import random_word, reworded
from minds_conformance.suite.support.replies import (
    completion_with,
    created,
    given_completions_work,
    given_messages_work,
)
from minds_conformance.target import Target
from minds_openapi.spec import api_spec

WHO_AM_I = "Please greet me by name. What is my name?"
NO_NAME: dict[str, Json] = {"absent": {}, "null": {"endUserName": None}, "empty": {"endUserName": ""}}
MAX_NAME: int = api_spec().schema("ShortEndUserName")["maxLength"]


@shared
def _named(owner: Api, route: str, field: str) -> tuple[str, Reply]:
    """A random name, and the first reply that has it or else the last of the tries."""
    ask_there, name = asker(owner, route), random_word()
    for attempt in range(TRIES):
        reply = ask_there(reworded(WHO_AM_I, attempt), **{field: name})
        if reply.status != 200 or name in reply.said:
            break
    return name, reply


@shared
def _unnamed(owner: Api, route: str, form: str, attempt: int) -> Reply:
    return asker(owner, route)(WHO_AM_I, **NO_NAME[form])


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
    for form in ("null", "empty"):
        expect(_unnamed(owner, "chat", form, 0), f"a name that is {form}").status(200)


@requirement("names.neutral")
@each_generating_route
@pytest.mark.parametrize("form", NO_NAME)
def test_the_holders_name_is_not_used(owner: Api, holder_name: str, route: str, form: str) -> None:
    """The first name counts too, unless the Mind has it as well. It can be an ordinary word, hence the tries."""
    own_name = str(created(owner, "single").get("data", "minds", 0, "name"))
    names = [name for name in (holder_name, holder_name.split()[0]) if name not in own_name and len(name) > 2]

    def attempt(number: int) -> None:
        reply = given(_unnamed(owner, route, form, number)).status(200).reply
        used = any(re.search(rf"\b{re.escape(name)}\b", reply.said) for name in names)
        expect(reply).that(not used, "an answer without the account holder's name", show(reply.said), Miss)

    eventually(attempt)


@requirement("names.used")
@needs("recall")
@each_generating_route
def test_the_mind_knows_the_name(owner: Api, route: str) -> None:
    name, reply = _named(owner, route, "endUserName")
    expect(reply).mentions(name)


@requirement("names.aliases")
@each_generating_route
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
def test_a_name_is_not_kept(owner: Api) -> None:
    name = random_word()
    first = given(owner.complete(ask(WHO_AM_I, endUserName=name))).status(200).reply
    expect(owner.complete(ask(WHO_AM_I))).after(first).omits(name)


@requirement("names.length")
def test_a_chat_refuses_a_long_name(owner: Api, chat: Chat) -> None:
    given_messages_work(owner)
    expect(chat.say(endUserName="N" * MAX_NAME), f"{MAX_NAME} characters").status(200)
    too_long = {f"a longer {field}": {"content": HELLO, field: "N" * (MAX_NAME + 1)} for field in NAME_FIELDS}
    expect_all_refused(chat.send, too_long)


@requirement("names.length")
def test_a_completion_cuts_a_long_name(owner: Api) -> None:
    given_completions_work(owner)
    name = "N" * (MAX_NAME + 1 - len(word := random_word())) + word
    expect(owner.complete(ask(WHO_AM_I, endUserName=name))).omits(word)
