"""A Mind's reply in prose: small talk, what its context says, an admission that it does not know, or an opinion."""

from functools import cached_property

from msgspec.structs import replace

from minds_mock.models.fake.evidence import Evidence, find_evidence
from minds_mock.models.fake.instructions import orders_in
from minds_mock.models.fake.lines import PLANS, WITH_VOICE
from minds_mock.models.fake.opinion import Opinion
from minds_mock.models.fake.persona import in_first_person, profile_of
from minds_mock.models.fake.phrases import INTRODUCE_SOURCE, PHRASES
from minds_mock.models.protocol import Answer, Prompt
from minds_mock.models.question import Question, read_question
from minds_mock.models.survey import YES_OR_NO
from minds_mock.models.words import capitalised, shorten

MAX_INTRODUCTION = 4  # sentences about itself
MAX_ADJECTIVES = 7
MAX_SENTENCES = 40
ANSWERED_BY_EVIDENCE = ("fact", "discussion", "statement", "experience", "routine", "place", "names")


class Speech:
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.question = _as_surveyed(_read(prompt), prompt)
        standing = [passage.text for passage in prompt.context if passage.source in ("system", "note")]
        self.instructions = [prompt.mind.system_prompt, *standing, prompt.question]  # the later one prevails
        self.mentions_json = "json" in "\n".join(self.instructions).lower()
        self._orders = orders_in(self.instructions)
        self._language = prompt.mind.language or self._orders.language or prompt.options.language
        self._phrases = PHRASES[self._language]

    def answer(self) -> Answer:
        answer = self._compose()
        orders = self._orders
        if orders.start or orders.end:
            answer.content = f"{orders.start} {answer.content} {orders.end}".strip()
        return answer

    def as_one_text(self) -> str:
        """Returns the reply as the text of a JSON field, where lists and dictated words have no place."""
        if self.evidence.text or self.question.intent not in PLANS or self.prompt.knowledge_only:
            return self._compose().content
        if self._language != "en":
            return self._opine().content
        return " ".join(self._prose(self.new_opinion()))

    def new_opinion(self) -> Opinion:
        return Opinion(self.prompt, self.question)

    def _compose(self) -> Answer:
        prompt, intent, phrases = self.prompt, self.question.intent, self._phrases
        if self._orders.whole:
            return Answer(self._orders.whole)
        if not prompt.new_material:
            if prompt.is_greeting or intent in ("greeting", "introduction"):
                return self._say(self._introduction())
            if intent in ("thanks", "farewell"):
                return self._say([phrases.welcome])
            if intent == "statement":
                return self._say([phrases.noted])
        evidence = self.evidence
        if evidence.text and self._is_answered_by(evidence):
            return self._say([self._quoted(evidence)], has_voice=True)
        if prompt.knowledge_only:
            return self._say([phrases.not_in_sources])
        if intent == "fact" or (intent == "yes_no" and self._asks_about_the_user()):
            return self._say([self._quoted(evidence) if evidence.text else self._admission()])
        return self._opine()

    def _is_answered_by(self, evidence: Evidence) -> bool:
        """Whether the evidence is the whole answer. Otherwise it only backs an opinion."""
        prompt, question = self.prompt, self.question
        if prompt.knowledge_only or any(passage.source == "tool" for passage in prompt.new_material):
            return True
        if question.items or question.scale or question.options:
            return question.intent == "fact"
        is_own_fact = evidence.source == "persona" and question.intent != "yes_no"
        return question.intent in ANSWERED_BY_EVIDENCE or question.is_impersonal or is_own_fact

    def _asks_about_the_user(self) -> bool:
        question = self.question
        return question.is_about_user and question.is_impersonal and "view" not in question.labels and not question.echo

    def _say(self, said: list[str], has_voice: bool = False) -> Answer:
        """Puts the address and the Mind's own opening before the sentences, and cites what they quote."""
        mind, options, question = self.prompt.mind, self.prompt.options, self.question
        is_measured = question.sentences or question.words or options.words
        opening = self.prompt.turn_seed % (2 * len(mind.voice) + 1)  # about every other answer has one
        suits_voice = question.intent in WITH_VOICE and self._language == "en" and not is_measured
        if has_voice and suits_voice and opening < len(mind.voice):
            said = [mind.voice[opening], *said]
        content = " ".join(said)
        if options.user_name and question.sentences:
            content = f"{options.user_name}: {content}"
        elif options.user_name:
            content = f"{self._phrases.address.format(user=options.user_name)} {content}"
        chunks = self.evidence.chunks if has_voice and self.evidence.text in content else []
        return Answer(content, citations=[chunk.citation() for chunk in chunks])

    def _introduction(self) -> list[str]:
        mind, phrases = self.prompt.mind, self._phrases
        template = phrases.name_and_discipline if mind.discipline else phrases.name
        said = [template.format(name=mind.name, discipline=mind.discipline)]
        if self._language == "en":
            said += profile_of(mind).facts[:MAX_INTRODUCTION]
        return [*said, phrases.invitation][: self.question.sentences]

    def _admission(self) -> str:
        topic = self.question.topic
        if self._language == "en" and topic.is_clear and not self.question.is_about_user:
            return f"I do not know enough about {topic.text} to say, and I would rather not guess."
        return self._phrases.not_told

    def _quoted(self, evidence: Evidence) -> str:
        if evidence.source == "system" and evidence.text.startswith(("You ", "Your ")):
            return in_first_person(evidence.text, self.prompt.mind.name)
        if self._language == "en":
            return INTRODUCE_SOURCE.get(evidence.source, "{}").format(evidence.text)
        return self._phrases.quote.format(quote=evidence.text)

    # Opinions

    def _opine(self) -> Answer:
        opinion, question = self.new_opinion(), self.question
        has_value = bool(question.scale or question.options) or question.intent == "yes_no"
        is_terse = "terse" in question.labels and (question.words == 1 or "reasons" not in question.labels)
        if has_value and is_terse:
            answer = Answer(opinion.short_answer)
        elif self._language != "en":
            answer = self._say(self._in_another_language(opinion, has_value), has_voice=True)
        elif question.intent == "words" or (question.words or MAX_ADJECTIVES + 1) <= MAX_ADJECTIVES:
            answer = self._say([self._adjectives(opinion)])
        elif listed := opinion.as_list():
            answer = self._say([self._quoted(self.evidence), listed] if self.evidence.text else [listed], True)
        else:
            answer = self._say(self._prose(opinion), has_voice=True)
        if self.prompt.options.survey:
            answer.value = opinion.short_answer
        return answer

    def _adjectives(self, opinion: Opinion) -> str:
        count = self.question.words or self.question.items or 3
        adjectives = ", ".join(opinion.phrase("adjective") for _ in range(min(count, MAX_ADJECTIVES)))
        if self.question.words:
            return capitalised(adjectives) + "."
        return f"To me, {opinion.topic.text} comes across as {' and '.join(adjectives.rsplit(', ', 1))}."

    def _prose(self, opinion: Opinion) -> list[str]:
        count = self.question.sentences
        fewest_words, most_words = self.prompt.options.words or (0, self.question.words)
        said = opinion.sentences(count)
        if self.evidence.text and self.evidence.text not in said and not count:
            said.insert(1, self._quoted(self.evidence))
        while fewest_words and _count_words(said) < fewest_words and len(said) < MAX_SENTENCES:
            said = self.new_opinion().sentences(len(said) + 1)
        while most_words and _count_words(said) > most_words:
            if len(said) == 1:
                return [" ".join(said[0].split()[:most_words])]
            said.pop()
        return said

    def _in_another_language(self, opinion: Opinion, has_value: bool) -> list[str]:
        phrases = self._phrases
        is_understood = self.question.labels and opinion.topic.subject  # the reader knows only English
        topic = opinion.topic.text if is_understood else shorten(self.prompt.question, 80)
        verdict, reason = phrases.in_favour if opinion.is_in_favour else phrases.against
        said = [verdict.format(topic=topic), reason]
        if has_value and self.question.intent != "yes_no":
            said.insert(0, opinion.short_answer + ".")
        if self.evidence.text:
            said.append(self._quoted(self.evidence))
        return said[: self.question.sentences]

    @cached_property
    def evidence(self) -> Evidence:
        return find_evidence(self.prompt, self.question)


def _read(prompt: Prompt) -> Question:
    """Reads the question. "Which do you prefer?" is read together with the message that offered the options."""
    question = read_question(prompt.question)
    if question.intent == "open_choice":
        earlier = [message.text for message in prompt.messages[: prompt.asked_at] if message.role == "user"]
        if earlier and (options := read_question(f"{earlier[-1]}\n{prompt.question}").options):
            return replace(question, intent="choice", options=options)
    return question


def _as_surveyed(question: Question, prompt: Prompt) -> Question:
    """A Study may state its scale or options beside the question."""
    survey = prompt.options.survey
    if survey is None or survey.kind == "qualitative":
        return question
    if survey.scale:
        return replace(question, intent="rating", scale=survey.scale, options=())
    if survey.options == YES_OR_NO:
        return replace(question, intent="yes_no", scale=None, options=(), is_about_user=False)
    labels = question.labels - {"several"}
    if survey.kind == "multiselect" and not question.items:
        labels.add("several")
    return replace(question, intent="choice", scale=None, options=survey.options, labels=labels)


def _count_words(said: list[str]) -> int:
    return len(" ".join(said).split())
