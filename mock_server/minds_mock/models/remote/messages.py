"""Writes a `Prompt` as the messages and tools of a Chat Completions request."""

import re

import msgspec

from minds_mock.ids import digest
from minds_mock.models.protocol import Json, Message, Passage, Prompt, Tool, ToolCall
from minds_mock.models.words import LANGUAGE_NAMES

GREETING_REQUEST = "Hello. Please introduce yourself briefly."
HEADINGS = {
    "note": "A note for you",
    "summary": "A summary of the conversation so far",
    "excerpt": "From an earlier message",
    "study": "From the study that this conversation follows up",
    "knowledge": "From your own knowledge",
    "web": "From the web",
    "file": "Attached file",
}


def chat_messages(prompt: Prompt) -> list[Json]:
    """Returns one system message, as many models take no second one, and then the conversation."""
    messages = [{"role": "system", "content": _system_text(prompt)}]
    messages += [_chat_message(message) for message in prompt.messages if message.role != "system"]
    if len(messages) == 1:
        messages.append({"role": "user", "content": GREETING_REQUEST})
    return messages


def declared(tool: Tool) -> Json:
    function = {"name": portable_name(tool.name), "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def portable_name(name: str) -> str:
    """Returns a tool's name in the 64 letters, digits, dashes and underscores that the format allows."""
    if re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
        return name
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:55]}_{digest(name)[:8]}"


def _system_text(prompt: Prompt) -> str:
    mind, options = prompt.mind, prompt.options
    parts = [f"You are {mind.name}, {mind.discipline}." if mind.discipline else f"You are {mind.name}."]
    if mind.description:
        parts.append(f"About you: {mind.description}")
    parts.append(mind.system_prompt)
    if mind.voice:
        parts.append(f"Things that you tend to say: {' '.join(mind.voice)}")
    parts.append("Stay in character, speak in the first person, and give your own opinion in a few sentences.")
    if options.words:
        parts.append("Answer in {} to {} words.".format(*options.words))
    language = mind.language or options.language
    if language != "en":
        parts.append(f"Answer in {LANGUAGE_NAMES[language]}.")
    if options.user_name:
        parts.append(f"The user's name is {options.user_name}. Address the user by that name.")
    if prompt.knowledge_only:
        parts.append("Use nothing but your own knowledge as given below. If it has no answer, say so.")
    parts += [_shown(chunk.passage) for chunk in prompt.retrieved]
    parts += map(_shown, prompt.background)
    parts += [message.text for message in prompt.messages if message.role == "system"]
    return "\n\n".join(filter(None, parts))


def _chat_message(message: Message) -> Json:
    content = "\n\n".join([*map(_shown, message.files), message.text])
    written: Json = {"role": message.role, "content": content}
    if message.tool_calls:
        written["tool_calls"] = [_chat_call(call) for call in message.tool_calls]
    if message.answers_call:
        written["tool_call_id"] = _portable_id(message.answers_call)
    return written


def _chat_call(call: ToolCall) -> Json:
    function = {"name": portable_name(call.name), "arguments": msgspec.json.encode(call.arguments).decode()}
    return {"id": _portable_id(call), "type": "function", "function": function}


def _portable_id(call: ToolCall) -> str:
    return digest(call.id)[:9]  # the one length that every provider takes


def _shown(passage: Passage) -> str:
    heading = HEADINGS.get(passage.source)
    if heading is None:
        return passage.text
    if passage.title:
        heading += f' "{passage.title}"'
    return f"{heading}: {passage.text or '(its content is not available)'}"
