"""Chats and Studies, as a sandbox stores them. Unlike other records, they change in place."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from minds_mock.errors import ApiError
from minds_mock.ids import digest
from minds_mock.models.protocol import Message, Options, Passage, Role
from minds_mock.sandbox.clock import Clock
from minds_mock.sandbox.memory import Memory, Turn
from minds_mock.sandbox.storage import MIB, OVERHEAD, Storage

Json = dict[str, Any]

NOTES_LIMIT = 4 * MIB  # notes never leave the context, so every later turn reads them all


class Inquiry(Struct, kw_only=True):
    """What a request asks. Together with a Mind, it makes a prompt."""

    text: str
    options: Options
    messages: list[Message] = []  # the conversation, which includes the question
    background: list[Passage] = []
    knowledge_only: bool = False
    model_is_down: bool = False


class Chat:
    """A conversation with one Mind or several."""

    def __init__(self, chat_id: str, name: str, owner: str, storage: Storage, clock: Clock) -> None:
        self.id = chat_id
        self.name = name
        self.owner = owner
        self.description: str | None = None
        self.created_at = clock.timestamp
        self.updated_at = clock.timestamp
        self.mind_ids: Sequence[str] = ()
        self.thread: str | None = None  # the Study answer that it follows up
        self.counts_towards_cap = True
        self.memory = Memory()
        self.speakers: list[str] = []  # the Minds that have answered, the latest last
        self._storage = storage
        self._clock = clock
        self._message_count = 0
        self._notes_size = 0

    def add_note(self, text: str) -> str:
        size = self._notes_size + len(text) + OVERHEAD
        if size > NOTES_LIMIT:
            raise ApiError(507, f"The mock keeps at most {NOTES_LIMIT // MIB} MiB of notes in a chat; start another")
        message_id = self._new_message_id(text)
        self._notes_size = size
        self.memory.notes.append(Passage("note", text))
        return message_id

    def add_turn(self, role: Role, text: str) -> str:
        message_id = self._new_message_id(text)
        self.memory.add(Turn(message_id, Message(role, text)))
        return message_id

    def add_answer(self, mind_id: str, text: str) -> str:
        message_id = self.add_turn("assistant", text)
        if mind_id in self.speakers:
            self.speakers.remove(mind_id)
        self.speakers.append(mind_id)
        return message_id

    def _new_message_id(self, text: str) -> str:
        self._storage.charge_more(self.id, len(text))
        self._message_count += 1
        self.updated_at = self._clock.timestamp
        return "c" + digest(f"{self.id}/{self._message_count}")[:24]


class StudyQuestion(Struct, kw_only=True):
    question: Inquiry
    block_id: str  # ties the question to its receipt and its answer
    audience_ids: Sequence[str]
    asker: str
    operation: str  # through which it was asked
    files: tuple[Passage, ...] = ()
    own_answers: int | None = None  # how many earlier ones each Mind sees; None gives it the chat's memory
    is_due: bool = False  # a queued question is not answered at the very first poll


class StudyMessage(Struct, kw_only=True):
    id: str
    role: str
    content: str
    created_at: str
    block_id: str | None = None
    question: str = ""  # that an assistant message answers
    output: Json | None = None  # the API's `outputData`
    answers: dict[str, str] = {}  # by the Mind's id
    error: Json | None = None  # why a queued question got no answers


class Study(Chat):
    """A chat in which every member of some Audiences answers each question."""

    def __init__(self, chat_id: str, name: str, owner: str, storage: Storage, clock: Clock) -> None:
        super().__init__(chat_id, name, owner, storage, clock)
        self.audience_ids: Sequence[str] = ()
        self.shared_with: Sequence[str] = ()
        self.share_id: str | None = None
        self.files: list[Passage] = []  # a thread gets a copy
        self.shared_paths: set[str] = set()  # the owner's uploads that its readers may attach
        self.transcript: dict[str, StudyMessage] = {}
        self.queue: dict[str, StudyQuestion] = {}  # by block id
        self.receipts: dict[str, Json] = {}  # by block id

    def add_note(self, text: str) -> str:
        message_id = super().add_note(text)
        self._transcribe(message_id, "system", text)
        return message_id

    def add_question(self, asked: StudyQuestion) -> None:
        for file in asked.files:
            if file not in self.files:
                self._storage.charge_more(self.id, len(file.text))
                self.files.append(file)
        text = asked.question.text
        self._transcribe(self.add_turn("user", text), "user", text, block_id=asked.block_id)

    def add_answers(self, asked: StudyQuestion, output: Json, answers: dict[str, str]) -> None:
        # One turn for the whole Study, or a large Audience would push everything else out of the memory's window.
        message_id = self.add_turn("assistant", "\n".join(answers.values()))
        summary = "\n".join(f"{result['audience']}: {result['value']}" for result in output["audiences"])
        details = {"block_id": asked.block_id, "question": asked.question.text, "output": output, "answers": answers}
        self._transcribe(message_id, "assistant", summary, **details)

    def add_failure(self, asked: StudyQuestion, error: ApiError) -> None:
        details = {"statusCode": error.status, "statusMessage": error.summary, "data": error.data}
        message_id = self._new_message_id(error.summary)
        self._transcribe(message_id, "assistant", error.summary, block_id=asked.block_id, error=details)

    def queued_output(self, block_id: str) -> Json | None:
        """Returns the `outputData` of a question that went through the queue, once it has been answered."""
        if block_id in self.receipts:
            for message in reversed(self.transcript.values()):
                if message.block_id == block_id:
                    return message.output
        return None

    def own_answers(self, mind_id: str, count: int) -> list[Message]:
        """Returns a Mind's latest answers with their questions, oldest first."""
        history: list[Message] = []
        for message in reversed(self.transcript.values()):
            if len(history) == 2 * count:
                break
            if mind_id in message.answers:
                history[:0] = [Message("user", message.question), Message("assistant", message.answers[mind_id])]
        return history

    def _transcribe(self, message_id: str, role: str, content: str, **details: Any) -> None:
        self.transcript[message_id] = StudyMessage(
            id=message_id, role=role, content=content, created_at=self._clock.timestamp, **details
        )
