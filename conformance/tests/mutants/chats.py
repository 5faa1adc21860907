"""Creating and deleting chats, threads, and access."""

import asyncio

from harness_support.models import without_background
from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND, Response, after, before, error
from mutants.slips import (
    ADA,
    OTHER,
    PRIVATE,
    TEAMMATE,
    WORLD,
    answers,
    as_owner,
    deletes_despite,
    has,
    ignores,
    mutant,
    mutates,
    new_chat,
    on_kind,
    overlooks,
    refuses,
    rewrites,
    sets,
)

mutant("chats.create.created", "200 for a Study", answers(200, 201, CREATE, when=has("audienceIds")))
mutant(
    "chats.create.created",
    "the same id for the same request",
    sets("data.id", ADA, CREATE),
)
mutant("chats.create.minds", "only the first is listed", sets("data.minds", lambda minds: minds[:1], CREATE))
mutant("chats.create.minds", "at most two are listed", sets("data.minds", lambda minds: minds[:2], CREATE))
mutant("chats.create.name", "ignored for a Study", ignores("name", CREATE, when=has("audienceIds")))
mutant("chats.create.name", "escaped for HTML", sets("data.name", lambda name: name.replace("&", "&amp;"), CREATE))
mutant("chats.create.default-name", "another default", sets("data.name", "New Chat", CREATE, when=has("mindIds")))
mutant("chats.create.study-name", "the default of a chat", sets("data.name", "API Chat", CREATE))
mutant("chats.create.description", "empty in place of null", sets("data.description", lambda text: text or "", CREATE))
mutant("chats.create.description", "dropped", ignores("description", CREATE))
mutant("chats.create.no-selection", "an empty array counts", overlooks("got none", CREATE, when=has("audienceIds")))
mutant("chats.create.mixed-selection", "one pair is forgotten", overlooks("got mindIds and audienceIds", CREATE))
mutant("chats.create.empty-array", "counts as a selection", refuses(has('"audienceIds": []'), CREATE))
mutant("chats.create.uuid-case", "only lower case is found", refuses(has(ADA.upper()), CREATE, status=404))
mutant(
    "chats.create.uuid-case",
    "not for Audiences",
    refuses(has(WORLD.audiences["buyers"].id.upper()), CREATE, status=404),
)
mutant(
    "chats.create.duplicates",
    "dropped before the case is folded",
    sets("data.minds", lambda minds: [*minds, minds[0]], CREATE, when=has(ADA.upper())),
)
mutant("chats.create.study", "no type", sets("data.type", ..., CREATE))
mutant("chats.create.study", "minds as well", sets("data", lambda data: {"minds": [], **data}, CREATE))
mutant("chats.create.study-audiences", "the name as the id", sets("data.audiences.0.id", "Early buyers", CREATE))
mutant("chats.create.malformed-selection", "only the first id is checked", overlooks(r"mindIds\[1\]", CREATE))
mutant("chats.create.unknown-404", "unknown Minds are skipped", overlooks("Mind .* not found", CREATE, when=has(ADA)))
mutant("chats.create.unknown-404", "400 for an Audience", answers(400, 404, CREATE, when=has("audienceIds")))
mutant(
    "chats.create.one-element", "always a list", after(lambda q, r: setattr(r, "body", {"messages": [r.body]}), SEND)
)
mutant("chats.create.retired-fields", "still accepted", rewrites("sparkId", "mindId", CREATE))
mutant("chats.create.unpaid-audience", "not checked", overlooks("add-on", CREATE))

mutant("threads.new", "200 for a new one", answers(200, 201, CREATE, when=has("responseThread")))
mutant("threads.resume", "a new chat each time", ignores("responseThread", CREATE))
mutant("threads.resume", "201 again", answers(201, 200, CREATE))
_last_thread = {}


@mutates("threads.separate", "the last thread is resumed")
async def _(request, forward):
    if request.operation == CREATE:
        _last_thread.update(request.body.get("responseThread", {}))
        request.body.update({"responseThread": dict(_last_thread)} if _last_thread else {})
    return await forward(request)


mutant(
    "threads.context",
    "the Study is not copied",
    model=without_background("study"),
)
mutant("threads.invalid", "the message is not looked up", overlooks("no such answer", CREATE))
mutant("threads.one-mind", "ignored beside several Minds", overlooks("beside exactly one Mind", CREATE))
mutant("threads.private", "looked up for any account", as_owner(has("responseThread"), CREATE))
mutant("threads.extra-keys", "ignored", overlooks("expected only", CREATE))

mutant(
    "chats.delete.no-body",
    "200 with a body",
    after(lambda q, r: r.status == 204 and Response(200, r.headers, b"{}"), DELETE),
)
mutant("chats.delete.no-body", "200 for a Study", on_kind("study", answers(200, 204, DELETE)))
mutant("chats.delete.gone", "only says so", before(lambda q: Response(204), DELETE))
mutant("chats.delete.gone", "a second delete succeeds", after(lambda q, r: r.status == 404 and Response(204), DELETE))
mutant("chats.delete.unknown", "403", answers(403, 404, DELETE))
mutant("chats.delete.foreign", "404", answers(404, 403, DELETE))
mutant("chats.delete.foreign", "anyone deletes a Study chat", on_kind("study", as_owner(lambda q: True, DELETE)))


mutant("chats.delete.foreign-survives", "refused, but done", deletes_despite(403))


def _cascade(effect):
    """After a delete, `effect(request, forward, chat_id)` gives each other chat's new id."""
    chats = {}

    async def tamper(request, forward):
        response = await forward(request.but(id=chats.get(request.id)))
        if request.operation == CREATE and response.status == 201:
            chats[response.body["data"]["id"]] = None
        if request.operation == DELETE and response.status == 204:
            chats.pop(request.id, None)
            for chat_id in chats:
                chats[chat_id] = await effect(request, forward, chat_id)
        return response

    return tamper


async def _delete(request, forward, chat_id):
    await forward(request.but(id=chat_id))


async def _empty(request, forward, chat_id):
    return await new_chat(request, forward, {"mindId": ADA})


mutant("chats.delete.keeps-rest", "all of the account's chats go", _cascade(_delete))
mutant("chats.delete.keeps-messages", "messages are deleted by Mind", _cascade(_empty))
_study_chats = {}  # whether each is deleted


@mutates("chats.delete.keeps-rest", "the Audience goes too")
async def _(request, forward):
    if "audienceIds" in request.body and any(_study_chats.values()):
        return error(request, 404)
    response = await forward(request)
    if "audienceIds" in request.body:
        _study_chats[response.body["data"]["id"]] = False
    if request.operation == DELETE and request.id in _study_chats:
        _study_chats[request.id] = True
    return response


@mutates("chats.delete.race", "checks, then deletes")
async def _(request, forward):
    if request.operation == DELETE:
        exists = await forward(
            request.but({"content": "x", "role": "system"}, method="POST", path=request.path + "/messages")
        )
        if exists.status == 200:
            await asyncio.sleep(0.1)
            await forward(request)
            return Response(204)
    return await forward(request)


mutant(
    "access.allowed",
    "team Minds are forgotten",
    refuses(lambda q: q.id == WORLD.minds["priya"].id, COMPLETE, status=403),
)
mutant("access.allowed", "chats take own Minds only", refuses(has(WORLD.minds["tomas"].id), CREATE, status=404))
mutant(
    "access.denied",
    "a greeting skips the check",
    before(lambda q: q.raw == b"{}" and q.headers.update(authorization=f"Bearer {OTHER}"), COMPLETE),
)
mutant("access.denied", "404", answers(404, 403, COMPLETE))
mutant(
    "access.denied-chat",
    "only the first is checked",
    overlooks("not found", CREATE, when=has(f'["{ADA}", "{PRIVATE}"]')),
)
mutant("access.denied-chat", "Audiences are not checked", overlooks("Audience .* not found", CREATE))
mutant("access.unknown-mind", "403", answers(403, 404, COMPLETE))
mutant("access.invalid-mind-id", "404", answers(404, 400, COMPLETE, when=lambda q: q.id != ADA))
mutant("errors.texts", "other words", sets("statusMessage", str.lower, COMPLETE))


_threads = {}


@mutates("threads.resume", "a deleted thread comes back")
async def _(request, forward):
    response = await forward(request)
    if "responseThread" in request.body and response.status == 201:
        first = _threads.setdefault(request.key, response)
        if first is not response:
            return Response(200, response.headers, first.raw)
    return response


mutant("chats.create.minds", "names go by position", sets("data.minds.0.name", "Ada Lovelace", CREATE))


mutant(
    "threads.study-id-case", "compared as sent", refuses(has(WORLD.studies["pricing"].id.upper()), CREATE, status=404)
)
mutant("access.denied", "any share will do", as_owner(lambda q: q.id == WORLD.minds["tomas"].id, COMPLETE))
mutant("chats.create.unknown", "an unknown Audience is not looked up", overlooks("Audience .* not found", CREATE))
mutant("chats.create.study-description", "dropped", ignores("description", CREATE, when=has("audienceIds")))
mutant("chats.delete.foreign", "a teammate may", as_owner(lambda q: q.key == TEAMMATE, DELETE))
mutant("threads.private", "threads belong to the team", as_owner(lambda q: q.key == TEAMMATE, CREATE))
