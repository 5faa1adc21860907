"""The handler of each operation in the control API's spec."""

import re
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from minds_fixtures.model import TrainingStatus
from minds_mock.control.scripting import read_script
from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.operations.call import Json
from minds_mock.sandbox.faults import Fault, RawResponse
from minds_mock.sandbox.records import Progress
from minds_mock.sandbox.sandbox import DEFAULT, Sandbox, Sandboxes
from minds_openapi.spec import api_spec, full_spec
from minds_openapi.yaml_file import suggest

T = TypeVar("T")
Result = tuple[int, Json | None]

DONE = 204, None
MAX_ADVANCE = 10**11  # seconds in all; dates end with the year 9999
FRAMING_HEADERS = ("content-length", "transfer-encoding")


class Command(Struct):
    """One request to the control API."""

    sandboxes: Sandboxes
    parameters: Json
    size: int  # of its body

    @property
    def sandbox(self) -> Sandbox:
        name = self.parameters["sandbox"]
        if name not in self.sandboxes.open:
            raise ApiError(404, f"No sandbox {quoted(name)}")
        return self.sandboxes.open[name]

    @property
    def id(self) -> str:
        return str(self.parameters["id"]).lower()

    def account(self, handle: str) -> str:
        _find("account", handle, self.sandbox.world.accounts)
        return handle

    def charge_for_body(self) -> None:
        self.sandbox.storage.charge_more("commands", self.size)


class ClockChange(Struct):
    seconds: float


class Revocation(Struct):
    id: str
    account: str = "owner"


class AccountLimits(Struct, rename="camel"):
    responses: int | None = None
    rate_limit: int | None = None
    max_chats: int | None = None
    max_minds: int | None = None


class ChatChange(Struct):
    owner: str


class MindChange(Struct):
    training: TrainingStatus


class KnowledgeChange(Struct):
    ingestion: TrainingStatus


class WorkspaceChange(Struct, rename="camel"):
    web_search: bool


def create_sandbox(command: Command) -> Result:
    name = secrets.token_hex(8)
    command.sandboxes.create(name, command.parameters.get("seed", command.sandboxes.seed))
    return 201, _describe_keys(command.sandboxes, name)


def get_sandbox(command: Command) -> Result:
    """Lists all ids too. Creating does not: with thousands of Minds, that would slow down each new sandbox."""
    world = command.sandbox.world
    return 200, {
        **_describe_keys(command.sandboxes, command.sandbox.name),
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


def verify_sandbox(command: Command) -> Result:
    unused = command.sandbox.scripts.unused() + command.sandbox.faults.unused()
    if unused:
        raise ApiError(409, "\n- ".join(["The test left something unused in the Minds mock:", *unused]), unused=unused)
    return DONE


def add_script(command: Command, body: Json) -> Result:
    script = read_script(body, command.sandbox.world)
    command.charge_for_body()
    return 201, {"id": command.sandbox.scripts.add(script)}


def add_fault(command: Command, body: Fault) -> Result:
    operation = body.operation
    if operation is not None and operation not in api_spec().operations and operation not in full_spec().operations:
        raise invalid("operation", f"expected one of {', '.join(full_spec().operations)}")
    if (body.kind == "raw_response") != (body.response is not None):
        raise invalid("response", "expected with the kind raw_response, and only with that")
    if body.response:
        _check_headers(body.response)
    command.charge_for_body()
    command.sandbox.faults.pending.append(body)
    return DONE


def read_journal(command: Command) -> Result:
    return 200, command.sandbox.journal.read()


def advance_clock(command: Command, body: ClockChange) -> Result:
    clock = command.sandbox.clock
    if clock.advanced + body.seconds > MAX_ADVANCE:
        raise invalid("seconds", f"expected at most {MAX_ADVANCE} in all")
    clock.advance(body.seconds)
    return DONE


def revoke_grant(command: Command, body: Revocation) -> Result:
    sandbox, item_id = command.sandbox, body.id.lower()
    if item_id not in sandbox.audiences:
        _find("Mind or Audience", item_id, sandbox.minds)
    sandbox.revoked.add((command.account(body.account), item_id))
    return DONE


def change_account(command: Command, body: AccountLimits) -> Result:
    meter = command.sandbox.meter(command.account(command.parameters["account"]))
    changes: dict[str, Any] = {}
    for name in body.__struct_fields__:
        if getattr(body, name) is not None:
            changes[name] = getattr(body, name)
    if body.responses is not None:
        changes["responses"] += meter.responses  # it says how many are left
    meter.account = replace(meter.account, **changes)
    return DONE


def transfer_chat(command: Command, body: ChatChange) -> Result:
    owner = command.account(body.owner)
    command.sandbox.transfer_chat(_find("chat", command.id, command.sandbox.chats), owner)
    return DONE


def set_training(command: Command, body: MindChange) -> Result:
    """Sets the state and holds it there. The sources that the training collects go with it."""
    minds = command.sandbox.minds
    mind = _find("Mind", command.id, minds)
    progress = Progress.held_at(body.training)
    collected = []
    for item in mind.knowledge.items.values():
        if item.is_collected and item.ingestion.is_under_way:
            collected.append(replace(item, ingestion=progress))
    minds.put(mind.id, replace(mind.with_items(collected), training=progress, ready=body.training == "completed"))
    return DONE


def set_ingestion(command: Command, body: KnowledgeChange) -> Result:
    minds = command.sandbox.minds
    for mind in minds.values():
        if item := mind.knowledge.items.get(command.id):
            item = replace(item, ingestion=Progress.held_at(body.ingestion), searchable=False)
            if item.regenerates_prompt and not mind.ready:
                mind = replace(mind, training=item.ingestion)
            minds.put(mind.id, mind.with_ingestion([item]))
            return DONE
    raise ApiError(404, f"No knowledge item {quoted(command.id)} in this sandbox")


def set_web_search(command: Command, body: WorkspaceChange) -> Result:
    workspaces, handle = command.sandbox.workspaces, command.parameters["workspace"]
    workspaces.put(handle, replace(_find("workspace", handle, workspaces), web_search=body.web_search))
    return DONE


def bump_revision(command: Command) -> Result:
    connections = command.sandbox.connections
    connection = _find("connection", command.id, connections)
    connection = connections.put(connection.id, replace(connection, revision=connection.revision + 1))
    return 201, {"revision": connection.revision}


def _describe_keys(sandboxes: Sandboxes, name: str) -> Json:
    keys = sandboxes.keys(name)
    return {"id": name, "apiKey": keys["owner"], "keys": keys, "mindId": sandboxes.world.minds["ada"].id}


def _check_headers(response: RawResponse) -> None:
    for name, value in response.headers.items():
        if name.lower() in FRAMING_HEADERS:
            raise invalid(
                f"response.headers.{name}", "expected none: the mock sets it. To cut a body, use response_cut"
            )
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name) or not re.fullmatch(r"([!-~]([ -~]*[!-~])?)?", value):
            raise invalid("response.headers", f"expected a plain name and a line of ASCII, got {quoted(name)}")


def _find(kind: str, key: str, known: Mapping[str, T]) -> T:
    if key not in known:
        raise ApiError(404, f"No {kind} {quoted(key)} in this sandbox; {suggest(key[:80], known)}")
    return known[key]


HANDLERS: dict[str, Callable[..., Result]] = {
    "createSandbox": create_sandbox,
    "getSandbox": get_sandbox,
    "deleteSandbox": delete_sandbox,
    "resetSandbox": reset_sandbox,
    "verifySandbox": verify_sandbox,
    "addScript": add_script,
    "addFault": add_fault,
    "readJournal": read_journal,
    "advanceClock": advance_clock,
    "revokeGrant": revoke_grant,
    "changeAccount": change_account,
    "transferChat": transfer_chat,
    "setTraining": set_training,
    "setIngestion": set_ingestion,
    "setWebSearch": set_web_search,
    "bumpRevision": bump_revision,
}
