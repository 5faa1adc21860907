"""Creating and deleting chats."""

import sys

from minds_fixtures.model import Audience, Mind
from minds_mock.api.access import addressed_chat, chat_not_found, may_read, may_use
from minds_mock.api.attachments import processed_text
from minds_mock.api.call import Call, Json, Result
from minds_mock.errors import ApiError, invalid, plan_limit
from minds_mock.ids import as_uuid
from minds_mock.models.protocol import Passage
from minds_mock.state.chat import CHAT_BYTES, Chat
from minds_mock.state.space import Share
from minds_openapi.spec import api_spec

SELECTIONS = ("mindId", "mindIds", "audienceIds")
RETIRED_FIELDS: dict[str, str] = api_spec().schema("ChatRequest")["x-retired-fields"]


async def create_chat(call: Call) -> Result:
    body, sandbox, meter = call.body, call.sandbox, call.meter
    field, ids = _selection(body)
    is_study = field == "audienceIds"
    if "responseThread" in body and (is_study or len(ids) > 1):
        raise invalid("responseThread", "expected beside exactly one Mind")
    listed = _describe_audiences(call, ids) if is_study else {"minds": [_describe(_mind(call, each)) for each in ids]}

    thread, study_context = _thread(call, ids[0]) if "responseThread" in body else (None, [])
    if thread and (existing := sandbox.threads.get((call.user, thread))):
        return 200, {"data": existing.description}

    if call.fault("plan_limit"):
        raise plan_limit("flows", meter.account.plan, meter.chats, meter.chats)
    meter.check_cap("flows", meter.account.max_chats, meter.chats, 1)
    share = Share(sandbox.store)
    share.claim(CHAT_BYTES + sys.getsizeof(body.get("name")) + sys.getsizeof(body.get("description")))
    chat = Chat(
        as_uuid(call.new_id()),
        call.user,
        share,
        mind_ids=[] if is_study else ids,
        audience_ids=ids if is_study else [],
        thread=thread,
        study_context=study_context,
    )
    chat.description = {
        "id": chat.id,
        "name": body.get("name") or ("API Study" if is_study else "API Chat"),
        "description": body.get("description"),
        "createdAt": sandbox.clock.timestamp(),
        **listed,
    }
    sandbox.add_chat(chat)
    return 201, {"data": chat.description}


async def delete_chat(call: Call) -> Result:
    chat = addressed_chat(call)
    if chat.owner != call.user:
        raise ApiError(403, "Access denied")
    await call.linger()
    if addressed_chat(call).owner != call.user:  # deleted or transferred before the final write
        raise chat_not_found()
    call.sandbox.remove_chat(chat)
    chat.share.release()
    return 204, None


def _selection(body: Json) -> tuple[str, list[str]]:
    for retired, current in RETIRED_FIELDS.items():
        if retired in body:
            raise invalid(retired, f"this field is retired; use {current}")
    chosen = [field for field in SELECTIONS if body.get(field)]
    if len(chosen) != 1:
        got = " and ".join(chosen) or "none"
        raise invalid("mindId, mindIds, audienceIds", f"expected exactly one non-empty selection, got {got}")
    (field,) = chosen
    ids = [body[field]] if field == "mindId" else body[field]
    return field, list(dict.fromkeys(each.lower() for each in ids))


def _mind(call: Call, mind_id: str) -> Mind:
    mind = call.sandbox.mind(mind_id)
    if mind is None or not may_use(call, mind):
        raise ApiError(404, "Mind not found", f"Mind {mind_id} not found")
    return mind


def _audience(call: Call, audience_id: str) -> Audience:
    audience = call.sandbox.directory.audiences.get(audience_id)
    if audience is None or not may_use(call, audience):
        raise ApiError(404, "Audience not found", f"Audience {audience_id} not found")
    if audience.unpaid:
        raise ApiError(402, "This Audience needs a marketplace add-on", code="MARKETPLACE_ADDON_REQUIRED")
    return audience


def _describe(mind: Mind) -> Json:
    return {"id": mind.id, "name": mind.name, "discipline": mind.discipline}


def _describe_audiences(call: Call, ids: list[str]) -> Json:
    audiences = [_audience(call, each) for each in ids]
    sizes = [len(call.sandbox.members(each)) for each in ids]
    call.meter.check_cap("audienceMembers", call.meter.account.max_audience_members, 0, sum(sizes))
    return {
        "type": "study",
        "audiences": [
            {"id": audience.id, "name": audience.name, "mindCount": size}
            for audience, size in zip(audiences, sizes, strict=True)
        ],
    }


def _thread(call: Call, mind_id: str) -> tuple[str, list[Passage]]:
    """The key of the Study answer to follow up, and the context copied from its Study."""
    wanted, world = call.body["responseThread"], call.sandbox.world
    study = call.sandbox.directory.studies.get(wanted["studyId"].lower())
    if study is None or not may_read(call, study):
        raise ApiError(404, "Study not found")
    answer = study.answers.get(wanted["messageId"])
    if answer is None or world.minds[answer.mind].id != mind_id:
        raise ApiError(404, "Study response not found", "The Study has no such answer from this Mind")
    files = [world.uploads[handle] for handle in study.files]
    return f"{study.id}/{wanted['messageId']}", [
        *(Passage("file", processed_text(file), file.path or file.url) for file in files),
        Passage("study", study.question),
        Passage("study", answer.text),
    ]
