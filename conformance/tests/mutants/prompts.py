"""What the server hands its model, and takes back from it, while every status and shape stays right."""

import html
from functools import partial

from msgspec.structs import replace

from harness_support.models import TamperedModel, is_given, with_each_file, with_each_text, without_background
from harness_support.tampering import COMPLETE, CREATE, SEND, before, current_request
from mutants.slips import ADA, WORLD, edits_messages, has, ignores, in_stream, mutant, on_kind, rewrites, sets

MAYA = WORLD.minds["maya"].id


def _ascii(text):
    return text.encode("ascii", "ignore").decode()


def _cut(text):
    return text[:8000]


def _history_reversed(prompt):
    return [*reversed(prompt.messages[:-1]), *prompt.messages[-1:]]


def _roles_swapped(prompt):
    other = {"user": "assistant", "assistant": "user"}
    return [
        *(replace(each, role=other.get(each.role, each.role)) for each in prompt.messages[:-1]),
        prompt.messages[-1],
    ]


def _without_role(role, prompt):
    return [each for each in prompt.messages[:-1] if each.role != role] + prompt.messages[-1:]


def _nameless(prompt):
    return replace(prompt.mind, name="Assistant", discipline="", description="")


def _when(condition, **changes):
    """A model that is given other fields only for some requests."""

    async def tamper(prompt, forward):
        if condition(current_request.get(), prompt):
            prompt = replace(prompt, **changes)
        return await forward(prompt)

    return TamperedModel(tamper)


def _keep_only_the_question(request):
    if "modelConnection" in request.body and "messages" in request.body:
        del request.body["messages"][:-1]


def _drop_text_beside_calls(messages):
    for message in messages:
        if "tool_calls" in message:
            message["content"] = ""


for route, area in ((SEND, "memory"), (COMPLETE, "completion")):
    mutant(f"{area}.order", "newest first", model=is_given(route, messages=_history_reversed))
    mutant(f"{area}.long-messages", "cut at 8,000 characters", model=with_each_text(_cut, route))
    mutant(f"{area}.verbatim", "only ASCII goes in", model=with_each_text(_ascii, route))
    mutant(f"{area}.verbatim", "the reply is escaped for HTML", sets("content", html.escape, route))
    mutant(f"{area}.verbatim", "the reply is cut", sets("content", lambda text: text[:1000], route))
    mutant("completion.persona", f"left out of {route}", model=is_given(route, mind=_nameless))
    mutant("knowledge.used", f"not searched in {route}", model=is_given(route, retrieved=lambda prompt: []))

mutant("memory.recall", "only the Mind's turns", model=is_given(SEND, messages=partial(_without_role, "user")))
mutant(
    "memory.own-replies", "only the user's turns", model=is_given(SEND, messages=partial(_without_role, "assistant"))
)
mutant("memory.speakers", "the roles are swapped", model=is_given(SEND, messages=_roles_swapped))
mutant("memory.older", "no excerpts", model=without_background("excerpt"))
mutant("completion.order", "the roles are swapped", model=is_given(COMPLETE, messages=_roles_swapped))
mutant("completion.many-messages", "the last 50", model=is_given(COMPLETE, messages=lambda p: p.messages[-50:]))
mutant(
    "completion.history", "nothing but the question, on any route", model=is_given(messages=lambda p: p.messages[-1:])
)
mutant("stream.result", "only ASCII comes out", in_stream("Ærø", "r"))
mutant("connections.history", "only the question", before(_keep_only_the_question, COMPLETE))

mutant("study.context", "notes are left out", model=_when(lambda q, p: p.options.survey, background=[]))
mutant("multi.everyone-hears", "only the first is briefed", sets("messages.1.content", "I was not told.", SEND))
mutant(
    "multi.personas",
    "the answers are credited in another order",
    sets("messages", lambda items: [{**a, "mind": b["mind"]} for a, b in zip(items, items[::-1], strict=True)], SEND),
)
mutant(
    "multi.personas",
    "one persona for a Study",
    on_kind("study", sets("outputData.audiences.0.answers.1.message", "I am Ada Lovelace.")),
)
mutant(
    "threads.context-kept",
    "lost with the first summary",
    model=without_background("study", when=lambda p: len(p.messages) > 7),
)
mutant(
    "threads.files",
    "not copied",
    model=is_given(background=lambda p: [each for each in p.background if "Bluefin" not in each.text]),
)

mutant("knowledge.own", "chats search every Mind's", rewrites(MAYA, ADA, CREATE))
mutant("tools.internal-stay-on", "the caller's replace them", model=_when(lambda q, p: "tools" in q.body, retrieved=[]))
mutant("structured.with-knowledge", "no search", model=_when(lambda q, p: p.options.json_format, retrieved=[]))
mutant(
    "structured.descriptions", "dropped from a format", rewrites('"description":', '"x":', when=has("response_format"))
)
mutant(
    "knowledge.web-off-documents",
    "files go with the link tool",
    rewrites("attachedFiles", "x", when=lambda q: q.key == WORLD.accounts["no_web_search"].api_key),
)

mutant("attachments.whole", "cut at 8,000 characters", model=with_each_file(_cut))
mutant("results.whole", "cut at 8,000 characters", model=with_each_text(_cut, role="tool"))
mutant("results.context", "the text beside a call is dropped", edits_messages(_drop_text_beside_calls))
_names = {}


def _keep_the_first_name(request):
    if request.body.get("endUserName") and "role" not in request.body:
        _names.setdefault(request.id, request.body["endUserName"])
    if request.id in _names:
        request.body["endUserName"] = _names[request.id]


mutant("names.changes", "a chat keeps its first name", before(_keep_the_first_name, SEND))
mutant("names.used", "ignored everywhere", ignores("endUserName"))


def _read_as_latin_1(request):
    request.raw = request.raw.decode("latin-1").encode()


mutant("completion.verbatim", "the body is read as Latin-1", before(_read_as_latin_1, COMPLETE))
mutant("memory.verbatim", "the body is read as Latin-1", before(_read_as_latin_1, SEND))
mutant("completion.verbatim", "all that goes in is in lower case", model=with_each_text(str.lower))
mutant("completion.verbatim", "every reply is cut", sets("content", lambda text: text[:300]))


def _ask_the_first_of_that_name(request):
    request.path = request.path.replace(WORLD.minds["namesake"].id, ADA)


mutant("completion.persona", "looked up by name", before(_ask_the_first_of_that_name, COMPLETE))
