from collections.abc import Callable

import pytest

from minds_conformance.checks.bodies import MODELS, SMALL_MODELS, Json, ask, override
from minds_conformance.checks.chats import Chat, asker, expect_all_refused, expect_completions_refused, open_chat
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.replies import (
    completion_with,
    forced_call_in_chat,
    given_completions_work,
    given_messages_work,
    given_tools_work,
    message_with,
    structured_completion,
)
from minds_conformance.checks.tools import called, force_a_call
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Untested
from minds_conformance.runner.marks import lengthy, requirement
from minds_conformance.suite.support.cases import each_generating_route, each_kind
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


def _given_overrides_work(owner: Api) -> None:
    given(message_with(owner, **override("openai")), "a model with its provider").status(200)


def _in_chat(chat: Chat) -> Callable[[Json], Reply]:
    return lambda fields: chat.say(**fields)


@requirement("models.listed")
@pytest.mark.parametrize("model", [model for ids in MODELS.values() for model in ids])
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
@lengthy(0)
def test_a_chat_accepts_every_other_model(owner: Api) -> None:
    for model, reply in long_chat(owner).by_model.items():
        expect(reply, model).status(200)


@requirement("models.pair")
@pytest.mark.parametrize("provider", MODELS)
def test_a_completion_accepts_a_model_with_its_provider(owner: Api, provider: str) -> None:
    given_completions_work(owner)
    reply = structured_completion(owner, provider, 0)
    expect(reply if reply.status == 200 else owner.complete(ask(**override(provider))), provider).status(200)


@requirement("models.partial-override")
@each_kind
def test_a_chat_refuses_half_an_override(owner: Api, kind: str) -> None:
    _given_overrides_work(owner)
    halves = {
        f"only {field} {value}": {field: value} for provider in MODELS for field, value in override(provider).items()
    }
    halves |= {
        f"{field}: {show(nothing)}": override("openai") | {field: nothing}
        for field in ("model", "provider")
        for nothing in (None, "")
        if kind == "single"
    }
    expect_all_refused(_in_chat(open_chat(owner, kind)), halves)


@requirement("models.unknown-provider")
def test_a_completion_refuses_an_unknown_provider(owner: Api) -> None:
    given(completion_with(owner, model=SMALL_MODELS["openai"])).status(200)
    bodies = {
        "a listed model": ask(model=SMALL_MODELS["openai"], provider="invalid"),
        "no model": ask(provider="invalid"),
        "a greeting": {"model": SMALL_MODELS["openai"], "provider": "mistral"},
    }
    expect_completions_refused(owner, bodies)


@requirement("models.unknown-provider")
@each_kind
def test_a_chat_refuses_an_unknown_provider(owner: Api, kind: str) -> None:
    _given_overrides_work(owner)
    expect(open_chat(owner, kind).say(model=SMALL_MODELS["openai"], provider="invalid")).status(400)


@requirement("models.unknown-model")
def test_a_completion_refuses_an_unknown_model(owner: Api) -> None:
    given(completion_with(owner, model=SMALL_MODELS["openai"])).status(200)
    for model, provider in UNKNOWN_MODELS.items():
        bodies = {model: ask(model=model), f"{model} of {provider}": ask(model=model, provider=provider)}
        expect_completions_refused(owner, bodies)


@requirement("models.unknown-model")
@each_kind
def test_a_chat_refuses_an_unknown_model(owner: Api, kind: str) -> None:
    _given_overrides_work(owner)
    pairs = {model: {"model": model, "provider": provider} for model, provider in list(UNKNOWN_MODELS.items())[:3]}
    expect_all_refused(_in_chat(open_chat(owner, kind)), pairs)


@requirement("models.retired")
def test_a_retired_model_is_forwarded(owner: Api, retired_model: str) -> None:
    chat = open_chat(owner)
    given_completions_work(owner)
    expect(owner.complete(ask(model=retired_model)), "a completion").status(200)
    for provider, prefixes in api_spec().schema("Model")["x-prefixes"].items():
        if retired_model.startswith(tuple(prefixes)):
            _given_overrides_work(owner)
            expect(chat.say(model=retired_model, provider=provider), "a chat").status(200)


@requirement("models.capability")
@each_generating_route
def test_a_models_refusal_is_a_400(owner: Api, toolless_model: Override, route: str) -> None:
    given_tools_work(owner)
    if route == "chat" and not called(forced_call_in_chat(owner, 0)):
        raise Untested("this target's chats take no tools, so no model can refuse one there")
    reply = force_a_call(asker(owner, route), toolless_model)
    expect(reply).status(400).equals("data.errorType", "unsupported_model_capability")
