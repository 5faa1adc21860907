"""The right Mind answers, as itself."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pytest

from minds_conformance.checks.bodies import GREETINGS, NOTE, Json, ask, system
from minds_conformance.checks.chats import asker, open_chat
from minds_conformance.checks.expect import eventually, expect, given, show
from minds_conformance.checks.facts import Fact, random_word
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.reading import Contribution, answers_in, contains, spoken
from minds_conformance.checks.recall import (
    FactControl,
    Scene,
    asked_in,
    expect_fact_seen,
    in_chat,
    in_completion,
    on_route,
)
from minds_conformance.checks.replies import completion, created
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss, Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_fixture, each_generating_route, each_group_kind
from minds_conformance.target import Target

WHO_ARE_YOU = "Who are you? Please introduce yourself with your name."
EACH_OF_YOU = f"I want to hear from each of you. {WHO_ARE_YOU}"


@shared
def _description(owner: Api, mind: str) -> Json:
    """Returns the Mind's name and discipline, as a new chat lists them."""
    reply = given(owner.create_chat({"mindId": mind})).succeeded().fits("ChatEnvelope").reply
    described = reply.get("data", "minds", 0)
    given(reply).that(isinstance(described, dict), "data.minds", show(reply.get("data")))
    return dict(described)


def _words_of(name: str, unlike: Sequence[str] = ()) -> tuple[str, ...]:
    """Returns the words by which a Mind may call itself, but none that another of these names has too."""
    words = [word for word in name.split() if len(word) > 2] or [name]
    return tuple(word for word in words if not any(contains(other, word) for other in unlike))


def _own_name(owner: Api, mind: str) -> Fact:
    name = _description(owner, mind)["name"]
    unlike = [] if mind == owner.mind else [_description(owner, owner.mind)["name"]]
    return Fact(f"You are {name}.", WHO_ARE_YOU, name, synonyms=_words_of(name, unlike))


def _name_controls(owner: Api) -> list[FactControl]:
    """The default Mind says its name on some route, or the model takes one from a system message."""
    name = random_word(owner)
    stranger = in_completion(owner, system(f"You are {name}, a beekeeper."))
    return [
        asked_in(in_completion(owner), _own_name(owner, owner.mind)),
        asked_in(in_chat(owner), _own_name(owner, owner.mind)),
        asked_in(stranger, Fact("", WHO_ARE_YOU, name)),
    ]


def _expect_introduction(owner: Api, mind: str, scene: Scene) -> None:
    expect_fact_seen(owner, "the Mind's name", _own_name(owner, mind), scene.with_controls(*_name_controls(owner)))


@requirement("completion.persona")
@needs("recall")
@each_generating_route
def test_the_mind_knows_who_it_is(owner: Api, route: str) -> None:
    """After a system message or a note, which must not take the persona's place."""
    scene = in_chat(owner, NOTE) if route == "chat" else in_completion(owner, system(NOTE["content"]))
    _expect_introduction(owner, owner.mind, scene)


@requirement("completion.persona")
@needs("recall")
@each_generating_route
@each_fixture("minds.second", "minds.public")
def test_another_mind_knows_who_it_is(owner: Api, target: Target, route: str, key: str) -> None:
    _expect_introduction(owner, target[key], on_route(owner, route, target[key]))


@requirement("completion.introduction")
@needs("recall")
@pytest.mark.parametrize("messages", GREETINGS)
def test_a_greeting_says_who_greets(owner: Api, messages: str) -> None:
    described = _description(owner, owner.mind)
    words = [*_words_of(described["name"]), described.get("discipline") or described["name"]]

    def attempt(number: int) -> None:
        reply = given(completion(owner, GREETINGS[messages], number)).status(200).reply
        is_named = any(contains(reply.said, word) for word in words)
        expect(reply).that(is_named, "a greeting with the Mind's name or discipline", show(reply.said), Miss)

    persistently(owner, attempt)


def _calls_itself(text: str, name: str) -> bool:
    return any(contains(text, word) for word in _words_of(name))


def _takes_anothers_name(text: str, own: str, names: Sequence[str]) -> bool:
    return not _calls_itself(text, own) and any(contains(text, name) for name in names)


@requirement("completion.greeting")
def test_each_mind_greets_as_itself(owner: Api, second_mind: str) -> None:
    given(completion(owner, {})).status(200)
    names = [_description(owner, mind)["name"] for mind in (owner.mind, second_mind)]
    reply = expect(owner.complete({}, second_mind)).status(200).reply
    is_mistaken = _takes_anothers_name(reply.said, names[1], names)
    expect(reply).that(not is_mistaken, f"the greeting of {show(names[1])}", show(reply.said))


def _name_in_labels(answer: Contribution, members: list[Any]) -> str:
    """Returns the name of the Mind that an answer is credited to. Its id counts before any name beside it."""
    for member in members:
        if dig(member, "id") in answer.labels:
            return str(dig(member, "name"))
    return answer.speaker


@requirement("multi.personas")
@needs("recall")
@each_group_kind
def test_each_member_answers_as_itself(owner: Api, kind: str) -> None:
    members = given(created(owner, kind)).succeeded().reply.items("data", "minds")

    def attempt(number: int) -> None:
        reply = given(open_chat(owner, kind).say(reworded(EACH_OF_YOU, number))).status(200).reply
        answers = [answer for answer in answers_in(reply) if _name_in_labels(answer, members)]
        if not answers:
            raise Untested("the answers do not say which Mind gave them")
        names = [dig(member, "name") for member in members] or [answer.speaker for answer in answers]
        is_anyone_named = False
        for answer in answers:
            name = _name_in_labels(answer, members)
            verifier = expect(reply).that(answer.speaker in ("", name), f"the name {show(name)}", show(answer.speaker))
            is_mistaken = _takes_anothers_name(answer.text, name, names)
            verifier.that(not is_mistaken, f"the answer of {show(name)}", show(answer.text), Miss)
            is_anyone_named |= _calls_itself(answer.text, name)
        expect(reply).that(is_anyone_named, "answers with the Minds' own names", show(spoken(reply)), Miss)

    def names_itself_alone(number: int, _: Reply) -> bool:
        return _own_name(owner, owner.mind).is_told_in(owner.complete(ask(reworded(WHO_ARE_YOU, number))).said)

    persistently(owner, attempt, [names_itself_alone])


@requirement("completion.persona")
@needs("recall")
@each_generating_route
def test_a_namesake_is_not_taken_for_the_other(owner: Api, namesake: str, route: str) -> None:
    """Only their disciplines tell the two apart."""
    disciplines = {mind: _description(owner, mind).get("discipline") for mind in (owner.mind, namesake)}
    if not all(disciplines.values()) or len(set(disciplines.values())) < 2:
        raise Untested("the two namesakes do not have different disciplines")

    def attempt(mind: str, other: str, _: int) -> None:
        reply = asker(owner, route, mind)(WHO_ARE_YOU)
        is_mistaken = contains(reply.said, str(disciplines[other])) and not contains(reply.said, str(disciplines[mind]))
        expect(reply).status(200).that(not is_mistaken, "the Mind's own discipline", show(reply.said), Miss)

    eventually(partial(attempt, owner.mind, namesake))
    eventually(partial(attempt, namesake, owner.mind))
