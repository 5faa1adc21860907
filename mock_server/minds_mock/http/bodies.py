"""Reads a request's body within its limit, and decodes it from JSON or from a multipart form."""

import asyncio
import re
from collections.abc import AsyncGenerator
from typing import Any

import msgspec
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.operations.call import File, Form

MAX_DEPTH = 500  # well short of where Python, in the mock or in a reader of its journal, runs out of stack
MAX_DRAINED = 128 * 2**20
DRAIN_PATIENCE = 1  # seconds of silence

# Any escape but half of a surrogate pair is in group 1.
_ESCAPE = re.compile(rb"(\\ud[89ab]..\\ud[c-f]..|\\[^u])|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE | re.DOTALL)


async def read_body(request: Request, declared_length: str, limit: int) -> bytes:
    declared = float(declared_length or 0)  # int() refuses very long numerals
    if declared > limit:
        raise _too_large(limit, is_drained=declared <= MAX_DRAINED and await _drain(request))
    chunks, size = [], 0
    has_more = True
    while has_more:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        has_more = message.get("more_body", False)
        if size > limit:
            raise _too_large(limit, is_drained=not has_more or await _drain(request))
    return b"".join(chunks)


async def _drain(request: Request) -> bool:
    """Reads and drops the rest of a body, since most clients read no response until they have sent everything."""
    drained = 0
    try:
        while drained <= MAX_DRAINED:
            message = await asyncio.wait_for(request.receive(), DRAIN_PATIENCE)
            if not message.get("more_body"):
                return True
            drained += len(message["body"])
    except TimeoutError:
        pass
    return False


def _too_large(limit: int, is_drained: bool) -> ApiError:
    error = ApiError(413, f"The request body is larger than {limit} bytes")
    if not is_drained:
        error.headers["connection"] = "close"
    return error


def decode_json(raw: bytes) -> tuple[Any, bytes]:
    """Returns the value, and JSON text for it that any reader can decode."""
    try:
        value = msgspec.json.decode(raw)
    except (msgspec.DecodeError, ValueError) as error:
        mended = _ESCAPE.sub(_replace_lone_surrogate, raw)
        if mended != raw:
            return decode_json(mended)
        raise invalid("body", f"expected a JSON object in UTF-8, but {_why_unreadable(raw, error)}") from None
    except RecursionError:
        raise too_deep() from None
    if len(raw) > 2 * MAX_DEPTH and _count_brackets(raw) > MAX_DEPTH:
        _check_depth(value)
    return value, raw


def _count_brackets(raw: bytes) -> int:
    # On a large body, removing them is several times as fast as `count`.
    return len(raw) - len(raw.replace(b"{", b"").replace(b"[", b""))


def _replace_lone_surrogate(escape: re.Match[bytes]) -> bytes:
    """JavaScript sends half of an emoji when it cuts a string there, and a JavaScript server takes it."""
    return escape[1] or rb"\ufffd"


def _why_unreadable(raw: bytes, error: Exception) -> str:
    if not raw.strip():
        return "the body is empty"
    if raw.startswith(b"\xef\xbb\xbf"):
        return "it starts with a byte order mark"
    if raw.startswith(b"\x1f\x8b"):
        return "it is compressed with gzip"
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in raw[:2]:
        return "it is in UTF-16"
    try:
        raw.decode()
    except UnicodeDecodeError as cause:
        return f"byte {cause.start} is 0x{raw[cause.start]:x}, of another encoding"
    if position := re.search(r"\(byte (\d+)\)", str(error)):
        start = max(0, int(position[1]) - 20)
        return f"{error} near {quoted(raw[start : start + 40].decode(errors='replace'))}"
    return f"it cannot be read: {error}"


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        members: list[Any] = []
        for container in level:
            if isinstance(container, dict):
                members += container.values()
            elif isinstance(container, list):
                members += container
        if not members:
            return
        level = members
    raise too_deep()


def too_deep() -> ApiError:
    return invalid("body", f"expected fewer levels of nesting: at most {MAX_DEPTH}, and 250 in a field that is checked")


async def decode_form(request: Request, raw: bytes) -> Form:
    async def chunks() -> AsyncGenerator[bytes, None]:
        yield raw

    parser = MultiPartParser(request.headers, chunks())
    parser.spool_max_size = len(raw) + 1  # it is in memory already
    try:
        parts = await parser.parse()
    except MultiPartException as error:
        raise invalid("body", f"expected a multipart form ({error.message})") from None
    form = Form({}, {})
    for name, part in parts.multi_items():
        if isinstance(part, UploadFile):
            form.files[name] = File(part.filename or "", part.content_type or "", await part.read())
        else:
            form.fields[name] = part
    await parts.close()
    if not parts:
        raise ApiError(400, "No form data provided")
    return form
