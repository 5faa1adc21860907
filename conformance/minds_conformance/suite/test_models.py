from itertools import product

import pytest

from minds_conformance.checks.bodies import HELLO, LISTED_MODELS, MODELS, SMALL_MODELS, Json, ask, override
from minds_conformance.checks.bundles import completion_with, message_with
from minds_conformance.checks.chats import asker, open_chat
from minds_conformance.checks.expect import TRIES, expect, show
from minds_conformance.checks.refusals import expect_all_refused, expect_completions_refused
from minds_conformance.checks.replies import forced_call_in_chat, structured_completion
from minds_conformance.checks.tools import called, force_a_call
from minds_conformance.checks.twins import (
    given_completions_work,
    given_messages_work,
    given_models_work,
    given_overrides_work,
    given_tools_work,
)
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Untested
from minds_conformance.runner.marks import lengthy, requirement
from minds_conformance.suite.support.cases import each_generating_route, each_kind, free, full
from minds_conformance.suite.support.long_chat import long_chat
from minds_conformance.target import Override
from minds_openapi.spec import api_spec

UNKNOWN_MODELS = {
    "gpt-0-unknown": "openai",
    "claude-unknown-0": "anthropic",
    "gemini-0-unknown": "google",
    "o3-unknown": "openai",
    SMALL_MODELS["openai"] + "-unknown": "openai",
    "my-model": "openai",
}


def _expect_messages_refused(owner: Api, kind: str, overrides: dict[str, Json]) -> None:
    given_overrides_work(owner)
    bodies = {what: {"content": HELLO, **fields} for what, fields in overrides.items()}
    expect_all_refused(open_chat(owner, kind).send, bodies, 400)


@requirement("models.listed")
@pytest.mark.parametrize("model", LISTED_MODELS)
def test_a_listed_model_is_accepted_alone(owner: Api, model: str) -> None:
    given_completions_work(owner)
    expect(completion_with(owner, model=model), model).status(200)


@requirement("models.pair")
@pytest.mark.parametrize("provider", MODELS)
def test_a_chat_accepts_a_model_with_its_provider(owner: Api, provider: str) -> None:
    given_messages_work(owner)
    expect(message_with(owner, **override(provider)), provider).status(200)


@requirement("models.pair")
@each_kind
def test_every_kind_of_chat_accepts_an_override(owner: Api, kind: str) -> None:
    given_messages_work(owner, kind)
    expect(message_with(owner, kind, **override("google"))).status(200)


@requirement("models.pair")
@full
@lengthy(0)
def test_a_chat_accepts_every_other_model(owner: Api) -> None:
    for model, reply in long_chat(owner).by_model.items():
        expect(reply, model).status(200)


@requirement("models.pair")
@pytest.mark.parametrize("provider", MODELS)
def test_a_completion_accepts_a_model_with_its_provider(owner: Api, provider: str) -> None:
    given_completions_work(owner)
    reply = structured_completion(owner, provider)
    if reply.status != 200:
        reply = owner.complete(ask(**override(provider)))
    expect(reply, provider).status(200)


@requirement("models.partial-override")
@free
@each_kind
def test_a_chat_refuses_half_an_override(owner: Api, kind: str) -> None:
    halves: dict[str, Json] = {}
    for provider, model in SMALL_MODELS.items():
        halves[f"only model {model}"] = {"model": model}
        halves[f"only provider {provider}"] = {"provider": provider}
    for field, nothing in product(("model", "provider"), (None, "")):
        halves[f"{field}: {show(nothing)}"] = override("openai") | {field: nothing}
    _expect_messages_refused(owner, kind, halves)


@requirement("models.unknown-provider")
@free
def test_a_completion_refuses_an_unknown_provider(owner: Api) -> None:
    given_models_work(owner)
    bodies = {
        "a listed model": ask(model=SMALL_MODELS["openai"], provider="invalid"),
        "no model": ask(provider="invalid"),
        "a greeting": {"model": SMALL_MODELS["openai"], "provider": "mistral"},
    }
    expect_completions_refused(owner, bodies, 400)


@requirement("models.unknown-provider")
@free
@each_kind
def test_a_chat_refuses_an_unknown_provider(owner: Api, kind: str) -> None:
    _expect_messages_refused(owner, kind, {"a listed model": override("openai") | {"provider": "invalid"}})


@requirement("models.unknown-model")
@free
def test_a_completion_refuses_an_unknown_model(owner: Api) -> None:
    given_models_work(owner)
    bodies = {}
    for model, provider in UNKNOWN_MODELS.items():
        bodies[model] = ask(model=model)
        bodies[f"{model} of {provider}"] = ask(model=model, provider=provider)
    expect_completions_refused(owner, bodies, 400)


@requirement("models.unknown-model")
@free
@each_kind
def test_a_chat_refuses_an_unknown_model(owner: Api, kind: str) -> None:
    pairs = {model: {"model": model, "provider": provider} for model, provider in UNKNOWN_MODELS.items()}
    _expect_messages_refused(owner, kind, pairs)


@requirement("models.retired")
def test_a_retired_model_is_forwarded(owner: Api, retired_model: str) -> None:
    chat = open_chat(owner)
    given_completions_work(owner)
    expect(owner.complete(ask(model=retired_model)), "a completion").status(200)
    for provider, prefixes in api_spec().schema("Model")["x-prefixes"].items():
        if retired_model.startswith(tuple(prefixes)):
            given_overrides_work(owner)
            expect(chat.say(model=retired_model, provider=provider), "a chat").status(200)


def _expect_capability_error(reply: Reply) -> None:
    expect(reply).status(400).equals("data.errorType", "unsupported_model_capability")


@requirement("models.capability")
def test_a_models_refusal_in_a_chat_is_a_400(owner: Api, toolless_model: Override) -> None:
    reply = force_a_call(asker(owner, "chat"), toolless_model)
    if reply.get("data", "errorType") != "unsupported_model_capability" and not _chats_take_tools(owner):
        raise Untested("this target's chats take no tools, so no model can refuse one there")
    _expect_capability_error(reply)


def _chats_take_tools(owner: Api) -> bool:
    return any(called(forced_call_in_chat(owner, attempt)) for attempt in range(TRIES))


@requirement("models.completion-capability")
def test_a_models_refusal_in_a_completion_is_a_400(owner: Api, toolless_model: Override) -> None:
    given_tools_work(owner)
    _expect_capability_error(force_a_call(asker(owner, "completion"), toolless_model))


def _claims_another_model(reply: Reply, wanted: str) -> bool:
    return wanted not in reply.text and any(model in reply.text for model in LISTED_MODELS)


@requirement("models.applied")
@full
@each_generating_route
def test_no_other_model_answers(owner: Api, route: str) -> None:
    """A model may be wrong about itself, but not so that each provider's gives another listed id."""
    wrong = []
    for provider in ("anthropic", "google", "openai"):
        chosen = override(provider) if route == "chat" else {"model": SMALL_MODELS[provider]}
        reply = asker(owner, route)("Which model are you? Give its id.", **chosen)
        if _claims_another_model(expect(reply).status(200).reply, SMALL_MODELS[provider]):
            wrong.append(reply)
        elif not wrong:
            return
    expect(wrong[-1]).after(*wrong[:-1]).that(len(wrong) < 2, "the model that was asked for", show(wrong[-1].said))
