"""Sends a scenario, has each reply judged, and deletes the scenario's chats."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple
from uuid import UUID

from minds_conformance.client.api import Api
from minds_conformance.client.chat_register import created_chat_id
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import MAX_SPEAKERS, Session
from minds_conformance.errors import Breach, NetworkError, Timeout
from minds_conformance.fuzz.oracle import kinds
from minds_conformance.fuzz.oracle.invalid import may_generate
from minds_conformance.fuzz.oracle.replies import ScenarioChat, is_accepted, judge_reply, server_error_kind
from minds_conformance.fuzz.safety import is_safe
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, DELETE, LIST, SEND, FuzzStep, Scenario

MAX_ID_SUFFIX = 200  # a longer URL is the gateway's to refuse
NO_STATUS = 0  # stands in a report for the status of a reply that never came


class Counterexample(NamedTuple):
    """A scenario whose last request got a wrong reply."""

    scenario: Scenario
    kind: str
    breach: Breach

    @property
    def operation(self) -> str:
        return self.scenario[-1].operation

    @property
    def id(self) -> str:
        """The id of the finding that it would be."""
        return f"fuzz.{self.operation}.{self.kind.replace('.', '-')}"

    @property
    def is_unanswered(self) -> bool:
        return self.kind in kinds.UNANSWERED


class Sender:
    def __init__(self, session: Session) -> None:
        self.sent: Counter[str] = Counter()  # by operation
        self.accepted: Counter[str] = Counter()
        self._session = session
        self._owner = Api.of(session)
        # Not the bare seed: a target that is seeded alike would give one of its chats this very id.
        random = Random(f"unknown id {session.settings.seed}")
        self._unknown_id = str(UUID(int=random.getrandbits(128), version=4))

    def send(self, scenario: Scenario) -> dict[str, Counterexample]:
        """Returns the first counterexample for each id. An unsafe scenario is not sent, and so has none."""
        found: dict[str, Counterexample] = {}
        if not all(is_safe(step, self._session.settings.target) for step in scenario):
            return found
        with self._session.recording() as recording:
            try:
                for counterexample in self._send_steps(scenario):
                    found.setdefault(counterexample.id, counterexample)
            finally:
                self._session.clean_up_fresh()
                self._count(recording.replies)
        return found

    def _send_steps(self, scenario: Scenario) -> Iterator[Counterexample]:
        chats: list[ScenarioChat] = []
        replies: list[Reply] = []
        for count, step in enumerate(scenario, 1):
            chat = None
            if step.needs_chat:
                if not chats:
                    return
                chat = chats[step.chat % len(chats)]
                if self._costs_too_much(step, chat):
                    continue
            try:
                reply = self._send_step(step, chat)
            except NetworkError as error:
                yield _lost(scenario[:count], error, replies)
                return
            replies.append(reply)
            found = [Counterexample(scenario[:count], *each) for each in judge_reply(step, reply, chat)]
            yield from found
            if any(each.is_unanswered for each in found):
                return  # nobody knows what state the chats are in
            chat_id = created_chat_id(reply)
            if step.is_valid and chat_id:
                chats.append(ScenarioChat(chat_id, step.body))
            if chat and reply.ok:
                chat.take_in(reply)

    def _costs_too_much(self, step: FuzzStep, chat: ScenarioChat) -> bool:
        """Whether it asks a large Study, where each member's answer counts towards the run's ceiling."""
        has_ceiling = self._session.settings.max_generations is not None
        is_large = self._session.cost_of_message(chat.id) > MAX_SPEAKERS
        return has_ceiling and is_large and may_generate(step)

    def _send_step(self, step: FuzzStep, chat: ScenarioChat | None) -> Reply:
        url_id = chat.id if chat else ""
        if step.unknown_id_suffix is not None:
            url_id = self._unknown_id + step.unknown_id_suffix[:MAX_ID_SUFFIX]
        if step.operation == CREATE:
            return self._owner.create_chat(step.body)
        if step.operation == SEND:
            return self._owner.send(url_id, step.body)
        if step.operation == DELETE:
            return self._owner.delete_chat(url_id)
        if step.operation == COMPLETE:
            return self._owner.complete(step.body, url_id or self._owner.mind)
        query = {"cursor": url_id.encode(errors="surrogatepass")} if url_id else None
        return self._owner.call(LIST, query=query)

    def _count(self, replies: list[Reply]) -> None:
        for reply in replies:
            self.sent[reply.request.operation] += 1
            if is_accepted(reply):
                self.accepted[reply.request.operation] += 1


def _lost(scenario: Scenario, error: NetworkError, earlier: list[Reply]) -> Counterexample:
    """Describes a request that got no reply from the API. Only `confirmation` can tell whose fault that was."""
    assert error.request, "the session names the request that it has lost"
    reply = error.reply or Reply(error.request, NO_STATUS, header_lines=[], content=b"", seconds=0)
    kind = kinds.TIMEOUT if isinstance(error, Timeout) else server_error_kind(scenario[-1])
    return Counterexample(scenario, kind, Breach("a reply with a status below 500", str(error), reply, earlier))
