"""The `messages` of a completion: their shape, their rules, and what a model gets of them."""

from typing import Any

import msgspec
from msgspec import Struct

from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.models.protocol import Message, Role, ToolCall
from minds_mock.operations.call import Call, Json
from minds_mock.operations.files import Attachment


class Part(Struct, rename="camel"):
    type: str
    text: str = ""
    tool_call_id: str = ""
    tool_name: str = ""
    input: Json = {}
    output: Any = None


class MessageMetadata(Struct, rename="camel"):
    attached_files: list[Attachment] = []


class SentMessage(Struct):
    role: Role
    content: str | list[Part]
    name: str | None = None
    tool_call_id: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    metadata: MessageMetadata | None = None


class History:
    """Reads the messages. Each tool call must have one result, right after the message that made it."""

    def __init__(self, sent: list[SentMessage]) -> None:
        self.messages: list[Message] = []
        self.attachments: list[tuple[Message, Attachment]] = []
        self.has_media_parts = False
        self._waiting: dict[str, ToolCall] = {}  # by id
        self._answered: set[str] = set()
        for position, message in enumerate(sent):
            self._read(position, message)
        if self._waiting:
            raise self._missing_result("messages")
        if sent and sent[-1].role == "assistant":
            raise invalid(f"messages[{len(sent) - 1}].role", "expected the user or a tool's result to come last")

    def read_attachments(self, call: Call) -> None:
        """Gives each message the text of its files. One with neither a URL nor a path is skipped."""
        for message, attachment in self.attachments:
            if attachment.address:
                message.files += (attachment.read(call),)

    def _read(self, position: int, sent: SentMessage) -> None:
        if self._waiting and sent.role != "tool":
            raise self._missing_result(f"messages[{position}]")
        results: list[Part] = []
        if isinstance(sent.content, str):
            text, tool_calls = sent.content, sent.tool_calls
        else:
            text, tool_calls, results = self._read_parts(position, sent, sent.content)

        if tool_calls:
            self._expect_results(position, sent.role, tool_calls)
        if sent.role != "tool":
            self.messages.append(Message(sent.role, text, tool_calls=tool_calls))
        elif not results:
            self._add_result(position, sent.tool_call_id, sent.name, text)
        for part in results:
            self._add_result(position, part.tool_call_id, part.tool_name, _output_text(part.output))
        if sent.metadata:
            self.attachments += [(self.messages[-1], attachment) for attachment in sent.metadata.attached_files]

    def _read_parts(
        self, position: int, sent: SentMessage, parts: list[Part]
    ) -> tuple[str, tuple[ToolCall, ...], list[Part]]:
        texts, tool_calls, results = [], list(sent.tool_calls), []
        for part in parts:
            if part.type == "text":
                texts.append(part.text)
            elif part.type == "tool-call":
                tool_calls.append(ToolCall(part.tool_name, part.input, part.tool_call_id))
            elif part.type == "tool-result":
                results.append(part)
            elif part.type in ("image", "file"):
                self.has_media_parts = True
        if results and sent.role != "tool":
            raise invalid(f"messages[{position}].content", "expected tool-result parts in a tool message only")
        return "\n".join(texts), tuple(tool_calls), results

    def _expect_results(self, position: int, role: Role, tool_calls: tuple[ToolCall, ...]) -> None:
        field = f"messages[{position}].tool_calls"
        if role != "assistant":
            raise invalid(field, "expected on an assistant message only")
        self._waiting = {tool_call.id: tool_call for tool_call in tool_calls}
        self._answered = set()
        if len(self._waiting) < len(tool_calls):
            raise invalid(field, "expected each call to have an id of its own")

    def _add_result(self, position: int, call_id: str, name: str | None, text: str) -> None:
        field = f"messages[{position}].tool_call_id"
        if call_id in self._answered:
            raise invalid(field, f"expected one result for each call, got a second for {quoted(call_id)}")
        if call_id not in self._waiting:
            raise invalid(field, f"expected the id of a call in the assistant message before it, got {quoted(call_id)}")
        tool_call = self._waiting.pop(call_id)
        self._answered.add(call_id)
        if name not in (None, tool_call.name):
            raise invalid(f"messages[{position}].name", f"expected {quoted(tool_call.name)}, the tool that was called")
        self.messages.append(Message("tool", text, answers_call=tool_call))

    def _missing_result(self, field: str) -> ApiError:
        call_id = next(iter(self._waiting))
        return invalid(field, f"expected a tool message with the result of the call {quoted(call_id)}")


def _output_text(output: Any) -> str:
    """Unwraps a tool-result part's `{"type": ..., "value": ...}`."""
    if isinstance(output, dict) and output.keys() == {"type", "value"}:
        output = output["value"]
    return output if isinstance(output, str) else msgspec.json.encode(output).decode()
