"""Finds the reasons why a request is to be refused.

A reason is a rule's id only where the request plainly breaks that rule. Where a lenient server could convert or
ignore the value, it is one of the fuzzer's own SHOULD kinds, or there is no reason at all.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from minds_conformance.checks.bodies import MODELS, NAME_FIELDS, Json
from minds_conformance.client.reply import ABSENT, decode_json, dig
from minds_conformance.fuzz.json_tree import items_of
from minds_conformance.fuzz.oracle.kinds import WRONG_TYPE_ACCEPTED, level_of
from minds_conformance.fuzz.oracle.tool_history import reasons_against_history
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, DELETE, SEND, FuzzStep
from minds_openapi.spec import api_spec

_schema = api_spec().schema
_COMPLETION_FIELDS = _schema("CompletionRequest")["properties"]
MAX_TOOLS: int = _schema("Tools")["maxItems"]
MAX_MESSAGES: int = _COMPLETION_FIELDS["messages"]["maxItems"]
MAX_PARTICIPANTS: int = _COMPLETION_FIELDS["participants"]["maxItems"]
MAX_NAME_LENGTH: int = _schema("ShortEndUserName")["maxLength"]
INTERNAL_TOOLS: list[str] = _schema("InternalTool")["anyOf"][0]["enum"]
VENDORS_INTERNAL_TOOLS: list[str] = _schema("InternalTool")["anyOf"][1]["enum"]

_UNKNOWN_ID_RULES = {SEND: "messages.unknown-chat", DELETE: "chats.delete.unknown", COMPLETE: "access.unknown-mind"}
_SELECTIONS: dict[str, type] = {"mindId": str, "mindIds": list, "audienceIds": list}


def reasons_to_refuse(step: FuzzStep) -> list[str]:
    """Returns the kinds of finding that it would be to accept the request."""
    if step.unknown_id_suffix is not None and step.operation in _UNKNOWN_ID_RULES:
        return [_UNKNOWN_ID_RULES[step.operation]]
    checks = {CREATE: _check_new_chat, SEND: _check_chat_message, COMPLETE: _check_completion}
    if step.operation not in checks:
        return []
    if not isinstance(step.body, dict):
        return list(_check_other_body(step))
    reasons = list(checks[step.operation](step.body)) or list(_check_field_types(step))
    return list(dict.fromkeys(reasons))


def may_generate(step: FuzzStep) -> bool:
    """Whether a correct server may have its model answer the request, which costs a generation."""
    if step.operation not in (SEND, COMPLETE) or step.is_note:
        return False
    return all(level_of(reason) == "SHOULD" for reason in reasons_to_refuse(step))


def _check_other_body(step: FuzzStep) -> Iterator[str]:
    """Checks a body that is no JSON object."""
    body = step.body
    if isinstance(body, bytes):
        # No body may count as an empty object, and these bytes may be an object to a more lenient parser.
        if not body.strip() or b"{" in body:
            return
        body = decode_json(body)
    if body is ABSENT or step.operation != COMPLETE:
        yield "errors.broken-json"
    elif body:
        yield "errors.not-object"  # it has no `messages`, so a server may greet


def _check_new_chat(body: Json) -> Iterator[str]:
    selections = []
    for name, wanted_type in _SELECTIONS.items():
        if isinstance(body.get(name), wanted_type) and any(body[name]):
            selections.append(body[name])
    thread = body.get("responseThread")
    if not thread and not any(body.get(name) for name in _SELECTIONS):
        yield "chats.create.no-selection"
    elif len(selections) > 1:
        yield "chats.create.mixed-selection"
    elif selections:
        yield from _check_selection(selections[0])
    if _normalised(dig(thread, "studyId")):
        yield "threads.invalid"  # the fuzzer never names a real Study


def _check_selection(selection: str | list[Any]) -> Iterator[str]:
    ids = [selection] if isinstance(selection, str) else selection
    well_formed = [each for each in ids if re.fullmatch("[0-9a-f]{32}", _normalised(each))]
    if not well_formed:
        yield "chats.create.malformed-selection"
    elif len(well_formed) < len(ids):
        yield WRONG_TYPE_ACCEPTED  # a server may drop the others


def _check_chat_message(body: Json) -> Iterator[str]:
    texts = [body[name] for name in ("content", "message") if body.get(name) is not None]
    if not texts:
        yield "messages.no-content"
    elif not any(texts):
        yield "messages.empty"
    elif not any(isinstance(text, str | list) for text in texts):
        yield WRONG_TYPE_ACCEPTED
    if _is_none_of(body.get("role"), ("user", "system")):
        yield "messages.role"
    if body.get("role") in (None, "user"):  # a note generates nothing, so its options need not be looked at
        yield from _check_chat_options(body)


def _check_chat_options(body: Json) -> Iterator[str]:
    model, provider = body.get("model"), body.get("provider")
    if model and provider:
        yield from _check_model(body)
    elif _normalised(model or provider):
        yield "models.partial-override"
    if isinstance(body.get("modelConnection"), dict) and body["modelConnection"]:
        yield "connections.not-in-chats"
    names = [body[field] for field in NAME_FIELDS if body.get(field)]
    if len(names) == 1 and len(_normalised(names[0])) > MAX_NAME_LENGTH:
        yield "names.length"
    reasons = {*_check_response_format(body), *_check_tools(body)}
    # The vendor's document, which alone has these options on chats, does not state the last two.
    if reasons - {"tools.fields-required", "tools.choice-unknown"}:
        yield "messages.options-validated"


def _check_completion(body: Json) -> Iterator[str]:
    messages = body.get("messages")
    if not messages or _normalised(body.get("sourcePolicy")) == "knowledgeonly":
        return  # a greeting needs no options, and that policy ignores most of a request
    if not isinstance(messages, list) or not all(isinstance(message, dict) for message in messages):
        # A server may skip an empty item.
        yield "completion.messages-type" if all(items_of(messages)) else WRONG_TYPE_ACCEPTED
        return
    for message in messages:
        yield from _check_message(message)
    yield from reasons_against_history(messages)
    yield from _check_response_format(body)
    yield from _check_tools(body)
    if body.get("modelConnection"):
        yield from _check_connection(body)
    else:
        yield from _check_model(body)
    for name in ("responseMode", "sourcePolicy"):
        if _is_none_of(body.get(name), _COMPLETION_FIELDS[name]["enum"]):
            yield "completion.enums"
    if len(messages) > MAX_MESSAGES or len(items_of(body.get("participants"))) > MAX_PARTICIPANTS:
        yield "completion.limits"


def _check_message(message: Json) -> Iterator[str]:
    role, content = message.get("role"), message.get("content")
    if not role or _is_none_of(role, ("system", "user", "assistant", "tool")):
        yield "completion.role"
    if content is None:
        yield "completion.content-required"
    elif not isinstance(content, str | list):
        yield WRONG_TYPE_ACCEPTED
    elif role == "system" and isinstance(content, list):
        yield "completion.system-string"
    elif role == "user" and isinstance(content, str) and not content.strip(" \t\r\n") and "metadata" not in message:
        yield "completion.blank"  # with a file, the file may do as the message


def _check_connection(body: Json) -> Iterator[str]:
    if not isinstance(dig(body, "modelConnection", "id"), str) or not body["modelConnection"]["id"].strip():
        yield WRONG_TYPE_ACCEPTED
    elif body.get("model") or body.get("provider"):
        yield "connections.exclusive"
    else:
        yield "connections.revision"  # the fuzzer never names a real connection


def _check_model(body: Json) -> Iterator[str]:
    model = _normalised(body.get("model"))
    if model and isinstance(body.get("provider"), str) and _is_none_of(body["provider"], MODELS):
        yield "models.unknown-provider"
    # With a known prefix it could be a retired id, and no source lists those.
    if model and not _has_known_prefix(model):
        yield "models.unknown-model"


def _has_known_prefix(model: str) -> bool:
    for prefixes in _schema("Model")["x-prefixes"].values():
        if any(model.startswith(_normalised(prefix)) for prefix in prefixes):
            return True
    return False


def _check_response_format(body: Json) -> Iterator[str]:
    wanted = body.get("response_format")
    if not wanted:
        return
    format_type = dig(wanted, "type")
    if not isinstance(format_type, str):
        yield WRONG_TYPE_ACCEPTED  # a server may take the default, which is text
    elif _is_none_of(format_type, ("text", "json_object", "json_schema")):
        yield "structured.invalid"
    elif format_type == "json_schema":
        name, schema = dig(wanted, "json_schema", "name"), dig(wanted, "json_schema", "schema")
        if _is_missing(name) or _is_missing(schema):
            yield "structured.invalid"
        elif not isinstance(name, str) or not isinstance(schema, dict | bool):
            yield WRONG_TYPE_ACCEPTED


def _check_tools(body: Json) -> Iterator[str]:
    tools = items_of(body.get("tools"))
    names: Counter[str] = Counter()
    for tool in tools:
        yield from _check_tool(tool)
        if isinstance(name := dig(tool, "name"), str) and name:
            names[name] += 1
    if len(tools) > MAX_TOOLS:
        yield "tools.over-limit"
    if names.total() > len(names):
        yield "tools.unique-names"
    if names and body.get("tool_choice"):
        yield from _check_tool_choice(body["tool_choice"], names)


def _check_tool(tool: Any) -> Iterator[str]:
    if not isinstance(tool, dict):
        yield WRONG_TYPE_ACCEPTED
        return
    name = tool.get("name")
    if name is None:
        yield "tools.name-required"
    elif not isinstance(name, str):
        yield WRONG_TYPE_ACCEPTED
    elif not name:
        yield "tools.fields-required"
    elif name in INTERNAL_TOOLS:
        yield "tools.reserved-names"
    elif name in VENDORS_INTERNAL_TOOLS:
        yield "tools.reserved-vendor-name"
    if "description" not in tool or "parameters" not in tool:
        yield "tools.fields-required"


def _check_tool_choice(choice: Any, tool_names: Iterable[str]) -> Iterator[str]:
    name = dig(choice, "name")
    if isinstance(choice, str):
        if _is_none_of(choice, ("auto", "required", "none")):
            yield "tools.choice-invalid"
    elif not isinstance(name, str):
        yield WRONG_TYPE_ACCEPTED
    elif _is_none_of(name, tool_names):
        yield "tools.choice-unknown"


def _check_field_types(step: FuzzStep) -> Iterator[str]:
    """Finds an array or an object in place of a simple value, or the reverse. A number may pass for a string."""
    is_greeting = step.operation == COMPLETE and not step.body.get("messages")
    if step.is_note or is_greeting:
        return
    fields = (api_spec().operations[step.operation].body or {})["properties"]
    for name, value in step.body.items():
        schema = fields.get(name, {})
        if not value or "type" not in schema or schema.get("x-basis") == "vendor" or name in ("content", "message"):
            continue
        # `type` is one name or a list of names; `in` works on both.
        takes_array, takes_object = "array" in schema["type"], "object" in schema["type"]
        if isinstance(value, list) != takes_array or isinstance(value, dict) != takes_object:
            yield WRONG_TYPE_ACCEPTED


def _is_missing(value: Any) -> bool:
    return value is ABSENT or value is None


def _normalised(value: Any) -> str:
    """Returns what is left of a string once a lenient server has trimmed it, cleaned it and ignored its case."""
    if not isinstance(value, str):
        return ""
    return re.sub(r"[^a-z0-9]", "", value.lower())


def _is_none_of(value: Any, allowed: Iterable[str]) -> bool:
    """Whether even a lenient server sees a value outside `allowed`. It may read an empty value as none at all."""
    if not isinstance(value, str):
        return bool(value)
    return _normalised(value) not in ["", *map(_normalised, allowed)]
