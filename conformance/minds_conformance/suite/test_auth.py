import pytest

from minds_conformance.checks.bodies import ask
from minds_conformance.checks.chats import on_every_route, open_chat
from minds_conformance.checks.expect import expect, given
from minds_conformance.checks.facts import unknown_id
from minds_conformance.client.api import Api
from minds_conformance.client.request import Credentials
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.samples import anonymous


def _expect_401_everywhere(owner: Api, intruder: Api, what: str) -> None:
    """On a real chat and Mind, so that nothing but the key can be the reason."""
    for route, send in on_every_route(intruder, open_chat(owner).id, owner.mind).items():
        reply = send()
        # A target without model connections has no such route, whatever the key.
        if not (reply.status == 404 and reply.request.method == "GET" and owner.list_connections().status == 404):
            expect(reply, f"{route} with {what}").status(401)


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
@pytest.mark.parametrize("form", ["Bearer", "Basic {}", "{}"], ids=["no key", "another scheme", "no scheme"])
def test_a_header_without_a_bearer_key_is_refused(owner: Api, form: str) -> None:
    key = owner.session.settings.keys["owner"]
    shell = form.format(f"${key.variable}")
    _expect_401_everywhere(owner, _with_header(owner, form.format(key.value), shell), f"'{shell}'")


@requirement("auth.no-effect")
def test_a_refused_delete_leaves_the_chat(owner: Api) -> None:
    chat = open_chat(owner)
    intruders = anonymous(owner), _with_header(owner, "Bearer minds_unknown", "Bearer minds_unknown")
    attempts = [given(intruder.delete_chat(chat.id)).status(401).reply for intruder in intruders]
    expect(chat.delete(), "the owner's own delete afterwards").after(*attempts).succeeded()
