"""Request bodies. No two that a server sees are the same: the load generator puts a counter in place of NUMBER."""

import json
import random

NUMBER = "@@N@@"
MIND = "4774888e-0a03-40d7-979b-39b47c4c049c"
COMPLETION = f"/api/v1/minds/{MIND}/completion"
HEADERS = {"Authorization": "Bearer minds_your_api_key", "Content-Type": "application/json"}
VARIANTS = 32

_NOUNS = """
engine budget launch harbour invoice garden contract battery library meeting roadmap customer pattern supplier forecast
warehouse campaign recipe bridge ticket schedule museum market panel account shipment report network question quarter
"""
_VERBS = "improves delays replaces follows supports changes explains covers"
_OTHER_NOUNS = """
airport bicycle concert dentist elevator festival glacier hospital island journal
kitchen ladder mountain novel orchard pharmacy river stadium theatre village
"""
NOUNS, VERBS, OTHER_NOUNS = _NOUNS.split(), _VERBS.split(), _OTHER_NOUNS.split()


def sentence(chance: random.Random, nouns: list[str] = NOUNS) -> str:
    first, second, third = chance.sample(nouns, 3)
    return f"The {first} {chance.choice(VERBS)} the {second} of our {third} by {chance.randint(2, 90)} percent."


def prose(chance: random.Random, sentences: int) -> str:
    return " ".join(sentence(chance) for _ in range(sentences))


def question(chance: random.Random) -> dict[str, str]:
    first, second = chance.sample(NOUNS, 2)
    return {"role": "user", "content": f"How does the {first} affect the {second} in case {NUMBER}?"}


def schema(chance: random.Random, nouns: list[str] = NOUNS) -> dict[str, object]:
    text, count, choice, items = chance.sample(nouns, 4)
    properties = {
        text: {"type": "string", "description": sentence(chance, nouns)},
        count: {"type": "integer", "minimum": 1, "maximum": chance.randint(5, 500)},
        choice: {"type": "string", "enum": chance.sample(nouns, 3)},
        items: {"type": "array", "items": {"type": "string"}},
    }
    return {"type": "object", "properties": properties, "required": [text, count]}


def tools(nouns: list[str] = NOUNS) -> list[dict[str, object]]:
    """The same in every request, as an application's are."""
    chance = random.Random(0)
    return [
        {"name": f"find_{noun}", "description": sentence(chance, nouns), "parameters": schema(chance, nouns)}
        for noun in nouns[:20]
    ]


def new_question(chance: random.Random) -> dict[str, object]:
    """The counter is part of a word, so the mock has no earlier answer to reuse."""
    first, second = chance.sample(NOUNS, 2)
    return {"messages": [{"role": "user", "content": f"How does the {first} affect the {second} at Nova{NUMBER}?"}]}


def small(chance: random.Random) -> dict[str, object]:
    return {"messages": [question(chance)]}


def opinion(chance: random.Random) -> dict[str, object]:
    asked = f"We are planning a {chance.choice(NOUNS)} for Nova{NUMBER}. Would you pay $20 a month for it?"
    return {"messages": [{"role": "user", "content": asked}]}


def history(chance: random.Random, sentences: int = 14) -> dict[str, object]:
    turns = [{"role": ("user", "assistant")[at % 2], "content": prose(chance, sentences)} for at in range(50)]
    return {"messages": [*turns, question(chance)]}


def large(chance: random.Random) -> dict[str, object]:
    """About 55 KB: 51 messages and 20 tools. Most questions match a tool, whose arguments are then generated."""
    return {**history(chance), "tools": tools()}


def unmatched(chance: random.Random) -> dict[str, object]:
    """As large, but no tool matches the question, so that the whole history is searched for the answer."""
    return {**history(chance), "tools": tools(OTHER_NOUNS)}


def structured(chance: random.Random) -> dict[str, object]:
    named = {"name": "result", "schema": schema(chance)}
    return {**small(chance), "response_format": {"type": "json_schema", "json_schema": named}}


def variants(make) -> list[str]:
    return [json.dumps(make(random.Random(seed))) for seed in range(VARIANTS)]
