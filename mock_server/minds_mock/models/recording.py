"""Writes a model's replies to a fixtures file, as scripts that give them again without the model."""

import asyncio
import os
import sys
import threading
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import msgspec
import yaml
from msgspec import UNSET
from yaml.representer import SafeRepresenter

from minds_mock.models.protocol import Answer, Json, Model, Prompt

HEADER = "# Recorded by `minds-mock --record`. Replay it with `minds-mock --fixtures`.\n"


class RecordedTurn(NamedTuple):
    """What tells one script from another. The last script in a file is tried first, so the general ones sort first."""

    system: str
    has_tools: bool
    has_format: bool
    is_whole_turn: bool  # false after another user message, which a script would take as part of the question
    question: str
    mind_field: str
    mind: str


class RecordingModel:
    """Passes on the answers of another model, and keeps the file up to date with them."""

    def __init__(self, model: Model, path: Path, fixtures: Path | None, fixture_mind_ids: Collection[str]) -> None:
        """Starts the file as a copy of the fixtures, or goes on with an earlier recording. Raises ValueError."""
        self._model = model
        self._path = path
        self._fixture_mind_ids = fixture_mind_ids
        self._replies: dict[RecordedTurn, list[Json]] = {}
        self._lock = threading.Lock()
        try:
            self._start = _document_to_extend(path, fixtures)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._write()
        except OSError as error:
            raise ValueError(f"cannot write {path}: {error.strerror}") from None

    async def answer(self, prompt: Prompt) -> Answer:
        answer = await self._model.answer(prompt)
        await asyncio.to_thread(self._record, self._turn_of(prompt), _as_reply(answer))
        return answer

    def _turn_of(self, prompt: Prompt) -> RecordedTurn:
        instructions = [passage.text for passage in prompt.context if passage.source in ("system", "note")]
        # A Mind that a client creates may get another id in the next run.
        is_in_fixtures = prompt.mind.id in self._fixture_mind_ids
        return RecordedTurn(
            system=instructions[-1] if instructions else "",
            has_tools=bool(prompt.options.tools),
            has_format=prompt.options.json_format is not None,
            is_whole_turn=prompt.asked_at < 1 or prompt.messages[prompt.asked_at - 1].role != "user",
            question=prompt.question,
            mind_field="mind" if is_in_fixtures else "mindName",
            mind=prompt.mind.id if is_in_fixtures else prompt.mind.name,
        )

    def _record(self, turn: RecordedTurn, reply: Json) -> None:
        with self._lock:
            self._replies.setdefault(turn, []).append(reply)
            try:
                self._write()
            except OSError as error:  # the reply is still good, and the next write has all of them
                print(f"minds-mock: cannot write {self._path}: {error.strerror}", file=sys.stderr)

    def _write(self) -> None:
        scripts: list[yaml.Node] = []
        others = []
        for key, value in self._start:
            if key.value != "scripts":
                others.append((key, value))
            elif isinstance(value, yaml.SequenceNode):
                scripts += value.value
        # The user's own scripts answered before the model was asked, so they stay last, to be tried first.
        scripts[:0] = [_as_node(_as_script(turn, self._replies[turn])) for turn in sorted(self._replies)]
        listed = yaml.SequenceNode("tag:yaml.org,2002:seq", scripts)
        document = yaml.MappingNode("tag:yaml.org,2002:map", [*others, (_as_key("scripts"), listed)])
        draft = self._path.with_name(f".{self._path.name}.{os.getpid()}")
        text = yaml.serialize(document, Dumper=yaml.CSafeDumper, allow_unicode=True, width=120)
        draft.write_text(HEADER + text, encoding="utf-8")
        draft.replace(self._path)


def _document_to_extend(path: Path, fixtures: Path | None) -> list[tuple[yaml.Node, yaml.Node]]:
    """Returns the top-level entries as nodes, which keep each value as it was written."""
    earlier = path.read_bytes() if path.exists() else b""
    if earlier.strip() and HEADER.strip().encode() not in earlier[: 2 * len(HEADER)]:
        raise ValueError(f"{path} exists and is not a recording: give --record another file")
    if earlier.strip() and not (fixtures and fixtures.samefile(path)):
        raise ValueError(f"{path} holds an earlier recording: delete it, or add to it with --fixtures {path}")
    document = yaml.compose(fixtures.read_bytes(), Loader=yaml.CSafeLoader) if fixtures else None
    return document.value if isinstance(document, yaml.MappingNode) else []


def _as_script(turn: RecordedTurn, replies: list[Json]) -> Json:
    script: Json = {turn.mind_field: turn.mind, "equals" if turn.is_whole_turn else "contains": turn.question}
    if turn.system.strip():
        script["system"] = turn.system.strip()
    return script | {"always": True, "replies": replies}


def _as_reply(answer: Answer) -> Json:
    reply: Json = {}
    if answer.parsed is not UNSET:
        reply["parsed"] = answer.parsed
    elif answer.content:
        reply["content"] = answer.content
    if answer.tool_calls:
        reply["tool_calls"] = msgspec.to_builtins(answer.tool_calls)
    if answer.citations:
        reply["citations"] = answer.citations
    if answer.value is not None:
        reply["value"] = answer.value
    return reply


def _as_node(value: object) -> yaml.Node:
    """Quotes all text, so that no version of YAML reads "NO" or "1e3" as anything else."""
    if isinstance(value, dict):
        entries = [(_as_key(key), _as_node(member)) for key, member in value.items()]
        return yaml.MappingNode("tag:yaml.org,2002:map", entries)
    if isinstance(value, list):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", [_as_node(item) for item in value])
    return SafeRepresenter(default_style='"' if isinstance(value, str) else None).represent_data(value)


def _as_key(key: str) -> yaml.Node:
    return SafeRepresenter(default_style=None if key.isidentifier() else '"').represent_data(key)
