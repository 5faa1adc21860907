"""Turns the fixtures into the records that every sandbox starts with."""

from typing import Any

from minds_fixtures import model
from minds_mock.ids import digest, uuid_from
from minds_mock.models.protocol import Passage
from minds_mock.models.retrieval import Library
from minds_mock.sandbox.chats import Chat, Study, StudyMessage
from minds_mock.sandbox.clock import Clock
from minds_mock.sandbox.records import Audience, Knowledge, KnowledgeItem, Mind, Progress
from minds_mock.sandbox.storage import Storage

# What a Mind is told in place of a file's text.
PROCESSING_NOTICES = {
    "timeout": "[Processing timeout - file may be too large]",
    "failure": "[Processing failed - file uploaded but analysis unavailable]",
}


def processed_text(upload: model.Upload) -> str:
    return PROCESSING_NOTICES.get(upload.processing, upload.text)


class Template:
    """The fixtures' records, keyed as requests name them. All sandboxes share it, and it never changes."""

    def __init__(self, world: model.World) -> None:
        self.world = world
        self._created_at = Clock().timestamp
        self.users = {account.api_key: handle for handle, account in world.accounts.items()}
        # Lists show the newest first, so this keeps them in the order of the fixtures.
        self.minds = {mind.id: self._mind(mind) for mind in reversed(world.minds.values())}
        self.audiences = {audience.id: self._audience(audience) for audience in reversed(world.audiences.values())}
        self.uploads = {upload.path or upload.url: upload for upload in world.uploads.values()}
        self.connections = {connection.id: connection for connection in world.connections.values()}
        self.web = Library("web", world.web)

    def chats(self, storage: Storage, clock: Clock) -> list[Chat]:
        """Makes a sandbox's own chats and Studies, since these change in place."""
        chats: list[Chat] = []
        for handle, fixture in self.world.chats.items():
            chat = Chat(fixture.id, handle, fixture.owner, storage, clock)
            chat.mind_ids = self._mind_ids(fixture.minds)
            chats.append(chat)
        for handle, study_fixture in reversed(self.world.studies.items()):
            study = Study(study_fixture.id, study_fixture.name or handle, study_fixture.owner, storage, clock)
            self._fill_study(study, study_fixture)
            chats.append(study)
        return chats

    def _mind_ids(self, handles: list[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.world.minds[handle].id for handle in handles))

    def _shareable_fields(self, fixture: model.Shareable) -> dict[str, Any]:
        return {
            "id": fixture.id,
            "name": fixture.name,
            "owner": fixture.owner,
            "public": fixture.public,
            "shared_with": tuple(fixture.shared_with),
            "team": self.world.workspaces[fixture.workspace].team if fixture.workspace else None,
            "created_at": self._created_at,
            "updated_at": self._created_at,
        }

    def _mind(self, fixture: model.Mind) -> Mind:
        return Mind(
            **self._shareable_fields(fixture),
            discipline=fixture.discipline,
            description=fixture.persona,
            source_policy=fixture.source_policy,
            written_prompt=fixture.system_prompt or None,
            voice=fixture.voice,
            language=fixture.language,
            failing=fixture.failing,
            knowledge=Knowledge(self._item(fixture, title) for title in fixture.knowledge),
            training=Progress.held_at(fixture.training),
            ready=fixture.training == "completed",
        )

    def _item(self, mind: model.Mind, title: str) -> KnowledgeItem:
        item_id = uuid_from(f"{mind.id}/{title}")
        owner_id = self.world.accounts[mind.owner].id or mind.owner
        return KnowledgeItem(
            id=item_id,
            title=title,
            text=mind.knowledge[title],
            description=title,
            file_path=f"portfolio/{owner_id}/{item_id}_notes.txt",
            ingestion=Progress.held_at("completed"),
            created_at=self._created_at,
            updated_at=self._created_at,
        )

    def _audience(self, fixture: model.Audience) -> Audience:
        return Audience(
            **self._shareable_fields(fixture), mind_ids=self._mind_ids(fixture.minds), unpaid=fixture.unpaid
        )

    def _fill_study(self, study: Study, fixture: model.Study) -> None:
        study.counts_towards_cap = False
        study.shared_with = fixture.shared_with
        study.audience_ids = list(dict.fromkeys(self.world.audiences[handle].id for handle in fixture.audiences))
        for handle in fixture.files:
            upload = self.world.uploads[handle]
            study.files.append(Passage("file", processed_text(upload), upload.path or upload.url))
            if upload.owner == study.owner:
                study.shared_paths.add(upload.path)
        if fixture.question:
            question_id = "c" + digest(study.id)[:24]
            study.transcript[question_id] = StudyMessage(
                id=question_id, role="user", content=fixture.question, created_at=self._created_at
            )
        for message_id, answer in fixture.answers.items():
            mind = self.world.minds[answer.mind]
            given = {"value": answer.text, "persona": mind.name, "message": answer.text}
            result = {"audience": study.name, "value": answer.text, "answers": [given]}
            study.transcript[message_id] = StudyMessage(
                id=message_id,
                role="assistant",
                content=answer.text,
                created_at=self._created_at,
                question=fixture.question,
                output={"title": fixture.question, "type": "qualitative", "audiences": [result]},
                answers={mind.id: answer.text},
            )
