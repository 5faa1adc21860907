from collections.abc import Callable
from functools import partial

from minds_conformance.checks.bodies import HELLO, MAX_BYTES, NOTE, Json, ask, oversized, padded
from minds_conformance.checks.chats import Chat, open_chat, selection
from minds_conformance.checks.expect import expect, given, separately
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import first_note
from minds_conformance.checks.twins import given_completions_work, given_creating_works, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import each_kind, free, full

pytestmark = free

# Each is one byte over as sent, and within the limit by some other way of counting.
FILLERS = {"letters": "x", "escapes": "\\u0041", "two-byte characters": "é", "white space": " "}
MESSAGE = {"content": HELLO}


def _expect_exact_limit(api: Api, send: Callable[[Api, bytes], Reply], body: Json) -> None:
    with separately() as check:
        with check():
            expect(send(api, padded(body, MAX_BYTES, " ")), "exactly 1 MiB").succeeded()
        with check():
            expect(send(api.using(chunked=True), padded(body, MAX_BYTES, " ")), "exactly 1 MiB, chunked").succeeded()
        # This text grows when a server encodes it again to measure it. It is in a field that a server may refuse.
        if send(api, padded(body, 1000, "é")).ok:
            expect(send(api, padded(body, MAX_BYTES, "é")), "exactly 1 MiB of two-byte characters").succeeded()


def _expect_413(api: Api, send: Callable[[Api, bytes], Reply], body: Json) -> None:
    bodies = {}
    for name, filling in FILLERS.items():
        bodies[f"1 MiB and a byte, of {name}"] = padded(body, MAX_BYTES + 1, filling)
    with separately() as check:
        with check():
            expect_all_refused(partial(send, api), bodies, 413)
        with check():
            expect(send(api.using(chunked=True), oversized(body)), "1 MiB and a byte, chunked").status(413)


def _to(chat: Chat) -> Callable[[Api, bytes], Reply]:
    return lambda api, body: api.send(chat.id, body)


@requirement("size.at-limit")
def test_creating_accepts_a_mebibyte(owner: Api) -> None:
    given_creating_works(owner)
    _expect_exact_limit(owner, Api.create_chat, selection(owner))


@requirement("size.at-limit")
def test_sending_accepts_a_mebibyte(owner: Api) -> None:
    chat = open_chat(owner)
    given(first_note(owner, "single")).succeeded()
    _expect_exact_limit(owner, _to(chat), NOTE)


@requirement("size.over-limit")
@each_kind
def test_creating_refuses_one_byte_more(owner: Api, kind: str) -> None:
    given_creating_works(owner, kind)
    _expect_413(owner, Api.create_chat, selection(owner, kind))


@requirement("size.over-limit")
@each_kind
def test_sending_refuses_one_byte_more(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    chat = open_chat(owner, kind)
    _expect_413(owner, _to(chat), MESSAGE)
    expect(chat.send(oversized(NOTE)), "an oversized note").status(413)


@requirement("size.before-lookup")
def test_size_comes_before_the_lookup(owner: Api) -> None:
    given_creating_works(owner)
    for api, how in ((owner, ""), (owner.using(chunked=True), ", chunked")):
        expect(api.create_chat(oversized({"mindId": unknown_id()})), f"an unknown Mind{how}").status(413)
        expect(api.send(unknown_id(), oversized(MESSAGE)), f"an unknown chat{how}").status(413)
    expect(owner.create_chat(oversized({"audienceIds": [unknown_id()]})), "an unknown Audience").status(413)


@requirement("size.before-lookup")
def test_size_comes_before_the_owner_check(owner: Api, other: Api) -> None:
    chat = open_chat(owner)
    expect(other.send(chat.id, oversized(MESSAGE)), "someone else's chat").status(413)


@requirement("size.before-plan")
def test_size_comes_before_the_allowance(exhausted: Api, public_mind: str) -> None:
    expect(open_chat(exhausted).send(oversized(MESSAGE))).status(413)
    expect(exhausted.create_chat(oversized({"mindId": public_mind}))).status(413)


@requirement("size.before-plan")
def test_size_comes_before_the_chat_cap(chat_capped: Api, public_mind: str) -> None:
    expect(chat_capped.create_chat(oversized({"mindId": public_mind}))).status(413)


@requirement("size.over-limit")
def test_size_comes_before_what_the_body_holds(owner: Api) -> None:
    given_creating_works(owner)
    bodies = {"an oversized body without its required field": oversized({"name": "Nobody"})}
    with separately() as check:
        for send in (owner.create_chat, open_chat(owner).send):
            with check():
                expect_all_refused(send, bodies, 413)


@requirement("size.completion")
@full
def test_a_completion_accepts_a_mebibyte(owner: Api) -> None:
    given_completions_work(owner)
    expect(owner.complete(padded(ask(), MAX_BYTES, " ")), "exactly 1 MiB").status(200)


@requirement("size.completion")
def test_a_completion_refuses_one_byte_more(owner: Api) -> None:
    given_completions_work(owner)
    _expect_413(owner, Api.complete, ask())
