"""Histories with tool calls and their results."""

import json
from collections.abc import Sequence
from itertools import cycle

from minds_conformance.checks.bodies import Json, assistant, conversation, system, user, without
from minds_conformance.checks.expect import as_set_up, expect
from minds_conformance.checks.facts import Fact, Facts, new_fact, random_word
from minds_conformance.checks.histories import BROKEN_HISTORIES
from minds_conformance.checks.patience import persistently
from minds_conformance.checks.reading import spoken
from minds_conformance.checks.recall import (
    Scene,
    asked_in,
    expect_not_swapped,
    expect_seen,
    expect_seen_whole,
    in_completion,
    told_in_any_way,
)
from minds_conformance.checks.refusals import expect_completions_refused
from minds_conformance.checks.replies import forced_call
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import TEXT, call, calls, expect_call, history, result, tool
from minds_conformance.checks.twins import given_accepted, given_completions_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import free, full

VALID_ROUND = [calls(call("call_c")), result("call_c")]
FOLLOW_UP = [assistant("It is mild."), user("Thank you. Anything else?")]
LOOK_UP = tool("look_up", "Read a page of the user's diary", page={"type": "integer"})
CALL_IDS = {"Vienna": "call_1", "Lisbon": "call_2", "Oslo": "call_3"}  # in the order of the calls
LONG_RESULT = 17_000  # characters


def _expect_refused(owner: Api, rule: str) -> None:
    """Each fault at the end of a history, in its first round, and in its second."""
    given_accepted(owner, history(*VALID_ROUND), "a valid tool history")
    bodies = {}
    for what, messages in BROKEN_HISTORIES[rule].items():
        bodies[what] = history(*messages)
        bodies[f"{what}, before a valid round"] = history(*messages, *VALID_ROUND)
        bodies[f"{what}, after a valid round"] = history(*VALID_ROUND, *messages, *FOLLOW_UP)
    expect_completions_refused(owner, bodies, 400)


def _round(first_page: int, *contents: str) -> list[Json]:
    """Returns parallel calls to `LOOK_UP`, followed by these results."""
    pages = range(first_page, first_page + len(contents))
    made = [call(f"call_{page}", LOOK_UP["name"], arguments={"page": page}) for page in pages]
    return [calls(*made), *(result(each["id"], content) for each, content in zip(made, contents, strict=True))]


def _as_json(statement: str) -> str:
    return json.dumps({"success": True, "report": statement})


def _answering_from(owner: Api, rounds: list[Json], tools: list[Json], before: Sequence[Json] = ()) -> Scene:
    """The question comes before the calls. Every other try forbids a new call, which a model may well prefer."""
    choices = cycle([{}, {"tool_choice": "none"}])

    def ask_with_results(question: str) -> Reply:
        return owner.complete(conversation(*before, user(question), *rounds, tools=tools, **next(choices)))

    return Scene(lambda: ask_with_results, told_in_any_way(owner))


@requirement("results.used")
@needs("recall")
def test_the_answer_uses_every_result(owner: Api) -> None:
    facts = Facts(owner)
    contents = [
        _as_json(facts.state("the first of three results")),
        facts.state("the second of three results, in plain text"),
        _as_json(facts.state("the last of three results")),
    ]
    scene = _answering_from(owner, _round(1, *contents), [LOOK_UP])
    *_, last = facts.by_place.values()

    def chooses_among_results(fact: Fact, question: str, missed: Reply) -> bool:
        """A small model may copy the last result whatever it is asked. Its misses then say nothing of the server."""
        if fact != last and last.is_told_in(spoken(missed)) and _copies_last_result(owner):
            return False
        return any(control(fact, question, missed) for control in scene.controls)

    expect_seen(facts, scene.with_controls(chooses_among_results))


@shared
def _copies_last_result(owner: Api) -> bool:
    """Whether the model repeats a result that has nothing to do with the question, whose answer it was told before."""
    told, unrelated = new_fact(owner, "sailboat"), new_fact(owner, "orchard")
    before = [user(told.statement), assistant()]
    scene = _answering_from(owner, _round(1, _as_json(unrelated.statement)), [LOOK_UP], before)
    return not told.is_told_in(spoken(scene.open()(told.question)))


@requirement("results.earlier")
@needs("recall")
@full
def test_the_results_of_earlier_rounds_are_seen(owner: Api) -> None:
    """A model may heed only the current turn's results, so each round's control is the other round of its turn."""
    facts = Facts(owner)
    earlier_turn = [
        user("Please read my diary."),
        *_round(1, _as_json(facts.state("the first round of an earlier turn"))),
        *_round(2, _as_json(facts.state("the second round of an earlier turn"))),
        assistant("I have read it."),
    ]
    this_turn = [
        *_round(3, _as_json(facts.state("the first round of this turn"))),
        *_round(4, _as_json(facts.state("the second round of this turn"))),
    ]
    scene = _answering_from(owner, this_turn, [LOOK_UP], before=earlier_turn)
    first, second, third, fourth = facts.by_place.values()
    other_round = {first: second, second: first, third: fourth, fourth: third}

    def tells_the_other_round(fact: Fact, _: str, missed: Reply) -> bool:
        return asked_in(scene)(other_round[fact], other_round[fact].question, missed)

    expect_seen(facts, scene.with_controls(tells_the_other_round))


@requirement("results.whole")
@needs("recall")
@full
def test_a_result_stays_whole_and_unchanged(owner: Api) -> None:
    def build(facts: Facts) -> Scene:
        rounds = _round(1, facts.unusual_text("a result"), facts.long_text("a long result", LONG_RESULT))
        return _answering_from(owner, rounds, [LOOK_UP])

    expect_seen_whole(owner, build)


@requirement("results.context")
@needs("recall")
@full
def test_what_surrounds_the_results_is_seen(owner: Api) -> None:
    facts = Facts(owner)
    earlier = [system(facts.state("a system message")), user(facts.state("a message before the calls"))]
    made, answered = _round(1, "Nothing new.")
    earlier += [made | {"content": facts.state("the text beside a call")}, answered, assistant("I have read it.")]
    without_calls = [*earlier[:2], assistant(earlier[2]["content"])]
    scene = in_completion(owner, *earlier, tools=[LOOK_UP], tool_choice="none")
    expect_seen(facts, scene.with_controls(asked_in(in_completion(owner, *without_calls))))


@requirement("results.used")
@full
def test_a_returned_call_can_be_answered(owner: Api) -> None:
    """With the target's own id and arguments, as a client would send them."""
    with as_set_up():
        made = persistently(owner, lambda attempt: expect_call(forced_call(owner, attempt)).fits("Completion")).reply
    results = [result(each["id"], name=each["name"]) for each in made.items("tool_calls")]
    its_turn = calls(*made.items("tool_calls")) | {"content": "Let me look."}
    expect(owner.complete(history(*VALID_ROUND, its_turn, *results, *FOLLOW_UP))).after(made).status(200)


@requirement("results.any-order")
@full
def test_parallel_results_come_in_any_order(owner: Api) -> None:
    """The results are alike but for one word, so only its call says which city each is about."""
    given_accepted(owner, history(*VALID_ROUND), "a valid tool history")
    storm = tool("get_storm", "Get the storm that is over a city", city=TEXT)
    by_city = {}
    for city in ("Lisbon", "Oslo", "Vienna"):
        word = random_word(owner)
        by_city[city] = Fact(f"The name of the storm is {word}.", f"What is the name of the storm in {city}?", word)
    made = [call(CALL_IDS[city], "get_storm", arguments={"city": city}) for city in CALL_IDS]
    results = [result(CALL_IDS[city], fact.statement) for city, fact in by_city.items()]
    scene = _answering_from(owner, [calls(*made), *results], [storm])
    expect_not_swapped(scene.open(), "results in another order than their calls", by_city)


@requirement("results.malformed-arguments")
@free
def test_malformed_arguments_are_refused(owner: Api) -> None:
    _expect_refused(owner, "results.malformed-arguments")


@requirement("results.id-required")
@free
def test_a_result_needs_its_calls_id(owner: Api) -> None:
    _expect_refused(owner, "results.id-required")


@requirement("results.unknown-id")
@free
def test_a_result_needs_a_call(owner: Api) -> None:
    _expect_refused(owner, "results.unknown-id")


@requirement("results.before-call")
@free
def test_a_result_follows_its_call(owner: Api) -> None:
    _expect_refused(owner, "results.before-call")


@requirement("results.name-mismatch")
@free
def test_a_results_name_is_its_calls(owner: Api) -> None:
    _expect_refused(owner, "results.name-mismatch")


@requirement("results.duplicate")
@free
def test_a_call_has_one_result(owner: Api) -> None:
    _expect_refused(owner, "results.duplicate")


@requirement("results.missing")
@free
def test_every_call_has_a_result(owner: Api) -> None:
    _expect_refused(owner, "results.missing")


@requirement("results.unknown-id")
@free
def test_a_stray_result_is_refused_without_tools_too(owner: Api) -> None:
    given_completions_work(owner)
    expect(owner.complete(without(history(result("call_a")), "tools")), "a request without tools").status(400)
