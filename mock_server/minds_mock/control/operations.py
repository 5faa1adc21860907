"""The handler of each operation id in the control API's spec."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from minds_mock.api.call import Json, Result
from minds_mock.control.scripting import read_script
from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.state.faults import Fault
from minds_mock.state.sandbox import DEFAULT, Sandbox, Sandboxes
from minds_openapi.spec import api_spec
from minds_openapi.yaml_file import suggest

T = TypeVar("T")

DONE = 204, None
MAX_ADVANCE = 10**11  # seconds in all; dates end with the year 9999
PARSED_SIZE_FACTOR = 10  # decoded JSON against its text, roughly


class Command(Struct):
    sandboxes: Sandboxes
    parameters: Json
    body: Json
    size: int

    @property
    def sandbox(self) -> Sandbox:
        if self.parameters["sandbox"] not in self.sandboxes.open:
            raise ApiError(404, f"No sandbox {quoted(self.parameters['sandbox'])}")
        return self.sandboxes.open[self.parameters["sandbox"]]

    def account(self, handle: str) -> str:
        _find("account", handle, self.sandbox.world.accounts)
        return handle

    def keep_body(self) -> None:
        self.sandbox.share.claim(self.size * PARSED_SIZE_FACTOR)


def create_sandbox(command: Command) -> Result:
    name = secrets.token_hex(8)
    command.sandboxes.create(name, command.parameters.get("seed", command.sandboxes.seed))
    return 201, _keys(command.sandboxes, name)


def get_sandbox(command: Command) -> Result:
    """Only here are all ids listed: with thousands of Minds, that would slow down each new sandbox."""
    world = command.sandbox.world
    return 200, {
        **_keys(command.sandboxes, command.sandbox.name),
        "mindIds": {handle: mind.id for handle, mind in world.minds.items()},
        "audienceIds": {handle: audience.id for handle, audience in world.audiences.items()},
        "connectionIds": {handle: connection.id for handle, connection in world.connections.items()},
    }


def delete_sandbox(command: Command) -> Result:
    if command.sandbox.name == DEFAULT:
        raise invalid("sandbox", "the default one cannot be deleted; reset it")
    command.sandboxes.delete(command.sandbox.name)
    return DONE


def reset_sandbox(command: Command) -> Result:
    command.sandboxes.create(command.sandbox.name, command.sandbox.seed)
    return DONE


def add_script(command: Command) -> Result:
    script = read_script(command.body, command.sandbox.directory)
    command.keep_body()
    return 201, {"id": command.sandbox.scripts.add(script)}


def add_fault(command: Command) -> Result:
    fault = msgspec.convert(command.body, Fault, strict=False)
    operations = api_spec().operations
    if fault.operation is not None and fault.operation not in operations:
        raise invalid("operation", f"expected one of {', '.join(operations)}")
    command.keep_body()
    command.sandbox.faults.pending.append(fault)
    return DONE


def read_journal(command: Command) -> Result:
    return 200, command.sandbox.journal.read()


def advance_clock(command: Command) -> Result:
    clock = command.sandbox.clock
    if clock.advanced + command.body["seconds"] > MAX_ADVANCE:
        raise invalid("seconds", f"expected at most {MAX_ADVANCE} in all")
    clock.advanced += command.body["seconds"]
    return DONE


def revoke_grant(command: Command) -> Result:
    directory, item_id = command.sandbox.directory, command.body["id"].lower()
    _find(
        "Mind or Audience",
        item_id,
        directory.audiences if item_id in directory.audiences else directory.minds,
    )
    command.sandbox.revoked.add((command.account(command.body.get("account", "owner")), item_id))
    return DONE


def change_account(command: Command) -> Result:
    meter = command.sandbox.meter(command.account(command.parameters["account"]))
    fields = {"responses": "responses", "rateLimit": "rate_limit", "maxChats": "max_chats"}
    changes: dict[str, Any] = {fields[name]: int(value) for name, value in command.body.items()}
    if "responses" in changes:
        changes["responses"] += meter.responses
    meter.account = replace(meter.account, **changes)
    return DONE


def transfer_chat(command: Command) -> Result:
    sandbox, owner = command.sandbox, command.account(command.body["owner"])
    chat = _find("chat", command.parameters["id"].lower(), sandbox.chats)
    sandbox.remove_chat(chat)
    chat.owner = owner
    sandbox.add_chat(chat)
    return DONE


def set_training(command: Command) -> Result:
    mind = _find("Mind", command.parameters["id"].lower(), command.sandbox.directory.minds)
    command.sandbox.changed_minds[mind.id] = replace(mind, training=command.body["training"])
    return DONE


def set_web_search(command: Command) -> Result:
    workspaces, handle = command.sandbox.workspaces, command.parameters["workspace"]
    workspaces[handle] = replace(_find("workspace", handle, workspaces), web_search=command.body["webSearch"])
    return DONE


def bump_revision(command: Command) -> Result:
    connections = command.sandbox.connections
    connection = _find("connection", command.parameters["id"].lower(), connections)
    connections[connection.id] = replace(connection, revision=connection.revision + 1)
    return 201, {"revision": connection.revision + 1}


def _keys(sandboxes: Sandboxes, name: str) -> Json:
    keys = sandboxes.keys(name)
    return {"id": name, "apiKey": keys["owner"], "keys": keys, "mindId": sandboxes.directory.world.minds["ada"].id}


def _find(kind: str, key: str, known: Mapping[str, T]) -> T:
    if key not in known:
        raise ApiError(404, f"No {kind} {quoted(key)} in this sandbox; {suggest(key[:80], known)}")
    return known[key]


HANDLERS: dict[str, Callable[[Command], Result]] = {
    "createSandbox": create_sandbox,
    "getSandbox": get_sandbox,
    "deleteSandbox": delete_sandbox,
    "resetSandbox": reset_sandbox,
    "addScript": add_script,
    "addFault": add_fault,
    "readJournal": read_journal,
    "advanceClock": advance_clock,
    "revokeGrant": revoke_grant,
    "changeAccount": change_account,
    "transferChat": transfer_chat,
    "setTraining": set_training,
    "setWebSearch": set_web_search,
    "bumpRevision": bump_revision,
}
