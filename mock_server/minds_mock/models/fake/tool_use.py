"""Which of the caller's tools a Mind calls, and with what."""

import re
from collections import Counter
from functools import lru_cache

from minds_mock.models.fake.fields import name_stems
from minds_mock.models.fake.json_reply import sample
from minds_mock.models.fake.speech import Speech
from minds_mock.models.fake.values import Arguments, Reply
from minds_mock.models.protocol import Prompt, Tool, ToolCall
from minds_mock.models.question import lexicon, read_question
from minds_mock.models.words import MAX_QUESTION, stems
from minds_mock.sampler import Schema

MAX_CALLS = 4
MAX_DESCRIPTION = 400  # characters read

# What a word of the question counts for, by where the tool has it.
IN_NAME, IN_DESCRIPTION, IN_PARAMETERS = 2.0, 1.0, 0.4
ENOUGH = 0.8  # to call a tool that the caller did not insist on
ASKS_FOR_AN_OPINION = ("view", "yes_no", "likes", "concerns", "balance", "introduction", "thanks")

_NEXT_REQUEST = re.compile(r"(?i)(?:,? and (?:then |also )?|,? then |[.?;] (?:also,? |then,? )?)(?=\w)")
# Found in any description, so they point at no tool.
_STOCK = frozenset(
    stems("api call current data fetch function given information latest new provided return specific tool use")
)
_FINAL = frozenset(stems("final finish answer respond response output result"))
_FRAMING = frozenset(stems("submit structured give send to user format"))


async def call_tools(prompt: Prompt) -> list[ToolCall]:
    """Returns the calls for this turn; none if the Mind should speak."""
    options = prompt.options
    final = _final_tool(options.tools)
    ordinary = [tool for tool in options.tools if tool is not final]
    unanswered = prompt.unanswered(ordinary)
    question = prompt.question[-MAX_QUESTION:]
    calls = []
    for tool, request in _requests(question, ordinary):
        if tool in unanswered:
            calls += await _calls_of(tool, request, prompt)
    if calls:
        return calls[: MAX_CALLS if options.parallel_calls else 1]

    has_results = any(passage.source == "tool" for passage in prompt.new_material)
    if final and (has_results or (options.must_call and len(ordinary) != 1)):
        return [await _call_with_answer(final, prompt)] if options.must_call or prompt.unanswered([final]) else []
    if not options.must_call:
        return []  # the results are in, or no tool matches: a client that loops on calls must come to an end
    known = [question, *(passage.text[:MAX_DESCRIPTION] for passage in prompt.new_material)]
    tool, _ = _best(" ".join(known), unanswered or ordinary[-1:])
    if has_results:
        return [await _call_with_answer(tool, prompt)]
    return (await _calls_of(tool, question, prompt))[:1]


async def _call_with_answer(tool: Tool, prompt: Prompt) -> ToolCall:
    speech = Speech(prompt)
    return ToolCall(tool.name, await sample(tool.schema, lambda: Reply(speech), _field_of(tool)))


async def _calls_of(tool: Tool, request: str, prompt: Prompt) -> list[ToolCall]:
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


def _field_of(tool: Tool) -> str:
    return f"tools[{tool.index}].parameters"


def _final_tool(tools: list[Tool]) -> Tool | None:
    """Returns the tool through which an agent framework takes the answer: `final_result`, or a class's name."""
    for tool in tools:
        words = name_stems(tool.name)
        if words[:1] == ("final",) or (not _FINAL.isdisjoint(words) and (_FINAL | _FRAMING).issuperset(words)):
            return tool
    last = tools[-1].name
    is_class_name = last[0].isupper() and last.isalnum()
    return tools[-1] if is_class_name and tools[0].name[0].islower() else None


def _requests(question: str, tools: list[Tool]) -> list[tuple[Tool, str]]:
    """Returns the tool for the question, or several if its clauses each ask for another one by name."""
    if not tools:
        return []
    tool, score = _best(question, tools)
    if score < ENOUGH or (score < IN_NAME and read_question(question).intent in ASKS_FOR_AN_OPINION):
        return []
    requests: dict[str, tuple[Tool, str]] = {}
    for clause in _clauses(question) if len(tools) > 1 else ():
        own, _ = _best(clause, tools)
        known = [_vocabulary_of(other) for other, _ in requests.values()]
        telling = [word for word in stems(clause) if _vocabulary_of(own).get(word, 0) >= IN_NAME]
        if any(all(word not in vocabulary for vocabulary in known) for word in telling):
            requests.setdefault(own.name, (own, clause))
    return list(requests.values()) if len(requests) > 1 else [(tool, question)]


def _clauses(question: str) -> list[str]:
    """Splits where a new request begins: "and what is", "then book", but not "14 and 21"."""
    starts = [0]
    for found in _NEXT_REQUEST.finditer(question):
        first_word = question[found.end() :].partition(" ")[0].lower()
        is_joined = found[0][0] not in ".?;" or len(found[0]) > 2
        if (
            is_joined
            and first_word.isalpha()
            and first_word not in lexicon.SUBJECTS
            and question[found.end()].islower()
        ):
            starts.append(found.end())
    if len(starts) == 1 or len(starts) > 2 * MAX_CALLS:
        return []
    return [question[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _best(text: str, tools: list[Tool]) -> tuple[Tool, float]:
    """Returns the tool that shares the most telling words with the text, and how much it shares."""
    words = stems(text).keys()
    vocabularies = [_vocabulary_of(tool) for tool in tools]
    shared = [sorted(words & vocabulary.keys()) for vocabulary in vocabularies]
    tools_with = Counter(word for found in shared for word in found)
    best, best_score = 0, 0.0
    for index, found in enumerate(shared):
        score = 0.0
        for word in found:
            score += vocabularies[index][word] / tools_with[word] ** 0.5
        score -= 0.001 * len(vocabularies[index]) if found else 0  # of equals, the one with less else to offer
        if score > best_score:
            best, best_score = index, score
    return tools[best], sum(vocabularies[best][word] for word in shared[best])


def _vocabulary_of(tool: Tool) -> dict[str, float]:
    return _vocabulary(tool.name, tool.description[:MAX_DESCRIPTION], tool.schema)


@lru_cache(maxsize=512)
def _vocabulary(name: str, description: str, schema: Schema) -> dict[str, float]:
    weights = dict.fromkeys(stems(schema.wording), IN_PARAMETERS)
    for word in stems(description):
        weights[word] = weights.get(word, 0) + IN_DESCRIPTION
    for word in name_stems(name):
        weights[word] = weights.get(word, 0) + IN_NAME
    return {word: weight for word, weight in weights.items() if word not in _STOCK or weight >= IN_NAME}
