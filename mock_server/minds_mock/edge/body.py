"""Reads a request's body within its limit, and decodes it."""

import asyncio
import gc
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from minds_mock.errors import ApiError, invalid, quoted

MAX_DEPTH = 500  # well short of where Python, in the mock or in a reader of its journal, runs out of stack
MAX_DRAINED = 64 * 2**20
DRAIN_PATIENCE = 1  # seconds of silence


class TooLarge(ApiError):
    def __init__(self, limit: int, drained: bool) -> None:
        super().__init__(413, f"The request body is larger than {limit} bytes")
        self.drained = drained


async def read_body(receive: Receive, headers: dict[bytes, bytes], limit: int) -> bytes:
    declared = float(headers.get(b"content-length", 0))  # int() refuses very long numerals
    if declared > limit:
        raise TooLarge(limit, declared <= MAX_DRAINED and await _drain(receive))
    chunks, size = [], 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunks.append(message["body"])
        size += len(message["body"])
        if size > limit:
            raise TooLarge(limit, not message["more_body"] or await _drain(receive))
        if not message["more_body"]:
            return b"".join(chunks)


async def _drain(receive: Receive) -> bool:
    """Most clients read no response until they have sent everything, so the rest is read and dropped."""
    drained = 0
    try:
        while drained <= MAX_DRAINED:
            message = await asyncio.wait_for(receive(), DRAIN_PATIENCE)
            if not message.get("more_body"):
                return True
            drained += len(message["body"])
    except TimeoutError:
        pass
    return False


def decode_body(raw: bytes, headers: dict[bytes, bytes]) -> Any:
    media_type = headers.get(b"content-type", b"application/json").partition(b";")[0].strip().lower()
    if media_type != b"application/json":
        raise invalid("Content-Type", f"expected application/json, got {quoted(media_type.decode('latin-1'))}")
    try:
        body = msgspec.json.decode(raw)
    except (msgspec.DecodeError, ValueError) as error:
        raise invalid("body", f"expected a JSON object in UTF-8 ({error})") from None
    except RecursionError:
        raise too_deep() from None
    if len(raw) > 2 * MAX_DEPTH:
        _check_depth(body)
    return body


def _check_depth(body: Any) -> None:
    level = [body]
    for _ in range(MAX_DEPTH + 1):
        # The members of every array and object of a level, in one native call.
        if not (level := gc.get_referents(*level)):
            return
    raise too_deep()


def too_deep() -> ApiError:
    return invalid("body", f"expected fewer levels of nesting: at most {MAX_DEPTH}, and 250 in a field that is checked")
