"""Minds, their knowledge and Audiences, as a sandbox stores them. A record never changes: it is replaced."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from minds_fixtures.model import TrainingStatus
from minds_mock.models.protocol import Persona
from minds_mock.models.retrieval import Library

CHARACTERS_PER_EMBEDDING = 1000


class Progress(Struct, frozen=True):
    """How far a training or an ingestion is. The first poll shows `queued`, the second `running`, the third the end."""

    status: TrainingStatus = "queued"
    outcome: TrainingStatus = "completed"  # `running` holds it there
    was_polled: bool = False

    @classmethod
    def held_at(cls, status: TrainingStatus) -> Self:
        return cls(status, outcome=status)

    @property
    def is_under_way(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def can_advance(self) -> bool:
        return self.status != self.outcome

    def polled(self) -> Self:
        if not self.can_advance:
            return self
        if not self.was_polled:
            return replace(self, was_polled=True)
        return replace(self, status="running" if self.status == "queued" else self.outcome)


class KnowledgeItem(Struct, frozen=True, kw_only=True):
    id: str
    title: str  # of its passages: a file's name, or a link
    text: str
    description: str
    link: str | None = None
    file_path: str | None = None
    ingestion: Progress
    searchable: bool = False  # its text could be read at once, ahead of the ingestion
    regenerates_prompt: bool = False
    is_collected: bool = False  # by a training, with which it is ingested
    created_at: str
    updated_at: str

    @property
    def is_retrievable(self) -> bool:
        status = self.ingestion.status
        return status == "completed" or (self.searchable and status != "failed")

    @property
    def embedding_count(self) -> int:
        return 1 + len(self.text) // CHARACTERS_PER_EMBEDDING if self.is_retrievable else 0


class Knowledge:
    """A Mind's items by id, oldest first."""

    def __init__(self, items: Iterable[KnowledgeItem] = ()) -> None:
        self.items = {item.id: item for item in items}
        self.ingesting = [item for item in self.items.values() if item.ingestion.can_advance]

    @cached_property
    def library(self) -> Library:
        """The index of the retrievable items. It is built at the first question."""
        return Library("knowledge", self._documents)

    @cached_property
    def _documents(self) -> dict[str, str]:
        texts: dict[str, list[str]] = {}
        for item in self.items.values():
            if item.is_retrievable:
                texts.setdefault(item.title, []).append(item.text)
        return {title: "\n".join(parts) for title, parts in texts.items()}

    def with_items(self, items: Iterable[KnowledgeItem]) -> "Knowledge":
        """Adds items, or replaces those with the same ids."""
        changed = Knowledge([*self.items.values(), *items])
        if "library" in vars(self) and changed._documents == self._documents:
            changed.library = self.library  # indexing a large text takes seconds
        return changed

    def without(self, item_id: str) -> "Knowledge":
        return Knowledge(item for item in self.items.values() if item.id != item_id)


class Shareable(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    owner: str  # an account's handle
    public: bool = False
    shared_with: tuple[str, ...] = ()  # accounts
    team: str | None = None  # that it is shared with
    share_id: str | None = None  # set while it is shared by link
    created_at: str
    updated_at: str


class Mind(Shareable, frozen=True, kw_only=True):
    discipline: str | None
    description: str
    type: str = "expert"
    tags: tuple[str, ...] = ()
    image_url: str | None = None
    source_policy: str = "auto"
    background: str = ""  # what a generated prompt says beyond the name, discipline and description
    written_prompt: str | None = None  # set by an editor, in place of the generated one
    voice: list[str] = []
    language: str | None = None
    failing: bool = False
    knowledge: Knowledge
    training: Progress
    ready: bool  # it stays so while it trains again

    @property
    def is_preparing(self) -> bool:
        """Whether it cannot answer yet, but is being trained."""
        return not self.ready and self.training.is_under_way

    @property
    def system_prompt(self) -> str:
        if not self.ready:
            return ""
        if self.written_prompt is not None:
            return self.written_prompt
        introduction = (
            f"You are {self.name}, {self.discipline or 'a persona'}. Answer in the first person, as yourself."
        )
        return "\n\n".join(filter(None, (introduction, self.description, self.background)))

    def persona(self) -> Persona:
        return Persona(
            id=self.id,
            name=self.name,
            discipline=self.discipline or "",
            description=self.description,
            system_prompt=self.written_prompt or self.background,
            voice=self.voice,
            language=self.language,
        )

    def with_generated_prompt(self) -> Self:
        """A Mind that has a prompt can answer."""
        return replace(self, written_prompt=None, ready=True, training=Progress.held_at("completed"))

    def with_items(self, items: list[KnowledgeItem]) -> Self:
        """Adds or replaces items of knowledge."""
        return replace(self, knowledge=self.knowledge.with_items(items))

    def with_ingestion(self, items: list[KnowledgeItem]) -> Self:
        """Replaces items whose ingestion has moved on. One that has completed may regenerate the prompt."""
        mind = self.with_items(items)
        if not any(item.regenerates_prompt and item.ingestion.status == "completed" for item in items):
            return mind
        if mind.training.is_under_way:  # which decides when it is ready
            return replace(mind, written_prompt=None)
        return mind.with_generated_prompt()

    def polled(self) -> Self:
        """Moves its training and its ingestions one step on."""
        mind = self
        if mind.training.can_advance:
            training = mind.training.polled()
            mind = replace(mind, training=training, ready=mind.ready or training.status == "completed")
        if ingesting := mind.knowledge.ingesting:
            mind = mind.with_ingestion([replace(item, ingestion=item.ingestion.polled()) for item in ingesting])
        return mind


class Audience(Shareable, frozen=True, kw_only=True):
    mind_ids: tuple[str, ...]  # those of deleted Minds may remain
    unpaid: bool = False
