"""Records the shape of replies, so that `diff` can show how a server has drifted."""

import re
from collections.abc import Iterator
from typing import Any

from minds_conformance.client.reply import ABSENT, Reply
from minds_conformance.evidence.redaction import Redactor
from minds_reports.model import Field, Shape

MAX_DEPTH = 8
MAX_FIELDS = 200  # of one reply
MAX_ITEMS = 20  # looked at in one array
# Their insides follow the caller's schema and the model, not the server.
_CALLERS_OWN = re.compile(r"(^|\.)(parsed|tool_calls\[\]\.arguments)$")
_PLAIN_NAME = re.compile(r"[A-Za-z_$][A-Za-z_$-]{0,38}[0-9]{0,3}")
# They come and go with a body's size, a cache or a load balancer.
_INCIDENTAL_HEADERS = {
    *("content-length", "transfer-encoding", "content-encoding", "vary"),
    *("connection", "keep-alive", "set-cookie", "age"),
}
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def shape_name(reply: Reply) -> str:
    """Names the kind of reply, such as "sendMessage 200 (Study)". Replies of one kind should look alike."""
    name = f"{reply.request.operation} {reply.status}"
    variant = _variant(reply)
    return f"{name} ({variant})" if variant else name


def shape_of(reply: Reply, redact: Redactor) -> Shape:
    fields: dict[str, Field] = {}
    if reply.json is not ABSENT:
        for path, kind in _walk(reply.json, "$", MAX_DEPTH):
            if len(fields) >= MAX_FIELDS:
                break
            fields.setdefault(path, Field()).add(Field([kind], 1))
    headers = {name.lower() for name, _ in reply.header_lines} - _INCIDENTAL_HEADERS
    return Shape(
        replies=1,
        by_chance=(reply.ok and reply.request.may_generate) or reply.status == 429 or reply.status >= 500,
        fields={redact(path): field for path, field in fields.items()},
        headers={redact(name): 1 for name in sorted(headers)[:MAX_FIELDS]},
    )


def _variant(reply: Reply) -> str:
    request = reply.request
    if reply.is_stream:
        return "error in a stream" if reply.failed else "stream"
    if not reply.ok or request.operation not in ("createChat", "sendMessage"):
        return ""
    if request.sent("role") == "system":
        return "note"
    creation = reply.chat_history[0].request if reply.chat_history else request
    if creation.sent("audienceIds"):
        return "Study"
    if creation.sent("responseThread"):
        return "thread"
    minds = creation.sent("mindIds")
    if isinstance(minds, list) and len({str(mind).lower() for mind in minds}) > 1:
        return "several Minds"
    return ""


def _walk(value: Any, path: str, depth: int) -> Iterator[tuple[str, str]]:
    """The path and the type of a JSON value and of all in it."""
    if _CALLERS_OWN.search(path):
        yield path, "any"
        return
    yield path, _TYPES.get(type(value), "null")
    if depth and isinstance(value, list):
        for item in value[:MAX_ITEMS]:
            yield from _walk(item, f"{path}[]", depth - 1)
    if depth and isinstance(value, dict):
        for name, item in value.items():
            # A key that is data, such as an id, would differ in every run.
            step = name if _PLAIN_NAME.fullmatch(name) else "*"
            yield from _walk(item, f"{path}.{step}", depth - 1)
