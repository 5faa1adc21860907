"""Whether fields that are each acceptable are also surely acceptable together."""

from functools import cache

from jsonschema import Draft202012Validator

from minds_conformance.checks.bodies import MODELS, Json
from minds_conformance.checks.schemas import validator_for
from minds_conformance.client.reply import dig
from minds_conformance.fuzz.case import Step
from minds_conformance.fuzz.oracle.faults import faults_of
from minds_conformance.fuzz.oracle.history_faults import calls_in
from minds_openapi.spec import api_spec

_NEED_A_QUESTION = {"tools", "response_format"}
_NEED_TOOLS = {"tool_choice", "parallel_tool_calls"}


def is_coherent(step: Step) -> bool:
    return _validator(step.operation).is_valid(step.body) and not faults_of(step) and _fields_agree(step.body)


def _fields_agree(body: Json) -> bool:
    messages, tools = body.get("messages", []), [tool["name"] for tool in body.get("tools", [])]
    asks = any(each["role"] == "user" for each in messages) or bool(body.keys() & {"content", "message"})
    wanted = body.get("response_format", {})
    return all(
        (
            asks or not (messages or body.keys() & _NEED_A_QUESTION),
            tools or not body.keys() & _NEED_TOOLS,
            all(dig(call, "name") in tools for call in calls_in(messages)),
            "provider" not in body or body.get("model") in MODELS[body["provider"]],
            "json_schema" not in wanted or wanted["type"] == "json_schema",
            body.get("role") != "system" or body.keys() == {"role", "content"},
        )
    )


@cache
def _validator(operation: str) -> Draft202012Validator:
    return validator_for(api_spec().operations[operation].body or {})
