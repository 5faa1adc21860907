"""Generates conversations with tool calls: valid ones, and ones with a broken round among the valid."""

from random import Random

from minds_conformance.checks.bodies import Json, assistant, user
from minds_conformance.checks.histories import BROKEN_HISTORIES
from minds_conformance.checks.tools import CLOCK, WEATHER, call, calls, history, result
from minds_conformance.fuzz.scenario import COMPLETE, FuzzStep

_RESULTS = ('{"reading": 18}', "It is mild.", '{"error": "timeout"}', "[]", "null", "18", "18 °C, 晴れ")
_FOLLOW_UP = [assistant("It is mild."), user("And tomorrow?")]


def valid_history(random: Random) -> FuzzStep:
    messages = _valid_rounds(random, "round", random.randint(1, 3))
    return FuzzStep(COMPLETE, history(*messages), is_valid=True)


def broken_history(random: Random, rule: str) -> FuzzStep:
    """Returns one of the suite's ways to break the rule, with random valid rounds around it."""
    broken = random.choice(list(BROKEN_HISTORIES[rule].values()))
    before = _valid_rounds(random, "before", random.randint(0, 2))
    after = _valid_rounds(random, "after", random.randint(0, 1))
    return FuzzStep(COMPLETE, history(*before, *broken, *after))


def random_history(random: Random) -> FuzzStep:
    if random.random() < 1 / 3:
        return valid_history(random)
    return broken_history(random, random.choice(list(BROKEN_HISTORIES)))


def _valid_rounds(random: Random, label: str, rounds: int) -> list[Json]:
    messages = []
    for number in range(rounds):
        messages += _valid_round(random, f"call_{label}_{number}")
        if random.random() < 0.5:
            messages += _FOLLOW_UP
    return messages


def _valid_round(random: Random, id_prefix: str) -> list[Json]:
    """Returns an assistant's message with parallel calls, and then their results."""
    made, results = [], []
    for number in range(random.randint(1, 4)):
        call_id, name = f"{id_prefix}_{number}", random.choice([WEATHER, CLOCK])["name"]
        made.append(call(call_id, name))
        optional_name = random.choice([{}, {"name": name}])
        results.append(result(call_id, random.choice(_RESULTS), **optional_name))
    return [calls(*made) | {"content": random.choice(["", "Let me look."])}, *results]
