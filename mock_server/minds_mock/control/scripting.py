"""Admits a script only if the real API could give its replies."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET

from minds_mock.edge.validation import Validator
from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.state.directory import Directory
from minds_mock.state.scripts import Reply, Script
from minds_openapi.spec import Spec, api_spec


@cache
def control_spec() -> Spec:
    return Spec(Path(__file__).with_name("openapi.yaml"))


@cache
def _reply_validator() -> Validator:
    spec = api_spec()
    call = {"properties": {"id": {"minLength": 1}, "name": spec.schema("Tool")["properties"]["name"]}}
    reply = {"properties": {"citations": {"items": spec.schema("Citation")}, "tool_calls": {"items": call}}}
    return Validator({"properties": {"replies": {"items": reply}}})


def read_script(body: dict[str, Any], directory: Directory) -> Script:
    """`body` fits the control API's `Script` schema."""
    _reply_validator().check(body)
    script = msgspec.convert(body, Script)
    if script.mind is not None:
        mind = directory.world.minds.get(script.mind) or directory.minds.get(script.mind.lower())
        if mind is None:
            raise invalid("mind", f"expected the id or handle of a Mind in the fixtures, got {quoted(script.mind)}")
        script.mind = mind.id
    for at, reply in enumerate(script.replies):
        _check_reply(f"replies[{at}]", reply)
    return script


def read_fixture_scripts(directory: Directory) -> list[Script]:
    scripts = []
    for at, body in enumerate(directory.world.scripts):
        try:
            Validator(control_spec().schema("Script")).check(body)
            scripts.append(read_script(body, directory))
        except ApiError as error:
            raise ApiError(400, f"scripts[{at}].{error}") from None
    return scripts


def _check_reply(field: str, reply: Reply) -> None:
    ids = [call["id"] for call in reply.tool_calls if "id" in call]
    if len(set(ids)) < len(ids):
        raise invalid(f"{field}.tool_calls", "expected each call to have an id of its own")
    if not (reply.content or reply.tool_calls or reply.parsed is not UNSET):
        raise invalid(field, "expected content, parsed or tool_calls")
    if reply.parsed is not UNSET and reply.content and reply.json_content() != reply.parsed:
        raise invalid(f"{field}.content", "expected the JSON text of parsed; leave it out to have it written")
