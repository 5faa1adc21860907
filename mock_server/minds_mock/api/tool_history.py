"""Every tool call in a history needs exactly one result, right after the message that made it."""

from minds_mock.api.call import Json
from minds_mock.errors import invalid, quoted


def check_tool_history(messages: list[Json]) -> None:
    waiting: dict[str, str] = {}  # call id: tool name
    answered: set[str] = set()
    for at, message in enumerate(messages):
        if message["role"] == "tool":
            _check_result(at, message, waiting, answered)
            continue
        if waiting:
            _refuse_missing(f"messages[{at}]", waiting)
        if "tool_calls" in message:
            waiting, answered = _calls(at, message), set()
    if waiting:
        _refuse_missing("messages", waiting)


def _calls(at: int, message: Json) -> dict[str, str]:
    calls = {call["id"]: call["name"] for call in message["tool_calls"]}
    if calls and message["role"] != "assistant":
        raise invalid(f"messages[{at}].tool_calls", "expected on an assistant message only")
    if len(calls) < len(message["tool_calls"]):
        raise invalid(f"messages[{at}].tool_calls", "expected each call to have an id of its own")
    return calls


def _check_result(at: int, message: Json, waiting: dict[str, str], answered: set[str]) -> None:
    call_id, field = message["tool_call_id"], f"messages[{at}].tool_call_id"
    if call_id in answered:
        raise invalid(field, f"expected one result for each call, got a second for {quoted(call_id)}")
    if call_id not in waiting:
        raise invalid(field, f"expected the id of a call in the assistant message before it, got {quoted(call_id)}")
    name = waiting.pop(call_id)
    answered.add(call_id)
    if message.get("name", name) != name:
        raise invalid(f"messages[{at}].name", f"expected {quoted(name)}, the tool that was called")


def _refuse_missing(field: str, waiting: dict[str, str]) -> None:
    raise invalid(field, f"expected a tool message with the result of the call {quoted(next(iter(waiting)))}")
