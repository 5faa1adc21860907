"""Messages, notes, memory, several Minds, source policies, failures and plans."""

from collections import Counter

from harness_support.models import is_given, without_background
from harness_support.tampering import COMPLETE, CREATE, SEND, after, before
from mutants.slips import (
    ADA,
    OWNER,
    PUBLIC,
    RESTRICTED,
    TEAMMATE,
    WORLD,
    adds,
    also,
    always,
    answers,
    answers_anyway,
    as_owner,
    forgets_history,
    has,
    ignores,
    mutant,
    on_kind,
    overlooks,
    refuses,
    repeats_earlier,
    sets,
)

is_note = has('"role": "system"')

mutant(
    "messages.reply",
    "the reply is under `message`",
    after(lambda q, r: r.body.update(message=r.body.pop("content", "")), SEND),
)
mutant("messages.reply", "always empty", sets("content", "", SEND))
_stored = Counter()


def _count_by_chat(request, response):
    _stored[request.id] += 1
    response.body["messageId"] = str(_stored[request.id])


mutant("messages.unique-ids", "counted for each chat", after(_count_by_chat, SEND))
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
mutant("messages.unknown-chat", "a chat is made on the fly", answers_anyway(404, SEND))
mutant("messages.unknown-chat-404", "403", answers(403, 404, SEND))
mutant("messages.empty", "answered", overlooks("white space", SEND))
mutant("messages.owner-only", "a teammate may", as_owner(lambda q: q.key == TEAMMATE, SEND))
mutant("messages.owner-only", "anyone adds a note", as_owner(is_note, SEND))
mutant("messages.owner-only", "not on multi-Mind chats", on_kind("multi", as_owner(lambda q: True, SEND)))
mutant("messages.owner-only-404", "403", answers(403, 404, SEND))
mutant("messages.revoked", "checked at creation only", answers_anyway(404, SEND))


def _stores_before(status):
    return also(
        lambda q, r: q.operation == SEND and r.status == status and "content" in q.body,
        lambda q: q.but({"content": q.body["content"], "role": "system"}, key=OWNER),
    )


mutant("messages.invalid-not-stored", "stored before it is validated", _stores_before(400))
mutant("messages.refused-not-stored", "stored before the owner is checked", _stores_before(404))
mutant("messages.options-validated", "not on multi-Mind chats", on_kind("multi", ignores("tools", SEND)))
mutant("messages.options-applied", "the format is dropped", ignores("response_format", SEND))
mutant("messages.options-applied", "the tools are dropped", ignores("tools", SEND))
mutant("messages.not-ready", "not checked in chats", answers_anyway(409, SEND))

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

mutant("memory.recall", "no history", forgets_history(always))
mutant("memory.isolated", "a shared default list of notes", repeats_earlier(is_note))
mutant("memory.window", "a window of 4", model=is_given(SEND, messages=lambda prompt: prompt.messages[-4:]))
mutant("memory.older", "nothing beyond the window", model=without_background("summary", "excerpt"))
mutant(
    "memory.notes-kept",
    "lost with the first summary",
    model=without_background("note", when=lambda prompt: len(prompt.messages) > 7),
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

mutant("knowledge.grounded", "never reported", sets("metadata.knowledgeRetrieval.status", "fallback", SEND))
mutant("knowledge.grounded", "not among several Minds", sets("messages.-1.metadata", ..., SEND))
mutant("knowledge.fallback", "always grounded", sets("metadata.knowledgeRetrieval.status", "grounded", SEND))
mutant("knowledge.no-history", "sees the history", repeats_earlier(lambda q: not is_note(q)))
mutant(
    "knowledge.no-notes",
    "sees notes",
    repeats_earlier(is_note),
)
mutant(
    "knowledge.no-tools",
    "keeps the tools",
    adds({"tool_calls": [{"id": "call_1", "name": "get_weather", "arguments": {}}]}, SEND, when=has("tools")),
)
mutant("knowledge.policy-reported", "no policy", sets("metadata.sourcePolicy", ..., SEND))
mutant("knowledge.request-policy", "ignored", ignores("sourcePolicy", COMPLETE))
mutant("knowledge.request-policy", "attachments pass", overlooks("no files under", COMPLETE))
mutant(
    "knowledge.not-loosened",
    "the request wins",
    before(lambda q: "sourcePolicy" in q.body and setattr(q, "path", q.but(id=ADA).path), COMPLETE),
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
    adds({"metadata": {"ragCitations": [{"id": "w", "displaySource": "https://example.com", "similarity": 1}]}}, SEND),
)
mutant(
    "knowledge.web-off",
    "taken for knowledge_only",
    forgets_history(lambda q: q.key == WORLD.accounts["no_web_search"].api_key),
)

mutant("failures.status", "502 in chats", answers(502, 500, SEND))
mutant("failures.generic", "the provider's message", sets("message", "OpenAI: insufficient_quota", SEND))
mutant("failures.error-type", "left out", sets("data", ..., COMPLETE))
mutant("failures.refund", "never", _charges(lambda q, r: r.status == 500))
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
mutant("failures.completion-refund", "not in streams", _charges(lambda q, r: b"event: error" in r.raw))
mutant(
    "memory.recall",
    "an override starts afresh",
    forgets_history(has('"model"')),
)


mutant("failures.status", "502 among several Minds", on_kind("multi", answers(502, 500, SEND)))
mutant("failures.completion-generic", "the provider's message", sets("message", "Anthropic: overloaded", COMPLETE))
mutant("study.members", "only the first", sets("outputData.audiences.0.answers", lambda answers: answers[:1], SEND))
