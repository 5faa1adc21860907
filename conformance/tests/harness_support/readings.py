"""Fair readings of the sources: ways in which a correct server may differ from the mock.

Each is a function that makes a fresh tamperer. variants.py combines them into servers.
"""

import gzip
import itertools
import json
import re
import time
import unicodedata
from email.utils import formatdate

from harness_support.limiter import limiter
from harness_support.tampering import COMPLETE, CREATE, DELETE, LIST, SEND, Response, after, before, chain, error
from minds_fixtures.loader import load_world

MIB = 2**20
RESTRICTED = load_world().minds["solveig"].id


def _spoken(body):
    return [item for item in (body, *body.get("messages", [])) if item.get("content") and "parsed" not in item]


def _visit(value, change):
    for child in list(value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()):
        _visit(child, change)
    if isinstance(value, dict):
        change(value)


def _typeset(text):
    """As a model may write it: planted words in bold and capitals, curly quotes, decomposed accents."""
    text = re.sub(r"(?<= is )([A-Z][a-z]{7})(?=\.)", lambda word: f"**{word[0].upper()}**", text)
    text = text.replace("'", "’").replace("Bluefin", "Blue\u00adfin")
    return unicodedata.normalize("NFD", text) if "é" in text else text


def other_wording():
    def change(request, response):
        for item in _spoken(response.body):
            item["content"] = f"**Nun ja…** 😊\n\n{_typeset(item['content'])}\n\n- Anything else?"
        if response.status >= 400 and request.operation != COMPLETE and "retired" not in response.body["message"]:
            response.body.update(statusMessage="Non, merci", message="Non")

    return after(change)


def other_id_shapes():
    """Chat ids that are no UUIDs, numbers as message ids, and call ids of another provider."""
    counter = itertools.count(1)

    def inward(request):
        request.path = request.path.replace("/chats/chat_", "/chats/")

    def outward(request, response):
        if request.operation == CREATE and response.status < 300:
            response.body["data"]["id"] = "chat_" + response.body["data"]["id"]
        for item in (response.body, *response.body.get("messages", [])):
            if "messageId" in item:
                item["messageId"] = str(next(counter))
        for call in response.body.get("tool_calls", []):
            call["id"] = f"toolu_{next(counter)}"

    return chain(before(inward), after(outward))


def extra_fields():
    def change(request, response):
        for name, value in response.body.items():
            if name not in ("parsed", "tool_calls"):
                _visit(value, lambda each: each.update(extra={"n": 1}))
        if response.body:
            response.body.update(requestId="r1", usage={"tokens": 3})

    return after(change)


def no_optional_fields():
    def change(request, response):
        if request.operation == COMPLETE and response.status == 200:
            response.body.pop("messageId", None)
            response.body.pop("metadata", None)

    return after(change)


def other_header_spelling():
    def change(request, response):
        headers = response.headers
        if "no-store" in headers.get("cache-control", ""):
            headers["cache-control"] = ["no-store, max-age=0", "Private"]
        if headers.get("content-type") == "application/json":
            headers["content-type"] = "Application/JSON; charset=UTF-8"
        if response.status == 204:
            headers["content-length"] = "0"
        if "retry-after" in headers:
            headers["retry-after"] = formatdate(time.time() + int(headers["retry-after"]), usegmt=True)
        response.headers = {name.upper(): value for name, value in headers.items()}
        if b"event: " in response.raw and not response.body:
            response.raw = response.raw.replace(b"\n", b"\r\n").replace(b"data: ", b"data:")

    return after(change)


def another_way_to_forbid_caching():
    return after(lambda q, r: r.headers.update({"cache-control": "private, no-cache"}), CREATE, SEND)


def gzipped_and_chunked():
    def change(request, response):
        if response.status != 204:
            headers = {**response.headers, "content-encoding": "gzip"}
            return Response(response.status, headers, gzip.compress(response.content), chunked=True)
        return None

    return after(change)


def path_prefix():
    def change(request):
        if not request.path.startswith("/gw/minds/api/v1/"):
            return error(request, 404)
        request.path = request.path.removeprefix("/gw/minds")
        return None

    return before(change)


def refuse_unread(app):
    """An ASGI wrapper that sends its 413 before it has read the body."""

    async def serve(scope, receive, send):
        if int(dict(scope["headers"]).get(b"content-length", 0)) <= MIB:
            return await app(scope, receive, send)
        body = {"statusCode": 413, "statusMessage": "Big", "message": "Big", "url": scope["path"], "error": True}
        headers = {"content-type": "application/json", "cache-control": "private, no-store", "connection": "close"}
        lines = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 413, "headers": lines})
        return await send({"type": "http.response.body", "body": json.dumps(body).encode()})

    return serve


def moderator_that_stops_at_once():
    def change(request, response):
        if "messages" in response.body:
            del response.body["messages"][1:]

    return after(change, SEND)


def prose_under_auto():
    def change(request, response):
        if request.body.get("tool_choice", "auto") == "auto" and response.body.pop("tool_calls", None):
            response.body["content"] = "I would rather not look that up."

    return after(change, COMPLETE, SEND)


def occasional_429():
    counter = itertools.count(1)

    def change(request):
        number = next(counter)
        if number % 37:
            return None
        refusal = error(request, 429)
        refusal.headers.update({"retry-after": "0"} if number % 5 else {})
        return refusal

    return before(change)


def vendors_side_of_each_conflict():
    """Bare tools, advisory parallel_tool_calls, and a further limit on completions under other header names."""
    window = {"end": 0, "used": 0}

    async def tamper(request, forward):
        if request.operation != COMPLETE:
            return await forward(request)
        if time.monotonic() > window["end"]:
            window.update(end=time.monotonic() + 0.1, used=0)
        window["used"] += 1
        if len(request.raw) < MIB - 100:
            request.body.pop("parallel_tool_calls", None)
            tools = request.body.get("tools")
            for tool in tools if isinstance(tools, list) else ():
                if isinstance(tool, dict):
                    tool.update({"description": "", "parameters": {"type": "object"}} | tool)
        response = error(request, 429) if window["used"] > 30 else await forward(request)
        kept = {name: value for name, value in response.headers.items() if not name.startswith("ratelimit")}
        left = max(0, 30 - window["used"])
        response.headers = {**kept, "x-ratelimit-limit": 30, "x-ratelimit-remaining": left, "x-ratelimit-reset": 0}
        return response

    return tamper


def guides_403_for_a_private_mind():
    def change(request, response):
        private = re.search("4051ae96|9942c844", request.raw.decode(errors="replace"), re.IGNORECASE)
        return error(request, 403, "Access denied") if response.status == 404 and private else None

    return after(change, CREATE)


def other_readings_of_the_gaps():
    """Other statuses where no source gives one, and another shape for the list of connections."""
    gaps = re.compile(r"^body:|modelConnection.revision|verified for|text only|not both|tool_choice.name: expected the")

    def change(request, response):
        if response.status == 502:
            return error(request, 424)
        if response.status in (400, 409) and gaps.search(response.body["message"]):
            return error(request, 422, str(response.body.get("data")))
        if request.operation == LIST and response.status == 200:
            listed = [
                {"connectionId": each["id"], "version": {"current": each["revision"]}} for each in response.body["data"]
            ]
            response.body = {"connections": listed, "pagination": {}}
        return None

    return after(change)


def results_in_the_order_of_their_calls():
    def change(request):
        messages = request.body.get("messages")
        turns = [each for each in messages if isinstance(each, dict)] if isinstance(messages, list) else []
        calls = [each["tool_calls"] for each in turns if isinstance(each.get("tool_calls"), list)]
        made = [call.get("id") for turn in calls for call in turn if isinstance(call, dict)]
        answered = [each.get("tool_call_id") for each in turns if each.get("role") == "tool"]
        return error(request, 400) if made != answered else None

    return before(change, COMPLETE)


def connections_that_need_a_team_plan():
    return after(lambda q, r: r.status == 403 and error(q, 403, "Model connections need a Team plan"), LIST)


def stream_errors_as_plain_http():
    async def tamper(request, forward):
        response = await forward(request)
        failed = b"event: error" in response.raw and b"Upload access denied" not in response.raw
        return await forward(request.but({**request.body, "responseMode": "sync"})) if failed else response

    return tamper


def nothing_beyond_the_guide():
    """No streams, no options on chats, no source policy in a request, and only the guide's fields."""
    vendor_fields = ("responseMode", "sourcePolicy", "citationMarkers", "participants", "clientRequestId", "sparkId")

    def inward(request):
        if len(request.raw) < MIB - 100:
            on_chats = ("tools", "tool_choice", "response_format") if request.operation == SEND else ()
            for name in (*vendor_fields, *on_chats):
                request.body.pop(name, None)

    def outward(request, response):
        body = response.body
        if response.status >= 400:
            capability = body.get("data", {}).get("errorType") == "unsupported_model_capability"
            kept = ("statusCode", "statusMessage", *(["data"] if capability or "MEDIA" in str(body) else []))
            response.body = {name: body[name] for name in kept}
        for item in body.get("messages", []):
            item.pop("mind", None)
        if "outputData" in body:
            body["outputData"] = {
                "answers": [each["message"] for each in body["outputData"]["audiences"][0]["answers"]]
            }
        if request.operation == CREATE and response.status < 300 and "audiences" in body["data"]:
            body["data"]["audiences"] = [each["id"] for each in body["data"]["audiences"]]

    return chain(before(inward, CREATE, SEND, COMPLETE), after(outward, CREATE, SEND, COMPLETE, DELETE))


def _objects(value):
    found = []
    _visit(value, found.append)
    return found


def _messages(request):
    messages = request.body.get("messages")
    return [each for each in messages if isinstance(each, dict)] if isinstance(messages, list) else []


def _may_be_edited(request):
    """Encoding a body anew would change its size."""
    return bool(request.body) and len(request.raw) < MIB - 100


def vendors_optional_fields():
    """A Study has no description, a Mind no discipline, and a citation no similarity."""

    def change(request, response):
        if request.operation == CREATE and response.status < 300 and "audiences" in response.body["data"]:
            del response.body["data"]["description"]
        for each in _objects(response.body.get("data")) + _objects(response.body.get("metadata")):
            each.pop("discipline", None)
            each.pop("similarity", None)

    return after(change)


def vendors_other_base():
    def change(request):
        if not request.path.startswith("/v1/"):
            return error(request, 404)
        request.path = "/api" + request.path
        return None

    return before(change)


def no_cache_on_404():
    """The live service's framework overwrites the header."""
    return after(lambda q, r: r.status == 404 and r.headers.update({"cache-control": "no-cache"}))


def a_rare_miss_of_the_format():
    counter = itertools.count()

    def change(request, response):
        if "parsed" in response.body and next(counter) % 4 == 0:
            del response.body["parsed"]
            response.body["content"] = "Here is what I think."

    return after(change)


def a_default_model_that_cannot_be_forced():
    def change(request):
        is_forced = request.body.get("tool_choice", "auto") not in ("auto", "none") and request.body.get("tools")
        if is_forced and _may_be_edited(request) and not request.body.keys() & {"model", "provider", "modelConnection"}:
            request.body.update(model="claude-fable-5-1", provider="anthropic")

    return before(change, SEND, COMPLETE)


def a_late_refund():
    """For a moment after each third failure, the metered account has no responses."""
    failures, refunded_at = 0, 0

    async def tamper(request, forward):
        nonlocal failures, refunded_at
        is_metered = request.key == "minds_metered_key" and request.operation == SEND and "role" not in request.body
        if is_metered and time.monotonic() < refunded_at and len(request.body) == 1 and failures % 4 == 0:
            return error(request, 403, code="PLAN_LIMIT", limitType="responses", currentPlan="free", limit=3)
        response = await forward(request)
        if is_metered and response.status == 500:
            failures += 1
            refunded_at = time.monotonic() + 0.1
        return response

    return tamper


def a_limit_with_its_policy():
    def change(request, response):
        if limit := response.headers.get("ratelimit-limit"):
            response.headers["ratelimit-limit"] = f"{limit}, {limit};w=60"

    return after(change)


def two_instances():
    """Each has a limiter of its own, and requests go to them in turn."""
    instances = itertools.cycle([limiter(), limiter()])

    async def tamper(request, forward):
        if request.key != "minds_limited_key":
            return await forward(request)
        return await next(instances)(request, forward)

    return tamper


def the_frameworks_422():
    """Wherever the guide names no status."""
    named = re.compile(r"mindId|audienceIds|[Mm]odel\b|provider|tool_call|tool message|arguments|MEDIA|capabilit")

    def change(request, response):
        if (
            response.status == 400
            and not named.search(response.raw.decode())
            and re.fullmatch(r"[0-9a-f-]{36}", request.id)
        ):
            return Response(422, response.headers, b'{"detail": [{"type": "value_error"}]}')
        return None

    return after(change, SEND, COMPLETE)


def a_gateways_own_errors():
    def change(request, response):
        if response.status not in (401, 413, 429):
            return None
        kept = {name: value for name, value in response.headers.items() if name == "retry-after"}
        return Response(response.status, {**kept, "content-type": "text/html"}, b"<h1>No</h1>")

    return after(change)


def strict_about_what_no_source_allows():
    """Unknown fields, a charset, parts, `format: uri`, and a system message that is not the first."""

    def change(request):
        later = _messages(request)[1:]
        refusals = [
            "conformanceProbe" in request.body,
            "padding" in request.body and len(request.raw) <= MIB,
            "charset" in request.headers.get("content-type", ""),
            any(isinstance(each.get("content"), list) for each in _messages(request)),
            b'"format": "uri"' in request.raw,
            any(each.get("role") == "system" for each in later),
        ]
        return error(request, 400) if any(refusals) else None

    return before(change)


def lenient_about_what_no_source_forbids():
    """A key without its scheme, an array as a completion, an empty name, and fields that are only advised against."""

    def change(request):
        if request.headers.get("authorization", "").startswith("minds_"):
            request.headers["authorization"] = f"Bearer {request.key}"
        if request.operation == COMPLETE and request.raw == b"[1]":
            request.raw = b"{}"
        if not _may_be_edited(request):
            return
        if request.operation == SEND:
            request.body.pop("modelConnection", None)
        for each in _objects(request.body):
            if each.get("name") == "" and "parameters" in each:
                each["name"] = "unnamed"
            if "url" in each:
                each.pop("path", None)
            if each.get("role") == "tool":
                each.pop("name", None)
        if request.body.get("tool_choice") == {"name": "getLocalTime"} and request.raw.count(b"getLocalTime") == 1:
            del request.body["tool_choice"]

    return before(change)


def downloads_before_it_reads_a_transcription():
    def change(request):
        if _may_be_edited(request):
            for each in _objects(request.body.get("messages")):
                if ".invalid" in str(each.get("url")):
                    each.pop("transcription", None)

    return before(change, COMPLETE)


def draws_unasked():
    return before(lambda q: b"lighthouse" in q.raw and q.body.update(generateImage=True), COMPLETE)


def an_array_as_json_object():
    def change(request, response):
        if request.body.get("response_format") == {"type": "json_object"} and "parsed" in response.body:
            response.body.update(parsed=["red"], content='["red"]')

    return after(change)


def a_model_that_never_says_the_name():
    def change(request):
        for field in ("endUserName", "userDisplayName", "userName"):
            if _may_be_edited(request) and isinstance(request.body.get(field), str):
                request.body[field] = ""

    return before(change, SEND, COMPLETE)


def notes_for_a_restricted_mind():
    notes = {}
    restricted = set()

    def change(request):
        content = request.body.get("content")
        if request.body.get("role") == "system":
            notes[request.id] = content
        elif request.id in restricted and notes.get(request.id) and isinstance(content, str):
            request.body["content"] = f"{notes[request.id]} {content}"

    def remember(request, response):
        if request.body.get("mindId") == RESTRICTED and response.status == 201:
            restricted.add(response.body["data"]["id"])

    return chain(before(change, SEND), after(remember, CREATE))
