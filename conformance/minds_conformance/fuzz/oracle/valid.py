"""Decides whether a request that is built from acceptable parts is acceptable as a whole, and on whose word."""

from functools import cache
from itertools import pairwise

from jsonschema import Draft202012Validator

from minds_conformance.checks.bodies import MODELS, NAME_FIELDS, Json
from minds_conformance.checks.schemas import validator_for
from minds_conformance.client.reply import dig
from minds_conformance.fuzz.json_tree import walk
from minds_conformance.fuzz.oracle.invalid import reasons_to_refuse
from minds_conformance.fuzz.oracle.tool_history import calls_in
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep
from minds_openapi.spec import api_spec

_TOOL_OPTIONS = {"tool_choice", "parallel_tool_calls"}
_COMMON_FIELDS = {"model", "provider", *NAME_FIELDS}
_GUIDES_FIELDS = {
    CREATE: {"name", "description", "mindId", "mindIds", "audienceIds"},
    SEND: {"content", "message", "role", *_COMMON_FIELDS},
    COMPLETE: {"messages", "language", "generateImage", "response_format", "tools", *_TOOL_OPTIONS, *_COMMON_FIELDS},
}
# Which roles follow which in the guide's conversations. None stands for the start.
_NEXT_ROLES = {
    None: ("system", "user"),
    "system": ("user",),
    "user": ("assistant",),
    "assistant": ("user", "tool"),
    "tool": ("tool", "assistant"),
}


def is_acceptable(step: FuzzStep) -> bool:
    """Whether the request fits the spec, breaks no rule, and has no field that makes no sense beside the others."""
    if not _validator(step.operation).is_valid(step.body) or reasons_to_refuse(step):
        return False
    body = step.body
    if step.is_note:
        return bool(body.keys() == {"role", "content"})
    if "provider" in body and body.get("model") not in MODELS[body["provider"]]:
        return False
    if not body.get("tools") and body.keys() & _TOOL_OPTIONS:
        return False
    return step.operation != COMPLETE or _is_whole_conversation(body)


def is_promised(step: FuzzStep) -> bool:
    """Whether the guide itself allows an acceptable request. If not, a server only SHOULD take it."""
    if step.operation not in _GUIDES_FIELDS:
        return True
    body = step.body
    if body.keys() - _GUIDES_FIELDS[step.operation]:
        return False
    if "tools" in body and "response_format" in body:
        return False  # the guide combines a format with the internal tools only
    if "model" in body and forces_a_call(body):
        return False  # some of the listed models cannot be forced
    if any(path[-1] == "format" for path, _ in walk(body.get("tools"))):
        return False  # providers refuse some of the formats
    return _is_like_the_guides(body.get("messages", []))


def forces_a_call(body: Json) -> bool:
    return body.get("tool_choice", "auto") not in ("auto", "none")


def _is_whole_conversation(body: Json) -> bool:
    messages = body.get("messages", [])
    if not messages:
        return not body.keys() & {"tools", "response_format"}  # a greeting has no use for them
    roles = [message["role"] for message in messages]
    if "user" not in roles or roles[-1] not in ("user", "tool"):
        return False
    declared = [tool["name"] for tool in body.get("tools", [])]
    return all(dig(call, "name") in declared for call in calls_in(*messages))


def _is_like_the_guides(messages: list[Json]) -> bool:
    """Whether the roles alternate, the results keep the order of their calls, and each content is a string."""
    roles = [None, *(message["role"] for message in messages)]
    for role, next_role in pairwise(roles):
        if next_role not in _NEXT_ROLES[role]:
            return False
    call_ids = [call["id"] for call in calls_in(*messages)]
    result_ids = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
    # The guide allows parts, but does not give their shape.
    return call_ids == result_ids and all(isinstance(message["content"], str) for message in messages)


@cache
def _validator(operation: str) -> Draft202012Validator:
    return validator_for(api_spec().operations[operation].body or {})
