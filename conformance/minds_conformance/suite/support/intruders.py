"""Accounts that try to use the owner's chat: a stranger, and a teammate, who is close but not the owner."""

from minds_conformance.checks.chats import Chat, open_chat
from minds_conformance.client.api import Api
from minds_conformance.suite.support.cases import each_fixture

each_intruder = each_fixture("accounts.other", "accounts.teammate")


def as_intruder(owner: Api, key: str) -> Api:
    return owner.as_account(key.removeprefix("accounts."))


def chat_to_intrude_on(intruder: Api, kind: str) -> Chat:
    """A single chat gets a Mind that the intruder may use, so that only the chat's owner can be the reason."""
    owner = intruder.as_account("owner")
    if kind != "single":
        return open_chat(owner, kind)
    team_mind = owner.session.settings.target.minds.team
    if intruder.account == "teammate" and team_mind:
        return open_chat(owner, mindId=team_mind)
    return open_chat(owner, mindId=intruder.mind)
