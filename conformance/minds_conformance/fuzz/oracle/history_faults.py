"""The rules by which a tool history must be refused."""

from collections.abc import Iterator
from typing import Any

from minds_conformance.checks.bodies import Json
from minds_conformance.client.reply import decode_json, dig
from minds_conformance.fuzz.trees import listed


def calls_in(messages: list[Json]) -> list[Any]:
    return [call for each in messages if each.get("role") == "assistant" for call in listed(each.get("tool_calls"))]


def history_faults(messages: list[Json]) -> Iterator[str]:
    ids = [dig(call, "id") for call in calls_in(messages)]
    if not all(isinstance(each, str) and each for each in ids) or len(set(ids)) < len(ids):
        return  # no source says how results pair up with such calls
    made: dict[str, Json] = {}
    answered: list[str] = []
    for message in messages:
        for call in calls_in([message]):
            made[call["id"]] = call
            if _is_malformed(call.get("arguments")):
                yield "results.malformed-arguments"
        if message.get("role") != "tool":
            continue
        call_id, name = message.get("tool_call_id"), message.get("name")
        if not call_id or not isinstance(call_id, str):
            yield "results.id-required"
        elif call_id not in made:
            yield "results.before-call" if call_id in ids else "results.unknown-id"
        elif call_id in answered:
            yield "results.duplicate"
        elif name and isinstance(name, str) and made[call_id].get("name") not in (name, None, ""):
            yield "results.name-mismatch"
        answered.append(str(call_id))
    if made.keys() - answered:
        yield "results.missing"


def _is_malformed(arguments: Any) -> bool:
    """A server may decode a string that holds an object, and take nothing for an empty one."""
    return bool(arguments) and not isinstance(decode_json(arguments) if isinstance(arguments, str) else arguments, dict)
