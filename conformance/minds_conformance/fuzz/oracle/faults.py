"""The rules by which a request must be refused. Where a sensible server could let it in, there is no fault."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from minds_conformance.checks.bodies import MODELS, NAME_FIELDS, Json
from minds_conformance.checks.schemas import validator_for
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, SEND, Step
from minds_conformance.fuzz.oracle.history_faults import history_faults
from minds_conformance.fuzz.trees import listed
from minds_openapi.spec import api_spec

_spec = api_spec()
_COMPLETION = _spec.schema("CompletionRequest")["properties"]
_MESSAGE = _spec.schema("Message")["properties"]
_PREFIXES = tuple(prefix for each in _spec.schema("Model")["x-prefixes"].values() for prefix in each)
_RESERVED, _RESERVED_BY_VENDOR = (each["enum"] for each in _spec.schema("InternalTool")["anyOf"])
_STRANGERS = {SEND: "messages.unknown-chat", DELETE: "chats.delete.unknown", COMPLETE: "access.unknown-mind"}

WRONG_TYPE = "wrong-type-accepted"  # the one fault that has no rule in the catalogue


def faults_of(step: Step) -> list[str]:
    if step.stranger is not None and step.operation in _STRANGERS:
        return [_STRANGERS[step.operation]]
    checks = {CREATE: _chat_faults, SEND: _message_faults, COMPLETE: _completion_faults}
    if step.operation not in checks:
        return []
    if isinstance(step.body, dict):
        faults = list(checks[step.operation](step.body)) or _type_faults(step.operation, step.body)
        return list(dict.fromkeys(faults))
    # No body may count as an empty object, and raw bytes may be an object to a more lenient parser.
    unsure = not step.body or (isinstance(step.body, bytes) and (b"{" in step.body or step.body.isspace()))
    return [] if unsure else ["errors.broken-json"]


def _chat_faults(body: Json) -> Iterator[str]:
    chosen = [name for name in ("mindId", "mindIds", "audienceIds") if body.get(name)]
    ids = [body.get("mindId") or ABSENT, *listed(body.get("mindIds")), *listed(body.get("audienceIds"))]
    well_typed = [name for name in chosen if isinstance(body[name], str if name == "mindId" else list)]
    if not chosen and not body.get("responseThread"):
        yield "chats.create.no-selection"
    elif len([name for name in well_typed if name == "mindId" or any(body[name])]) > 1:
        yield "chats.create.mixed-selection"
    elif len(chosen) == 1 and any(each and each is not ABSENT and not _resembles_uuid(each) for each in ids):
        yield "chats.create.malformed-selection"
    if isinstance(body.get("responseThread"), dict) and body["responseThread"]:
        yield "threads.invalid"  # no real Study is ever named


def _message_faults(body: Json) -> Iterator[str]:
    texts = [body[name] for name in ("content", "message") if name in body]
    if not texts:
        yield "messages.no-content"
    elif not any(text and isinstance(text, str | list) for text in texts):
        yield "messages.content-type"
    if _is_none_of(body.get("role"), ("user", "system")):
        yield "messages.role"
    if body.get("role") not in (None, "user"):
        return  # a note generates nothing, so its options need not be looked at
    model, provider = body.get("model"), body.get("provider")
    if _gist(model or provider) and not (model and provider):
        yield "models.partial-override"
    elif model and provider:
        yield from _model_faults(body)
    if isinstance(body.get("modelConnection"), dict) and body["modelConnection"]:
        yield "connections.not-in-chats"
    names = [body[name] for name in NAME_FIELDS if body.get(name)]
    if len(names) == 1 and len(_gist(names[0])) > _spec.schema("ShortEndUserName")["maxLength"]:
        yield "names.length"
    if set(_option_faults(body)) - {"tools.fields-required", "tools.choice-unknown"}:
        yield "messages.options-validated"


def _completion_faults(body: Json) -> Iterator[str]:
    messages = body.get("messages")
    if messages and not (isinstance(messages, list) and all(isinstance(each, dict) for each in messages)):
        yield "completion.messages-type"
        return
    if not messages or _gist(body.get("sourcePolicy")) == "knowledgeonly":
        return  # a greeting needs no options, and that policy ignores most of a request
    for message in messages:
        yield from _turn_faults(message)
    yield from history_faults(messages)
    yield from _option_faults(body)
    if not body.get("modelConnection"):
        yield from _model_faults(body)
    elif isinstance(body["modelConnection"], dict):
        # No real connection is ever named.
        yield "connections.exclusive" if body.get("model") or body.get("provider") else "connections.revision"
    if any(_is_none_of(body.get(name), _COMPLETION[name]["enum"]) for name in ("responseMode", "sourcePolicy")):
        yield "completion.enums"
    if any(len(listed(body.get(name))) > _COMPLETION[name]["maxItems"] for name in ("messages", "participants")):
        yield "completion.limits"


def _turn_faults(message: Json) -> Iterator[str]:
    role, content = message.get("role"), message.get("content")
    if not role or _is_none_of(role, _MESSAGE["role"]["enum"]):
        yield "completion.role"
    if not isinstance(content, str | list):
        yield "completion.content-required"
    elif role == "system" and isinstance(content, list):
        yield "completion.system-string"
    elif role == "user" and isinstance(content, str) and not content.strip(" \t\r\n") and "metadata" not in message:
        yield "completion.blank"


def _model_faults(body: Json) -> Iterator[str]:
    if _is_none_of(body.get("provider"), MODELS) and body.get("model"):
        yield "models.unknown-provider"
    # With a known prefix it could be a retired id, and no source lists those.
    if (model := _gist(body.get("model"))) and not model.startswith(tuple(map(_gist, _PREFIXES))):
        yield "models.unknown-model"


def _option_faults(body: Json) -> Iterator[str]:
    if (wanted := body.get("response_format")) and _is_broken_format(wanted):
        yield "structured.invalid"
    tools, choice = listed(body.get("tools")), body.get("tool_choice")
    names = [name for tool in tools if isinstance(name := dig(tool, "name"), str) and name]
    breaks = {
        "tools.over-limit": len(tools) > _spec.schema("Tools")["maxItems"],
        "tools.name-required": len(names) < len(tools),
        "tools.unique-names": len(set(names)) < len(names),
        "tools.reserved-names": set(names) & set(_RESERVED),
        "tools.reserved-vendor-name": set(names) & set(_RESERVED_BY_VENDOR),
        "tools.fields-required": any(ABSENT in (dig(tool, "description"), dig(tool, "parameters")) for tool in tools),
    }
    yield from (rule for rule, broken in breaks.items() if broken)
    if tools and choice:
        if isinstance(name := dig(choice, "name"), str):
            yield from ["tools.choice-unknown"] if _is_none_of(name, names) else []
        elif _is_none_of(choice, _spec.schema("ToolMode")["enum"]):
            yield "tools.choice-invalid"


def _is_broken_format(wanted: Any) -> bool:
    kind, name, schema = dig(wanted, "type"), dig(wanted, "json_schema", "name"), dig(wanted, "json_schema", "schema")
    if kind == "json_schema":
        return not isinstance(name, str) or not isinstance(schema, dict | bool)
    return _is_none_of(kind, _spec.schema("ResponseFormat")["properties"]["type"]["enum"])


def _type_faults(operation: str, body: Json) -> Iterator[str]:
    """A list or an object in place of a simple value, or the reverse. A number for a string may be converted."""
    ignores_options = body.get("role") == "system" or (operation == COMPLETE and not body.get("messages"))
    for name, schema in (_spec.operations[operation].body or {})["properties"].items():
        value, types = body.get(name), schema.get("type")
        is_the_guides = schema.get("x-basis") != "vendor"
        if value and types and is_the_guides and not ignores_options and name not in ("content", "message"):
            fits = validator_for({"type": types}).is_valid(value)
            if not fits and (isinstance(value, list | dict) or types in ("array", "object")):
                yield WRONG_TYPE


def _gist(value: Any) -> str:
    """What is left of a string once a lenient server has trimmed it, cleaned it and ignored its case."""
    return re.sub(r"[^a-z0-9]", "", value.lower()) if isinstance(value, str) else ""


def _is_none_of(value: Any, allowed: Iterable[str]) -> bool:
    """An empty value may be read as none at all."""
    return _gist(value) not in ("", *map(_gist, allowed)) if isinstance(value, str) else bool(value)


def _resembles_uuid(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("([0-9a-f]{32})?", _gist(value)))
