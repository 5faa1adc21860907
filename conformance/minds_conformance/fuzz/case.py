"""A case is a few requests, sent in order. It names no chat id, so it can be sent again."""

from dataclasses import dataclass
from typing import Any

from minds_conformance.checks.bodies import Json

CREATE, SEND, DELETE = "createChat", "sendMessage", "deleteChat"
COMPLETE, LIST = "createCompletion", "listModelConnections"
OPERATIONS = (CREATE, SEND, DELETE, COMPLETE, LIST)


@dataclass(frozen=True)
class Step:
    operation: str
    body: Any = None
    valid: bool = False  # its maker's promise that every correct server accepts it
    chat: int = 0  # which of the chats that the case has created
    stranger: str | None = None  # the id or cursor is then one that nothing has, followed by this text


Case = tuple[Step, ...]


def case_for(step: Step, selection: Json) -> Case:
    """The step, after creating a chat if it needs one."""
    needs_chat = step.operation in (SEND, DELETE) and step.stranger is None
    return (Step(CREATE, selection, valid=True), step) if needs_chat else (step,)
