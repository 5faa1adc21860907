"""Finds the rules that the tool calls and results of a conversation break."""

from collections.abc import Iterator
from typing import Any

from minds_conformance.checks.bodies import Json
from minds_conformance.client.reply import decode_json, dig
from minds_conformance.fuzz.json_tree import items_of


def calls_in(*messages: Json) -> list[Any]:
    """Returns the tool calls of the assistant's messages."""
    calls = []
    for message in messages:
        if message.get("role") == "assistant":
            calls += items_of(message.get("tool_calls"))
    return calls


def reasons_against_history(messages: list[Json]) -> Iterator[str]:
    all_ids = [dig(call, "id") for call in calls_in(*messages)]
    if not all(isinstance(each, str) and each for each in all_ids) or len(set(all_ids)) < len(all_ids):
        return  # no source says how results pair up with such calls
    earlier_calls: dict[str, Json] = {}
    answered: set[str] = set()
    for message in messages:
        for call in calls_in(message):
            earlier_calls[call["id"]] = call
            if _are_malformed(call.get("arguments")):
                yield "results.malformed-arguments"
        if message.get("role") != "tool":
            continue
        call_id = message.get("tool_call_id")
        if not call_id or not isinstance(call_id, str):
            yield "results.id-required"
            continue
        if call_id not in all_ids:
            yield "results.unknown-id"
        elif call_id not in earlier_calls:
            yield "results.before-call"
        elif call_id in answered:
            yield "results.duplicate"
        elif _names_differ(message, earlier_calls[call_id]):
            yield "results.name-mismatch"
        answered.add(call_id)
    if earlier_calls.keys() - answered:
        yield "results.missing"


def _are_malformed(arguments: Any) -> bool:
    """Whether they are no object, even to a server that decodes a string and takes nothing for an empty object."""
    if not arguments:
        return False
    if isinstance(arguments, str):
        arguments = decode_json(arguments)
    return not isinstance(arguments, dict)


def _names_differ(result: Json, call: Json) -> bool:
    result_name, call_name = result.get("name"), call.get("name")
    return bool(isinstance(result_name, str) and result_name and call_name and result_name != call_name)
