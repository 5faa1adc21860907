import itertools
import re

import pytest

from harness_support.tampering import COMPLETE, CREATE, LIST, SEND, after, before, chain, error
from harness_support.variants import VARIANTS
from minds_conformance.checks.bodies import ask
from minds_conformance.checks.tools import SMALL_SCHEMA, json_schema
from minds_conformance.fuzz.case import OPERATIONS, Step

QUESTION = (Step(COMPLETE, ask(), valid=True),)
STRUCTURED = (Step(COMPLETE, ask(response_format=json_schema(SMALL_SCHEMA)), valid=True),)


def test_the_mock_is_clean_and_nothing_unsafe_is_sent(stage, campaign):
    result = campaign(300, seed=1)
    assert (result.findings, result.problem) == ([], "")
    assert all(result.accepted[operation] for operation in OPERATIONS)
    assert sum(result.cases.values()) == len(stage.log)
    assert not stage.chats_left()
    sent = b"\n".join(request.raw for request, _ in stage.log)
    assert not re.search(rb'://|"url"|"\$ref"|"generateImage": true', sent)
    assert stage.target["study_response"]["study_id"].encode() not in sent
    assert all(request.operation for request, _ in stage.log)


def test_the_command_leaves_only_its_reports(stage, monkeypatch):
    (stage.folder / "work").mkdir()
    monkeypatch.chdir(stage.folder / "work")
    stage.keep_only_the_minimum()
    run = stage.run("--max-time", 1, "--seed", 2, "--strict", command="fuzz")
    assert (run.exit_code, run.findings, run.leftovers) == (0, [], [])
    assert not list((stage.folder / "work").iterdir())
    assert not list(stage.out.glob(".*"))


def test_a_server_with_only_the_guides_behaviour_breaks_no_must(stage, campaign):
    names = ("nothing_beyond_the_guide", "other_id_shapes", "model_that_misses_each_new_question")
    stage.serve(chain(*(VARIANTS[name].make() for name in names)))
    result = campaign(100, seed=3)
    assert ([each.id for each in result.findings if each.level == "MUST"], result.problem) == ([], "")


def test_a_target_that_refuses_everything_proves_nothing(stage, campaign):
    stage.serve(before(lambda request: error(request, 400)))
    result = campaign(20)
    assert result.findings == []
    assert all(f"{operation} never got a 2xx" in result.problem for operation in OPERATIONS)


def test_one_operation_that_never_succeeds_makes_the_run_inconclusive(stage):
    stage.serve(before(lambda request: error(request, 400), COMPLETE))
    run = stage.run("--max-time", 1, command="fuzz")
    assert (run.verdict, run.exit_code) == ("inconclusive", 3)


@pytest.mark.parametrize("status", [403, 404])
def test_an_account_may_have_no_connections(stage, campaign, status):
    stage.serve(before(lambda request: error(request, status), LIST))
    result = campaign([])
    assert (result.findings, result.problem) == ([], "")


def test_an_outage_is_a_problem_and_no_finding(stage, campaign):
    def cases():
        stage.serve(before(lambda request: error(request, 503)))
        yield from itertools.repeat(QUESTION)

    result = campaign(cases())
    assert result.findings == []
    assert "unavailable" in result.problem


def test_a_failure_that_does_not_repeat_is_no_finding(stage, campaign):
    counter = itertools.count()
    stage.serve(before(lambda request: error(request, 500) if next(counter) % 2 else None, COMPLETE))
    assert campaign([QUESTION] * 4).findings == []


def test_three_misses_in_a_row_are_no_finding(stage, campaign):
    counter = itertools.count()
    stage.serve(after(lambda _, response: next(counter) % 5 and response.body.pop("parsed", None), COMPLETE))
    assert campaign([STRUCTURED] * 3).findings == []


def test_the_ceiling_ends_only_the_cases_that_generate(stage, campaign):
    result = campaign(140, max_generations=10)
    assert (result.findings, result.problem) == ([], "")
    answered = [response.status for request, response in stage.log if request.operation == COMPLETE]
    assert answered.count(200) <= 10
    assert answered[-10:] == [400] * 10


def test_a_rate_window_that_outlasts_the_run_is_not_waited_for(stage, campaign):
    def limit(request):
        refusal = error(request, 429)
        refusal.headers["retry-after"] = "86400"
        return refusal

    def cases():
        stage.serve(before(limit))
        yield from itertools.repeat(QUESTION)

    assert campaign(cases()).problem == ""
    assert len(stage.log) == 1


def test_ctrl_c_passes_through(campaign):
    def cases():
        yield QUESTION
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        campaign(cases())


def test_a_message_never_goes_to_a_chat_that_was_not_created(stage, campaign):
    stage.serve(before(lambda request: error(request, 400), CREATE))
    campaign([])
    assert not [request for request, _ in stage.log if request.operation == SEND]
