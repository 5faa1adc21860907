"""Which of the caller's tools a Mind calls, and with what."""

import re

from minds_mock.models.fake.arguments import Arguments
from minds_mock.models.fake.json_reply import sample
from minds_mock.models.fake.reply import ReplyValues
from minds_mock.models.fake.speech import Speech
from minds_mock.models.fake.toolbox import IN_NAME, MAX_DESCRIPTION, Toolbox, toolbox_of
from minds_mock.models.protocol import Prompt, Tool, ToolCall
from minds_mock.models.question import lexicon, read_question
from minds_mock.models.words import MAX_QUESTION, stems

MAX_CALLS = 4
ENOUGH = 0.8  # overlap with a tool, to call it when the caller does not insist
ASKS_FOR_AN_OPINION = ("view", "likes", "concerns", "balance", "introduction", "thanks")

_NEXT_REQUEST = re.compile(r"(?: and (?:then |also )?|, then | (?:Also|Then),? )(?=([a-z]+))")


async def call_tools(prompt: Prompt) -> list[ToolCall]:
    """Returns the calls for this turn; none if the Mind should speak."""
    options = prompt.options
    toolbox = toolbox_of(options.tools)
    question = prompt.question[-MAX_QUESTION:]
    calls = []
    for position, request in _requests(question, toolbox).items():
        for tool in prompt.unanswered([options.tools[position]]):
            calls += await _calls_for(request, tool, prompt)
    if calls:
        return calls[: MAX_CALLS if options.parallel_calls else 1]

    results = [passage.text[:MAX_DESCRIPTION] for passage in prompt.new_material if passage.source == "tool"]
    if toolbox.final is not None:
        final = options.tools[toolbox.final]
        has_one_to_try = len(toolbox.ordinary) == 1 and not results
        if (options.must_call and not has_one_to_try) or (results and prompt.unanswered([final])):
            return [await _call_with_answer(final, prompt)]
    if not options.must_call:
        return []  # the results are in, or no tool matches: a client that loops on calls must come to an end
    ranked = [options.tools[at] for at in toolbox.matching(" ".join([question, *results])) + toolbox.ordinary]
    tool = (prompt.unanswered(ranked) or ranked)[0]
    if results:
        return [await _call_with_answer(tool, prompt)]
    return (await _calls_for(question, tool, prompt))[:1]


def _requests(question: str, toolbox: Toolbox) -> dict[int, str]:
    """Returns the tool for the question, or several with their clauses if each asks for another one by name."""
    matching = toolbox.matching(question)
    if not matching:
        return {}
    overlap = toolbox.overlap(question, matching[0])
    if overlap < ENOUGH or (overlap < IN_NAME and read_question(question).intent in ASKS_FOR_AN_OPINION):
        return {}
    requests: dict[int, str] = {}
    for clause in _clauses(question) if len(matching) > 1 else ():
        for position in toolbox.matching(clause)[:1]:
            naming = {word for word in stems(clause) if toolbox.weights[position].get(word, 0) >= IN_NAME}
            if naming.difference(*(toolbox.weights[earlier] for earlier in requests)):
                requests[position] = clause
    return requests if len(requests) > 1 else {matching[0]: question}


def _clauses(question: str) -> list[str]:
    """Splits where a new request may begin: at "and what is" or "then book", but not in "14 and 21"."""
    starts = [found.end() for found in _NEXT_REQUEST.finditer(question) if found[1] not in lexicon.SUBJECTS]
    if not 0 < len(starts) < 2 * MAX_CALLS:
        return []
    return [question[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


async def _calls_for(request: str, tool: Tool, prompt: Prompt) -> list[ToolCall]:
    """Returns one call, or one for each of "Paris and Rome" if the tool takes only one such thing."""
    attempts: list[Arguments] = []

    def new_attempt() -> Arguments:
        attempts.append(Arguments(prompt, request))
        return attempts[-1]

    arguments = await sample(tool.schema, new_attempt, _field_of(tool))
    calls = [ToolCall(tool.name, arguments)]
    if " and " in request and len(tool.parameters.get("required", ())) <= 1:
        for taken, other in attempts[-1].said.others_like_the_taken()[:MAX_CALLS]:
            changed = {name: other if value == taken else value for name, value in arguments.items()}
            if changed != arguments and tool.schema.fits(changed):
                calls.append(ToolCall(tool.name, changed))
    return calls


async def _call_with_answer(tool: Tool, prompt: Prompt) -> ToolCall:
    speech = Speech(prompt)
    return ToolCall(tool.name, await sample(tool.schema, lambda: ReplyValues(speech), _field_of(tool)))


def _field_of(tool: Tool) -> str:
    return f"tools[{tool.index}].parameters"
