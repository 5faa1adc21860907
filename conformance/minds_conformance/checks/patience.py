"""Tells a model's miss from a server's fault.

A check that depends on the model is tried again after a miss. Between the tries runs its control: the same question,
with the answer certainly before the model. The check fails only when the control keeps working and it never does.
How long that takes depends on the model, which is assessed once, and only after a check has missed twice.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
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

STREAK = 16  # right answers in a row that show a steady model; one that declines half the time has 1 chance in 65,536
SILENCE = 4  # misses from the start, which show that a way of telling the model a fact does not work


class Patience(NamedTuple):
    hits: int  # of the control, before a check that keeps missing fails
    rounds: int  # at most, each of one control and one try
    rounds_for_a_hit: int  # for each control, before it counts as one that the model cannot do


STEADY = Patience(hits=5, rounds=16, rounds_for_a_hit=2)
DETERMINISTIC_HITS = 3  # enough when a steady model gives the same wrong answer each time
# At least 20 tries: for a model that declines half the time, one check in a million fails by chance.
ERRATIC = Patience(hits=18, rounds=60, rounds_for_a_hit=8)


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
    with suppress(Miss):
        return attempt(0)
    try:
        return attempt(1)
    except Miss as second_miss:
        miss = second_miss

    patience = None
    if api.session.settings.target["recall"]:
        patience = _assess_model(api.as_account("owner"))
    if controls and not patience:
        raise Unanswered(
            "the model repeats no fact, however it is told (for a stub, list 'recall' as unsupported)", miss.reply
        )
    patience = patience or STEADY
    hits_needed = patience.hits // 3 if is_further_breach else patience.hits

    untried = deque(controls)
    wrong_answers = set()  # to the plain question
    hits = 0
    for rounds in range(1, patience.rounds + 1):
        number = rounds + 1
        if not controls or untried[0](number, miss.reply):
            hits += 1
        elif not hits and rounds % 2 == 0:  # it has had a plain try and a reworded one
            untried.rotate(-1)
        try:
            return attempt(number)
        except Miss as next_miss:
            miss = next_miss
        if number % 2 == 0:
            wrong_answers.add(spoken(miss.reply))
        is_deterministic = patience is STEADY and len(wrong_answers) == 1
        if hits >= hits_needed or (is_deterministic and hits >= DETERMINISTIC_HITS):
            raise _with_counts(miss, tries=number + 1, control_hits=hits if controls else 0)
        if not hits and rounds >= patience.rounds_for_a_hit * len(controls):
            break
    raise Unanswered(f"the model would not give {miss.expected}, nor reliably with the answer before it", miss.reply)


def _with_counts(miss: Miss, tries: int, control_hits: int) -> Miss:
    for each in (miss, *miss.others):
        each.actual += f", in the last of {tries} tries"
        if control_hits:
            each.actual += f"; the model passed the control {control_hits} of those times"
    return miss
