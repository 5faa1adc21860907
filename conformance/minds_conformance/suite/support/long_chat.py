"""One chat that outgrows the memory window. Several rules judge it, as it takes a dozen generations."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minds_conformance.checks.bodies import LISTED_MODELS, SMALL_MODELS, turn
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import given
from minds_conformance.checks.facts import TOPICS, Facts, filler, new_fact
from minds_conformance.checks.recall import (
    Ask,
    Scene,
    all_questions,
    expect_seen,
    expect_unseen,
    replayed_as_completion,
)
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach, Unanswered, Untested

SMALL_TALK = ["Say a word about rain.", "Now a word about tea.", "Now one about trains.", "And one about autumn."]
PARAGRAPH = 700  # characters: more than an excerpt, so that only a message kept whole shows what follows
# The early turns try the models that no other chat does.
OTHER_MODELS = {model: provider for model, provider in LISTED_MODELS.items() if model != SMALL_MODELS[provider]}


class LongChat(NamedTuple):
    by_model: dict[str, Reply]
    errors: dict[str, Exception | None]  # by rule
    recalled_before_a_summary: bool  # the first message, when it had only just left the window


@shared
def long_chat(owner: Api) -> LongChat:
    chat = open_chat(owner)
    facts = Facts(owner)
    given(chat.note(facts.state("the opening note"))).status(200)
    bodies = [turn(facts.state(f"old message {number}")) for number in range(1, len(OTHER_MODELS))]
    # The first message has a second fact, so that the answer about that one does not carry its own along.
    oldest = new_fact(owner, TOPICS[-1])
    bodies[0] = turn(f"{facts.by_place['old message 1'].statement} {oldest.statement}")
    bodies.append({"content": oldest.question})
    by_model = {}
    for body, (model, provider) in zip(bodies, OTHER_MODELS.items(), strict=True):
        by_model[model] = reply = chat.send(body | {"model": model, "provider": provider})
        if not reply.ok:
            reply = given(chat.send(body)).status(200).reply

    recent = f"{filler(PARAGRAPH)}{facts.state('the 7th newest message')}"

    def tell_three_turns_back() -> Ask:
        """That is within the newest 8 messages, whether or not the question counts as one."""
        for body in (turn(recent), {"content": SMALL_TALK[0]}, {"content": SMALL_TALK[1]}):
            given(chat.send(body)).status(200)
        return chat.say

    with_new_turns = Scene(tell_three_turns_back, [replayed_as_completion(owner)])
    as_it_is = Scene(lambda: chat.say, [replayed_as_completion(owner)])
    checks = {
        "memory.window": partial(expect_seen, facts.only("the 7th"), with_new_turns),
        "memory.notes-kept": partial(expect_seen, facts.only("the opening note"), as_it_is),
        "memory.older": partial(expect_seen, facts.only("old message"), as_it_is),
        "memory.isolated": partial(_expect_unseen_elsewhere, facts),
    }
    errors = {}
    if owner.session.settings.target["recall"]:
        for rule, run_check in checks.items():
            if owner.session.settings.scope.selects(rule):
                errors[rule] = _error_of(run_check)
            elif rule == "memory.window":
                tell_three_turns_back()
    return LongChat(by_model, errors, oldest.is_told_in(reply.said))


def _expect_unseen_elsewhere(facts: Facts) -> None:
    expect_unseen(facts, open_chat(facts.api).say(all_questions(facts)), "a chat beside a long one")


def _error_of(run_check: Callable[[], None]) -> Exception | None:
    try:
        run_check()
    except (Breach, Unanswered, Untested) as error:
        return error
    return None


def check_long_chat(owner: Api, rule: str) -> None:
    if error := long_chat(owner).errors[rule]:
        raise error
