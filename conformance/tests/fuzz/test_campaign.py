"""Whole campaigns on correct servers, and the limits that make one inconclusive."""

import itertools
import re
from itertools import islice

import pytest

from harness_support.tampering import COMPLETE, CREATE, DELETE, LIST, SEND, after, before, error, generations
from harness_support.variants import VARIANTS
from minds_conformance.checks.bodies import ask
from minds_conformance.client.api import Api
from minds_conformance.fuzz import limits
from minds_conformance.fuzz.campaign import Campaign
from minds_conformance.fuzz.generators.schedule import random_scenarios, sweep_scenarios
from minds_conformance.fuzz.scenario import OPERATIONS, FuzzStep

SCENARIOS_FOR_VARIANTS = 1000  # for all of them together
QUESTION = (FuzzStep(COMPLETE, ask(), is_valid=True),)
REFUSABLE = (FuzzStep(COMPLETE, ask(" ")),)


def test_the_command_sweeps_the_mock_cleanly_cheaply_and_safely(stage, monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_SECONDS", 0.5)
    (stage.folder / "work").mkdir()
    monkeypatch.chdir(stage.folder / "work")
    run = stage.run("--seed", 2, "--strict", "--max-generations", 180, command="fuzz")
    assert (run.verdict, run.exit_code, run.findings, run.leftovers) == ("no-findings", 0, [], [])
    assert all(run.fuzzing.accepted[operation] for operation in OPERATIONS)
    assert not stage.chats_left()
    assert not list((stage.folder / "work").iterdir())
    assert not list(stage.out.glob(".*"))
    assert "--max-time" not in run.fuzz_command


def test_the_search_finds_nothing_on_the_mock_and_sends_nothing_unsafe(stage, campaign, open_session):
    search = random_scenarios(Api.of(open_session(seed=1)), stage.folder)
    result = campaign(search=islice(search, 150))
    search.close()
    assert (result.findings, result.problem) == ([], "")
    sent = b"\n".join(request.raw for request, _ in stage.log)
    assert not re.search(rb'://|"url"|"\$ref"|"generateImage": true', sent)
    assert stage.target["study_response"]["study_id"].encode() not in sent
    assert all(request.operation for request, _ in stage.log)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_legal_variant_breaks_no_must(stage, open_session, name):
    """On a sample of the sweeps that differs from one variant to the next."""
    variant, seed = VARIANTS[name], list(VARIANTS).index(name)
    stage.target["base_url"] += variant.prefix
    stage.serve(variant.make(), variant.around)
    session = open_session(seed=seed)
    sample = sweep_scenarios(Api.of(session))[-SCENARIOS_FOR_VARIANTS // len(VARIANTS) :]
    result = Campaign(session, 3600).run(sample, [])
    assert ([each.id for each in result.findings if each.level == "MUST"], result.problem) == ([], "")


def test_a_target_that_refuses_everything_proves_nothing(stage, campaign):
    result = campaign([QUESTION], tamper=before(lambda request: error(request, 400)))
    assert result.findings == []
    assert "createChat never got a 2xx" in result.problem
    assert "createCompletion never got a 2xx" in result.problem
    assert not [request for request, _ in stage.log if request.operation == SEND]


def test_chats_do_not_pile_up_where_deleting_fails(stage, campaign):
    creation = (FuzzStep(CREATE, {"mindId": stage.target["minds"]["default"]}, is_valid=True),)
    result = campaign([creation] * 20, tamper=before(lambda request: error(request, 500), DELETE))
    assert [each.id for each in result.findings] == ["fuzz.deleteChat.server-error"]
    assert len(stage.chats_left()) < 10


@pytest.mark.parametrize("status", [403, 404])
def test_an_account_may_have_no_connections(campaign, status):
    result = campaign(tamper=before(lambda request: error(request, status), LIST))
    assert (result.findings, result.problem) == ([], "")


def test_the_ceiling_leaves_the_free_scenarios_and_makes_the_run_inconclusive(stage, campaign):
    result = campaign([QUESTION] * 20 + [REFUSABLE] * 5, max_generations=10)
    assert "--max-generations" in result.problem
    assert sum(generations(*exchange) for exchange in stage.log) <= 10
    assert [response.status for _, response in stage.log[-5:]] == [400] * 5


def test_the_ceiling_only_ends_the_search(campaign):
    assert campaign(search=itertools.repeat(QUESTION), max_generations=10).problem == ""


def window_of(size, reset):
    """Completions have a rate window of their own, which the headers of its last request announce."""
    counter = itertools.count(1)

    def change(request, response):
        remaining = -next(counter) % size
        response.headers |= {"x-ratelimit-limit": size, "x-ratelimit-remaining": remaining, "x-ratelimit-reset": reset}

    return after(change, COMPLETE)


def test_without_a_time_limit_the_sweeps_wait_for_the_rate_limit_and_say_so(stage, campaign, announced):
    result = campaign([QUESTION] * 6, tamper=window_of(5, reset=2), max_time=None)
    assert (result.problem, result.accepted[COMPLETE]) == ("", 7)
    assert any(line.startswith("Waiting 2 s") for line in announced)


def test_sweeps_that_the_time_limit_cuts_short_make_the_run_inconclusive(campaign):
    result = campaign([QUESTION] * 6, tamper=window_of(5, reset=80), max_time=30)
    assert "4 of 6 scenarios: the time ran out" in result.problem


def test_ctrl_c_keeps_what_was_found(campaign):
    def search():
        yield REFUSABLE
        raise KeyboardInterrupt

    result = campaign(search=search(), tamper=before(lambda request: request.body.clear(), COMPLETE))
    assert [each.id for each in result.findings] == ["fuzz.createCompletion.completion-blank"]
    assert "interrupted" in result.problem
