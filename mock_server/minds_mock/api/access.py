"""Who may use which Mind, Audience or chat."""

from minds_fixtures.model import Mind, Shareable, Study
from minds_mock.api.call import Call
from minds_mock.errors import ApiError
from minds_mock.state.chat import Chat


def may_use(call: Call, item: Shareable) -> bool:
    if (call.user, item.id) in call.sandbox.revoked:
        return False
    if item.owner == call.user or item.public or call.user in item.shared_with:
        return True
    team = call.sandbox.workspaces[item.workspace].team if item.workspace else None
    return team is not None and team == call.meter.account.team


def may_read(call: Call, study: Study) -> bool:
    return study.owner == call.user or call.user in study.shared_with


def addressed_mind(call: Call) -> Mind:
    mind = call.sandbox.mind(call.parameters["mindId"].lower())
    if mind is None:
        raise ApiError(404, "Mind not found")
    if not may_use(call, mind):
        raise ApiError(403, "Access denied")
    return mind


def addressed_chat(call: Call) -> Chat:
    chat = call.sandbox.chats.get(call.parameters["chatId"].lower())
    if chat is None:
        raise chat_not_found()
    return chat


def writable_chat(call: Call) -> Chat:
    """Grants are checked again on every message. Whatever the reason, a refusal reveals nothing."""
    chat = addressed_chat(call)
    audiences = call.sandbox.directory.audiences
    selected = [*call.sandbox.minds(chat.mind_ids), *(audiences[each] for each in chat.audience_ids)]
    if chat.owner != call.user or not all(may_use(call, item) for item in selected):
        raise chat_not_found()
    return chat


def chat_not_found() -> ApiError:
    return ApiError(404, "Chat not found")
