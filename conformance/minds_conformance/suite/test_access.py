from functools import partial

from minds_conformance.checks.bodies import HELLO, SMALL_MODELS, Json, ask, conversation, user
from minds_conformance.checks.expect import expect, given, separately
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.refusals import expect_all_refused, expect_stream_fails
from minds_conformance.checks.replies import completion, created, plain_completion
from minds_conformance.checks.tools import WEATHER
from minds_conformance.checks.twins import given_completions_work, given_creating_works, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.runner.marks import lengthy, requirement
from minds_conformance.suite.support.cases import each_fixture, free
from minds_conformance.target import Target, Upload

UNKNOWN_PROVIDER = "Unsupported provider: 'invalid'. Supported providers: openai, anthropic, google."
UNKNOWN_PREFIX = (
    "Cannot auto-detect provider for model 'my-model'. "
    "Please specify a 'provider' parameter (openai, anthropic, or google)."
)


@requirement("access.allowed")
@each_fixture("minds.shared", "minds.team", "minds.public")
@lengthy(2)
def test_a_mind_that_is_not_ones_own_can_be_used(owner: Api, target: Target, key: str) -> None:
    given_completions_work(owner)
    given_messages_work(owner)
    expect(completion(owner, ask(), mind=target[key]), "a completion").status(200)
    expect(owner.create_chat({"mindIds": [owner.mind, target[key]]}), "a chat with several Minds").succeeded()
    chat = expect(owner.create_chat({"mindId": target[key]}), "a chat").succeeded().reply
    expect(owner.send(str(chat.get("data", "id")), {"content": HELLO}), "a message").status(200)


@requirement("access.allowed")
def test_ones_own_mind_can_be_used(owner: Api) -> None:
    expect(plain_completion(owner)).status(200)
    expect(created(owner, "single")).succeeded()


@requirement("access.allowed")
def test_an_unrelated_account_can_use_a_public_mind(other: Api, public_mind: str) -> None:
    expect(plain_completion(other)).status(200)
    expect(other.create_chat({"mindId": public_mind})).succeeded()


@requirement("access.denied")
@free
def test_a_private_mind_is_denied(owner: Api, forbidden_mind: str) -> None:
    given_completions_work(owner)
    bodies = {"a question": ask(), "a greeting": {}, "a request with tools": ask(tools=[WEATHER])}
    expect_all_refused(partial(owner.complete, mind=forbidden_mind), bodies, 403)
    expect(owner.complete(ask(), forbidden_mind.upper()), "its id in upper case").refused()
    expect_stream_fails(owner, ask(), "a stream", forbidden_mind)


@requirement("access.denied")
@each_fixture("minds.shared", "minds.team")
def test_a_teams_mind_is_denied_to_outsiders(owner: Api, other: Api, target: Target, key: str) -> None:
    """Right after the owner has used it, when a server may have the grant cached."""
    used = given(completion(owner, ask(), mind=target[key])).status(200).reply
    expect(other.complete(ask(), target[key])).after(used).status(403)


@requirement("access.denied-chat")
@free
@each_fixture("minds.shared", "minds.team")
def test_a_teams_mind_gives_outsiders_no_chat(owner: Api, other: Api, target: Target, key: str) -> None:
    used = given(owner.create_chat({"mindId": target[key]})).succeeded().reply
    expect(other.create_chat({"mindId": target[key]})).after(used).status(403, 404)


@requirement("access.denied-chat")
@free
def test_a_private_mind_gets_no_chat(owner: Api, forbidden_mind: str) -> None:
    given_creating_works(owner)
    selections: dict[str, Json] = {
        "mindId": {"mindId": forbidden_mind},
        "its id in upper case": {"mindId": forbidden_mind.upper()},
        "alone in mindIds": {"mindIds": [forbidden_mind]},
        "first in mindIds": {"mindIds": [forbidden_mind, owner.mind]},
        "last in mindIds": {"mindIds": [owner.mind, forbidden_mind]},
    }
    with separately() as check:
        for what, body in selections.items():
            with check():
                expect(owner.create_chat(body), what).status(403, 404)


@requirement("access.denied-chat")
@free
def test_a_private_audience_gets_no_chat(owner: Api, audience: str, forbidden_audience: str) -> None:
    given_creating_works(owner, "study")
    for ids in ([forbidden_audience], [audience, forbidden_audience]):
        expect(owner.create_chat({"audienceIds": ids})).status(403, 404)


@requirement("access.denied-chat")
@free
def test_ones_audience_is_closed_to_others(owner: Api, other: Api, audience: str) -> None:
    given_creating_works(owner, "study")
    expect(other.create_chat({"audienceIds": [audience]})).status(403, 404)


@requirement("access.unknown-mind")
@free
def test_an_unknown_mind_is_not_found(owner: Api) -> None:
    given_completions_work(owner)
    expect_all_refused(partial(owner.complete, mind=unknown_id()), {"a question": ask(), "a greeting": {}}, 404)


@requirement("access.invalid-mind-id")
@free
def test_an_invalid_mind_id_is_refused(owner: Api) -> None:
    given_completions_work(owner)
    ids = {"a word": "not-a-uuid", "a longer id": owner.mind + "0", "letters past f": "z" + owner.mind[1:]}
    expect_all_refused(partial(owner.complete, ask()), ids, 400)


@requirement("errors.texts")
@free
def test_the_printed_errors_have_their_wording(owner: Api) -> None:
    replies = {
        "Mind not found": owner.complete(ask(), unknown_id()),
        UNKNOWN_PROVIDER: owner.complete(ask(model=SMALL_MODELS["openai"], provider="invalid")),
        UNKNOWN_PREFIX: owner.complete(ask(model="my-model")),
    }
    with separately() as check:
        for text, reply in replies.items():
            with check():
                expect(reply).equals("statusMessage", text)


@requirement("errors.texts")
@free
def test_a_denied_mind_has_its_wording(owner: Api, forbidden_mind: str) -> None:
    expect(owner.complete(ask(), forbidden_mind)).equals("statusMessage", "Access denied")


@requirement("errors.texts")
@free
def test_a_denied_upload_has_its_wording(owner: Api, foreign_upload: Upload) -> None:
    reply = owner.complete(conversation(user(HELLO, foreign_upload.attachment)))
    expect(reply).equals("statusMessage", "Upload access denied")
