"""A sandbox: one private, changeable copy of the world."""

from collections import ChainMap
from collections.abc import Sequence

from minds_fixtures.model import Mind
from minds_mock.state.chat import Chat
from minds_mock.state.clock import Clock
from minds_mock.state.directory import Directory
from minds_mock.state.faults import Faults
from minds_mock.state.ids import Ids
from minds_mock.state.journal import Journal
from minds_mock.state.meter import Meter
from minds_mock.state.scripts import Script, Scripts
from minds_mock.state.space import JOURNALS_LIMIT, STORE_LIMIT, Share, Space

DEFAULT = "default"
KEY_SEPARATOR = "~"
SANDBOX_BYTES = 16 * 1024


class Sandbox:
    def __init__(self, name: str, directory: Directory, seed: int, store: Space, journals: Space) -> None:
        self.name = name
        self.directory = directory
        self.world = directory.world
        self.seed = seed
        self.store = store
        self.share = Share(store)
        self.share.claim(SANDBOX_BYTES)
        self.clock = Clock()
        self.ids = Ids(seed)
        self.scripts = Scripts()
        self.faults = Faults()
        self.journal = Journal(journals)
        self.changed_minds: dict[str, Mind] = {}
        self.connections = ChainMap({}, directory.connections)
        self.workspaces = ChainMap({}, self.world.workspaces)
        self.revoked: set[tuple[str, str]] = set()  # an account, and the id of a Mind or an Audience
        self.chats: dict[str, Chat] = {}
        self.threads: dict[tuple[str, str], Chat] = {}
        self._meters: dict[str, Meter] = {}
        for chat in self.world.chats.values():
            self.add_chat(Chat(chat.id, chat.owner, Share(store), mind_ids=directory.mind_ids(chat.minds)))

    def mind(self, mind_id: str) -> Mind | None:
        return self.changed_minds.get(mind_id) or self.directory.minds.get(mind_id)

    def minds(self, mind_ids: Sequence[str]) -> list[Mind]:
        return [mind for mind in map(self.mind, mind_ids) if mind]

    def members(self, audience_id: str) -> list[Mind]:
        return self.minds(self.directory.mind_ids(self.directory.audiences[audience_id].minds))

    def meter(self, user: str) -> Meter:
        if user not in self._meters:
            self._meters[user] = Meter(self.world.accounts[user], self.clock)
        return self._meters[user]

    def add_chat(self, chat: Chat) -> None:
        self.chats[chat.id] = chat
        self.meter(chat.owner).chats += 1
        if chat.thread:
            self.threads[chat.owner, chat.thread] = chat

    def remove_chat(self, chat: Chat) -> None:
        del self.chats[chat.id]
        self.meter(chat.owner).chats -= 1
        self.threads.pop((chat.owner, chat.thread or ""), None)

    def release(self) -> None:
        self.journal.release()
        self.share.release()
        for chat in self.chats.values():
            chat.share.release()
        self.chats.clear()


class Sandboxes:
    """All sandboxes of a server. A key selects one by its suffix: `minds_your_api_key~3f9c...`."""

    def __init__(self, directory: Directory, seed: int, scripts: Sequence[Script] = ()) -> None:
        self.directory = directory
        self.seed = seed
        self.open: dict[str, Sandbox] = {}
        self._scripts = scripts
        self._store = Space(STORE_LIMIT)
        self._journals = Space(JOURNALS_LIMIT)
        self.create(DEFAULT, seed)

    @property
    def default(self) -> Sandbox:
        return self.open[DEFAULT]

    def create(self, name: str, seed: int) -> None:
        """Replaces any sandbox of that name."""
        self.delete(name)
        sandbox = self.open[name] = Sandbox(name, self.directory, seed, self._store, self._journals)
        for script in self._scripts:
            sandbox.scripts.add(script)

    def delete(self, name: str) -> None:
        if sandbox := self.open.pop(name, None):
            sandbox.release()

    def keys(self, name: str) -> dict[str, str]:
        suffix = "" if name == DEFAULT else KEY_SEPARATOR + name
        return {user: key + suffix for key, user in self.directory.users.items()}

    def identify(self, key: str) -> tuple[Sandbox | None, str | None]:
        """The key's sandbox and account, as far as they exist."""
        account_key, separator, name = key.partition(KEY_SEPARATOR)
        return self.open.get(name if separator else DEFAULT), self.directory.users.get(account_key)
