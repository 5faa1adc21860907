"""Messages, notes, memory, several Minds, source policies, failures and plans."""

from msgspec.structs import replace

from harness_support.tampering import COMPLETE, CREATE, SEND, after, before
from minds_mock.api import generation
from minds_mock.minds.memory import Memory
from mutants.slips import (
    OWNER,
    PUBLIC,
    RESTRICTED,
    WORLD,
    also,
    answers,
    as_owner,
    has,
    ignores,
    mutant,
    on_kind,
    overlooks,
    refuses,
    sets,
)

is_note = has('"role": "system"')

mutant(
    "messages.reply",
    "the reply is under `message`",
    after(lambda q, r: r.body.update(message=r.body.pop("content", "")), SEND),
)
mutant("messages.reply", "always empty", sets("content", "", SEND))
mutant(
    "messages.unique-ids",
    "counted for each chat",
    patch={"minds_mock.state.chat.digest": lambda text: text.partition("/")[2]},
)
mutant(
    "messages.unique-ids",
    "one id for all Minds' replies",
    sets("messages", lambda items: [{**each, "messageId": items[0]["messageId"]} for each in items], SEND),
)
mutant("messages.alias", "not on Study chats", on_kind("study", ignores("message", SEND)))
mutant("messages.alias", "not for notes", ignores("message", SEND, when=is_note))
mutant("messages.alias-wins", "content wins", ignores("message", SEND, when=has("content")))
mutant("messages.no-content", "an empty note is stored", overlooks("content: this field", SEND, when=is_note))
mutant("messages.content-type", "the alias is not checked", overlooks("^message: ", SEND))
mutant("messages.role", "assistant is accepted", overlooks("^role", SEND, when=has("assistant")))
mutant("messages.unknown-chat", "403", answers(403, 404, SEND))
mutant("messages.owner-only", "anyone adds a note", as_owner(is_note, SEND))
mutant("messages.owner-only", "not on multi-Mind chats", on_kind("multi", as_owner(lambda q: True, SEND)))
mutant("messages.owner-only-404", "403", answers(403, 404, SEND))
mutant("messages.revoked", "checked at creation only", patch={"minds_mock.api.access.may_use": lambda call, item: True})


def _stores_before(status):
    return also(
        lambda q, r: q.operation == SEND and r.status == status and "content" in q.body,
        lambda q: q.but({"content": q.body["content"], "role": "system"}, key=OWNER),
    )


mutant("messages.refused-not-stored", "stored before it is validated", _stores_before(400))
mutant("messages.refused-not-stored", "stored before the owner is checked", _stores_before(404))
mutant("messages.options-validated", "not on multi-Mind chats", on_kind("multi", ignores("tools", SEND)))
mutant("messages.options-applied", "the format is dropped", ignores("response_format", SEND))
mutant("messages.options-applied", "the tools are dropped", ignores("tools", SEND))
mutant("messages.not-ready", "not checked in chats", patch={"minds_mock.api.messages.check_ready": lambda *_: None})

mutant("notes.receipt", "answered like a question", on_kind("multi", ignores("role", SEND)))
mutant("notes.receipt", "no role", sets("role", ..., SEND))
mutant("notes.seen", "stored empty", before(lambda q: is_note(q) and q.body.update(content="-"), SEND))
mutant(
    "notes.free",
    "needs an allowance",
    refuses(lambda q: q.key == WORLD.accounts["exhausted"].api_key, SEND, status=403),
)


def _charges(when):
    """By letting the public Mind answer as well."""
    return also(when, lambda q: q.but({}, path=f"/api/v1/minds/{PUBLIC}/completion"))


mutant("notes.free", "charged", _charges(lambda q, r: is_note(q)))

_context, _memory_init = Memory.context, Memory.__init__
_all_notes = []


def _context_without(*sources, when=lambda memory: True):
    def context(memory):
        *earlier, question = _context(memory)
        return [each for each in earlier if each.source not in sources or not when(memory)] + [question]

    return {"minds_mock.minds.memory.Memory.context": context}


def _sharing_notes(memory, study_context=()):
    _memory_init(memory, study_context)
    memory.notes = _all_notes


mutant("memory.recall", "no history", patch=_context_without("user", "assistant"))
mutant(
    "memory.isolated",
    "a shared default list of notes",
    patch={"minds_mock.minds.memory.Memory.__init__": _sharing_notes},
)
mutant("memory.window", "a window of 4", patch={"minds_mock.minds.memory.WINDOW": 4})
mutant("memory.older", "nothing beyond the window", patch=_context_without("summary", "excerpt"))
mutant(
    "memory.notes-kept",
    "lost with the first summary",
    patch=_context_without("note", when=lambda memory: memory.summary.cursor),
)

mutant(
    "multi.messages",
    "the first reply alone",
    after(lambda q, r: "messages" in r.body and setattr(r, "body", r.body["messages"][0]), SEND),
)
mutant(
    "multi.speakers",
    "one speaks twice running",
    sets("messages", lambda items: [items[0], {**items[0], "messageId": "x"}], SEND),
)
mutant("multi.speakers", "a stranger speaks", sets("messages.-1.mind.id", RESTRICTED, SEND))
mutant("multi.once", "a second round", sets("messages", lambda items: [*items, {**items[0], "messageId": "x"}], SEND))
mutant(
    "multi.namesakes",
    "merged by name",
    sets("data.minds", lambda minds: list({m["name"]: m for m in minds}.values()), CREATE),
)
mutant(
    "multi.namesakes",
    "speakers are looked up by name",
    sets("messages", lambda items: [{**each, "mind": items[0]["mind"]} for each in items], SEND),
)
mutant(
    "multi.namesakes-speak",
    "turns are counted by name",
    sets("messages", lambda items: list({each["mind"]["name"]: each for each in items}.values()), SEND),
)
mutant("study.output", "unwrapped", after(lambda q, r: r.body.update(r.body.pop("outputData", {})), SEND))
mutant("study.answers", "values as numbers", sets("outputData.audiences.0.value", 4, SEND))
mutant("study.queued", "the request id is ignored", ignores("clientRequestId", SEND))
mutant("study.not-ready", "no code", sets("data", ..., SEND))

_prompt = generation._prompt


def _restricted_but(**kept):
    """A knowledge_only Mind gets part of what others see."""

    def prompt(call, mind, question, restricted):
        changes = {name: of(question) for name, of in kept.items()} if restricted else {}
        return replace(_prompt(call, mind, question, restricted), **changes)

    return {"minds_mock.api.generation._prompt": prompt}


mutant("knowledge.grounded", "never reported", sets("metadata.knowledgeRetrieval.status", "fallback", SEND))
mutant("knowledge.grounded", "not among several Minds", sets("messages.-1.metadata", ..., SEND))
mutant("knowledge.fallback", "always grounded", sets("metadata.knowledgeRetrieval.status", "grounded", SEND))
mutant("knowledge.no-history", "sees the history", patch=_restricted_but(context=lambda q: q.context))
mutant(
    "knowledge.no-history",
    "sees notes",
    patch=_restricted_but(context=lambda q: [p for p in q.context if p.source == "note"]),
)
mutant("knowledge.no-tools", "keeps the tools", patch=_restricted_but(options=lambda q: q.options))
mutant("knowledge.policy-reported", "no policy", sets("metadata.sourcePolicy", ..., SEND))
mutant("knowledge.request-policy", "ignored", ignores("sourcePolicy", COMPLETE))
mutant("knowledge.request-policy", "attachments pass", overlooks("no files under", COMPLETE))
mutant(
    "knowledge.not-loosened",
    "the request wins",
    patch={"minds_mock.api.generation._prompt": lambda c, m, q, r: _prompt(c, m, q, False)},
)
mutant("knowledge.citations", "left out", sets("metadata.ragCitations", ..., COMPLETE))
mutant(
    "knowledge.markers",
    "counted from 1",
    sets("content", lambda text: text.replace("CITE:1", "CITE:2").replace("CITE:0", "CITE:1"), COMPLETE),
)
mutant("knowledge.markers-off", "ignored", ignores("citationMarkers", COMPLETE))
mutant(
    "knowledge.web-off-citations",
    "searches anyway",
    patch={"minds_mock.api.generation._has_web_search": lambda call: True},
)
mutant(
    "knowledge.web-off",
    "taken for knowledge_only",
    patch={"minds_mock.api.generation._prompt": lambda c, m, q, r: _prompt(c, m, q, not generation._has_web_search(c))},
)

mutant("failures.status", "502 in chats", answers(502, 500, SEND))
mutant("failures.generic", "the provider's message", sets("message", "OpenAI: insufficient_quota", SEND))
mutant("failures.error-type", "left out", sets("data", ..., COMPLETE))
mutant("failures.refund", "never", patch={"minds_mock.state.meter.Meter.refund": lambda *_: None})
mutant("failures.refund", "not in chats", _charges(lambda q, r: q.operation == SEND and r.status == 500))
mutant(
    "failures.refusals-free",
    "reserved before the history is checked",
    _charges(lambda q, r: "tool message" in r.body.get("message", "")),
)
mutant("plans.responses", "402", answers(402, 403, SEND))
mutant("plans.chats", "another limitType", sets("data.limitType", "messages", CREATE))


mutant(
    "failures.keeps-chat",
    "the chat is rolled back",
    also(
        lambda q, r: q.operation == SEND and r.status == 500,
        lambda q: q.but(method="DELETE", path=q.path.removesuffix("/messages")),
    ),
)
mutant("failures.refund", "not in streams", _charges(lambda q, r: b"event: error" in r.raw))
mutant(
    "memory.recall",
    "an override starts afresh",
    patch={"minds_mock.api.generation._prompt": lambda c, m, q, r: _prompt(c, m, q, r or "model" in c.body)},
)


mutant("failures.status", "502 among several Minds", on_kind("multi", answers(502, 500, SEND)))
