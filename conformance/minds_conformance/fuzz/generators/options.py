"""Generates valid messages and completions with many options at once."""

from collections.abc import Iterator
from random import Random

from minds_conformance.checks.bodies import MODELS, NAME_FIELDS, Json, assistant, system, text_part, user
from minds_conformance.checks.replies import LANGUAGES
from minds_conformance.checks.tools import CLOCK, SMALL_SCHEMA, WEATHER, call, calls, json_schema, result, tool
from minds_conformance.fuzz.oracle.valid import forces_a_call, is_acceptable
from minds_conformance.fuzz.scenario import COMPLETE, SEND, FuzzStep

# OpenAI refuses `json_object` unless the conversation has the word.
_QUESTION = "What is the weather in Berlin? Answer in one short sentence, or in JSON."
_EXCHANGE = [user("Good morning."), assistant("Good morning to you.")]

Choices = list[Json]  # ways to use one option; a request has one of them


def option_combinations(random: Random, operation: str, beyond_the_guide: bool) -> Iterator[FuzzStep]:
    """Yields valid requests without end. Every choice of an option comes up once before any comes up again."""
    options = _guides_options(operation)
    if beyond_the_guide:
        options += _further_options(operation)
    streams = [_shuffled_forever(random, choices) for choices in options]
    while True:
        body: Json = {}
        for stream in streams:
            body |= next(stream)
        if "model" in body and forces_a_call(body) and not beyond_the_guide:
            del body["tool_choice"]  # some of the listed models cannot be forced
        step = FuzzStep(operation, body, is_valid=True)
        if is_acceptable(step):
            yield step


def _guides_options(operation: str) -> list[Choices]:
    pairs: Choices = []
    for provider, models in MODELS.items():
        pairs += [{"model": model, "provider": provider} for model in models]
    names: Choices = []
    for field in NAME_FIELDS:
        names += [{field: name} for name in (None, "", "José 李 O'Hara")]
    if operation == SEND:
        texts: Choices = [{"content": _QUESTION}, {"message": _QUESTION}, {"content": _QUESTION, "role": "user"}]
        return [texts, pairs, names]
    models_alone = [{"model": pair["model"]} for pair in pairs]
    conversations = [
        [user(_QUESTION)],
        [system("Be brief."), user(_QUESTION)],
        [*_EXCHANGE, user(_QUESTION)],
        [system("Be brief."), *_EXCHANGE * 12, user(f"\n {_QUESTION} ")],
    ]
    return [
        [{"messages": messages} for messages in conversations],
        [*models_alone, *pairs[::3], {}, {}, {}, {}],
        names,
        [{"language": language} for language in LANGUAGES],
        [{}, {"generateImage": False}],
        [{}, {"tools": []}, *_formats(), *_tool_uses()],
    ]


def _further_options(operation: str) -> list[Choices]:
    """Returns what only the vendor's document, or common use, allows. These replace the guide's choices at times."""
    if operation == SEND:
        return [[{}, *_formats(), *_tool_uses()]]
    both_calls = calls(call("call_a"), call("call_b", CLOCK["name"]))
    conversations: Choices = [
        {"messages": [user("Hello."), user(_QUESTION)]},
        {"messages": [*_EXCHANGE, system("Be brief."), user(_QUESTION)]},
        {"messages": [assistant("Welcome."), user([text_part("Hello."), text_part(_QUESTION)])]},
        {"messages": [user(_QUESTION), both_calls, result("call_b"), result("call_a")], "tools": [WEATHER, CLOCK]},
    ]
    return [
        [{}, {}, *conversations],
        [{}, {}, {}, {}, *_formats()],
        [{}, {"responseMode": "stream"}, {"responseMode": "sync"}],
        [{}, {"citationMarkers": "none"}, {"sourcePolicy": "request_only"}, {"participants": ["Ana", "Li"]}],
    ]


def _formats() -> Choices:
    formats = [
        {"type": "text"},
        {"type": "json_object"},
        json_schema(SMALL_SCHEMA),
        json_schema(SMALL_SCHEMA, strict=False, description="A greeting"),
    ]
    return [{"response_format": each} for each in formats]


def _tool_uses() -> Choices:
    without_parameters = tool("get_date", "Get today's date")
    tools: Json = {"tools": [WEATHER | {"strict": False}, CLOCK, without_parameters]}
    return [
        tools,
        {"tools": [without_parameters], "tool_choice": "required"},
        tools | {"tool_choice": "none"},
        tools | {"tool_choice": "required", "parallel_tool_calls": False},
        tools | {"tool_choice": {"name": CLOCK["name"]}, "parallel_tool_calls": True},
    ]


def _shuffled_forever(random: Random, choices: Choices) -> Iterator[Json]:
    while True:
        yield from random.sample(choices, len(choices))


def greetings() -> list[FuzzStep]:
    """Returns the two ways to ask for a Mind's greeting, one of them with options."""
    bodies: list[Json] = [{}, {"messages": [], "language": "fr", "endUserName": "Kim", "model": MODELS["google"][0]}]
    return [FuzzStep(COMPLETE, body, is_valid=True) for body in bodies]
