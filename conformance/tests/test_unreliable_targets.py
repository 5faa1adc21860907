"""A correct server behind a real network fails no rule."""

import asyncio
import itertools
from collections import Counter

import pytest

from harness_support import Response, before, error, outcomes
from harness_support.gateway import SEEDS, failing_gateway
from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND
from mutants.slips import OTHER, OWNER, answers


def from_request(number, answer, *operations):
    """Answers in the server's place from that request on."""
    count = itertools.count()
    return before(lambda q: answer(q) if next(count) >= number else None, *operations)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gateway_that_fails_one_request_in_100_changes_no_verdict(stage, seed):
    run = stage.serve(around=failing_gateway(seed)).run("--seed", seed)
    assert (run.verdict, run.exit_code, outcomes(run, "failed", "blocked")) == ("conformant", 0, {})
    assert run.network_errors > 0
    assert len(stage.chats_left()) <= sum(int(text.split()[2]) for text in run.leftovers)


def test_a_message_that_may_have_run_is_never_sent_into_the_same_chat(stage):
    lost = []

    async def lose_first_reply(request, forward):
        response = await forward(request)
        if request.operation == SEND and not lost:
            lost.append(request)
            return Response(524, {"content-type": "text/html"}, b"<h1>A timeout occurred</h1>")
        return response

    run = stage.serve(lose_first_reply).run("--only", "messages.reply")
    assert (run.exit_code, run.network_errors, run.repeated_tests) == (0, 1, 1)
    assert Counter(q.id for q, _ in stage.log if q.operation == SEND)[lost[0].id] == 1
    assert not stage.chats_left()


@pytest.mark.parametrize("status", [500, 502, 503])
@pytest.mark.parametrize("operation", [COMPLETE, SEND])
def test_a_provider_that_fails_once_fails_no_rule(stage, status, operation):
    count = itertools.count()
    stage.serve(before(lambda q: error(q, status) if next(count) == 1 else None, operation))
    assert stage.run("--only", "completion.reply,messages.reply").exit_code == 0


def test_a_500_that_comes_every_time_is_a_failure(stage):
    run = stage.serve(before(lambda q: error(q, 500), SEND)).run("--only", "messages.reply")
    assert run.verdict == "nonconformant"


def test_a_gateways_lasting_503_blocks_and_fails_nothing(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", (0,))
    stage.serve(before(lambda q: Response(503, {}, b"<h1>Down</h1>") if "tools" in q.body else None))
    run = stage.run("--only", "tools,errors,cache")
    assert (run.verdict, outcomes(run, "failed")) == ("inconclusive", {})


def test_a_restart_is_waited_out(stage, capsys):
    count = itertools.count()
    stage.serve(before(lambda q: Response(502) if next(count) in range(2, 7) else None, COMPLETE, DELETE))
    stage.keep_only_the_minimum()
    assert stage.run("--only", "completion.role").exit_code == 0
    assert "Waiting up to 60 s for the target" in capsys.readouterr().out


def test_a_target_that_stays_down_gets_no_baseline(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.MAX_OUTAGE", 0)
    baseline = stage.folder / "baseline.yaml"
    run = stage.serve(from_request(40, lambda q: Response(502))).run("--baseline", baseline, "--write-baseline")
    assert (run.exit_code, outcomes(run, "failed")) == (3, {})
    assert "went down" in run.problem
    assert not baseline.exists()


@pytest.mark.parametrize(
    ("account", "key", "status"), [("owner", OWNER, 401), ("owner", OWNER, 403), ("other", OTHER, 401)]
)
def test_a_key_that_stops_working_ends_the_run(stage, account, key, status):
    expired = Response(status, {"content-type": "text/plain"}, b"The token has expired")
    stage.serve(from_request(25, lambda q: expired if q.key == key else None))
    run = stage.run("--only", "chats,cache,errors")
    assert (run.verdict, outcomes(run, "failed")) == ("inconclusive", {})
    assert f"the key of accounts.{account} stopped working" in run.problem


def test_a_401_on_one_route_is_the_servers_fault(stage):
    assert stage.serve(answers(401, 200, SEND)).run("--only", "messages.reply").exit_code == 1


def test_a_spent_quota_ends_the_run(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.pacing.MAX_QUOTA_WAIT", 0.2)
    run = stage.serve(from_request(3, lambda q: error(q, 429, "Monthly quota exceeded"), COMPLETE)).run()
    assert (run.verdict, outcomes(run, "failed")) == ("inconclusive", {})
    assert "quota of accounts.owner" in run.problem
    assert not stage.chats_left()


@pytest.mark.parametrize("starting", [Response(503), Response(404, {}, b"default backend - 404")], ids=["503", "404"])
def test_wait_gives_a_starting_ingress_time(stage, starting, capsys):
    count = itertools.count()
    stage.serve(before(lambda q: starting if next(count) < 5 else None))
    run = stage.run("--only", "completion.reply", "--wait", 30)
    assert (run.exit_code, run.leftovers) == (0, [])
    assert "Waiting up to 30 s" in capsys.readouterr().out


def test_a_creation_that_may_have_run_is_named(stage):
    async def fail_afterwards(request, forward):
        response = await forward(request)
        return error(request, 500) if request.operation == CREATE and "name" in request.body else response

    run = stage.serve(fail_afterwards).run("--only", "chats.create.name")
    assert "with unknown ids" in run.leftovers[0]


def test_chats_stay_named_when_delete_is_not_routed(stage):
    stage.serve(before(lambda q: Response(404, {}, b"Cannot DELETE"), DELETE))
    run = stage.run("--only", "chats.create.name")
    assert set(run.leftovers) == stage.chats_left() != set()


def test_a_slow_run_says_what_it_will_cost(stage, capsys):
    async def think(request, forward):
        await asyncio.sleep(0.4 if request.operation == COMPLETE else 0)
        return await forward(request)

    stage.serve(think).run("--max-generations", 1)
    assert "generations, and will take about" in capsys.readouterr().out
