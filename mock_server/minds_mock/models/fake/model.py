"""How a fake Mind answers: it calls a tool that matches the question, or quotes what matches it best."""

import re

import msgspec

from minds_mock.models.fake.phrases import PHRASES
from minds_mock.models.fake.recall import MAX_QUOTE, recall, referred_to
from minds_mock.models.fake.tool_use import call_tools
from minds_mock.models.protocol import Answer, Chunk, Passage, Prompt
from minds_mock.models.survey import value_of
from minds_mock.models.words import MAX_QUESTION, is_question, keywords, sentences, shorten

MAX_FRESH = 8  # files and tool results mentioned in one answer
_HELLO = re.compile(r"(?:hi|hello|hey|who are you|what(?: is|'s) your name|introduce yourself)[.!? ]{0,3}", re.I)
_PICTURE = re.compile(r"\b(draw|image|picture|logo|illustrat|sketch|photo|paint)", re.IGNORECASE)


class FakeModel:
    async def answer(self, prompt: Prompt) -> Answer:
        options = prompt.options
        if options.tools and (calls := await call_tools(prompt)):
            return Answer("", tool_calls=calls)
        spoken = _speak(prompt)
        if options.json_format:
            schema = options.json_format.schema
            parsed = await schema.instance(prompt.question, prompt.turn_seed) if schema else {"answer": spoken.content}
            return Answer(msgspec.json.encode(parsed).decode(), parsed, citations=spoken.citations)
        if options.images and _PICTURE.search(prompt.question):
            spoken.picture = shorten(prompt.question, 120)
        if options.survey:
            spoken.value = value_of(options.survey, spoken.content, prompt.turn_seed)
        return spoken


def _speak(prompt: Prompt) -> Answer:
    mind, options = prompt.mind, prompt.options
    language = mind.language or options.language
    phrases = PHRASES[language]
    opening = phrases.address.format(user=options.user_name) + " " if options.user_name else ""
    if prompt.is_greeting or (not prompt.new_material and _HELLO.fullmatch(prompt.question)):
        greeting = phrases.greeting.format(name=mind.name, discipline=mind.discipline, persona=mind.description)
        return Answer(opening + greeting.replace("  ", " "))
    if mind.voice and language == "en":
        opening += mind.voice[prompt.turn_seed % len(mind.voice)] + " "
    quote, cited = _evidence(prompt)
    if not quote:
        return Answer(opening + phrases.unknown.format(name=mind.name, discipline=mind.discipline))
    return Answer(opening + phrases.quote.format(quote=quote), citations=[found.citation() for found in cited])


def _evidence(prompt: Prompt) -> tuple[str, list[Chunk]]:
    """What the Mind has to say, and the retrieved chunks that it comes from."""
    matches, quote = recall(keywords(prompt.question), _statements_beside(prompt.question) + prompt.context)
    if prompt.new_material:
        mentions = " ".join(_mention(passage, prompt) for passage in prompt.new_material[-MAX_FRESH:])
        return (mentions if quote in mentions else f"{quote} {mentions}"), []
    # What the caller said beats knowledge that matches no better, unless it merely repeats the message.
    if prompt.retrieved and (prompt.retrieved[0].matches > matches or quote == prompt.question.strip()):
        marker = " [[CITE:{}]]" if prompt.options.citation_markers and not prompt.options.json_format else ""
        chunks = (found.passage.text + marker.format(at) for at, found in enumerate(prompt.retrieved))
        return " ".join(chunks), prompt.retrieved
    if (
        not quote
        and prompt.context
        and (passage := referred_to(prompt.question, keywords(prompt.question), prompt.context))
    ):
        quote = _mention(passage, prompt)
    return quote, []


def _statements_beside(question: str) -> list[Passage]:
    """A message can hold its own answer: "My dog is Rex. What is my dog called?"."""
    if "?" not in question:
        return []
    if len(question) > MAX_QUESTION:
        return [Passage("user", question)]  # recall passes over the questions in it
    statements = [sentence for sentence in sentences(question) if not is_question(sentence)]
    return [Passage("user", " ".join(statements))] if statements else []


def _mention(passage: Passage, prompt: Prompt) -> str:
    text = passage.text
    if len(text) > MAX_QUOTE:
        text = recall(keywords(prompt.question), [passage])[1] or shorten(text, MAX_QUOTE)
    if not passage.title:
        return text
    return f"{passage.title}: {text}" if text else f"I have received {passage.title}."
