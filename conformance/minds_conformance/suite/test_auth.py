from collections.abc import Callable
from functools import partial

import pytest

from minds_conformance.checks.bodies import ask
from minds_conformance.checks.chats import anonymous, on_every_route, open_chat
from minds_conformance.checks.expect import expect, given, separately
from minds_conformance.checks.facts import unknown_id
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.client.request import Credentials
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import free

pytestmark = free


def _expect_401(owner: Api, requests: dict[str, Callable[[], Reply]], what: str) -> None:
    with separately() as check:
        for route, send in requests.items():
            reply = send()
            # A target without model connections has no such route, whatever the key.
            if reply.status == 404 and reply.request.method == "GET" and owner.list_connections().status == 404:
                continue
            with check():
                expect(reply, f"{route} with {what}").status(401)


def _expect_401_everywhere(owner: Api, intruder: Api, what: str) -> None:
    """On a real chat and Mind, so that nothing but the key can be the reason."""
    _expect_401(owner, on_every_route(intruder, open_chat(owner).id, owner.mind), what)


def _with_header(owner: Api, header: str, shell: str) -> Api:
    return owner.using(account=None, credentials=Credentials(header, shell))


@requirement("auth.missing")
def test_a_request_without_a_key_is_refused(owner: Api) -> None:
    _expect_401_everywhere(owner, anonymous(owner), "no key")


@requirement("auth.missing")
def test_a_public_mind_needs_a_key_too(owner: Api, public_mind: str) -> None:
    expect(anonymous(owner).complete(ask(), public_mind)).status(401)
    expect(anonymous(owner).create_chat({"mindId": public_mind})).status(401)


@requirement("auth.missing")
def test_a_greeting_needs_a_key_too(owner: Api) -> None:
    expect(anonymous(owner).complete({})).status(401)


@requirement("auth.unknown")
def test_an_invented_key_is_refused(owner: Api) -> None:
    header = f"Bearer minds_{unknown_id().replace('-', '')}"
    _expect_401_everywhere(owner, _with_header(owner, header, header), "an invented key")


@requirement("auth.unknown")
def test_a_key_that_is_nearly_right_is_refused(owner: Api) -> None:
    key = owner.session.settings.keys["owner"]
    near_misses = {
        f"${{{key.variable}}}x": key.value + "x",
        f"${{{key.variable}%?}}": key.value[:-1],
        f"${{{key.variable}%?}}#": key.value[:-1] + "#",
        f"$(printenv {key.variable} | tr a-zA-Z A-Za-z)": key.value.swapcase(),
    }
    real = {each.value for each in owner.session.settings.keys.values()}
    for shell, value in near_misses.items():
        if value and value not in real:
            intruder = _with_header(owner, f"Bearer {value}", f"Bearer {shell}")
            expect(intruder.create_chat({"mindId": owner.mind}), f"the key {shell}").status(401)


@requirement("auth.malformed")
@pytest.mark.parametrize("header", ["Bearer", "Basic dXNlcjpwYXNz"], ids=["no key", "another scheme"])
def test_a_header_without_a_key_is_refused(owner: Api, header: str) -> None:
    _expect_401_everywhere(owner, _with_header(owner, header, header), f"'{header}'")


@requirement("auth.scheme")
@pytest.mark.parametrize("form", ["Basic {}", "{}"], ids=["another scheme", "no scheme"])
def test_a_valid_key_needs_the_bearer_scheme(owner: Api, form: str) -> None:
    key = owner.session.settings.keys["owner"]
    shell = form.format(f"${key.variable}")
    _expect_401_everywhere(owner, _with_header(owner, form.format(key.value), shell), f"'{shell}'")


@requirement("auth.missing")
def test_the_key_comes_before_the_lookup(owner: Api) -> None:
    """A 404 would tell a stranger which ids exist."""
    _expect_401(owner, on_every_route(anonymous(owner)), "no key and an unknown id")


@requirement("auth.before-body")
def test_the_key_comes_before_the_body(owner: Api) -> None:
    stranger = anonymous(owner)
    requests: dict[str, Callable[[], Reply]] = {
        "creating a chat": partial(stranger.create_chat, {}),
        "a message": partial(stranger.send, open_chat(owner).id, {}),
        "a completion": partial(stranger.complete, ask(model="my-model")),
    }
    _expect_401(owner, requests, "no key and an invalid body")


@requirement("auth.no-effect")
def test_a_refused_delete_leaves_the_chat(owner: Api) -> None:
    chat = open_chat(owner)
    intruders = anonymous(owner), _with_header(owner, "Bearer minds_unknown", "Bearer minds_unknown")
    attempts = [intruder.delete_chat(chat.id) for intruder in intruders]
    for attempt in attempts:
        given(attempt).status(401)
    expect(chat.delete(), "the owner's own delete afterwards").after(*attempts).succeeded()
