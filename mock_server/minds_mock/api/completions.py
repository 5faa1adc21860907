"""Stateless completions."""

from minds_mock.api.access import addressed_mind
from minds_mock.api.attachments import read_attachment
from minds_mock.api.call import Call, Json, Result
from minds_mock.api.connections import chosen_connection
from minds_mock.api.generation import Question, check_ready, generate, reply_body, reserved
from minds_mock.api.models import requested_model
from minds_mock.api.options import read_options
from minds_mock.api.tool_history import check_tool_history
from minds_mock.errors import invalid
from minds_mock.models.protocol import Message, Passage, ToolCall
from minds_openapi.spec import api_spec

MAX_ATTACHMENTS: int = api_spec().schema("CompletionRequest")["properties"]["messages"]["x-max-attachments"]
LANGUAGES: list[str] = api_spec().schema("CompletionRequest")["properties"]["language"]["enum"]
MEDIA_TYPES = ("image/", "audio/", "video/")
MEDIA_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".mp3", ".wav", ".m4a", ".mp4", ".mov", ".webm")


async def create_completion(call: Call) -> Result:
    body = call.body
    messages: list[Json] = body.get("messages", [])
    check_tool_history(messages)
    files = [file for message in messages if "metadata" in message for file in _files(message)]
    if len(files) > MAX_ATTACHMENTS:
        raise invalid("messages[].metadata.attachedFiles", f"expected at most {MAX_ATTACHMENTS} files in all")
    options = await read_options(body)
    options.language = body.get("language") or _locale(call)
    options.images = body.get("generateImage", False)
    options.citation_markers = body.get("citationMarkers") != "none"
    if "modelConnection" in body:
        connection = chosen_connection(call, options, _has_media(messages, files))
        question = Question("", options, f"connection:{connection.id}", model_is_down=connection.failing)
    else:
        question = Question("", options, requested_model(call) or call.sandbox.world.models.default)

    mind = addressed_mind(call)
    question.knowledge_only = "knowledge_only" in (mind.source_policy, body.get("sourcePolicy"))
    if question.knowledge_only and files:
        raise invalid("messages[].metadata.attachedFiles", "expected no files under the knowledge_only policy")
    check_ready(call, [mind])
    _read_conversation(call, messages, question)
    with reserved(call, 1) as replies:
        prompt, said = await generate(call, mind, question)
        replies.append(reply_body(call, prompt, said, "msg_" + call.new_id()))
    return 200, replies[0]


def _read_conversation(call: Call, messages: list[Json], question: Question) -> None:
    if participants := call.body.get("participants"):
        question.background.append(Passage("participants", f"The participants are {', '.join(participants)}."))
    calls: dict[str, ToolCall] = {}
    for message in messages:
        role, content = message["role"], message["content"]
        text = content if type(content) is str else _text_of(content)
        made = tuple(ToolCall(each["name"], each["arguments"], each["id"]) for each in message.get("tool_calls", ()))
        calls |= {each.id: each for each in made}
        files = tuple(read_attachment(call, file) for file in _files(message))
        question.messages.append(
            Message(role, text, files, made, calls[message["tool_call_id"]] if role == "tool" else None)
        )
        if role == "user":
            question.text = text


def _text_of(parts: list[Json]) -> str:
    return "\n".join(part["text"] for part in parts if part["type"] == "text")


def _files(message: Json) -> list[Json]:
    files: list[Json] = message.get("metadata", {}).get("attachedFiles", [])
    return files


def _has_media(messages: list[Json], files: list[Json]) -> bool:
    parts = [part for message in messages if isinstance(message["content"], list) for part in message["content"]]
    return any(part["type"] != "text" for part in parts) or any(
        file.get("type", "").startswith(MEDIA_TYPES)
        or (file.get("url") or file["path"]).partition("?")[0].lower().endswith(MEDIA_SUFFIXES)
        for file in files
    )


def _locale(call: Call) -> str:
    language: str = call.parameters.get("x-locale", "")[:2].lower()
    return language if language in LANGUAGES else "en"
