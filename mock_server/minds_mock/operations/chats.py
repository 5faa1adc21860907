"""Creating and deleting chats."""

from typing import Any

from msgspec import UNSET, Struct

from minds_mock.errors import ApiError, invalid, plan_limit
from minds_mock.models.protocol import Passage
from minds_mock.operations.access import (
    addressed_chat,
    chat_not_found,
    distinct_ids,
    may_read,
    selected_audiences,
    selected_minds,
)
from minds_mock.operations.call import Call, Json, Result
from minds_mock.sandbox.chats import Chat, Study
from minds_openapi.spec import api_spec

RETIRED_FIELDS: dict[str, str] = api_spec().schema("ChatRequest")["x-retired-fields"]


class ResponseThread(Struct, rename="camel"):
    study_id: str
    message_id: str


class ChatRequest(Struct, rename="camel"):
    name: str = ""
    description: str | None = None
    mind_id: str = ""
    mind_ids: list[str] = []
    audience_ids: list[str] = []
    response_thread: ResponseThread | None = None
    spark_id: Any = UNSET
    spark_ids: Any = UNSET
    group_ids: Any = UNSET


async def create_chat(call: Call, body: ChatRequest) -> Result:
    _check_selection(body)
    sandbox = call.sandbox
    if body.audience_ids:
        audiences = selected_audiences(call, body.audience_ids)
        study = Study(call.new_uuid(), body.name or "API Study", call.user, sandbox.storage, sandbox.clock)
        study.audience_ids = [audience.id for audience in audiences]
        chat: Chat = study
    else:
        minds = selected_minds(call, body.mind_ids or [body.mind_id], "Mind not found")
        chat = Chat(call.new_uuid(), body.name or "API Chat", call.user, sandbox.storage, sandbox.clock)
        chat.mind_ids = [mind.id for mind in minds]
    if body.response_thread:
        _make_thread(call, chat, body.response_thread)
        if existing := sandbox.threads.get((call.user, chat.thread)):
            return 200, {"data": _describe(call, existing)}
    check_chat_cap(call)
    chat.description = body.description
    sandbox.add_chat(chat)
    return 201, {"data": _describe(call, chat)}


async def delete_chat(call: Call) -> Result:
    chat = addressed_chat(call)
    if chat.owner != call.user:
        raise ApiError(403, "Access denied")
    await call.spend_delay()
    if addressed_chat(call).owner != call.user:  # deleted or transferred before the final write
        raise chat_not_found()
    call.sandbox.remove_chat(chat)
    return 204, None


def check_chat_cap(call: Call) -> None:
    meter = call.meter
    if call.fault("plan_limit"):
        raise plan_limit("flows", meter.account.plan, meter.chats, meter.chats)
    meter.check_cap("flows", meter.account.max_chats, meter.chats, 1)


def _check_selection(body: ChatRequest) -> None:
    for retired, value in (("sparkId", body.spark_id), ("sparkIds", body.spark_ids), ("groupIds", body.group_ids)):
        if value is not UNSET:
            raise invalid(retired, f"this field is retired; use {RETIRED_FIELDS[retired]}")
    selections = {"mindId": body.mind_id, "mindIds": body.mind_ids, "audienceIds": body.audience_ids}
    chosen = [field for field, value in selections.items() if value]
    if len(chosen) != 1:
        got = " and ".join(chosen) or "none"
        raise invalid("mindId, mindIds, audienceIds", f"expected exactly one non-empty selection, got {got}")
    if body.response_thread and (body.audience_ids or len(distinct_ids(body.mind_ids)) > 1):
        raise invalid("responseThread", "expected beside exactly one Mind")


def _make_thread(call: Call, chat: Chat, wanted: ResponseThread) -> None:
    """Ties a chat to its Mind's answer in a Study, and copies that Study's context."""
    study = call.sandbox.chats.get(wanted.study_id.lower())
    if not isinstance(study, Study) or not may_read(call, study):
        raise ApiError(404, "Study not found")
    (mind_id,) = chat.mind_ids
    message = study.transcript.get(wanted.message_id)
    if message is None or mind_id not in message.answers:
        raise ApiError(404, "Study response not found", "The Study has no such answer from this Mind")
    chat.thread = f"{study.id}/{message.id}/{mind_id}"
    exchange = [Passage("study", message.question), Passage("study", message.answers[mind_id])]
    chat.memory.study_context = study.files + exchange


def _describe(call: Call, chat: Chat) -> Json:
    sandbox = call.sandbox
    body: Json = {"id": chat.id, "name": chat.name, "description": chat.description, "createdAt": chat.created_at}
    if isinstance(chat, Study):
        body["type"] = "study"
        body["audiences"] = [
            {"id": audience.id, "name": audience.name, "mindCount": len(sandbox.existing_minds(audience.mind_ids))}
            for audience in sandbox.existing_audiences(chat.audience_ids)
        ]
    else:
        minds = sandbox.existing_minds(chat.mind_ids)
        body["minds"] = [{"id": mind.id, "name": mind.name, "discipline": mind.discipline} for mind in minds]
    return body
