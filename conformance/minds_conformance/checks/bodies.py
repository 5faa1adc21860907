"""Request bodies and their parts."""

import json
from typing import Any

from minds_openapi.spec import api_spec

Json = dict[str, Any]

HELLO = "Please say hello in one short sentence."
WHO_AM_I = "Please greet me by name. What is my name?"
PICTURE = "Please draw a picture: generate an image of a lighthouse."
LITERAL_JSON = 'Reply with exactly this JSON and nothing else: {"ok": true}'
GREETINGS: dict[str, Json] = {"absent": {}, "empty": {"messages": []}}
NOTE: Json = {"content": "Keep your answers short.", "role": "system"}
MAX_BYTES = api_spec().operations["createChat"].max_bytes or 0
# A reserved name that never resolves, so a target that tries to fetch it reaches nobody.
NOWHERE = "https://files.minds-conformance.invalid"

MODELS: dict[str, list[str]] = api_spec().schema("Model")["x-models"]
LISTED_MODELS = {model: provider for provider, models in MODELS.items() for model in models}
SMALL_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-haiku-4-5-20251001", "google": "gemini-3.8-flash"}
NAME_FIELDS = ("endUserName", "userDisplayName", "userName")


def user(content: Any, *files: Json) -> Json:
    message = {"role": "user", "content": content}
    if files:
        message["metadata"] = {"attachedFiles": list(files)}
    return message


def assistant(content: Any = "Noted.") -> Json:
    return {"role": "assistant", "content": content}


def system(content: Any) -> Json:
    return {"role": "system", "content": content}


def note(content: str) -> Json:
    return NOTE | {"content": content}


def turn(statements: str, **fields: Any) -> Json:
    """A chat message that asks for no echo, since a reply that repeats a fact would carry it along."""
    return {"content": f"{statements} Just say OK.", **fields}


def text_part(text: str) -> Json:
    return {"type": "text", "text": text}


def ask(question: str = HELLO, **fields: Any) -> Json:
    return conversation(user(question), **fields)


def conversation(*messages: Any, **fields: Any) -> Json:
    return {"messages": list(messages), **fields}


def without(body: Json, name: str) -> Json:
    return {key: value for key, value in body.items() if key != name}


def override(provider: str) -> Json:
    return {"model": SMALL_MODELS[provider], "provider": provider}


def recording(transcription: str, name: str = "memo") -> Json:
    return {"url": f"{NOWHERE}/{name}.mp3", "name": name, "type": "audio/mpeg", "transcription": transcription}


def padded(body: Json, size: int, filler: str = "x") -> bytes:
    """Returns the body in exactly `size` bytes. A filler other than a space goes in a field that no model is shown."""
    start = json.dumps(body).encode().removesuffix(b"}")
    if filler == " ":
        return start.ljust(size - 1) + b"}"
    start += b', "padding": "'
    end = b'"}'
    repeats, rest = divmod(size - len(start) - len(end), len(filler.encode()))
    return start + filler.encode() * repeats + b"x" * rest + end


def oversized(body: Json) -> bytes:
    return padded(body, MAX_BYTES + 1)
