"""A scenario is a few requests that are sent in order. It holds no chat id, so it can be sent again."""

from dataclasses import dataclass
from typing import Any

from minds_conformance.checks.bodies import HELLO, NOTE, Json, ask
from minds_conformance.client.reply import dig

CREATE = "createChat"
SEND = "sendMessage"
DELETE = "deleteChat"
COMPLETE = "createCompletion"
LIST = "listModelConnections"
OPERATIONS = (LIST, CREATE, DELETE, SEND, COMPLETE)  # none needs a later one


@dataclass(frozen=True)
class FuzzStep:
    """One request of a scenario."""

    operation: str
    body: Any = None  # a JSON value, or bytes to send as they are
    is_valid: bool = False  # it was built from acceptable parts only; False means "invalid or unknown"
    chat: int = 0  # which of the scenario's chats it addresses
    unknown_id_suffix: str | None = None  # if set, the URL has an id that nothing has, followed by this text

    @property
    def needs_chat(self) -> bool:
        return self.operation in (SEND, DELETE) and self.unknown_id_suffix is None

    @property
    def is_note(self) -> bool:
        return self.operation == SEND and dig(self.body, "role") == "system"


Scenario = tuple[FuzzStep, ...]


def scenario_for(step: FuzzStep, selection: Json) -> Scenario:
    """Returns the step as a scenario. If it needs a chat, one is first created from `selection`."""
    if step.needs_chat:
        return FuzzStep(CREATE, selection, is_valid=True), step
    return (step,)


def plain_scenario(operation: str, mind: str, as_note: bool = False) -> Scenario:
    """Returns the simplest use of an operation, which shows whether it works at all."""
    selection = {"mindId": mind}
    bodies = {CREATE: selection, SEND: NOTE if as_note else {"content": HELLO}, COMPLETE: ask()}
    # An account may be refused the list of connections.
    step = FuzzStep(operation, bodies.get(operation), is_valid=operation != LIST)
    return scenario_for(step, selection)
