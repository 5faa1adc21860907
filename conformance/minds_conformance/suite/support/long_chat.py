"""One chat that outgrows the memory window. Its small talk tries the models that no other chat does."""

from itertools import cycle
from typing import NamedTuple

from minds_conformance.checks.bodies import MODELS, SMALL_MODELS
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import given
from minds_conformance.checks.facts import expect_recall, new_fact
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach

SMALL_TALK = [
    "Say a word about rain.",
    "Now a word about tea.",
    "Now one about trains.",
    "And one about autumn.",
    "One about chess, too.",
    "Finally, one about bridges.",
]
OTHER_MODELS = {model: provider for provider, ids in MODELS.items() for model in ids if model != SMALL_MODELS[provider]}


class LongChat(NamedTuple):
    by_model: dict[str, Reply]
    breaches: dict[str, Breach | None]  # in recalling the "note" and the "turn" that it began with


@shared
def long_chat(owner: Api) -> LongChat:
    chat, facts = (
        open_chat(owner),
        {"note": new_fact(owner, "ferry", aspect="destination"), "turn": new_fact(owner, "orchard")},
    )
    given(chat.note(facts["note"].statement)).status(200)
    # The fact comes first in two words, so that a short excerpt keeps it.
    given(chat.say(f"Orchard: {facts['turn'].word}. {facts['turn'].statement}")).status(200)
    seen = LongChat({}, dict.fromkeys(facts))
    for line, (model, provider) in zip(cycle(SMALL_TALK), OTHER_MODELS.items()):
        seen.by_model[model] = chat.say(line, model=model, provider=provider)
        if not seen.by_model[model].ok:
            given(chat.say(line)).status(200)
    for name, fact in facts.items() if owner.session.settings.target["recall"] else ():
        try:
            expect_recall(chat.say, fact)
        except Breach as breach:
            seen.breaches[name] = breach
    return seen
