"""Keeps the answers to opening questions, which a test suite asks again and again, often with a counter in them."""

import re
from functools import lru_cache

import msgspec

from minds_mock.models.fake.speech import Speech
from minds_mock.models.protocol import Message, Options, Persona, Prompt
from minds_mock.models.question import read_question

MAX_QUESTION = 500  # characters
MAX_PERSONA = 4000  # bytes
ANY_NUMBER = "7"

_AMOUNT = re.compile(r"[$€£%]")  # such a number nearly always matters
_NUMBER = re.compile(r"\b[0-9]+\b")


def kept_answer(prompt: Prompt) -> str | None:
    """Returns the text of the answer, if nothing but the Mind and the question's words decide it."""
    options = prompt.options
    has_form = options.json_format or options.survey or options.words or options.user_name or options.images
    if has_form or len(prompt.messages) != 1 or prompt.context or prompt.retrieved or prompt.knowledge_only:
        return None
    mind = msgspec.json.encode(prompt.mind)
    if len(prompt.question) > MAX_QUESTION or len(mind) > MAX_PERSONA or _AMOUNT.search(prompt.question):
        return None
    template = _NUMBER.sub(ANY_NUMBER, prompt.question)
    return _answer(template, mind, options.language, prompt.seed)


@lru_cache(maxsize=1024)
def _answer(template: str, mind: bytes, language: str, seed: int) -> str | None:
    """Answers the question as if all its numbers were the same one, and gives that up if they matter."""
    has_numbers = ANY_NUMBER in template
    if has_numbers and _numbers_matter(template):
        return None
    persona = msgspec.json.decode(mind, type=Persona)
    messages = [Message("user", template)]
    speech = Speech(Prompt(mind=persona, messages=messages, options=Options(language=language), seed=seed))
    if speech.mentions_json:
        return None
    content = speech.answer().content
    return None if has_numbers and ANY_NUMBER in content else content


def _numbers_matter(template: str) -> bool:
    question = read_question(template)
    has_counts = question.scale or question.options or question.items or question.sentences or question.words
    is_repeated = ANY_NUMBER in f"{question.topic.text} {question.echo}"
    return bool(has_counts) or is_repeated or "price" in question.labels
