"""From one reply to the kinds of finding that it shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.responses import breaches_in
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach
from minds_conformance.fuzz.case import Step
from minds_conformance.fuzz.oracle.faults import WRONG_TYPE, faults_of
from minds_conformance.fuzz.oracle.promises import promises
from minds_openapi.catalogue import catalogue
from minds_reports.model import Level

import_module("minds_conformance.checks.responses")  # registers them

SERVER_ERROR, VALID_REFUSED = "server-error", "valid-refused"
_OWN_KINDS: dict[str, tuple[Level, str]] = {
    SERVER_ERROR: ("MUST", "No request, however odd, is answered with a 5xx every time that it is sent."),
    VALID_REFUSED: ("MUST", "A request that keeps to every rule is accepted."),
    WRONG_TYPE: ("SHOULD", "An optional field of the wrong type is refused with a 4xx."),
}
# A reply that breaks the guide's rule breaks the vendor's stricter one too, which is no second finding.
_INCLUDES = {"responses.vendor-shape": "responses.shape", "errors.vendor-fields": "errors.envelope"}


@dataclass
class ChatState:
    id: str
    selection: Json
    deleted: bool = False


def describe(kind: str) -> tuple[Level, str]:
    """A kind is one of the fuzzer's own, or the id of a rule."""
    return _OWN_KINDS.get(kind) or (catalogue()[kind].level, catalogue()[kind].says)


def judge(step: Step, reply: Reply, chat: ChatState | None) -> Iterator[tuple[str, Breach]]:
    status = f"status {reply.summary}"
    if reply.outcome >= 500:
        yield SERVER_ERROR, Breach("a status below 500", status, reply)
        return
    yield from _watched(step, reply)
    accepted = 200 <= reply.outcome < 300
    if chat and chat.deleted:
        if accepted or (step.valid and reply.outcome != 404):
            yield "chats.delete.gone", Breach("status 404 for a deleted chat", status, reply)
    elif accepted:
        yield from ((fault, Breach("a 4xx status", status, reply)) for fault in faults_of(step))
        if step.valid:
            yield from _broken_promises(reply, chat)
    elif step.valid and reply.get("data", "errorType") != "unsupported_model_capability":
        yield VALID_REFUSED, Breach("a 2xx status", status, reply)


def _watched(step: Step, reply: Reply) -> Iterator[tuple[str, Breach]]:
    # A gateway or a router may refuse an odd URL in its own way, before the API sees it.
    if step.stranger and not (step.stranger.isascii() and step.stranger.isalnum()) and not reply.ok:
        return
    breaches = dict(breaches_in(reply))
    if not step.valid:  # a server may clean an odd tool name, and then calls a tool that nobody declared
        breaches.pop("tools.calls", None)
    yield from ((rule, breach) for rule, breach in breaches.items() if _INCLUDES.get(rule) not in breaches)


def _broken_promises(reply: Reply, chat: ChatState | None) -> Iterator[tuple[str, Breach]]:
    for rule, check in promises(reply, chat.selection if chat else {}):
        try:
            check()
        except Breach as breach:
            yield rule, breach
