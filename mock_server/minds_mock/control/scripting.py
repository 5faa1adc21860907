"""Admits a script only if the real API could give its replies."""

from functools import cache
from typing import Any

import msgspec
from msgspec import UNSET

from minds_fixtures.model import World
from minds_mock.control.spec import control_spec
from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.http.validation import Validator
from minds_mock.models.scripted import Script, ScriptedReply
from minds_openapi.spec import api_spec
from minds_openapi.yaml_file import is_uuid


def read_script(body: dict[str, Any], world: World) -> Script:
    """Reads a body that fits the control API's `Script` schema."""
    _reply_validator().check(body)
    script = msgspec.convert(body, Script)
    if script.mind is not None:
        script.mind = _mind_id(script.mind, world)
    for position, reply in enumerate(script.replies):
        _check_reply(f"replies[{position}]", reply)
    return script


def read_fixture_scripts(world: World) -> list[Script]:
    """Reads the scripts that every sandbox starts with. No test has set these, so none has to use them."""
    validator = Validator(control_spec().schema("Script"))
    scripts = []
    for position, body in enumerate(world.scripts):
        try:
            validator.check(body)
            scripts.append(read_script(body | {"optional": True}, world))
        except ApiError as error:
            raise ApiError(400, f"scripts[{position}].{error}") from None
    return scripts


@cache
def _reply_validator() -> Validator:
    spec = api_spec()
    call = {"properties": {"id": {"minLength": 1}, "name": spec.schema("Tool")["properties"]["name"]}}
    reply = {"properties": {"citations": {"items": spec.schema("Citation")}, "tool_calls": {"items": call}}}
    return Validator({"properties": {"replies": {"items": reply}}})


def _mind_id(id_or_handle: str, world: World) -> str:
    if id_or_handle in world.minds:
        return world.minds[id_or_handle].id
    if not is_uuid(id_or_handle):
        raise invalid("mind", f"expected a Mind's id or its handle in the fixtures, got {quoted(id_or_handle)}")
    return id_or_handle.lower()  # the Mind may be created later


def _check_reply(field: str, reply: ScriptedReply) -> None:
    ids = [call.id for call in reply.tool_calls if call.id]
    if len(set(ids)) < len(ids):
        raise invalid(f"{field}.tool_calls", "expected each call to have an id of its own")
    if not (reply.content or reply.tool_calls or reply.parsed is not UNSET):
        raise invalid(field, "expected content, parsed or tool_calls")
    if reply.parsed is not UNSET and reply.content and reply.json_content() != reply.parsed:
        raise invalid(f"{field}.content", "expected the JSON text of parsed; leave it out to have it written")
