"""Which of the caller's tools a Mind calls, and with what."""

import re
from functools import lru_cache

from minds_mock.models.protocol import Prompt, Tool, ToolCall
from minds_mock.models.words import MAX_QUESTION, stems

MAX_CALLS = 4
MAX_DESCRIPTION = 400  # characters read
NAME_WEIGHT = 2  # a word of a tool's name, against one of its description

_CLAUSE_END = re.compile(r"\s(?:and|then)\s+|;\s+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NAME_OR_NUMBER = re.compile(r"(?:(?:in|for|of|at)\s+)?[A-Z0-9]")
_STOCK = "api call current data fetch function given information latest name new provided return specific tool use used"
_STOCK_WORDS = frozenset(stems(_STOCK))  # found in any description, so they point at no tool


async def call_tools(prompt: Prompt) -> list[ToolCall]:
    options = prompt.options
    if not options.must_call and any(passage.source == "tool" for passage in prompt.new_material):
        return []  # the results are in: a client that loops on tool calls must come to an end
    question = prompt.question[-MAX_QUESTION:]
    wishes = _wishes(question, options.tools)
    if not wishes and options.must_call:
        wishes = [(options.tools[0], question)]
    if len(wishes) == 1:
        wishes = [(wishes[0][0], question)]
    calls: list[ToolCall] = []
    for tool, clause in wishes[: MAX_CALLS if options.parallel_calls else 1]:
        call = ToolCall(tool.name, await tool.schema.instance(clause, prompt.turn_seed))
        if call not in calls:
            calls.append(call)
    return calls


def _wishes(question: str, tools: list[Tool]) -> list[tuple[Tool, str]]:
    """A tool for each clause that matches one. "In Paris and Rome" asks for the same tool twice."""
    wishes: list[tuple[Tool, str]] = []
    vocabularies = [_vocabulary(tool.name[:MAX_DESCRIPTION], tool.description[:MAX_DESCRIPTION]) for tool in tools]
    for clause in _CLAUSE_END.split(question, maxsplit=2 * MAX_CALLS):
        words = stems(clause).keys()
        scores = [sum(known[word] for word in words & known) for known in vocabularies]
        if max(scores):
            wishes.append((tools[scores.index(max(scores))], clause))
        elif wishes and _NAME_OR_NUMBER.match(clause):
            wishes.append((wishes[-1][0], f"for {clause}"))
    return wishes


@lru_cache(maxsize=1024)
def _vocabulary(name: str, description: str) -> dict[str, int]:
    weights = {stem: 1 for stem in stems(description) if stem not in _STOCK_WORDS}
    for stem in stems(_CAMEL_HUMP.sub(" ", name)):
        weights[stem] = weights.get(stem, 0) + NAME_WEIGHT
    return weights
