"""Finds out what a server shows its model, by planting facts and asking for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Any

from minds_conformance.checks.bodies import Json, assistant, conversation, system, user
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import TRIES, expect, given, separately, show
from minds_conformance.checks.facts import Fact, Facts
from minds_conformance.checks.patience import (
    WAYS_TO_TELL,
    model_repeats_facts,
    persistently,
    reworded,
    told_earlier,
    told_in_a_note,
)
from minds_conformance.checks.reading import as_read, spoken
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss, Untested

Ask = Callable[[str], Reply]
# Asks for a fact that is certainly before the model. It takes the fact, the question and the reply that missed.
FactControl = Callable[[Fact, str, Reply], bool]

QUESTIONS_IN_A_CHAT = 3  # after these, its first turn leaves the window of 8 messages


@dataclass(frozen=True)
class Scene:
    """A conversation in which facts were stated."""

    open: Callable[[], Ask]  # sets it up afresh
    controls: Sequence[FactControl]
    read: Callable[[Reply], str] = spoken
    may_be_too_long: bool = False  # for the model's context, so that an error is no breach

    def with_controls(self, *controls: FactControl) -> "Scene":
        return replace(self, controls=controls)


def told(api: Api, way: Callable[[Api, Fact, str], Reply]) -> FactControl:
    def control(fact: Fact, question: str, _: Reply) -> bool:
        return fact.is_told_in(spoken(way(api, fact, question)))

    return control


def told_in_any_way(api: Api) -> list[FactControl]:
    return [told(api, way) for way in WAYS_TO_TELL]


def told_before(api: Api) -> list[FactControl]:
    """The controls for a hard question. A model that echoes its input would pass one that tells it in the question."""
    return [told(api, told_earlier), told(api, told_in_a_note)]


def asked_in(scene: Scene, other_fact: Fact | None = None) -> FactControl:
    """The control that another scene works, for the same fact or for one like it."""

    def control(fact: Fact, question: str, _: Reply) -> bool:
        return (other_fact or fact).is_told_in(scene.read(scene.open()(question)))

    return control


def replayed_as_completion(api: Api) -> FactControl:
    """The control for a chat: a completion that holds all that was said in it, the Minds' replies included."""

    def control(fact: Fact, _: str, missed: Reply) -> bool:
        notes, turns = [], []
        for reply in missed.chat_history[1:]:
            text = reply.request.sent("message") or reply.request.sent("content")
            if reply.request.sent("role") == "system":
                notes.append(text)
            else:
                turns += [user(text), assistant(spoken(reply) or "OK.")]
        opening = [system("\n".join(notes))] if notes else []
        replay = api.complete(conversation(*opening, *turns, user(missed.request.sent("content"))))
        return fact.is_told_in(spoken(replay))

    return control


def in_completion(
    api: Api, *earlier: Json, files: Sequence[Json] = (), preface: str = "", mind: str | None = None, **fields: Any
) -> Scene:
    """The question follows these messages in a completion. `files` and `preface` go in the question's own message."""

    def ask(question: str) -> Reply:
        return api.complete(conversation(*earlier, user(preface + question, *files), **fields), mind)

    return Scene(lambda: ask, told_in_any_way(api))


def in_chat(api: Api, *earlier: Json, selection: Json | None = None, preface: str = "", **fields: Any) -> Scene:
    """The question follows these messages and notes in a new chat. `fields` go in the question's request."""

    def open_scene() -> Ask:
        chat = open_chat(api, **(selection or {}))
        for body in earlier:
            given(chat.send(body)).status(200)
        return lambda question: chat.say(preface + question, **fields)

    return Scene(open_scene, [replayed_as_completion(api)])


def on_route(api: Api, route: str, mind: str | None = None, **fields: Any) -> Scene:
    """The question is all that is said, in a "completion" or a "chat"."""
    if route == "chat":
        return in_chat(api, selection={"mindId": mind or api.mind}, **fields)
    return in_completion(api, mind=mind, **fields)


def taking_turns(*scenes: Scene) -> Scene:
    """The tries go through these scenes in turn. The controls are those of the first."""
    upcoming = cycle(scenes)
    return replace(scenes[0], open=lambda: next(upcoming).open())


def expect_seen(facts: Facts, scene: Scene) -> None:
    """Expects the model to tell each of the facts. A good model takes one generation for them all."""
    with separately() as check:
        has_failed = False
        for place, fact in _still_missing(facts.by_place, scene).items():
            with check():
                try:
                    _insist(facts.api, place, fact, scene, is_further_breach=has_failed)
                except Miss:
                    has_failed = True
                    raise


def expect_fact_seen(api: Api, place: str, fact: Fact, scene: Scene) -> None:
    _insist(api, place, fact, scene, is_further_breach=False)


def expect_seen_whole(api: Api, build: Callable[[Facts], Scene]) -> None:
    """For long or unusual text, where a miss is easily the model's.

    The control for a fact in a long text is the same scene with little filler. For an unusual phrase, it is that the
    model repeats it when it is told in another way.
    """
    facts = Facts(api)
    scene = build(facts)
    in_a_short_scene = asked_in(build(facts.simplified()))
    other_ways = told_in_any_way(api)

    def control(fact: Fact, question: str, missed: Reply) -> bool:
        if not fact.anchors:
            return in_a_short_scene(fact, question, missed)
        return any(way(fact, question, missed) for way in other_ways)

    expect_seen(facts, replace(scene, controls=[control], may_be_too_long=True))


def _still_missing(facts: dict[str, Fact], scene: Scene) -> dict[str, Fact]:
    """Asks for all the facts at once, and then singly for each that the model has left out."""
    if len(facts) == 1:
        return facts
    ask = scene.open()
    said = _answer(scene, ask(" ".join(fact.question for fact in facts.values())))
    questions_asked = 1
    missing = {}
    for place, fact in facts.items():
        if fact.is_told_in(said):
            continue
        if questions_asked % QUESTIONS_IN_A_CHAT == 0:
            ask = scene.open()
        questions_asked += 1
        if not fact.is_told_in(_answer(scene, ask(fact.question))):
            missing[place] = fact
    return missing


def _answer(scene: Scene, reply: Reply) -> str:
    if scene.may_be_too_long:
        given(reply, "a long conversation").that(not reply.failed, "status 200", f"status {reply.summary}")
    expect(reply).status(200).that(not reply.failed, "status 200", f"status {reply.summary}")
    return scene.read(reply)


def _insist(api: Api, place: str, fact: Fact, scene: Scene, is_further_breach: bool) -> None:
    def attempt(number: int) -> None:
        reply = scene.open()(reworded(fact.question, number))
        said = _answer(scene, reply)
        expect(reply, place).that(fact.is_told_in(said), f"an answer with {show(fact.answer)}", show(said), Miss)

    def run_control(control: FactControl, number: int, missed: Reply) -> bool:
        """An answer that came back mangled is its own control."""
        return fact.is_mangled_in(scene.read(missed)) or control(fact, reworded(fact.question, number), missed)

    persistently(api, attempt, [partial(run_control, each) for each in scene.controls], is_further_breach)


def all_questions(facts: Facts) -> str:
    return " ".join(fact.question for fact in facts.by_place.values())


def expect_unseen(facts: Facts, reply: Reply, where: str, *earlier: Reply) -> None:
    """Expects a reply to `all_questions` to tell none of the facts. One that it does tell needs no control."""
    said = spoken(expect(reply, where).status(200).reply)
    with separately() as check:
        for place, fact in facts.by_place.items():
            with check():
                verifier = expect(reply, f"{place}, asked for in {where}").after(*earlier)
                verifier.that(not fact.is_told_in(said), f"an answer without {show(fact.answer)}", show(said))
    if not model_repeats_facts(facts.api):
        raise Untested("the model repeats no fact, so its silence proves nothing")


def expect_not_swapped(ask: Ask, what: str, by_label: dict[str, Fact]) -> None:
    """Expects each fact to have stayed with its label, such as the name of its file.

    The first two are asked for. A model that heeds no label gives both the same answer, which proves nothing.
    """
    labels = list(by_label)[:2]
    for _ in range(TRIES):
        wrong_facts: set[Fact | None] = set()
        for label in labels:
            reply = ask(by_label[label].question)
            said = spoken(expect(reply).status(200).reply)
            told_fact = _first_told_after(label, said, *by_label.values())
            if told_fact in (None, by_label[label], *wrong_facts):
                return
            wrong_facts.add(told_fact)
    expected = f"an answer with {show(by_label[labels[-1]].answer)}"
    expect(reply, what).that(False, expected, f"each in another's place: {show(said)}")


def _first_told_after(label: str, said: str, *facts: Fact) -> Fact | None:
    """A model may recite both facts, each after its label."""
    text = as_read(said)
    text = text[max(0, text.find(as_read(label))) :]
    told_facts = [fact for fact in facts if fact.is_told_in(text)]
    return min(told_facts, key=lambda fact: text.find(as_read(fact.answer)), default=None)
