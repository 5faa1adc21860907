"""Which of the caller's tools a Mind calls, and with what."""

import re
from functools import lru_cache
from typing import Any

from minds_mock.minds.prompt import Prompt, Tool
from minds_mock.minds.words import MAX_QUESTION, stems

MAX_CALLS = 4
MAX_DESCRIPTION = 400  # characters read, which also bounds the cache
NAME_WEIGHT = 2  # a word of a tool's name, against one of its description

_CLAUSE_END = re.compile(r"\s(?:and|then)\s+|;\s+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NAME_OR_NUMBER = re.compile(r"(?:(?:in|for|of|at)\s+)?[A-Z0-9]")
_STOCK = "api call current data fetch function given information latest name new provided return specific tool use used"
_STOCK_WORDS = frozenset(stems(_STOCK))  # found in any description, so they point at no tool


async def call_tools(prompt: Prompt) -> list[dict[str, Any]]:
    options = prompt.options
    if not options.must_call and any(passage.source == "tool" for passage in prompt.fresh):
        return []  # the results are in: a client that loops on tool calls must come to an end
    question = prompt.question[-MAX_QUESTION:]
    wishes = _wishes(question, options.tools)
    if not wishes and options.must_call:
        wishes = [(options.tools[0], question)]
    if len(wishes) == 1:
        wishes = [(wishes[0][0], question)]
    calls: list[dict[str, Any]] = []
    for tool, clause in wishes[: MAX_CALLS if options.parallel else 1]:
        call = {"name": tool.name, "arguments": await tool.parameters.instance(clause, prompt.seed)}
        if call not in calls:
            calls.append(call)
    return calls


def _wishes(question: str, tools: list[Tool]) -> list[tuple[Tool, str]]:
    """A tool for each clause that matches one. "In Paris and Rome" asks for the same tool twice."""
    vocabularies = [_vocabulary(tool.name[:MAX_DESCRIPTION], tool.description[:MAX_DESCRIPTION]) for tool in tools]
    wishes: list[tuple[Tool, str]] = []
    for clause in _CLAUSE_END.split(question, maxsplit=2 * MAX_CALLS):
        words = frozenset(stems(clause))
        scores = [NAME_WEIGHT * len(name & words) + len(description & words) for name, description in vocabularies]
        if max(scores):
            wishes.append((tools[scores.index(max(scores))], clause))
        elif wishes and _NAME_OR_NUMBER.match(clause):
            wishes.append((wishes[-1][0], f"for {clause}"))
    return wishes


@lru_cache(maxsize=1024)
def _vocabulary(name: str, description: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(stems(_CAMEL_HUMP.sub(" ", name))), frozenset(stems(description)) - _STOCK_WORDS
