"""The fixtures, indexed the way requests name them. Shared by all sandboxes and never changed."""

from minds_fixtures.model import Mind, World
from minds_mock.models.retrieval import Library


class Directory:
    def __init__(self, world: World) -> None:
        self.world = world
        self.users = {account.api_key: user for user, account in world.accounts.items()}
        self.minds = {mind.id: mind for mind in world.minds.values()}
        self.audiences = {audience.id: audience for audience in world.audiences.values()}
        self.studies = {study.id: study for study in world.studies.values()}
        self.uploads = {upload.path or upload.url: upload for upload in world.uploads.values()}
        self.connections = {connection.id: connection for connection in world.connections.values()}
        self.web = Library("web", world.web)
        self._knowledge: dict[str, Library] = {}

    def mind_ids(self, handles: list[str]) -> list[str]:
        return list(dict.fromkeys(self.world.minds[handle].id for handle in handles))

    def knowledge(self, mind: Mind) -> Library:
        if mind.id not in self._knowledge:
            self._knowledge[mind.id] = Library("knowledge", mind.knowledge)
        return self._knowledge[mind.id]
