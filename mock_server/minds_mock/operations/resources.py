"""What Minds, Audiences and Studies have in common: lists, idempotency keys and sharing."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from minds_mock.errors import ApiError, invalid
from minds_mock.operations.call import Call, Json
from minds_mock.sandbox.records import Mind, Shareable

T = TypeVar("T")
S = TypeVar("S", bound=Shareable)

IDEMPOTENCY_HEADER = "X-Minds-Idempotency-Key"
MAX_IDEMPOTENCY_KEY = 128


def search_text(call: Call) -> str:
    """Returns what a list is to be searched for, in folded case."""
    sent: set[str] = {call.parameters[name].strip() for name in ("search", "searchQuery") if name in call.parameters}
    if len(sent) > 1:
        raise invalid("search, searchQuery", "expected the same text in both")
    return sent.pop().casefold() if sent else ""


def page_of(call: Call, found: Sequence[T]) -> tuple[Sequence[T], Json]:
    """Returns the page that the query asks for, and its `pagination`."""
    limit, offset = call.parameters["limit"], call.parameters["offset"]
    return found[offset : offset + limit], {"total": len(found), "limit": limit, "offset": offset}


def created_earlier(call: Call, records: Mapping[str, T]) -> T | None:
    """Returns what an earlier request with the same idempotency key created, if it still exists."""
    record_id = call.sandbox.created_ids.get(_idempotency_key(call))
    return records.get(record_id) if record_id else None


def remember_creation(call: Call, record_id: str) -> None:
    if key := _idempotency_key(call):
        call.sandbox.created_ids.put(key, record_id)


def _idempotency_key(call: Call) -> str:
    key = call.parameters.get(IDEMPOTENCY_HEADER, "").strip()
    return f"{call.user}/{call.operation}/{key}" if 0 < len(key) <= MAX_IDEMPOTENCY_KEY else ""


def with_link_sharing(call: Call, item: S, enabled: bool) -> S:
    if not enabled:
        return replace(item, share_id=None)
    return replace(item, share_id=item.share_id or call.new_uuid())


def with_team_sharing(call: Call, item: S, shared: bool) -> S:
    if shared == (item.team is not None):
        return item
    if item.owner != call.user:
        raise ApiError(403, "Only the owner can share with a team", code="TEAM_SHARE_OWNER_ONLY")
    if shared and call.account.team is None:
        raise ApiError(400, "The owner is in no team", code="TEAM_REQUIRED")
    return replace(item, team=call.account.team if shared else None)


def describe_sharing(item: Shareable) -> Json:
    return {
        "isSharedWithTeam": item.team is not None,
        "isLinkSharingEnabled": item.share_id is not None,
        "publicShareId": item.share_id,
    }


def describe_briefly(mind: Mind) -> Json:
    return {"id": mind.id, "name": mind.name, "discipline": mind.discipline, "profileImageUrl": mind.image_url}
