"""A stored chat."""

import sys
from collections.abc import Sequence

from minds_mock.errors import ApiError
from minds_mock.ids import digest
from minds_mock.minds.memory import Memory, Turn
from minds_mock.models.protocol import Passage
from minds_mock.state.space import MIB, Share

# Rough sizes of the objects around the text, for the cap on memory.
CHAT_BYTES = 2048
MESSAGE_BYTES = 300
NOTES_LIMIT = 4 * MIB  # notes never leave the context, so every later turn reads them all


class Chat:
    def __init__(
        self,
        chat_id: str,
        owner: str,
        share: Share,
        *,
        mind_ids: Sequence[str] = (),
        audience_ids: Sequence[str] = (),
        thread: str | None = None,
        study_context: Sequence[Passage] = (),
    ) -> None:
        self.id = chat_id
        self.owner = owner
        self.share = share
        self.mind_ids = mind_ids
        self.audience_ids = audience_ids
        self.thread = thread  # the Study answer that it follows up
        self.memory = Memory(study_context)
        self.description: dict[str, object] = {}  # as the API returns it
        self.speakers: list[str] = []  # the Minds that have answered, the latest last
        self._messages = 0
        self._notes_size = 0

    def add_note(self, text: str) -> str:
        size = self._notes_size + len(text) + MESSAGE_BYTES
        if size > NOTES_LIMIT:
            raise ApiError(507, f"The mock keeps at most {NOTES_LIMIT // MIB} MiB of notes in a chat; start another")
        message_id = self._admit(text)
        self._notes_size = size
        self.memory.notes.append(Passage("note", text))
        return message_id

    def add_question(self, text: str) -> None:
        self.memory.add(Turn(self._admit(text), Passage("user", text)))

    def add_answer(self, mind_id: str, text: str) -> str:
        message_id = self._admit(text)
        self.memory.add(Turn(message_id, Passage("assistant", text)))
        self.speakers = [speaker for speaker in self.speakers if speaker != mind_id] + [mind_id]
        return message_id

    def _admit(self, text: str) -> str:
        self.share.claim(sys.getsizeof(text) + MESSAGE_BYTES)
        self._messages += 1
        return "c" + digest(f"{self.id}/{self._messages}")[:24]
