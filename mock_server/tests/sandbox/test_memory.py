"""Memory, as the journal shows it. Each turn stores two messages."""

from itertools import count

import pytest

from minds_mock.sandbox.memory import Memory, Summary


@pytest.fixture
def talk(api, minds):
    minds.script("Noted.", always=True)
    chat, numbers = api.chat(), count(1)

    def talk(turns):
        for _ in range(turns):
            api.say(chat, f"Fact {next(numbers)}.")
        seen = {}
        for passage in api.last_generation().context:
            seen.setdefault(passage.source, []).extend(passage.text.splitlines())
        return seen

    return talk


def facts(lines):
    return [int(line[5:-1]) for line in lines if line.startswith("Fact")]


def test_eight_messages_stay_whole_and_older_ones_become_excerpts(talk):
    seen = talk(6)  # the question itself is the eighth
    assert (facts(seen["user"]), len(seen["assistant"])) == ([3, 4, 5], 4)
    assert seen["excerpt"] == ["Fact 1.", "Noted.", "Fact 2."]


def test_the_summary_resumes_after_its_cursor_so_nothing_is_lost_or_repeated(talk):
    seen = talk(15)
    assert facts(seen["summary"]) == list(range(1, 10))
    assert facts(seen["summary"] + seen["excerpt"] + seen["user"]) == list(range(1, 15))


def test_a_failing_summariser_keeps_the_summary_and_adds_thirty_excerpts_at_a_time(talk, minds):
    talk(7)  # the summary covers 1 to 3
    minds.fail("summary_delay", times=15, seconds=3600)
    talk(17)  # 34 messages wait for it
    minds.fail("summary_failure")
    seen = talk(2)
    assert sorted(facts(seen["summary"])) == list(range(1, 19))
    assert facts(seen["excerpt"]) == [19, 20, 21, 22]


def test_a_summary_whose_basis_was_replaced_is_discarded():
    memory = Memory()
    basis, first = memory.summary, Summary(("first",))
    memory.store(first, based_on=basis)
    memory.store(Summary(("late",)), based_on=basis)
    assert memory.summary is first


def test_a_slow_summary_delays_no_reply(api, minds):
    minds.fail("summary_delay", times=9, seconds=3600)
    chat = api.chat("ada", "maya")
    assert {api.say(chat).status_code for _ in range(6)} == {200}
    assert minds.journal()[-1].faults == ["summary_delay"]
