"""Judges one reply."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.expect import show
from minds_conformance.checks.responses import breaches_in
from minds_conformance.client.reply import UNAVAILABLE, Reply, dig
from minds_conformance.errors import Breach
from minds_conformance.fuzz.oracle import kinds
from minds_conformance.fuzz.oracle.invalid import may_generate, reasons_to_refuse
from minds_conformance.fuzz.oracle.promises import broken_promises
from minds_conformance.fuzz.oracle.valid import is_promised
from minds_conformance.fuzz.scenario import DELETE, SEND, FuzzStep

LONG_PROMPT = 8000  # characters of JSON; the guide warns that large messages can reach a model's context limit
_PROMPT_FIELDS = ("messages", "content", "message", "tools", "response_format")
# A reply that breaks a rule breaks its stricter form too, which is no second finding.
_WEAKER_RULES = {
    "responses.vendor-shape": {"responses.shape"},
    "errors.vendor-fields": {"errors.envelope", "errors.envelope-everywhere"},
    "cache.exact": {"cache.private", "cache.delete"},
}


@dataclass
class ScenarioChat:
    """What is known of a chat that a scenario has created."""

    id: str
    selection: Json
    is_deleted: bool = False
    message_ids: set[str] = field(default_factory=set)

    def take_in(self, reply: Reply) -> None:
        """Notes what an accepted request has done to the chat."""
        self.is_deleted |= reply.request.operation == DELETE
        if isinstance(message_id := reply.get("messageId"), str):
            self.message_ids.add(message_id)


def is_accepted(reply: Reply) -> bool:
    """Whether the reply is a success. A stream that carries an error event is not, though its status is 200."""
    return reply.ok and not reply.failed


def judge_reply(step: FuzzStep, reply: Reply, chat: ScenarioChat | None) -> Iterator[tuple[str, Breach]]:
    """Yields each breach with its kind. `chat` is the request's chat, as it was before the request."""
    if reply.outcome >= 500 or reply.outcome in UNAVAILABLE:
        yield server_error_kind(step), _wrong_status("a status below 500", reply)
        return
    yield from _check_like_every_response(step, reply)
    if chat and chat.is_deleted:
        yield from _check_deleted_chat(step, reply)
    elif is_accepted(reply):
        for reason in reasons_to_refuse(step):
            yield reason, _wrong_status("a 4xx status", reply)
        if step.is_valid:
            yield from broken_promises(step, reply, chat.selection if chat else {})
        message_id = reply.get("messageId")
        if chat and isinstance(message_id, str) and message_id in chat.message_ids:
            yield "messages.unique-ids", Breach("a messageId that is new to the chat", show(message_id), reply)
    elif step.is_valid and not _is_fair_refusal(reply, chat):
        kind = kinds.VALID_REFUSED if is_promised(step) else kinds.USUAL_REFUSED
        yield kind, _wrong_status("a 2xx status", reply)


def server_error_kind(step: FuzzStep) -> str:
    """Returns the kind of finding that it is for this request to get a 5xx, or to lose its connection."""
    if isinstance(step.body, dict) and may_generate(step):
        prompt = [step.body.get(name) for name in _PROMPT_FIELDS]
        if len(json.dumps(prompt)) > LONG_PROMPT:
            return kinds.LONG_PROMPT_ERROR
    return kinds.SERVER_ERROR


def _check_like_every_response(step: FuzzStep, reply: Reply) -> Iterator[tuple[str, Breach]]:
    if _may_come_from_gateway(step, reply):
        return
    breaches = dict(breaches_in(reply))
    if not step.is_valid:  # a server may clean an odd tool name, and then calls a tool that nobody declared
        breaches.pop("tools.calls", None)
    for rule, breach in breaches.items():
        if breaches.keys().isdisjoint(_WEAKER_RULES.get(rule, ())):
            yield rule, breach


def _may_come_from_gateway(step: FuzzStep, reply: Reply) -> bool:
    """Whether a router or a firewall may have refused an odd request in its own way, before the API saw it."""
    if reply.ok or step.is_valid:
        return False
    has_odd_url = not re.fullmatch("[A-Za-z0-9]*", step.unknown_id_suffix or "")
    return has_odd_url or (reply.status in (403, 406) and reply.media_type != "application/json")


def _check_deleted_chat(step: FuzzStep, reply: Reply) -> Iterator[tuple[str, Breach]]:
    if reply.outcome == 404:
        return
    breach = _wrong_status("status 404 for a deleted chat", reply)
    if is_accepted(reply) or step.operation == DELETE:
        yield "chats.delete.gone", breach
    elif step.is_valid:
        yield "messages.unknown-chat-404", breach


def _is_fair_refusal(reply: Reply, chat: ScenarioChat | None) -> bool:
    """Whether a correct server may refuse a valid request so: its model cannot do it, or a Study is not ready."""
    error_types = (dig(reply.json, "data", "errorType"), dig(reply.json, "errorType"))  # the second is a stream's
    if "unsupported_model_capability" in error_types:
        return True
    is_study = chat is not None and bool(chat.selection.get("audienceIds"))
    return is_study and reply.request.operation == SEND and reply.outcome == 409


def _wrong_status(expected: str, reply: Reply) -> Breach:
    is_error_event = reply.ok and reply.failed
    actual = "an error event with status" if is_error_event else "status"
    return Breach(expected, f"{actual} {reply.summary}", reply)
