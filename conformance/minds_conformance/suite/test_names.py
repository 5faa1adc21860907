"""The end user's name."""

import re
from functools import partial
from itertools import product

import pytest

from minds_conformance.checks.bodies import HELLO, NAME_FIELDS, NOTE, WHO_AM_I, Json, ask, turn
from minds_conformance.checks.bundles import MAX_NAME, completion_with, message_with
from minds_conformance.checks.chats import open_chat, selection
from minds_conformance.checks.expect import eventually, expect, given, separately, show
from minds_conformance.checks.facts import Fact, random_word
from minds_conformance.checks.patience import persistently, reworded, told_earlier
from minds_conformance.checks.reading import spoken
from minds_conformance.checks.recall import (
    Scene,
    asked_in,
    expect_fact_seen,
    in_chat,
    on_route,
    replayed_as_completion,
    told,
)
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import completion, created, first_reply, plain_completion
from minds_conformance.checks.twins import given_completions_work, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import lengthy, needs, requirement
from minds_conformance.suite.support.cases import MULTI, STUDY, each_generating_route, each_group_kind, each_kind, full


def _name_fact(owner: Api) -> Fact:
    name = random_word(owner)
    return Fact(f"My name is {name}.", WHO_AM_I, name)


@requirement("names.accepted")
def test_a_completion_accepts_a_name_null_or_nothing(owner: Api) -> None:
    given_completions_work(owner)
    with separately() as check:
        with check():
            expect(completion_with(owner, endUserName="Zoë O'Neill"), "a name").status(200)
        for field, nothing in product(NAME_FIELDS, (None, "")):
            with check():
                expect(completion_with(owner, **{field: nothing}), f"{field}: {show(nothing)}").status(200)


@requirement("names.accepted")
def test_a_chat_accepts_null_or_nothing(owner: Api) -> None:
    given_messages_work(owner)
    with separately() as check:
        for nothing in (None, ""):
            with check():
                expect(message_with(owner, endUserName=nothing), f"endUserName: {show(nothing)}").status(200)


@requirement("names.accepted")
@each_kind
def test_every_kind_of_chat_accepts_null(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    expect(message_with(owner, kind, userName=None)).status(200)


def _replies_without_a_name(owner: Api, kind: str) -> list[Reply]:
    if kind == "completion":
        replies = [plain_completion(owner), completion(owner, {})]
        for field, nothing in product(NAME_FIELDS, (None, "")):
            replies.append(completion_with(owner, **{field: nothing}))
        return replies
    replies = [first_reply(owner, kind)]
    if kind == "single":
        replies += [message_with(owner, endUserName=None), message_with(owner, endUserName="")]
    return replies


@requirement("names.neutral")
@pytest.mark.parametrize("kind", ["completion", "single", MULTI, STUDY])
def test_the_holders_name_is_not_used(owner: Api, holder_name: str, kind: str) -> None:
    """The first name counts too, unless a Mind has it. It can be an ordinary word, hence the tries."""
    minds = show(created(owner, "multi" if kind == "multi" else "single").get("data", "minds"))
    names = [name for name in (holder_name, holder_name.split()[0]) if name not in minds and len(name) > 2]

    def attempt(reply: Reply, number: int) -> None:
        if number > 0:
            send = owner.complete if kind == "completion" else open_chat(owner, kind).send
            reply = send(reply.request.body)
        said = spoken(given(reply).status(200).reply)
        is_used = any(re.search(rf"\b{re.escape(name)}\b", said) for name in names)
        expect(reply).that(not is_used, "an answer without the account holder's name", show(said), Miss)

    for first_try in _replies_without_a_name(owner, kind):
        eventually(partial(attempt, first_try))


@requirement("names.used")
@needs("recall")
@each_generating_route
def test_the_mind_knows_the_name(owner: Api, route: str) -> None:
    fact = _name_fact(owner)
    scene = on_route(owner, route, endUserName=fact.answer)
    other_route = "chat" if route == "completion" else "completion"
    on_the_other_route = asked_in(on_route(owner, other_route, endUserName=fact.answer))

    def recalls_a_stated_name(fact: Fact, _: str, missed: Reply) -> bool:
        return told(owner, told_earlier)(fact, "What is my name?", missed)

    expect_fact_seen(owner, "endUserName", fact, scene.with_controls(on_the_other_route, recalls_a_stated_name))


@requirement("names.used")
@needs("recall")
@each_group_kind
def test_a_group_knows_the_name(owner: Api, kind: str) -> None:
    fact = _name_fact(owner)
    scene = in_chat(owner, selection=selection(owner, kind), endUserName=fact.answer)
    alone = asked_in(in_chat(owner, endUserName=fact.answer))
    expect_fact_seen(owner, "endUserName", fact, scene.with_controls(alone))


@requirement("names.changes")
@needs("recall")
@full
@lengthy(3)
def test_a_later_message_has_its_own_name_or_none(owner: Api) -> None:
    """A model may take the old name from its own reply. The control shows that it does not, given the same history."""
    old, new = _name_fact(owner), _name_fact(owner)
    chats = []

    def attempt(number: int) -> None:
        chats.append(open_chat(owner))
        given(chats[-1].send(turn("Good morning.", endUserName=old.answer))).status(200)
        reply = given(chats[-1].say(reworded(HELLO, number))).status(200).reply
        verifier = expect(reply, "a message without a name")
        verifier.that(not old.is_told_in(reply.said), f"an answer without {show(old.answer)}", show(reply.said), Miss)

    def omits_it_in_a_completion(_: int, missed: Reply) -> bool:
        return not replayed_as_completion(owner)(old, HELLO, missed)

    persistently(owner, attempt, [omits_it_in_a_completion])
    scene = Scene(
        lambda: partial(chats[-1].say, endUserName=new.answer), [asked_in(in_chat(owner, endUserName=new.answer))]
    )
    expect_fact_seen(owner, "a later message's endUserName", new, scene)


@requirement("names.aliases")
@needs("recall")
@each_generating_route
@full
@pytest.mark.parametrize("alias", ["userDisplayName", "userName"])
def test_an_alias_works_alike(owner: Api, route: str, alias: str) -> None:
    fact = _name_fact(owner)
    by_alias: Json = {alias: fact.answer}
    by_its_name = asked_in(on_route(owner, route, endUserName=fact.answer))
    expect_fact_seen(owner, alias, fact, on_route(owner, route, **by_alias).with_controls(by_its_name))


@requirement("names.per-request")
@full
def test_a_chat_keeps_no_name(owner: Api) -> None:
    """The name comes with a note, so that it is in no reply."""
    name = random_word(owner)
    chat = open_chat(owner)
    given(chat.send(NOTE | {"endUserName": name})).status(200)
    expect(chat.say(WHO_AM_I)).omits(name)


@requirement("names.length")
def test_a_chat_refuses_a_long_name(owner: Api) -> None:
    given_messages_work(owner)
    expect(message_with(owner, endUserName="É" * MAX_NAME), f"{MAX_NAME} characters").status(200)
    too_long = {f"a longer {field}": {"content": HELLO, field: "N" * (MAX_NAME + 1)} for field in NAME_FIELDS}
    expect_all_refused(open_chat(owner).send, too_long, 400)


@requirement("names.length")
@full
def test_a_completion_cuts_a_long_name(owner: Api) -> None:
    given_completions_work(owner)
    ending = random_word(owner)
    expect(owner.complete(ask(WHO_AM_I, endUserName=ending.rjust(MAX_NAME + 1, "N")))).omits(ending)
