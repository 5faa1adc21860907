"""Tells a model's miss from a server's fault.

A check that depends on the model is tried again after a miss. Between the tries runs its control: the same question,
with the answer certainly before the model. The check fails only when the control keeps working and it never does.
How long that takes depends on the model, which is assessed once, and only after a check has missed twice.
"""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple, TypeVar

from minds_conformance.checks.bodies import ask, assistant, conversation, user
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.facts import TOPICS, Fact, new_fact
from minds_conformance.checks.reading import spoken
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss, Unanswered

T = TypeVar("T")
Control = Callable[[int, Reply], bool]  # takes the number of the try, and the reply that missed

FIRST_TRIES = 2  # before the model is assessed
STREAK = 16  # right answers in a row that show a steady model; one that declines half the time has 1 chance in 65,536
SILENCE = 4  # misses from the start, which show that a way of telling the model a fact does not work


class Patience(NamedTuple):
    trials: int  # tries for each control, to find one that the model can do
    hits: int  # of that control, before a check that keeps missing fails
    rounds: int  # at most, each of one try and one control


STEADY = Patience(trials=2, hits=5, rounds=12)
# At least 20 tries: for a model that declines half the time, one check in a million fails by chance.
ERRATIC = Patience(trials=8, hits=18, rounds=60)
DETERMINISTIC_HITS = 3  # enough when a steady model gives the same wrong answer each time


def reworded(question: str, attempt: int) -> str:
    """Returns a text of its own for each try, as a deterministic model would only repeat its miss.

    Every other try keeps the plain words, which a model that matches words may need.
    """
    wordings = (
        question,
        f"Please look again at all that you were given above. {question}",
        question,
        f"{question} Use the exact words that you were given.",
    )
    cycles, position = divmod(attempt, len(wordings))
    return " " * (2 * cycles + position // 2) + wordings[position]


def told_earlier(api: Api, fact: Fact, question: str) -> Reply:
    others = [new_fact(api, topic).statement for topic in TOPICS if topic not in fact.statement]
    told = " ".join([*others[:2], fact.statement, *others[2:4]])
    return api.complete(conversation(user(told), assistant(), user(question)))


def told_in_a_note(api: Api, fact: Fact, question: str) -> Reply:
    chat = open_chat(api)
    chat.note(fact.statement)
    return chat.say(question)


def told_with_the_question(api: Api, fact: Fact, question: str) -> Reply:
    return api.complete(ask(f"{fact.statement} {question}"))


# A server's fault may close one or two of these, but hardly all.
WAYS_TO_TELL = (told_earlier, told_in_a_note, told_with_the_question)


@shared
def _assess_model(owner: Api) -> Patience | None:
    """Returns None for a model that repeats no fact, however it is told."""
    for tell in WAYS_TO_TELL:
        outcomes = []
        for attempt in range(STREAK):
            fact = new_fact(owner, TOPICS[attempt % len(TOPICS)])
            outcomes.append(fact.is_told_in(spoken(tell(owner, fact, fact.question))))
            if any(outcomes) and not all(outcomes):
                return ERRATIC
            if outcomes.count(False) == SILENCE:
                break
        if all(outcomes):
            return STEADY
    return None


def model_repeats_facts(api: Api) -> bool:
    owner = api.as_account("owner")
    return bool(api.session.settings.target["recall"] and (_repeats_at_once(owner) or _assess_model(owner)))


@shared
def _repeats_at_once(owner: Api) -> bool:
    fact = new_fact(owner)
    return fact.is_told_in(spoken(told_earlier(owner, fact, fact.question)))


def persistently(
    api: Api, attempt: Callable[[int], T], controls: Sequence[Control] = (), is_further_breach: bool = False
) -> T:
    """Repeats `attempt` while it raises `Miss`, until chance is no explanation. Any other breach ends it at once.

    Without controls, the server has to make the model comply, as with a schema or a forced call.
    A further breach of a rule that has already failed changes no verdict, and so gets fewer tries.
    """
    misses: list[Miss] = []
    for number in range(FIRST_TRIES):
        try:
            return attempt(number)
        except Miss as miss:
            misses.append(miss)

    patience = _patience_with(api, misses[-1], needs_recall=bool(controls))
    control = _working_control(controls, misses, patience) if controls else None
    hits = 0
    for number in range(FIRST_TRIES, FIRST_TRIES + patience.rounds):
        try:
            return attempt(number)
        except Miss as miss:
            misses.append(miss)
        if control is None or control(number, misses[-1].reply):
            hits += 1
        if hits >= _hits_needed(patience, misses, is_further_breach):
            raise _with_counts(misses[-1], tries=len(misses), control_hits=hits if control else 0)
    raise _unanswered(misses[-1])


def _patience_with(api: Api, miss: Miss, needs_recall: bool) -> Patience:
    if api.session.settings.target["recall"] and (patience := _assess_model(api.as_account("owner"))):
        return patience
    if needs_recall:
        reason = "the model repeats no fact, however it is told (for a stub, list 'recall' as unsupported)"
        raise Unanswered(reason, miss.reply)
    return STEADY


def _working_control(controls: Sequence[Control], misses: list[Miss], patience: Patience) -> Control:
    """Returns the first control that the model passes, or raises `Unanswered`."""
    for control in controls:
        for number, miss in zip(range(patience.trials), cycle(misses)):
            if control(number, miss.reply):
                return control
    raise _unanswered(misses[-1])


def _hits_needed(patience: Patience, misses: list[Miss], is_further_breach: bool) -> int:
    if is_further_breach:
        return patience.hits // 3
    answers_to_the_plain_question = {spoken(miss.reply) for miss in misses[::2]}
    if patience is STEADY and len(answers_to_the_plain_question) == 1:
        return DETERMINISTIC_HITS
    return patience.hits


def _unanswered(miss: Miss) -> Unanswered:
    return Unanswered(f"the model would not give {miss.expected}, nor reliably with the answer before it", miss.reply)


def _with_counts(miss: Miss, tries: int, control_hits: int) -> Miss:
    for each in (miss, *miss.others):
        each.actual += f", in the last of {tries} tries"
        if control_hits:
            each.actual += f"; the model passed the control {control_hits} of those times"
    return miss
