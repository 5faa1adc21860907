"""The kinds of slip that mutants are made of."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND, Response, after, before, error
from minds_fixtures.loader import load_world

WORLD = load_world()
OWNER = WORLD.accounts["owner"].api_key
OTHER = WORLD.accounts["other"].api_key
TEAMMATE = WORLD.accounts["teammate"].api_key
ADA, PRIVATE, PUBLIC, RESTRICTED = (WORLD.minds[handle].id for handle in ("ada", "private", "lucien", "solveig"))
MIB = 2**20
VALID = {
    CREATE: {"mindId": PUBLIC},
    SEND: {"content": "Hello."},
    COMPLETE: {"messages": [{"role": "user", "content": "Hello."}]},
}


class Mutant(NamedTuple):
    rule: str
    bug: str
    tamper: Callable | None
    model: object | None  # in place of the fake Minds
    prepare: Callable | None  # changes the stage


MUTANTS = []


def mutant(rule, bug, tamper=None, *, model=None, prepare=None):
    MUTANTS.append(Mutant(rule, bug, tamper, model, prepare))


def mutates(rule, bug, **options):
    """The same, as a decorator for a tamperer."""
    return lambda tamper: mutant(rule, bug, tamper, **options)


def always(*_):
    return True


def is_ordinary(request):
    """Whether the body can be encoded anew without mending its syntax or its size."""
    return bool(request.body) and len(request.raw) < MIB // 2


def has(text):
    """A condition on a request."""
    return lambda request: text.encode() in request.content


def overlooks(complaint, *operations, when=always):
    """A check is missing: what the mock refuses with this complaint gets a valid request's answer."""

    async def tamper(request, forward):
        response = await forward(request)
        refused = response.status >= 400 and re.search(complaint, response.body.get("message", ""))
        if refused and request.operation in (operations or VALID) and when(request):
            return await forward(request.but(VALID[request.operation]))
        return response

    return tamper


def refuses(when, *operations, status=400):
    return before(lambda request: error(request, status) if when(request) else None, *operations)


def also(when, side_effect):
    """After a response for which `when(request, response)` holds, the request `side_effect(request)` runs too."""

    async def tamper(request, forward):
        response = await forward(request)
        if when(request, response):
            await forward(side_effect(request))
        return response

    return tamper


def deletes_despite(status):
    return also(lambda q, r: q.operation == DELETE and r.status == status, lambda q: q.but(key=OWNER))


def answers(new, instead_of, *operations, when=always):
    def change(request, response):
        if response.status == instead_of and when(request):
            response.status = new
            if "statusCode" in response.body:
                response.body["statusCode"] = new

    return after(change, *operations)


def ignores(field, *operations, when=always):
    return before(lambda request: when(request) and request.body.pop(field, None), *operations)


def rewrites(old, new, *operations, when=always):
    """In the request's text."""

    def change(request):
        if when(request):
            request.raw = re.sub(old.encode(), new.encode(), request.raw)

    return before(change, *operations)


def sets(path, value, *operations, when=always):
    """Changes a field that the response has. `value` may be a function of the old one; `...` removes it."""

    def change(request, response):
        *steps, last = [int(step) if re.fullmatch(r"-?\d", step) else step for step in path.split(".")]
        holder = response.body
        try:
            for step in steps:
                holder = holder[step]
            old = holder[last]
        except (LookupError, TypeError):
            return
        if when(request) and value is ...:
            del holder[last]
        elif when(request):
            holder[last] = value(old) if callable(value) else value

    return after(change, *operations)


def adds(fields, *operations, when=always):
    return after(lambda q, r: r.status < 300 and r.body and when(q) and r.body.update(fields), *operations)


def header(name, value, *operations, status=None):
    """Replaces a header that the response has; None removes it."""

    def change(request, response):
        if name in response.headers and status in (None, response.status):
            old = response.headers.pop(name)
            if value is not None:
                response.headers[name] = value(old) if callable(value) else value

    return after(change, *operations)


def in_stream(old, new):
    def change(request, response):
        if response.headers.get("content-type") == "text/event-stream":
            response.raw = re.sub(old.encode(), new.encode(), response.raw)

    return after(change, COMPLETE)


def as_owner(when, *operations):
    """The caller's identity is not checked."""
    return before(lambda q: when(q) and q.headers.update(authorization=f"Bearer {OWNER}"), *operations)


def measures(size, *operations):
    """The body's size is taken in another way."""

    def change(request):
        if size(request) > MIB:
            return error(request, 413)
        if len(request.raw) > MIB:
            request.raw = json.dumps({k: v for k, v in request.body.items() if k != "padding"}).encode()
        return None

    return before(change, *operations)


def on_kind(kind, tamper):
    """The slip is made only on "multi" or "study" chats."""
    chats = set()

    async def chosen(request, forward):
        response = await (tamper(request, forward) if request.id in chats else forward(request))
        data = response.body.get("data") if request.operation == CREATE and response.status == 201 else None
        if data and kind == ("study" if "audiences" in data else "multi" if len(data["minds"]) > 1 else "single"):
            chats.add(data["id"])
        return response

    return chosen


def messages_of(request):
    listed = request.body.get("messages")
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def edits_messages(change):
    """`change(messages)` edits a completion's messages in place, once the mock has accepted them as they are."""

    async def tamper(request, forward):
        response = await forward(request)
        if request.operation != COMPLETE or response.status != 200 or b"event: error" in response.raw:
            return response
        sent = request.content
        change(request.body.get("messages", []))
        return response if request.content == sent else await forward(request)

    return tamper


def answers_anyway(status, *operations):
    """A check is missing: where the mock refuses a message with this status, a Mind replies."""
    reply = b'{"content": "Hello.", "messageId": "m1"}'
    return after(lambda q, r: r.status == status and Response(200, r.headers, reply), *operations)


async def new_chat(request, forward, selection):
    created = await forward(request.but(selection, method="POST", path="/api/v1/chats"))
    return created.body["data"]["id"]


def forgets_history(when):
    """Such a message is answered as if it were its chat's first."""

    async def tamper(request, forward):
        response = await forward(request)
        if request.operation == SEND and response.status == 200 and when(request):
            return await forward(request.but(id=await new_chat(request, forward, {"mindId": PUBLIC})))
        return response

    return tamper


def repeats_earlier(when):
    """The text of each message for which `when` holds comes before every later question, in any chat."""
    earlier = []

    def change(request):
        content = request.body.get("content")
        if not isinstance(content, str):
            return
        if content.endswith("?"):
            request.body["content"] = " ".join([*earlier, content])
        elif when(request):
            earlier.append(content)

    return before(change, SEND)
