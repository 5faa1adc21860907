"""Sandboxes: private, changeable copies of the fixtures' world."""

from collections.abc import Collection, Iterable, Sequence

from minds_fixtures.model import World
from minds_mock.ids import IdSource
from minds_mock.models.scripted import Script, Scripts
from minds_mock.sandbox.chats import Chat
from minds_mock.sandbox.clock import Clock
from minds_mock.sandbox.faults import Faults
from minds_mock.sandbox.journal import Journal, JournalSpace
from minds_mock.sandbox.meter import Meter
from minds_mock.sandbox.records import Audience, Mind
from minds_mock.sandbox.storage import Quota, Storage, Table
from minds_mock.sandbox.template import Template

DEFAULT = "default"
KEY_SEPARATOR = "~"
EMPTY_SANDBOX_BYTES = 16 * 1024


class Sandbox:
    """All that one test can change: its store, and its meters, scripts, faults and journal."""

    def __init__(self, name: str, seed: int, template: Template, quota: Quota, journal_space: JournalSpace) -> None:
        self.name = name
        self.seed = seed
        self.world = template.world
        self.web = template.web
        self.clock = Clock()
        self.ids = IdSource(seed)
        self.scripts = Scripts()
        self.faults = Faults()
        self.journal = Journal(journal_space)
        self._meters: dict[str, Meter] = {}

        self.storage = Storage(quota)
        self.storage.charge("sandbox", EMPTY_SANDBOX_BYTES)
        self.minds = Table(template.minds, self.storage)
        self.audiences = Table(template.audiences, self.storage)
        self.uploads = Table(template.uploads, self.storage)
        self.connections = Table(template.connections, self.storage)
        self.workspaces = Table(self.world.workspaces, self.storage)
        self.created_ids: Table[str] = Table({}, self.storage)  # by account, operation and idempotency key
        self.revoked: set[tuple[str, str]] = set()  # an account, and the id of a Mind or an Audience
        self.chats: dict[str, Chat] = {}  # Studies too
        self.threads: dict[tuple[str, str | None], Chat] = {}  # by owner and Study answer
        for chat in template.chats(self.storage, self.clock):
            self._assign(chat, chat.owner)

    def meter(self, user: str) -> Meter:
        if user not in self._meters:
            self._meters[user] = Meter(self.world.accounts[user], self.clock)
        return self._meters[user]

    def existing_minds(self, mind_ids: Iterable[str]) -> list[Mind]:
        return [self.minds[mind_id] for mind_id in mind_ids if mind_id in self.minds]

    def existing_audiences(self, audience_ids: Iterable[str]) -> list[Audience]:
        return [self.audiences[audience_id] for audience_id in audience_ids if audience_id in self.audiences]

    def poll(self, mind: Mind) -> Mind:
        """Moves a Mind's training and ingestions on. Each request that shows their state calls this once."""
        polled = mind.polled()
        if polled is not mind:
            self.minds.put(mind.id, polled)
        return polled

    def poll_members(self, audiences: Iterable[Audience]) -> None:
        """Polls each member once, even if it is in several of the Audiences."""
        mind_ids: set[str] = set()
        for audience in audiences:
            mind_ids.update(audience.mind_ids)
        for mind in self.existing_minds(mind_ids):
            self.poll(mind)

    def remove_minds(self, minds: Collection[Mind]) -> None:
        """Removes Minds with their knowledge, and the chats that have no Mind left."""
        for mind in minds:
            self.minds.remove(mind.id)
            for item_id in mind.knowledge.items:
                self.storage.free(item_id)
        for chat in list(self.chats.values()):
            if chat.mind_ids and not self.existing_minds(chat.mind_ids):
                self.remove_chat(chat)

    def add_chat(self, chat: Chat) -> None:
        self.storage.charge(chat.id, len(chat.name) + len(chat.description or ""))
        self._assign(chat, chat.owner)

    def transfer_chat(self, chat: Chat, owner: str) -> None:
        self._unassign(chat)
        self._assign(chat, owner)

    def remove_chat(self, chat: Chat) -> None:
        self._unassign(chat)
        self.storage.free(chat.id)

    def mark_as_changed(self, chat: Chat) -> None:
        """Moves a chat to the end of `chats`, which are in the order of their last change."""
        self.chats[chat.id] = self.chats.pop(chat.id)

    def close(self) -> None:
        self.journal.close()
        self.storage.close()
        self.chats.clear()

    def _assign(self, chat: Chat, owner: str) -> None:
        chat.owner = owner
        self.chats[chat.id] = chat
        if chat.counts_towards_cap:
            self.meter(owner).chats += 1
        if chat.thread:
            self.threads[owner, chat.thread] = chat

    def _unassign(self, chat: Chat) -> None:
        del self.chats[chat.id]
        if chat.counts_towards_cap:
            self.meter(chat.owner).chats -= 1
        self.threads.pop((chat.owner, chat.thread), None)


class Sandboxes:
    """All sandboxes of a server. A key selects one by its suffix, as in `minds_your_api_key~3f9c...`."""

    def __init__(self, world: World, seed: int, scripts: Sequence[Script] = ()) -> None:
        self.world = world
        self.seed = seed
        self.quota = Quota()
        self.journal_space = JournalSpace()
        self.open: dict[str, Sandbox] = {}
        self._template = Template(world)
        self._scripts = scripts
        self.create(DEFAULT, seed)

    def create(self, name: str, seed: int) -> Sandbox:
        """Makes a sandbox, in place of any that has this name."""
        self.delete(name)
        sandbox = Sandbox(name, seed, self._template, self.quota, self.journal_space)
        for script in self._scripts:
            sandbox.scripts.add(script)
        self.open[name] = sandbox
        return sandbox

    def delete(self, name: str) -> None:
        if sandbox := self.open.pop(name, None):
            sandbox.close()

    def keys(self, name: str) -> dict[str, str]:
        """Returns each account's key for a sandbox, by the account's handle."""
        suffix = "" if name == DEFAULT else KEY_SEPARATOR + name
        return {user: key + suffix for key, user in self._template.users.items()}

    def identify(self, key: str) -> tuple[Sandbox, str]:
        """Returns a key's sandbox and account. A wrong key has no account, and perhaps only the default sandbox."""
        account_key, separator, name = key.partition(KEY_SEPARATOR)
        sandbox = self.open.get(name if separator else DEFAULT)
        if sandbox is None:
            return self.open[DEFAULT], ""
        return sandbox, self._template.users.get(account_key, "")
