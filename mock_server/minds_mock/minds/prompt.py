"""What a Mind is given, and what it gives back."""

from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from minds_fixtures.model import Mind
from minds_mock.instances import CallerSchema


class Passage(Struct, gc=False, omit_defaults=True):
    # user, assistant, system, note, tool, file, study, summary, excerpt, participants, knowledge or web
    source: str
    text: str
    title: str = ""


class Tool(Struct):
    name: str
    vocabulary: dict[str, int]  # the stems that point at it, each with its weight
    parameters: CallerSchema
    strict: bool


class Options(Struct):
    """The form that the caller wants the answer in."""

    user_name: str = ""
    language: str = "en"
    tools: list[Tool] = []  # those that may be called in this turn
    must_call: bool = False
    parallel: bool = True
    wants_json: bool = False
    schema: CallerSchema | None = None
    strict: bool = True
    images: bool = False
    citation_markers: bool = False

    def without_tools(self) -> "Options":
        return replace(self, tools=[], must_call=False, images=False)


class Found(Struct):
    passage: Passage
    matches: int  # keywords shared with the question
    similarity: float


class Prompt(Struct):
    mind: Mind
    question: str
    keywords: tuple[str, ...]
    options: Options
    context: list[Passage]  # oldest first, without the question
    fresh: list[Passage]  # the question's own files, and the tool results that came after it
    retrieved: list[Found]  # best first
    greeting: bool
    restricted: bool  # to its own knowledge
    seed: int


class Answer(Struct):
    content: str
    parsed: Any = UNSET
    tool_calls: list[dict[str, Any]] = []
    citations: list[dict[str, Any]] = []
    picture: str = ""  # the subject of an image to generate
    value: str | None = None  # in a Study, the short form of the answer
