"""Request bodies and their parts."""

import json
from typing import Any

from minds_openapi.spec import api_spec

Json = dict[str, Any]

HELLO = "Please say hello in one short sentence."
NOTE: Json = {"content": "Keep your answers short.", "role": "system"}
MAX_BYTES = api_spec().operations["createChat"].max_bytes or 0
# A reserved name that never resolves, so a target that tries to fetch it reaches nobody.
NOWHERE = "https://files.minds-conformance.invalid"

MODELS: dict[str, list[str]] = api_spec().schema("Model")["x-models"]
SMALL_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-haiku-4-5-20251001", "google": "gemini-3.8-flash"}
NAME_FIELDS = ("endUserName", "userDisplayName", "userName")


def user(content: Any, *files: Json) -> Json:
    return {"role": "user", "content": content} | ({"metadata": {"attachedFiles": list(files)}} if files else {})


def assistant(content: Any = "Noted.") -> Json:
    return {"role": "assistant", "content": content}


def system(content: Any) -> Json:
    return {"role": "system", "content": content}


def text_part(text: str) -> Json:
    return {"type": "text", "text": text}


def ask(question: str = HELLO, **fields: Any) -> Json:
    return conversation(user(question), **fields)


def conversation(*messages: Any, **fields: Any) -> Json:
    return {"messages": list(messages), **fields}


def in_each_position(message: Any) -> dict[str, Json]:
    """Conversations that would be valid but for this message."""
    return {
        "first": conversation(message, assistant(), user(HELLO)),
        "in the middle": conversation(user(HELLO), assistant(), message, assistant(), user(HELLO)),
        "last": conversation(user(HELLO), assistant(), message),
    }


def without(body: Json, name: str) -> Json:
    return {key: value for key, value in body.items() if key != name}


def override(provider: str) -> Json:
    return {"model": SMALL_MODELS[provider], "provider": provider}


def recording(transcription: str, name: str = "memo") -> Json:
    return {"url": f"{NOWHERE}/{name}.mp3", "name": name, "type": "audio/mpeg", "transcription": transcription}


def padded(body: Json, size: int, filler: str = "x") -> bytes:
    """The body in exactly `size` bytes. The filler, as JSON source, goes in a field that no model is shown."""
    start = json.dumps(body).encode()[:-1]
    if filler == " ":
        return start.ljust(size - 1) + b"}"
    start, unit = start + b', "padding": "', filler.encode()
    repeats, rest = divmod(size - len(start) - 2, len(unit))
    return start + unit * repeats + b"x" * rest + b'"}'


def oversized(body: Json) -> bytes:
    return padded(body, MAX_BYTES + 1)
