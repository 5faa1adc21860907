"""Sends one request to a Chat Completions endpoint, and turns its failures into `ModelError`."""

import asyncio
import re

import httpx
import msgspec
from msgspec import Struct

from minds_mock.models.protocol import CapabilityError, Json, ModelError
from minds_mock.models.words import shorten

KEY_VARIABLE = "MINDS_MOCK_MODEL_KEY"
TIMEOUT = 600  # seconds for one reply, as a local model may have a queue
CONNECT_TIMEOUT = 10
SHORTEST_SECRET = 8  # a key such as "ollama" is a placeholder, and may be a word of a reply
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Function(Struct):
    name: str
    arguments: str | Json | None = None  # JSON text by the format; some servers send the value


class FunctionCall(Struct):
    function: Function


class RemoteReply(Struct):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[FunctionCall] | None = None


class Choice(Struct):
    message: RemoteReply


class Completion(Struct):
    choices: list[Choice]


class FormatRejected(ModelError):
    """The endpoint does not take this spelling of `response_format`."""


class ModelEndpoint:
    def __init__(self, url: str, model: str, key: str, max_tokens: int) -> None:
        """Raises ValueError for a URL or a key that cannot be used. Neither appears in the message."""
        self._url = _completions_url(url)
        self._model = model
        self._max_tokens = max_tokens  # a small model can run on until its context is full
        self._key = key.strip()
        if not self._key.isascii() or not self._key.isprintable():
            raise ValueError(f"{KEY_VARIABLE} has a character that cannot go in a header")
        if max_tokens < 1:
            raise ValueError("--max-tokens must be 1 or more")
        self._tls = httpx.create_ssl_context()

    async def complete(self, request: Json) -> RemoteReply:
        body = {"model": self._model, **request}
        response = await self._post(body | {"max_tokens": self._max_tokens})
        if response.is_client_error and "max_completion_tokens" in response.text:  # OpenAI's newer name for it
            response = await self._post(body | {"max_completion_tokens": self._max_tokens})
        text = response.text
        if len(self._key) >= SHORTEST_SECRET:
            text = text.replace(self._key, "[key]")
        if response.status_code != httpx.codes.OK:
            raise self._error(response.status_code, text, request)
        try:
            reply = msgspec.json.decode(text, type=Completion).choices[0].message
        except (ValueError, IndexError, RecursionError):
            raise ModelError(f"the model's endpoint sent no chat completion: {shorten(text, 200)}") from None
        if reply.refusal:
            raise CapabilityError(f"the model refused: {shorten(reply.refusal, 200)}")
        return reply

    async def _post(self, body: Json) -> httpx.Response:
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        timeout = httpx.Timeout(None, connect=CONNECT_TIMEOUT)
        may_use_proxy = self._url.host not in LOOPBACK
        try:
            async with (
                asyncio.timeout(TIMEOUT),
                httpx.AsyncClient(verify=self._tls, timeout=timeout, trust_env=may_use_proxy) as client,
            ):
                return await client.post(self._url, content=msgspec.json.encode(body), headers=headers)
        except TimeoutError:
            raise ModelError(f"the model did not answer within {TIMEOUT} seconds") from None
        except httpx.HTTPError as error:
            address = self._url.netloc.decode()
            raise ModelError(f"no answer from the model at {address} ({type(error).__name__})") from None

    def _error(self, status: int, text: str, request: Json) -> ModelError:
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            # The body is left out, as providers quote a part of the key in it.
            return ModelError(f"the model's endpoint answered {status}: check {KEY_VARIABLE}")
        message = f"the model's endpoint answered {status}: {shorten(' '.join(text.split()), 300)}"
        if "response_format" in request and re.search(r"response_format|json_schema", text):
            return FormatRejected(message)
        if "tools" in request and re.search(r"(?i)not support.{0,20}(?:tool|function)|tool.{0,30}not support", text):
            return CapabilityError(message)
        return ModelError(message)


def _completions_url(text: str) -> httpx.URL:
    """Accepts a host, a base URL such as `.../v1`, or the full path."""
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ValueError("--model-url must be an HTTP URL, such as http://localhost:11434/v1")
    if url.userinfo:
        raise ValueError(f"--model-url must not hold a user or a password: put the key in {KEY_VARIABLE}")
    base = url.path.rstrip("/").removesuffix("/chat/completions") if url.path != "/" else "/v1"
    return url.copy_with(path=f"{base}/chat/completions")
