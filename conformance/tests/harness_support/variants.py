"""Correct servers that differ from the mock in ways that the sources allow.

Each is a function that makes a fresh tamperer. `around` is an ASGI wrapper for what a tamperer cannot do.
"""

import gzip
import itertools
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from email.utils import formatdate
from typing import NamedTuple

from harness_support.tampering import COMPLETE, CREATE, DELETE, LIST, SEND, Response, after, before, chain, error

MIB = 2**20


class Variant(NamedTuple):
    make: Callable
    keeps_shoulds: bool = True
    around: Callable = lambda app: app
    prefix: str = ""


VARIANTS = {}


def variant(**options):
    def register(make):
        VARIANTS[make.__name__] = Variant(make, **options)
        return make

    return register


def _spoken(body):
    return [item for item in (body, *body.get("messages", [])) if item.get("content") and "parsed" not in item]


def _visit(value, change):
    for child in list(value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()):
        _visit(child, change)
    if isinstance(value, dict):
        change(value)


@variant()
def other_wording():
    def change(request, response):
        for item in _spoken(response.body):
            item["content"] = f"**Nun ja…** 😊\n\n{item['content']}\n\n- Anything else?"
        if response.status >= 400 and request.operation != COMPLETE and "retired" not in response.body["message"]:
            response.body.update(statusMessage="Non, merci", message="Non")

    return after(change)


@variant(keeps_shoulds=False)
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


@variant()
def extra_fields():
    def change(request, response):
        for name, value in response.body.items():
            if name not in ("parsed", "tool_calls"):
                _visit(value, lambda each: each.update(extra={"n": 1}))
        if response.body:
            response.body.update(requestId="r1", usage={"tokens": 3})

    return after(change)


@variant(keeps_shoulds=False)
def no_optional_fields():
    def change(request, response):
        if request.operation == COMPLETE and response.status == 200:
            response.body.pop("messageId", None)
            response.body.pop("metadata", None)

    return after(change)


@variant()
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


@variant(keeps_shoulds=False)
def another_way_to_forbid_caching():
    return after(lambda q, r: r.headers.update({"cache-control": "private, no-cache"}), CREATE, SEND)


@variant()
def gzipped_and_chunked():
    def change(request, response):
        if response.status != 204:
            headers = {**response.headers, "content-encoding": "gzip"}
            return Response(response.status, headers, gzip.compress(response.content), chunked=True)
        return None

    return after(change)


@variant(prefix="/gw/minds")
def path_prefix():
    def change(request):
        if not request.path.startswith("/gw/minds/api/v1/"):
            return error(request, 404)
        request.path = request.path.removeprefix("/gw/minds")
        return None

    return before(change)


def _refuse_unread(app):
    async def serve(scope, receive, send):
        if int(dict(scope["headers"]).get(b"content-length", 0)) <= MIB:
            return await app(scope, receive, send)
        body = {"statusCode": 413, "statusMessage": "Big", "message": "Big", "url": scope["path"], "error": True}
        headers = {"content-type": "application/json", "cache-control": "private, no-store", "connection": "close"}
        lines = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 413, "headers": lines})
        return await send({"type": "http.response.body", "body": json.dumps(body).encode()})

    return serve


@variant(around=_refuse_unread)
def early_413():
    return chain()


@variant()
def moderator_that_stops_at_once():
    def change(request, response):
        if "messages" in response.body:
            del response.body["messages"][1:]

    return after(change, SEND)


def _miss(response):
    for item in (response.body, *response.body.get("messages", [])):
        if "content" in item:
            item["content"] = "Sorry, I lost my train of thought."
            item.pop("parsed", None)
            item.pop("tool_calls", None)


@variant()
def model_that_misses_every_other_time():
    counter = itertools.count()
    return after(
        lambda q, r: r.status == 200 and "role" not in r.body and next(counter) % 2 and _miss(r), COMPLETE, SEND
    )


@variant()
def model_that_misses_each_new_question():
    asked = Counter()

    def change(request, response):
        asked[request.path, request.raw] += 1
        if asked[request.path, request.raw] == 1:
            _miss(response)

    return after(change, COMPLETE)


@variant()
def prose_under_auto():
    def change(request, response):
        if request.body.get("tool_choice", "auto") == "auto" and response.body.pop("tool_calls", None):
            response.body["content"] = "I would rather not look that up."

    return after(change, COMPLETE, SEND)


@variant()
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


@variant(keeps_shoulds=False)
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


@variant()
def guides_403_for_a_private_mind():
    def change(request, response):
        private = re.search("4051ae96|9942c844", request.raw.decode(errors="replace"), re.IGNORECASE)
        return error(request, 403, "Access denied") if response.status == 404 and private else None

    return after(change, CREATE)


@variant()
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


@variant(keeps_shoulds=False)
def results_in_the_order_of_their_calls():
    def change(request):
        messages = request.body.get("messages")
        turns = [each for each in messages if isinstance(each, dict)] if isinstance(messages, list) else []
        calls = [each["tool_calls"] for each in turns if isinstance(each.get("tool_calls"), list)]
        made = [call.get("id") for turn in calls for call in turn if isinstance(call, dict)]
        answered = [each.get("tool_call_id") for each in turns if each.get("role") == "tool"]
        return error(request, 400) if made != answered else None

    return before(change, COMPLETE)


@variant()
def connections_that_need_a_team_plan():
    return after(lambda q, r: r.status == 403 and error(q, 403, "Model connections need a Team plan"), LIST)


@variant()
def stream_errors_as_plain_http():
    async def tamper(request, forward):
        response = await forward(request)
        failed = b"event: error" in response.raw and b"Upload access denied" not in response.raw
        return await forward(request.but({**request.body, "responseMode": "sync"})) if failed else response

    return tamper


@variant(keeps_shoulds=False)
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
            del item["mind"]
        if "outputData" in body:
            body["outputData"] = {"answers": []}
        if request.operation == CREATE and response.status < 300 and "audiences" in body["data"]:
            body["data"]["audiences"] = [each["id"] for each in body["data"]["audiences"]]

    return chain(before(inward, CREATE, SEND, COMPLETE), after(outward, CREATE, SEND, COMPLETE, DELETE))
