"""Who may use or change which Mind, Audience, chat or Study."""

from collections.abc import Iterable

from minds_mock.errors import ApiError
from minds_mock.operations.call import Call
from minds_mock.sandbox.chats import Chat, Study
from minds_mock.sandbox.records import Audience, Mind, Shareable


def role_in(call: Call, item: Shareable) -> str | None:
    """Returns the caller's role, by the API's names, or None if the item itself is not open to the caller."""
    if (call.user, item.id) in call.sandbox.revoked:
        return None
    if item.owner == call.user:
        return "owner"
    if call.user in item.shared_with:
        return "member"
    if item.team is not None and item.team == call.account.team:
        return "team_member"
    return "public_viewer" if item.public else None


def may_edit(call: Call, item: Shareable) -> bool:
    return role_in(call, item) in ("owner", "member", "team_member")


def may_use(call: Call, mind: Mind) -> bool:
    return role_in(call, mind) is not None or mind.id in minds_shared_by_audiences(call)


def minds_shared_by_audiences(call: Call) -> set[str]:
    """Returns the ids of the Minds that others' Audiences open to the caller. An owner shares only their own Minds."""
    sandbox = call.sandbox
    shared = set()
    for audience in sandbox.audiences.values():
        if audience.owner == call.user or audience.unpaid or role_in(call, audience) is None:
            continue
        for mind in sandbox.existing_minds(audience.mind_ids):
            if mind.owner == audience.owner and (call.user, mind.id) not in sandbox.revoked:
                shared.add(mind.id)
    return shared


def may_read(call: Call, study: Study) -> bool:
    return study.owner == call.user or call.user in study.shared_with


def distinct_ids(ids: Iterable[str]) -> list[str]:
    """Lower-cases UUIDs and drops the repeats."""
    return list(dict.fromkeys(each.lower() for each in ids))


def addressed_mind(call: Call) -> Mind:
    """Returns the Mind of the path, whoever may use it."""
    mind = call.sandbox.minds.get(call.path_id("mindId"))
    if mind is None:
        raise ApiError(404, "Mind not found")
    return mind


def usable_mind(call: Call) -> Mind:
    mind = addressed_mind(call)
    if not may_use(call, mind):
        raise ApiError(403, "Access denied")
    return mind


def selected_minds(call: Call, mind_ids: list[str], refusal: str) -> list[Mind]:
    """Returns the Minds that a body names. One that the caller may not use is as good as unknown."""
    minds = []
    for mind_id in distinct_ids(mind_ids):
        mind = call.sandbox.minds.get(mind_id)
        if mind is None or not may_use(call, mind):
            raise ApiError(404, refusal, f"Mind {mind_id[:80]} not found")
        minds.append(mind)
    return minds


def selected_audiences(call: Call, audience_ids: Iterable[str]) -> list[Audience]:
    """Returns the Audiences that a Study is to ask, if the caller may ask them."""
    audiences = []
    for audience_id in distinct_ids(audience_ids):
        audience = call.sandbox.audiences.get(audience_id)
        if audience is None or role_in(call, audience) is None:
            raise ApiError(404, "Audience not found", f"Audience {audience_id} not found")
        if audience.unpaid:
            raise ApiError(402, "This Audience needs a marketplace add-on", code="MARKETPLACE_ADDON_REQUIRED")
        check_audience_size(call, len(call.sandbox.existing_minds(audience.mind_ids)))
        audiences.append(audience)
    return audiences


def check_audience_size(call: Call, members: int) -> None:
    call.meter.check_cap("audienceMembers", call.account.max_audience_members, 0, members)


def addressed_chat(call: Call) -> Chat:
    chat = call.sandbox.chats.get(call.path_id("chatId"))
    if chat is None:
        raise chat_not_found()
    return chat


def writable_chat(call: Call) -> Chat:
    """Returns the chat of the path. Grants are checked again on every message, and a refusal reveals nothing."""
    chat = addressed_chat(call)
    if chat.owner != call.user:
        raise chat_not_found()
    for mind in call.sandbox.existing_minds(chat.mind_ids):
        if not may_use(call, mind):
            raise chat_not_found()
    if isinstance(chat, Study):
        for audience in call.sandbox.existing_audiences(chat.audience_ids):
            if role_in(call, audience) is None:
                raise chat_not_found()
    return chat


def chat_not_found() -> ApiError:
    return ApiError(404, "Chat not found")
