"""Replies that several rules judge, so that the target generates each of them once."""

from minds_conformance.checks.bodies import WHO_AM_I, Json, ask, override
from minds_conformance.checks.chats import open_chat, selection
from minds_conformance.checks.expect import expect
from minds_conformance.checks.patience import reworded
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import (
    CLOCK,
    CRATE_QUESTION,
    EVERY_KEYWORD,
    SMALL_SCHEMA,
    WEATHER,
    WEATHER_QUESTION,
    json_schema,
    record,
)
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_openapi.spec import api_spec

LANGUAGES: list[str] = api_spec().schema("CompletionRequest")["properties"]["language"]["enum"]
_FORMAT_OPTIONS: dict[str, Json] = {"openai": {}, "anthropic": {"strict": True}, "google": {"description": "A crate"}}


def completion(owner: Api, body: Json, attempt: int = 0, mind: str | None = None) -> Reply:
    """Each `attempt` of a check that depends on the model sends the request anew."""
    return _completion(owner, body, mind, attempt)


@shared
def _completion(owner: Api, body: Json, mind: str | None, attempt: int) -> Reply:
    return owner.complete(body, mind)


def plain_completion(owner: Api) -> Reply:
    return completion(owner, ask())


def plain_stream(owner: Api, attempt: int = 0) -> Reply:
    """With a format, so that the result shows whether a stream keeps more than the content."""
    return completion(owner, ask(responseMode="stream", response_format=json_schema(SMALL_SCHEMA)), attempt)


def structured_completion(owner: Api, provider: str, attempt: int = 0) -> Reply:
    """One schema with every keyword. Each provider gets another choice of the format's optional fields."""
    response_format = json_schema(record(**EVERY_KEYWORD), **_FORMAT_OPTIONS[provider])
    body = ask(reworded(CRATE_QUESTION, attempt), response_format=response_format, **override(provider))
    return completion(owner, body, attempt)


def forcing_model(owner: Api) -> Json:
    """Returns the fields that choose a model which can be forced to call a tool. The default one need not be."""
    for model in ({}, override("openai"), override("google"), override("anthropic")):
        reply = completion(owner, _forcing_the_clock(0) | model)
        if reply.get("data", "errorType") != "unsupported_model_capability":
            return model
    expect(reply, "a forced call, with a model of each provider").status(200)
    return {}


def forced_call(owner: Api, attempt: int = 0) -> Reply:
    return completion(owner, _forcing_the_clock(attempt) | forcing_model(owner), attempt)


def _forcing_the_clock(attempt: int) -> Json:
    """The question matches the other tool, and the forced one is not the first."""
    return ask(reworded(WEATHER_QUESTION, attempt), tools=[WEATHER, CLOCK], tool_choice={"name": CLOCK["name"]})


@shared
def forced_call_in_chat(owner: Api, attempt: int) -> Reply:
    question = reworded(WEATHER_QUESTION, attempt)
    return open_chat(owner).say(question, tools=[WEATHER], tool_choice="required", **forcing_model(owner))


@shared
def created(owner: Api, kind: str) -> Reply:
    return owner.create_chat(selection(owner, kind))


@shared
def first_reply(owner: Api, kind: str) -> Reply:
    """It gives no name, so it also shows whether the Minds use the account holder's."""
    return open_chat(owner, kind).say(WHO_AM_I)


@shared
def first_note(owner: Api, kind: str) -> Reply:
    return open_chat(owner, kind).note()
