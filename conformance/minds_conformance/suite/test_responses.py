from minds_conformance.checks.bodies import HELLO, NOTE, ask
from minds_conformance.checks.bundles import UNKNOWN_FIELD, completion_with
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import expect, given, separately
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import first_note
from minds_conformance.checks.twins import given_completions_work, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import free, full, quick
from minds_conformance.suite.support.samples import check_samples

pytestmark = free

CHARSET = "application/json; charset=utf-8"
NOT_JSON = {"cut-off JSON": b'{"name": "x", ', "plain text": b"hello"}
NOT_OBJECTS = {"an array": b"[1]", "a string": b'"hello"'}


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


@requirement("errors.envelope-everywhere")
def test_other_errors_have_the_envelope(owner: Api) -> None:
    check_samples(owner, "errors.envelope-everywhere")


@requirement("errors.bad-request")
def test_an_invalid_request_is_a_400(owner: Api) -> None:
    check_samples(owner, "errors.bad-request")


@requirement("errors.broken-json")
def test_a_body_that_is_no_json_is_refused(owner: Api) -> None:
    given_messages_work(owner)
    given_completions_work(owner)
    with separately() as check:
        for send in (owner.create_chat, open_chat(owner).send):
            with check():
                expect_all_refused(send, NOT_JSON | NOT_OBJECTS)
        with check():
            expect_all_refused(owner.complete, NOT_JSON)


@requirement("errors.not-object")
def test_a_completions_body_is_an_object(owner: Api) -> None:
    given_completions_work(owner)
    expect_all_refused(owner.complete, NOT_OBJECTS)


@requirement("errors.chat-id")
def test_a_chat_id_must_be_a_uuid(owner: Api) -> None:
    with separately() as check:
        with check():
            expect(owner.send("not-a-uuid", {"content": HELLO})).status(400)
        with check():
            expect(owner.delete_chat("not-a-uuid")).status(400)


@requirement("requests.unknown-fields")
def test_chats_ignore_unknown_fields(owner: Api) -> None:
    given(first_note(owner, "single")).succeeded()
    expect(owner.create_chat({"mindId": owner.mind, **UNKNOWN_FIELD})).succeeded()
    expect(open_chat(owner).send(NOTE | UNKNOWN_FIELD)).succeeded()


@requirement("requests.unknown-fields")
@quick
def test_a_completion_ignores_unknown_fields(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, **UNKNOWN_FIELD)).succeeded()


@requirement("requests.charset")
def test_chats_accept_a_charset(owner: Api) -> None:
    given(first_note(owner, "single")).succeeded()
    api = owner.using(content_type=CHARSET)
    expect(api.create_chat({"mindId": owner.mind})).succeeded()
    expect(api.send(open_chat(owner).id, NOTE)).succeeded()


@requirement("requests.charset")
@full
def test_a_completion_accepts_a_charset(owner: Api) -> None:
    given_completions_work(owner)
    expect(owner.using(content_type=CHARSET).complete(ask())).succeeded()


@requirement("cache.private")
def test_chat_responses_cannot_be_cached(owner: Api) -> None:
    check_samples(owner, "cache.private")


@requirement("cache.exact")
def test_chat_responses_are_private_no_store(owner: Api) -> None:
    check_samples(owner, "cache.exact")


@requirement("cache.delete")
def test_delete_responses_are_private_no_store(owner: Api) -> None:
    check_samples(owner, "cache.delete")
