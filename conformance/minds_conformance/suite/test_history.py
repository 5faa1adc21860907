"""What a completion hands its model."""

from dataclasses import replace

from minds_conformance.checks.bodies import Json, ask, assistant, conversation, override, system, text_part, user
from minds_conformance.checks.expect import given
from minds_conformance.checks.facts import FILLER, TOPICS, Fact, Facts, filler, new_fact
from minds_conformance.checks.patience import told_in_a_note
from minds_conformance.checks.recall import (
    Scene,
    asked_in,
    expect_not_swapped,
    expect_seen,
    expect_seen_whole,
    in_completion,
    told,
    told_before,
    told_in_any_way,
)
from minds_conformance.checks.replies import plain_stream
from minds_conformance.checks.tools import WEATHER
from minds_conformance.checks.twins import given_completions_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import full
from minds_conformance.suite.support.long_chat import PARAGRAPH
from minds_conformance.target import Connection

pytestmark = needs("recall")

LONG_MESSAGE = 17_000  # characters
LONG_ASIDE = 8_500
MANY_TURNS = 49  # of two messages each: with the question, that is just within the vendor's limit of 100


def _small_talk(turns: int) -> list[Json]:
    return [user("Go on."), assistant()] * turns


def _with_a_fact_in_each_role(facts: Facts) -> list[Json]:
    """More than 8 messages, as a completion has no window."""
    return [
        system(facts.state("a system message")),
        user(facts.state("the first user message")),
        assistant(facts.state("the first assistant message")),
        *_small_talk(2),
        user(f"{filler(PARAGRAPH)}\n{facts.state('the last line of a user message')}"),
        assistant(),
        *_small_talk(2),
        user(facts.state("the previous user message")),
        assistant(facts.state("the previous assistant message")),
    ]


@requirement("completion.history")
def test_the_mind_sees_the_history(owner: Api) -> None:
    facts = Facts(owner)
    expect_seen(facts, in_completion(owner, *_with_a_fact_in_each_role(facts)))


@requirement("completion.history")
@full
def test_options_do_not_cost_the_history(owner: Api) -> None:
    options: Json = {"endUserName": "Kim", "language": "en", "tools": [WEATHER], **override("anthropic")}
    facts = Facts(owner)
    expect_seen(facts, in_completion(owner, *_with_a_fact_in_each_role(facts), **options))


@requirement("stream.result")
@needs("streaming")
@full
def test_a_stream_loses_nothing(owner: Api) -> None:
    stream = plain_stream(owner)
    given(stream).status(200).that(stream.is_stream, "an event stream", stream.media_type)
    facts = Facts(owner)
    earlier = _with_a_fact_in_each_role(facts)
    earlier += [user(f"{facts.unusual_text('a stream')} {facts.long_answer('a long reply')}"), assistant()]
    without_streaming = asked_in(in_completion(owner, *earlier))
    expect_seen(facts, in_completion(owner, *earlier, responseMode="stream").with_controls(without_streaming))


@requirement("connections.history")
def test_a_connection_is_given_the_history(owner: Api, connection: Connection) -> None:
    chosen = {"id": connection.id, "revision": connection.revision}

    def told_through_it(api: Api, fact: Fact, question: str) -> Reply:
        return api.complete(ask(f"{fact.statement} {question}", modelConnection=chosen))

    facts = Facts(owner)
    scene = in_completion(owner, *_with_a_fact_in_each_role(facts), modelConnection=chosen)
    expect_seen(facts, scene.with_controls(told(owner, told_through_it)))


@requirement("completion.any-order")
def test_roles_need_not_alternate(owner: Api) -> None:
    given_completions_work(owner)
    facts = Facts(owner)
    earlier = [
        system(facts.state("the first of two system messages")),
        system(facts.state("the second of two system messages")),
        user(facts.state("the first of two user messages")),
        user(facts.state("the second of two user messages")),
        system(facts.state("a system message in the middle")),
        assistant(facts.state("the first of two assistant messages")),
        assistant(""),
        user(facts.state("a user message right before the question")),
    ]
    expect_seen(facts, in_completion(owner, *earlier))


@requirement("completion.parts")
def test_every_part_is_read(owner: Api) -> None:
    given_completions_work(owner)
    facts = Facts(owner)
    users_parts = [
        text_part(facts.state(f"the {place} part of a user message")) for place in ("first", "middle", "last")
    ]
    earlier = user(users_parts), assistant([text_part("Noted."), text_part(facts.state("an assistant's part"))])

    def ask_in_parts(question: str) -> Reply:
        return owner.complete(conversation(*earlier, user([text_part(FILLER), text_part(question), text_part(FILLER)])))

    expect_seen(facts, Scene(lambda: ask_in_parts, told_in_any_way(owner)))


@requirement("completion.order")
@full
def test_messages_keep_their_order(owner: Api) -> None:
    facts = Facts(owner)
    outdated, latest = facts.revisions("the later of two messages")
    scene = in_completion(owner, user(outdated), assistant(), *_small_talk(1), user(latest), assistant())
    expect_seen(facts, scene.with_controls(*told_before(owner)))


@requirement("completion.order")
@full
def test_messages_keep_their_speakers(owner: Api) -> None:
    mine = replace(new_fact(owner, TOPICS[0]), question="What did I just say?")
    yours = replace(new_fact(owner, TOPICS[1]), question="What did you just say?")
    ask_there = in_completion(owner, user(mine.statement), assistant(yours.statement)).open()
    expect_not_swapped(ask_there, "the user's and the assistant's words", {"the user": mine, "the assistant": yours})


@requirement("completion.long-messages")
@full
def test_long_messages_stay_whole(owner: Api) -> None:
    def build(facts: Facts) -> Scene:
        return in_completion(
            owner,
            system(facts.long_text("a long system message", LONG_ASIDE)),
            user(facts.long_text("a long user message", LONG_MESSAGE)),
            assistant(facts.long_text("a long assistant message", LONG_ASIDE)),
        )

    expect_seen_whole(owner, build)


@requirement("completion.long-messages")
@full
def test_a_long_question_stays_whole(owner: Api) -> None:
    def build(facts: Facts) -> Scene:
        earlier = user(facts.state("a question at the end of a long message")), assistant()
        return in_completion(owner, *earlier, preface=f"{FILLER}{facts.filler(LONG_MESSAGE)}")

    expect_seen_whole(owner, build)


@requirement("completion.many-messages")
@full
def test_a_long_history_stays_whole(owner: Api) -> None:
    facts = Facts(owner)
    earlier = _small_talk(MANY_TURNS)
    for position in (0, 16, 32, 48, 64, 80):
        earlier[position] = user(facts.state(f"message {position + 1} of {len(earlier) + 1}"))
    expect_seen(facts, replace(in_completion(owner, *earlier), may_be_too_long=True))


@requirement("completion.verbatim")
def test_text_goes_in_and_comes_out_unchanged(owner: Api) -> None:
    def build(facts: Facts) -> Scene:
        return in_completion(
            owner,
            system(facts.unusual_text("a system message")),
            user(f"{facts.unusual_text('a user message')} {facts.other_scripts('a user message')}"),
            assistant(facts.unusual_text("an assistant message")),
        )

    expect_seen_whole(owner, build)


@requirement("completion.verbatim")
@full
def test_a_reply_keeps_its_case_and_length(owner: Api) -> None:
    facts = Facts(owner)
    told_text = f"{facts.mixed_case('upper and lower case')} {facts.long_answer('a long reply')}"
    scene = in_completion(owner, user(told_text), assistant())

    def came_back_in_lower_case(fact: Fact, _: str, missed: Reply) -> bool:
        """A persona that writes no capitals at all has not shown that."""
        return fact.keeps_case and fact.answer.lower() in missed.said and not missed.said.islower()

    expect_seen(facts, scene.with_controls(told(owner, told_in_a_note), came_back_in_lower_case))
