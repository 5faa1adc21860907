"""Replies that a test has written in advance."""

from typing import Any

import msgspec
from msgspec import UNSET, Struct

from minds_mock.errors import quoted
from minds_mock.models.protocol import Answer, Prompt, ToolCall

MAX_REASONS = 20


class Reply(Struct):
    content: str = ""
    parsed: Any = UNSET
    tool_calls: list[dict[str, Any]] = []
    citations: list[dict[str, Any]] = []
    value: str | None = None

    def json_content(self) -> Any:
        try:
            return msgspec.json.decode(self.content)
        except (msgspec.DecodeError, RecursionError):
            return UNSET

    def misfit(self, prompt: Prompt) -> str | None:
        """Why the real API could not give this reply to this request."""
        options = prompt.options
        parsed = self._parsed(prompt)
        if parsed is not UNSET:
            if not options.json_format:
                return "it has parsed JSON, but the request has no JSON response_format"
            if (
                options.json_format.schema
                and options.json_format.strict
                and not options.json_format.schema.fits(parsed)
            ):
                return "its JSON does not fit the request's schema"
        if options.must_call and not self.tool_calls:
            return "the request's tool_choice needs a tool call"
        if len(self.tool_calls) > 1 and not options.parallel_calls:
            return "it has several tool calls, but parallel_tool_calls is false"
        for call in self.tool_calls:
            tool = next((tool for tool in options.tools if tool.name == call["name"]), None)
            if tool is None:
                return f"the request does not let the Mind call {quoted(call['name'])}"
            if tool.strict and not tool.schema.fits(call["arguments"]):
                return f"its arguments do not fit the parameters of {quoted(tool.name)}"
        return None

    def answer(self, prompt: Prompt) -> Answer:
        content = self.content or ("" if self.parsed is UNSET else msgspec.json.encode(self.parsed).decode())
        return Answer(
            content,
            self._parsed(prompt),
            [ToolCall(**call) for call in self.tool_calls],
            self.citations,
            value=self.value,
        )

    def _parsed(self, prompt: Prompt) -> Any:
        """Prose in answer to a JSON format has none, like the rare miss that the vendor allows."""
        return self.json_content() if self.parsed is UNSET and prompt.options.json_format else self.parsed


class Script(Struct):
    replies: list[Reply]
    mind: str | None = None
    operation: str | None = None
    contains: str | None = None
    always: bool = False  # the last reply repeats

    def mismatch(self, prompt: Prompt, operation: str) -> str | None:
        if not self.replies:
            return "its replies are used up"
        if self.mind and self.mind != prompt.mind.id:
            return f"it is for the Mind {self.mind}"
        if self.operation not in (None, operation):
            return f"it is for {self.operation}"
        if self.contains and self.contains.casefold() not in prompt.question.casefold():
            return f"the question does not contain {quoted(self.contains)}"
        return self.replies[0].misfit(prompt)


class Scripts:
    def __init__(self) -> None:
        self.queue: list[tuple[str, Script]] = []

    def add(self, script: Script) -> str:
        """Scripts that run out go first, oldest first. Then come standing ones, newest first."""
        script_id = f"script-{len(self.queue) + 1}"
        first_standing = sum(not queued.always for _, queued in self.queue)
        self.queue.insert(first_standing, (script_id, msgspec.structs.replace(script, replies=list(script.replies))))
        return script_id

    def take(self, prompt: Prompt, operation: str) -> tuple[str | None, Answer | None, list[str]]:
        """The first matching script's id and reply, or else the reasons why none matched."""
        reasons = []
        for script_id, script in self.queue:
            if reason := script.mismatch(prompt, operation):
                reasons.append(f"{script_id}: {reason}")
                continue
            repeats = script.always and len(script.replies) == 1
            return script_id, (script.replies[0] if repeats else script.replies.pop(0)).answer(prompt), []
        return None, None, reasons[-MAX_REASONS:]
