from minds_conformance.checks.bodies import HELLO, NOTE, ask
from minds_conformance.checks.chats import expect_all_refused, open_chat
from minds_conformance.checks.expect import expect, given
from minds_conformance.checks.replies import (
    completion_with,
    first_note,
    given_completions_work,
    given_messages_work,
)
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.samples import check_samples

CHARSET = "application/json; charset=utf-8"
NOT_OBJECTS = {"cut-off JSON": b'{"name": "x", ', "plain text": b"hello", "an array": b"[1]", "a string": b'"hello"'}


@requirement("responses.shape")
def test_successes_have_the_guides_shape(owner: Api) -> None:
    check_samples(owner, "responses.shape")


@requirement("responses.vendor-shape")
def test_successes_have_the_vendors_fields(owner: Api) -> None:
    check_samples(owner, "responses.vendor-shape")


@requirement("errors.envelope")
def test_errors_have_the_envelope(owner: Api) -> None:
    check_samples(owner, "errors.envelope")


@requirement("errors.vendor-fields")
def test_errors_have_the_vendors_fields(owner: Api) -> None:
    check_samples(owner, "errors.vendor-fields")


@requirement("errors.broken-json")
def test_a_body_that_is_no_json_object_is_refused(owner: Api) -> None:
    chat = open_chat(owner)
    given_messages_work(owner)
    given_completions_work(owner)
    for send in (owner.create_chat, chat.send, owner.complete):
        expect_all_refused(send, NOT_OBJECTS, status=None)


@requirement("errors.chat-id")
def test_a_chat_id_must_be_a_uuid(owner: Api) -> None:
    expect(owner.send("not-a-uuid", {"content": HELLO})).status(400)
    expect(owner.delete_chat("not-a-uuid")).status(400)


@requirement("requests.unknown-fields")
def test_unknown_fields_are_ignored(owner: Api) -> None:
    chat = open_chat(owner)
    given(first_note(owner, "single")).succeeded()
    given_completions_work(owner)
    unknown = {"conformanceProbe": {"unknown": True}}
    expect(owner.create_chat({"mindId": owner.mind, **unknown})).succeeded()
    expect(chat.send(NOTE | unknown)).succeeded()
    expect(completion_with(owner, **unknown)).succeeded()


@requirement("requests.charset")
def test_a_charset_is_accepted(owner: Api) -> None:
    chat = open_chat(owner)
    given(first_note(owner, "single")).succeeded()
    given_completions_work(owner)
    api = owner.using(content_type=CHARSET)
    expect(api.create_chat({"mindId": owner.mind})).succeeded()
    expect(api.send(chat.id, NOTE)).succeeded()
    expect(api.complete(ask())).succeeded()


@requirement("cache.private")
def test_chat_responses_cannot_be_cached(owner: Api) -> None:
    check_samples(owner, "cache.private")


@requirement("cache.exact")
def test_chat_responses_are_private_no_store(owner: Api) -> None:
    check_samples(owner, "cache.exact")


@requirement("cache.delete")
def test_delete_responses_are_private_no_store(owner: Api) -> None:
    check_samples(owner, "cache.delete")
