"""Replies that a test has written in advance, and the model that gives them."""

from typing import Any

import msgspec
from msgspec import UNSET, Struct

from minds_mock.errors import quoted
from minds_mock.models.protocol import Answer, Model, Prompt, ToolCall

MAX_REASONS = 20  # for one turn in the journal
REASONS_KEPT = 3  # for a script that stays unused


class ScriptedReply(Struct):
    content: str = ""
    parsed: Any = UNSET
    tool_calls: list[ToolCall] = []
    citations: list[dict[str, Any]] = []
    value: str | None = None

    def json_content(self) -> Any:
        try:
            return msgspec.json.decode(self.content)
        except (msgspec.DecodeError, RecursionError):
            return UNSET

    def misfit(self, prompt: Prompt) -> str | None:
        """Says why the real API could not give this reply to this request, if it could not."""
        options = prompt.options
        parsed = self._parsed(prompt)
        if parsed is not UNSET:
            wanted = options.json_format
            if wanted is None:
                return "it has parsed JSON, but the request has no JSON response_format"
            if wanted.schema and wanted.strict and not wanted.schema.fits(parsed):
                return "its JSON does not fit the request's schema"
        if options.must_call and not self.tool_calls:
            return "the request's tool_choice needs a tool call"
        if len(self.tool_calls) > 1 and not options.parallel_calls:
            return "it has several tool calls, but parallel_tool_calls is false"
        tools = {tool.name: tool for tool in options.tools}
        for call in self.tool_calls:
            tool = tools.get(call.name)
            if tool is None:
                return f"the request does not let the Mind call {quoted(call.name)}"
            if tool.strict and not tool.schema.fits(call.arguments):
                return f"its arguments do not fit the parameters of {quoted(tool.name)}"
        return None

    def as_answer(self, prompt: Prompt) -> Answer:
        content = self.content
        if not content and self.parsed is not UNSET:
            content = msgspec.json.encode(self.parsed).decode()
        return Answer(
            content, parsed=self._parsed(prompt), tool_calls=self.tool_calls, citations=self.citations, value=self.value
        )

    def _parsed(self, prompt: Prompt) -> Any:
        """Prose in answer to a JSON format has no value, like the rare miss that the vendor allows."""
        if self.parsed is UNSET and prompt.options.json_format:
            return self.json_content()
        return self.parsed


class Script(Struct, rename="camel"):
    """Replies, and the turns that they are for. control/openapi.yaml describes the fields."""

    replies: list[ScriptedReply]
    mind: str | None = None
    mind_name: str | None = None
    operation: str | None = None
    contains: str | None = None
    equals: str | None = None
    system: str | None = None
    always: bool = False
    optional: bool = False


class _Text:
    """A text that a client may have split into messages and parts, at a space or within a word."""

    def __init__(self, pieces: list[str]) -> None:
        lines = "\n".join(pieces)  # parts are lines by now
        self._readings = (_normalise(lines).strip(), _normalise(lines.replace("\n", "")).strip())

    def contains(self, wanted: str) -> bool:
        return any(_normalise(wanted) in f" {reading} " for reading in self._readings)

    def equals(self, wanted: str) -> bool:
        return _normalise(wanted).strip() in self._readings


def _normalise(text: str) -> str:
    """Folds the case, and makes one space of each run of white space."""
    return " ".join(f"<{text}>".casefold().split())[1:-1]


class _Turn:
    """What scripts look at in a prompt."""

    def __init__(self, prompt: Prompt, operation: str) -> None:
        self.prompt = prompt
        self.operation = operation
        asked: list[str] = []
        for message in reversed(prompt.messages[: prompt.asked_at + 1]):
            if message.role == "user":
                asked.insert(0, message.text)
            # A chat keeps a question that failed, so there only the last message is the turn.
            if message.role in ("assistant", "tool") or operation != "createCompletion":
                break
        self.question = _Text(asked)
        instructions = [passage.text for passage in prompt.context if passage.source in ("system", "note")]
        self.system = _Text([prompt.mind.system_prompt, *instructions])
        self.tool_rounds = sum(1 for message in prompt.messages[prompt.asked_at + 1 :] if message.tool_calls)


class _ScriptState:
    """A script in a sandbox, with the replies that it has left."""

    def __init__(self, script_id: str, script: Script) -> None:
        self.id = script_id
        self.script = script
        self.one_off = list(script.replies)
        self.standing: list[ScriptedReply] = []  # the last reply and the calls before it, for each conversation
        if script.always:
            self.standing.append(self.one_off.pop())
            while self.one_off and self.one_off[-1].tool_calls:
                self.standing.insert(0, self.one_off.pop())
        self.reasons: list[str] = []  # why it did not answer, since it last did

    def why_not(self, turn: _Turn) -> str | None:
        script, mind = self.script, turn.prompt.mind
        if not self.one_off and not self.standing:
            return "its replies are used up"
        if script.mind not in (None, mind.id):
            return f"it is for the Mind {script.mind}"
        if script.mind_name not in (None, mind.name):
            return f"it is for the Mind named {quoted(script.mind_name)}"
        if script.operation not in (None, turn.operation):
            return f"it is for {script.operation}"
        if script.contains and not turn.question.contains(script.contains):
            return f"the question does not contain {quoted(script.contains)}"
        if script.equals is not None and not turn.question.equals(script.equals):
            return f"the question is not {quoted(script.equals)}"
        if script.system and not turn.system.contains(script.system):
            return f"the system prompt does not contain {quoted(script.system)}"
        reply = self._next_reply(turn)
        if reply is None:
            return "its tool calls have been answered"
        return reply.misfit(turn.prompt)

    def take(self, turn: _Turn) -> Answer:
        reply = self._next_reply(turn)
        assert reply is not None
        del self.one_off[:1]
        self.reasons.clear()
        return reply.as_answer(turn.prompt)

    def note(self, reason: str) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)
            del self.reasons[:-REASONS_KEPT]

    def why_unused(self) -> str:
        given, total = len(self.script.replies) - len(self.one_off), len(self.script.replies)
        what = f"gave only {given} of its {total} replies" if given else "was never used"
        return f"{self.id} {what}: {'; '.join(self.reasons) or 'no question came that it could answer'}"

    def _next_reply(self, turn: _Turn) -> ScriptedReply | None:
        if self.one_off:
            return self.one_off[0]
        if turn.tool_rounds < len(self.standing):
            return self.standing[turn.tool_rounds]
        last = self.standing[-1]
        return None if last.tool_calls else last


class Scripts:
    """A sandbox's scripts, in the order in which they are tried."""

    def __init__(self) -> None:
        self.states: list[_ScriptState] = []
        self._one_off_count = 0

    def add(self, script: Script) -> str:
        """Adds a script and returns its id. One-off scripts go first, oldest first; then the others, newest first."""
        state = _ScriptState(f"script-{len(self.states) + 1}", script)
        self.states.insert(self._one_off_count, state)
        if not script.always:
            self._one_off_count += 1
        return state.id

    def unused(self) -> list[str]:
        """Says which one-off scripts have replies left, and why."""
        one_off = self.states[: self._one_off_count]
        return [state.why_unused() for state in one_off if state.one_off and not state.script.optional]


class ScriptedModel:
    """Answers one turn from the first script that matches it, and otherwise asks another model."""

    def __init__(self, scripts: Scripts, operation: str, fallback: Model) -> None:
        self._scripts = scripts
        self._operation = operation
        self._fallback = fallback
        self.script_id: str | None = None  # of the script that answered
        self.why_unscripted: list[str] = []

    async def answer(self, prompt: Prompt) -> Answer:
        if self._scripts.states and (scripted := self._scripted_answer(prompt)):
            return scripted
        return await self._fallback.answer(prompt)

    def _scripted_answer(self, prompt: Prompt) -> Answer | None:
        turn = _Turn(prompt, self._operation)
        reasons = []
        for state in self._scripts.states:
            reason = state.why_not(turn)
            if reason is None:
                self.script_id = state.id
                return state.take(turn)
            state.note(reason)
            reasons.append(f"{state.id}: {reason}")
        self.why_unscripted = reasons[-MAX_REASONS:]
        return None
