"""Finds which of the caller's tools a text asks for, by the words that they share."""

from functools import lru_cache

from minds_mock.models.fake.fields import name_stems
from minds_mock.models.protocol import Tool
from minds_mock.models.words import stems
from minds_mock.sampler import Schema

MAX_DESCRIPTION = 400  # characters read

# What a word of the text counts for, by where the tool has it.
IN_NAME, IN_DESCRIPTION, IN_PARAMETERS = 2.0, 1.0, 0.4
FOR_EACH_OTHER_WORD = -0.001  # of equals, the tool with less else to offer wins

# Found in any description, so they point at no tool.
_STOCK = frozenset(
    stems("api call current data fetch function given information latest new provided return specific tool use")
)
_FINAL = frozenset(stems("final finish answer respond response output result"))
_AROUND_FINAL = frozenset({*stems("submit structured send user format"), "give", "to"})

Signature = tuple[str, str, Schema]  # a tool's name, description and parameters


class Toolbox:
    """A list of tools, indexed by their words. It knows each tool by its position."""

    def __init__(self, tools: tuple[Signature, ...]) -> None:
        self.final = _final_tool([name for name, _, _ in tools])
        self.ordinary = [position for position in range(len(tools)) if position != self.final]
        self.weights = [_weights(*tool) for tool in tools]
        self._tools_with: dict[str, list[int]] = {}
        for position in self.ordinary:
            for word in self.weights[position]:
                self._tools_with.setdefault(word, []).append(position)

    def matching(self, text: str) -> list[int]:
        """Returns the ordinary tools that share a word with the text, best first. A word of many tools tells less."""
        scores: dict[int, float] = {}
        for word in stems(text):
            holders = self._tools_with.get(word, ())
            for position in holders:
                weights = self.weights[position]
                so_far = scores.get(position, FOR_EACH_OTHER_WORD * len(weights))
                scores[position] = so_far + weights[word] / len(holders) ** 0.5
        return sorted(sorted(scores), key=scores.__getitem__, reverse=True)

    def overlap(self, text: str, position: int) -> float:
        """Returns how much the text shares with one tool, whatever the others have."""
        return sum([self.weights[position].get(word, 0) for word in stems(text)])


_recent_toolbox = lru_cache(maxsize=32)(Toolbox)  # an application sends the same tools with every request


def toolbox_of(tools: list[Tool]) -> Toolbox:
    return _recent_toolbox(tuple([(tool.name, tool.description[:MAX_DESCRIPTION], tool.schema) for tool in tools]))


def _weights(name: str, description: str, schema: Schema) -> dict[str, float]:
    weights = dict.fromkeys(stems(schema.wording), IN_PARAMETERS)
    for word in stems(description):
        weights[word] = weights.get(word, 0) + IN_DESCRIPTION
    for word in name_stems(name):
        weights[word] = weights.get(word, 0) + IN_NAME
    return {word: weight for word, weight in weights.items() if word not in _STOCK or weight >= IN_NAME}


def _final_tool(names: list[str]) -> int | None:
    """Returns the tool through which an agent framework takes the answer: `final_result`, or a class's name."""
    for position, name in enumerate(names):
        words = name_stems(name)
        if words[:1] == ("final",) or (_FINAL.intersection(words) and _FINAL.union(_AROUND_FINAL).issuperset(words)):
            return position
    is_class_name = names[-1][0].isupper() and names[-1].isalnum()
    return len(names) - 1 if is_class_name and names[0][0].islower() else None
