"""Completions: messages, names, models, connections, attachments and streams."""

import hashlib

from harness_support.tampering import COMPLETE, LIST, SEND, after, before, chain
from mutants.slips import (
    ADA,
    WORLD,
    answers,
    as_owner,
    edits_messages,
    has,
    ignores,
    in_stream,
    is_ordinary,
    messages_of,
    mutant,
    mutates,
    on_kind,
    overlooks,
    refuses,
    rewrites,
    sets,
)


def _drop_later_system_messages(messages):
    messages[1:] = [each for each in messages[1:] if each["role"] != "system"]


def _drop(messages, role):
    messages[:] = [each for each in messages if each["role"] != role]


mutant(
    "completion.reply",
    "wrapped in data",
    after(lambda q, r: r.status == 200 and setattr(r, "body", {"data": r.body}), COMPLETE),
)
mutant("completion.message-id", "none beside tool calls", sets("messageId", ..., COMPLETE, when=has("tools")))
mutant("completion.unique-ids", "a constant", sets("messageId", "msg_" + "0" * 32, COMPLETE))
mutant("completion.greeting", "absent messages are refused", refuses(lambda q: "messages" not in q.body, COMPLETE))
mutant("completion.greeting", "empty for an empty list", sets("content", "", COMPLETE, when=has("[]")))
mutant("completion.history", "system messages are dropped", edits_messages(lambda m: _drop(m, "system")))
mutant("completion.history", "assistant turns are dropped", edits_messages(lambda m: _drop(m, "assistant")))
mutant("completion.history", "the chat's window is applied", edits_messages(lambda m: m.__delitem__(slice(None, -8))))
_earlier = []


@mutates("completion.stateless", "system messages stay on the Mind")
async def _(request, forward):
    _earlier.extend(each for each in messages_of(request) if each["role"] == "system")
    return await forward(
        request.but({"messages": _earlier + messages_of(request)}) if messages_of(request) else request
    )


mutant("completion.any-order", "only the first system message is read", edits_messages(_drop_later_system_messages))
mutant("completion.parts", "strings only", refuses(has('"type": "text"'), COMPLETE))
mutant(
    "completion.parts",
    "only the first part is read",
    edits_messages(
        lambda m: [each["content"].__delitem__(slice(1, None)) for each in m if isinstance(each["content"], list)]
    ),
)
mutant("completion.role", "only the last message is checked", overlooks(r"messages\[0\].role", COMPLETE))
mutant("completion.role", "OpenAI's roles pass", overlooks(r"\.role", COMPLETE, when=has("developer")))
mutant("completion.content-required", "null beside tool calls", overlooks("content", COMPLETE, when=has("tool_calls")))
mutant("completion.blank", "only spaces count as blank", overlooks("white space", COMPLETE, when=has("\\n")))
mutant("completion.blank", "only the first message is checked", overlooks(r"messages\[2\].content", COMPLETE))
mutant("completion.system-string", "parts are accepted", overlooks("in a system message", COMPLETE))
mutant("completion.messages-type", "a string gets the greeting", overlooks("^messages: expected array", COMPLETE))
mutant("completion.languages", "one is forgotten", refuses(has('"ko"'), COMPLETE))
mutant(
    "completion.images-off", "any value switches them on", rewrites('"generateImage": false', '"generateImage": true')
)
mutant("completion.limits", "99 messages", refuses(lambda q: len(messages_of(q)) >= 100, COMPLETE))
mutant("completion.limits", "attachments are counted for each message", overlooks("files in all", COMPLETE))
mutant("completion.enums", "an unknown mode is sync", overlooks("^responseMode", COMPLETE))

mutant("names.accepted", "null is refused", refuses(has('"endUserName": null'), SEND))
mutant("names.accepted", "an alias must not be empty", refuses(has('"userName": ""'), COMPLETE))
mutant(
    "names.neutral", "empty falls back to the holder", rewrites('"endUserName": ""', '"endUserName": "Olivia"', SEND)
)
mutant(
    "names.neutral",
    "the holder is the default",
    before(lambda q: is_ordinary(q) and q.body.setdefault("endUserName", "Olivia Owner"), COMPLETE),
)
mutant("names.used", "ignored", ignores("endUserName", COMPLETE))
mutant("names.aliases", "one is forgotten in chats", ignores("userName", SEND))
_name = {}


@mutates("names.per-request", "the last name sticks")
async def _(request, forward):
    if request.body.get("endUserName") and len(request.body["endUserName"]) < 20:
        _name["endUserName"] = request.body["endUserName"]
    if is_ordinary(request):
        request.body.update(_name)
    return await forward(request)


mutant("names.length", "an alias is not checked", overlooks("^userDisplayName", SEND))
mutant("names.length", "cut at the wrong end", rewrites("NNNNNNNNNN", "N", COMPLETE))

mutant("models.listed", "one is forgotten", refuses(has("claude-fable-5-1"), COMPLETE))
mutant("models.pair", "google is forgotten in chats", refuses(has('"google"'), SEND))
mutant("models.partial-override", "a provider alone passes", overlooks("^model: this field", SEND))
mutant("models.partial-override", "not on Study chats", on_kind("study", overlooks("together", SEND)))
mutant(
    "models.unknown-provider",
    "only checked beside a model",
    overlooks("Unsupported", COMPLETE, when=lambda q: "model" not in q.body),
)
mutant("models.unknown-provider", "not in chats", overlooks("Unsupported", SEND))
mutant("models.unknown-model", "a known prefix is enough", overlooks("^model: expected", when=has("claude-")))
mutant("models.retired", "not forwarded in chats", refuses(has("gpt-4o-mini"), SEND))
mutant("models.capability", "a 500", answers(500, 400, SEND))
mutant("models.completion-capability", "no errorType", sets("data", ..., COMPLETE))

mutant("connections.listed", "stale revisions", sets("data.0.revision", 2, LIST))
mutant("connections.listed", "failing ones are hidden", sets("data.-1", ..., LIST))
mutant("connections.team-only", "everyone's list", as_owner(lambda q: True, LIST))
mutant("connections.team-only", "anyone uses one", as_owner(has("modelConnection"), COMPLETE))
mutant("connections.no-credentials", "the whole row", sets("data.0", lambda row: {**row, "apiKey": "sk-live"}, LIST))
mutant("connections.cursor", "ignored", before(lambda q: setattr(q, "query", b""), LIST))
mutant("connections.used", "every capability is needed", refuses(has(WORLD.connections["text_only"].id), COMPLETE))
mutant(
    "connections.exclusive",
    "a provider passes",
    overlooks("not beside", COMPLETE, when=lambda q: "model" not in q.body),
)
mutant("connections.revision", "newer ones pass", overlooks("current revision", COMPLETE, when=has('"revision": 4')))
mutant(
    "connections.capabilities", "json_object is forgotten", overlooks("verified for", COMPLETE, when=has("json_object"))
)
mutant("connections.no-fallback", "falls back", overlooks("endpoint failed", COMPLETE))
mutant("connections.media", "attachments are forgotten", overlooks("text only", COMPLETE, when=has("attachedFiles")))
mutant("connections.media", "no code", sets("data", ..., COMPLETE))
mutant("connections.not-in-chats", "ignored", ignores("modelConnection", SEND))


def _files(messages):
    return [each["metadata"]["attachedFiles"] for each in messages if "metadata" in each]


mutant(
    "attachments.read",
    "only the first file",
    edits_messages(lambda m: [files.__delitem__(slice(1, None)) for files in _files(m)]),
)
mutant("attachments.read", "Studies share nothing", refuses(has("survey.csv"), COMPLETE, status=403))
mutant("attachments.transcription", "ignored", rewrites('"transcription"', '"unused"'))
mutant(
    "attachments.history",
    "only the last message's files",
    edits_messages(lambda m: [files.clear() for files in _files(m[:-1])]),
)
mutant(
    "attachments.foreign",
    "earlier messages are not checked",
    overlooks("Upload", when=lambda q: "metadata" not in messages_of(q)[-1]),
)
mutant("attachments.foreign", "any known path is signed", as_owner(has("user-1/"), COMPLETE))
mutant("attachments.foreign-stream", "a plain 403", ignores("responseMode", COMPLETE, when=has("attachedFiles")))
mutant(
    "attachments.made-up-path",
    "only the prefix is checked",
    chain(as_owner(has("/../")), rewrites(r"user-2/\.\./", "")),
)
mutant("attachments.url-and-path", "the url wins", overlooks("not both"))
mutant("attachments.failure-continues", "a timeout is a 500", refuses(has("archive.pdf"), COMPLETE, status=500))
mutant(
    "attachments.failure-told",
    "dropped in silence",
    rewrites("attachedFiles", "x", when=has(".pdf")),
)

mutant("stream.events", "no done", in_stream("event: done.*\n.*\n\n", ""))
mutant("stream.events", "the time in seconds", in_stream(r'("timestamp":\d+)000', r"\1"))
mutant("stream.padding", "left out", in_stream("^: +\n\n", ""))
mutant("stream.result", "no parsed", in_stream('"parsed"', '"unused"'))
mutant("stream.plain-errors", "the stream opens first", answers(200, 400, COMPLETE))
mutant("stream.error-event", "always 500", in_stream(r'"status":\d+', '"status":500'))


mutant(
    "completion.unique-ids",
    "a hash of the request",
    after(lambda q, r: r.body.update(messageId="msg_" + hashlib.md5(q.raw).hexdigest()), COMPLETE),
)
mutant(
    "names.neutral",
    "in the greeting",
    before(lambda q: q.raw == b"{}" and q.body.update(endUserName="Olivia"), COMPLETE),
)


mutant("models.pair", "one model is forgotten in chats", refuses(has("gpt-6.1-sol"), SEND))
mutant(
    "completion.greeting", "cached for all Minds", before(lambda q: setattr(q, "path", q.but(id=ADA).path), COMPLETE)
)
mutant("completion.images", "refused", refuses(has('"generateImage": true'), COMPLETE))
mutant("completion.image-made", "accepted and ignored", ignores("generateImage", COMPLETE))
mutant("completion.language-hint", "accepted and ignored", ignores("language", COMPLETE))
mutant("completion.language-hint", "not in a greeting", ignores("language", COMPLETE, when=lambda q: len(q.body) == 1))
mutant("completion.language-hint", "Latin scripts only", rewrites('"language": "(zh|ja|ko|ar)"', '"language": "en"'))
mutant("completion.locale", "ignored", before(lambda q: q.headers.pop("x-locale", None), COMPLETE))
mutant("completion.introduction", "one text for all", sets("content", "Hello!", COMPLETE, when=has("[]")))
mutant("models.applied", "always the default", after(lambda q, r: r.body.update(model="gpt-6.1-sol"), COMPLETE))
mutant("connections.capabilities-listed", "left out", sets("data.0.capabilities", ..., LIST))
mutant(
    "connections.capabilities", "streaming is not needed", overlooks("verified for", when=lambda q: len(q.body) == 2)
)
mutant("connections.media-parts", "dropped in silence", overlooks("text only", COMPLETE, when=has('"type": "image"')))
