"""Audiences, and their members."""

from msgspec import Struct
from msgspec.structs import replace

from minds_mock.errors import ApiError, plan_limit
from minds_mock.operations.access import check_audience_size, distinct_ids, may_edit, role_in, selected_minds
from minds_mock.operations.call import Call, Json, Result
from minds_mock.operations.resources import (
    created_earlier,
    describe_briefly,
    describe_sharing,
    page_of,
    remember_creation,
    search_text,
    with_link_sharing,
    with_team_sharing,
)
from minds_mock.sandbox.records import Audience, Mind

MINDS_NOT_FOUND = "One or more Minds not found or not accessible"
ADD_ON = {"priceLabel": "EUR 49/seat/month"}


class NewAudience(Struct, rename="camel"):
    name: str
    mind_ids: list[str] = []
    is_link_sharing_enabled: bool = False


class AudienceChanges(Struct, rename="camel"):
    name: str = ""
    is_public: bool | None = None
    is_shared_with_team: bool | None = None


class NewMembers(Struct, rename="camel"):
    mind_id: str = ""
    mind_ids: list[str] | None = None


async def list_audiences(call: Call) -> Result:
    wanted = search_text(call)
    found = []
    for audience in call.sandbox.audiences.newest_first():
        if wanted in audience.name.casefold() and role_in(call, audience):
            found.append(audience)
    page, pagination = page_of(call, found)
    call.sandbox.poll_members(page)
    listed = []
    for audience in page:
        members = call.sandbox.existing_minds(audience.mind_ids)
        body = _describe(call, audience, [_describe_member(mind) for mind in members])
        body["readiness"] = _describe_readiness(members)
        if audience.unpaid:
            body["addOnRequired"] = ADD_ON
        listed.append(body)
    return 200, {"data": listed, "pagination": pagination}


async def create_audience(call: Call, body: NewAudience) -> Result:
    status = 200
    audience = created_earlier(call, call.sandbox.audiences)
    if audience is None:
        status = 201
        audience = with_link_sharing(call, new_audience(call, body.name, body.mind_ids), body.is_link_sharing_enabled)
        _check_for_plan_fault(call)
        call.sandbox.audiences.put(audience.id, audience)
        remember_creation(call, audience.id)
    described = _describe_with_briefs(call, audience)
    return status, {"data": described | {"mindIds": [member["id"] for member in described["minds"]]}}


async def get_audience(call: Call) -> Result:
    audience = _addressed_audience(call)
    call.sandbox.poll_members([audience])
    members = []
    for mind in sorted(call.sandbox.existing_minds(audience.mind_ids), key=lambda mind: mind.name.casefold()):
        members.append(_describe_member(mind) | {"createdAt": mind.created_at, "cohortProfile": None})
    details = {"sources": [], "calibration": {"active": False, "startedAt": None}}
    return 200, {"data": _describe(call, audience, members) | details}


async def update_audience(call: Call, body: AudienceChanges) -> Result:
    audience = _addressed_audience(call)
    if not may_edit(call, audience):
        raise _not_found()
    if not body.name.strip():
        raise ApiError(400, "name is required")
    audience = replace(audience, name=body.name.strip())
    if body.is_public is not None:
        audience = replace(audience, public=body.is_public)
    if body.is_shared_with_team is not None:
        audience = with_team_sharing(call, audience, body.is_shared_with_team)
    return 200, {"data": _describe_with_briefs(call, _save(call, audience))}


async def delete_audience(call: Call) -> Result:
    sandbox, audience = call.sandbox, _own_audience(call)
    sandbox.audiences.remove(audience.id)
    orphan_ids = set(audience.mind_ids)
    for other in sandbox.audiences.values():
        orphan_ids.difference_update(other.mind_ids)
    sandbox.remove_minds([mind for mind in sandbox.existing_minds(orphan_ids) if mind.owner == call.user])
    return 204, None


async def add_members(call: Call, body: NewMembers) -> Result:
    audience = _own_audience(call)
    if not body.mind_id and body.mind_ids is None:
        raise ApiError(400, "mindId or mindIds is required")
    mind_ids = distinct_ids([body.mind_id] if body.mind_id else body.mind_ids or [])
    if not mind_ids:
        raise ApiError(400, "At least one Mind ID is required")
    for mind in selected_minds(call, mind_ids, MINDS_NOT_FOUND):
        if mind.owner != call.user and not mind.public:
            raise ApiError(404, MINDS_NOT_FOUND, f"Mind {mind.id} is neither your own nor public")
    members = call.sandbox.existing_minds(distinct_ids([*audience.mind_ids, *mind_ids]))
    check_audience_size(call, len(members))
    _check_for_plan_fault(call)
    _save(call, replace(audience, mind_ids=tuple(mind.id for mind in members)))
    return 200, {"data": {"added": len(mind_ids)}}


async def remove_member(call: Call) -> Result:
    audience, leaving = _own_audience(call), call.path_id("mindId")
    _save(call, replace(audience, mind_ids=tuple(mind_id for mind_id in audience.mind_ids if mind_id != leaving)))
    return 204, None


def new_audience(call: Call, name: str, mind_ids: list[str]) -> Audience:
    """Checks the members and makes an Audience, but does not store it."""
    minds = selected_minds(call, mind_ids, MINDS_NOT_FOUND)
    check_audience_size(call, len(minds))
    return Audience(
        id=call.new_uuid(),
        name=name.strip(),
        owner=call.user,
        mind_ids=tuple(mind.id for mind in minds),
        created_at=call.now,
        updated_at=call.now,
    )


def _check_for_plan_fault(call: Call) -> None:
    if call.fault("plan_limit"):
        raise plan_limit("audienceMembers", call.account.plan, 0, 0)


def _addressed_audience(call: Call) -> Audience:
    audience = call.sandbox.audiences.get(call.path_id("audienceId"))
    if audience is None or role_in(call, audience) is None:
        raise _not_found()
    return audience


def _own_audience(call: Call) -> Audience:
    audience = _addressed_audience(call)
    if audience.owner != call.user:
        raise _not_found()
    return audience


def _not_found() -> ApiError:
    return ApiError(404, "Audience not found")


def _save(call: Call, audience: Audience) -> Audience:
    saved = call.sandbox.audiences.put(audience.id, replace(audience, updated_at=call.now))
    call.sandbox.audiences.mark_as_newest(audience.id)
    return saved


def _describe(call: Call, audience: Audience, members: list[Json]) -> Json:
    body = {
        "id": audience.id,
        "name": audience.name,
        "mindCount": len(members),
        "minds": members,
        "currentMemberRole": role_in(call, audience),
        "createdAt": audience.created_at,
        "updatedAt": audience.updated_at,
        "isPublic": audience.public,
    }
    if may_edit(call, audience):
        body |= describe_sharing(audience)
    return body


def _describe_with_briefs(call: Call, audience: Audience) -> Json:
    members = call.sandbox.existing_minds(audience.mind_ids)
    return _describe(call, audience, [describe_briefly(mind) for mind in members])


def _describe_member(mind: Mind) -> Json:
    return describe_briefly(mind) | {"readyToChat": mind.ready, "trainingStatus": mind.training.status}


def _describe_readiness(members: list[Mind]) -> Json:
    ready = sum(mind.ready for mind in members)
    preparing = sum(mind.is_preparing for mind in members)
    return {
        "total": len(members),
        "ready": ready,
        "training": len(members) - ready,
        "failed": 0,
        "leftOut": len(members) - ready - preparing,
        "learning": 0,
        "isReady": ready == len(members),
        "startsNow": ready > 0 and preparing == 0,
        "fullyTrained": ready == len(members),
    }
