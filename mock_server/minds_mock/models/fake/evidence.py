"""What a Mind's context and knowledge say on a question."""

from msgspec import Struct

from minds_mock.models.fake.persona import profile_of
from minds_mock.models.fake.recall import MAX_QUOTE, NOTHING, Context, Recalled, referred_to, repeatable
from minds_mock.models.protocol import Chunk, Passage, Prompt
from minds_mock.models.question import Question
from minds_mock.models.words import (
    MAX_QUESTION,
    has_several_sentences,
    is_question,
    keywords,
    questions_in,
    sentences,
    shorten,
)

MAX_NEW_MATERIAL = 8  # files and tool results mentioned in one answer
MAX_QUESTIONS = 16  # answered in one message
ABOUT_ITSELF = (
    "fact",
    "discussion",
    "experience",
    "routine",
    "place",
    "frequency",
    "yes_no",
)  # its persona may answer these
CONVERSATION = ("user", "assistant", "summary", "excerpt")


class Evidence(Struct):
    text: str = ""
    source: str = ""
    chunks: list[Chunk] = []  # to cite


def find_evidence(prompt: Prompt, question: Question) -> Evidence:
    wants_fact = question.intent == "fact" or question.is_about_user
    passages = _quotable(prompt, question, wants_fact)
    if not passages and not prompt.retrieved:
        return Evidence()
    wanted = keywords(prompt.question)
    # One shared word is enough to answer "What is my dog called?", but not to stand in for an opinion.
    if wants_fact or not prompt.question.isascii():
        least = 1
    elif question.is_impersonal and question.intent != "discussion":
        least = len(wanted)
    else:
        least = min(2, len(wanted))
    recalled = _recall_for_each_question(prompt.question, Context(passages), least)
    if prompt.new_material:
        mentions = " ".join(_mention(passage, wanted) for passage in prompt.new_material[-MAX_NEW_MATERIAL:])
        is_news = recalled.quote not in mentions and recalled.source != "persona"
        return Evidence(f"{recalled.quote} {mentions}" if is_news else mentions)
    # What the caller said beats knowledge that matches no better, unless it merely repeats the message.
    is_repeat = recalled.quote == prompt.question.strip()
    if prompt.retrieved and (prompt.retrieved[0].matches > recalled.matches or is_repeat):
        return _from_knowledge(prompt)
    if recalled.quote and not is_repeat:
        return Evidence(recalled.quote, recalled.source)
    passage = referred_to(prompt.question, wanted, passages) if prompt.context else None
    if passage and (wants_fact or passage.title):
        return Evidence(_mention(passage, wanted), passage.source)
    return Evidence()


def _quotable(prompt: Prompt, question: Question, wants_fact: bool) -> list[Passage]:
    """Returns the passages that may be quoted for this question, oldest first."""
    passages = repeatable(prompt.context)
    if wants_fact or question.is_impersonal or question.intent == "discussion":
        passages += _statements_beside(prompt.question)
    else:  # an opinion does not read the conversation back
        passages = [passage for passage in passages if passage.source not in CONVERSATION]
    may_be_about_itself = question.intent in ABOUT_ITSELF or question.labels <= {"polite", "choice"}
    if may_be_about_itself and not question.is_about_user and "you" in prompt.question.lower():
        return [Passage("persona", fact) for fact in profile_of(prompt.mind).facts] + passages
    if prompt.options.user_name:
        return [Passage("caller", f"Your name is {prompt.options.user_name}."), *passages]
    return passages


def _statements_beside(message: str) -> list[Passage]:
    """A message can hold its own answer: "My dog is Rex. What is my dog called?"."""
    if "?" not in message or not has_several_sentences(message):
        return []
    if len(message) > MAX_QUESTION:
        return [Passage("user", message)]  # recall passes over the questions in it
    statements = [sentence for sentence in sentences(message) if not is_question(sentence)]
    return [Passage("user", " ".join(statements))] if statements else []


def _recall_for_each_question(message: str, context: Context, least: int) -> Recalled:
    if message.count("?") < 2:
        return context.recall(keywords(message), least)
    answers: dict[str, Recalled] = {}
    for asked in questions_in(message)[:MAX_QUESTIONS]:
        recalled = context.recall(keywords(asked), least)
        if recalled.quote:
            answers[recalled.quote] = recalled
    if not answers:
        return NOTHING
    sources = {recalled.source for recalled in answers.values()}
    matches = sum(recalled.matches for recalled in answers.values())
    return Recalled(matches, " ".join(answers), sources.pop() if len(sources) == 1 else "")


def _from_knowledge(prompt: Prompt) -> Evidence:
    has_markers = prompt.options.citation_markers and not prompt.options.json_format
    texts = []
    for position, chunk in enumerate(prompt.retrieved):
        texts.append(chunk.passage.text)
        if has_markers:
            texts.append(f"[[CITE:{position}]]")
    return Evidence(" ".join(texts), "knowledge", prompt.retrieved)


def _mention(passage: Passage, wanted: tuple[str, ...]) -> str:
    text = passage.text
    if len(text) > MAX_QUOTE:
        text = Context([passage]).recall(wanted).quote or shorten(text, MAX_QUOTE)
    if not passage.title:
        return text
    return f"{passage.title}: {text}" if text else f"I have received {passage.title}."
