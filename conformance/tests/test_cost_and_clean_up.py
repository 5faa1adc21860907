"""What a run spends on a target, and what it leaves there."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time

import httpx
import pytest

from harness_support import Response, before, error, outcomes
from harness_support.tampering import CREATE, DELETE, SEND, generations
from minds_reports.folder import read_run
from mutants.slips import OWNER, overlooks


def generated(stage):
    return sum(generations(request, response) for request, response in stage.log)


@pytest.mark.parametrize("workers", [1, 3])
def test_the_ceiling_holds_and_blocks(stage, workers):
    run = stage.run("--max-generations", 20, "--workers", workers)
    assert 0 < generated(stage) == run.generations <= 20
    assert (run.verdict, outcomes(run, "failed")) == ("inconclusive", {})
    assert not stage.chats_left()


def test_the_ceiling_goes_to_the_musts_first(stage):
    needed = stage.run("--only", "completion", "--level", "must").generations
    run = stage.serve().run("--only", "completion", "--max-generations", needed + 1)
    assert run.exit_code == 0
    assert outcomes(run, "blocked")


def test_workers_share_replies_and_reach_the_same_verdict(stage):
    alone = stage.run()
    together = stage.serve().run("--workers", 3)
    assert outcomes(together, "passed").keys() == outcomes(alone, "passed").keys()
    assert (together.verdict, together.generations) == ("conformant", alone.generations)


@pytest.mark.parametrize("cap", [{"responses": 12}, {"max_chats": 2}])
def test_a_plan_cap_blocks_and_fails_nothing(stage, cap):
    stage.change_account("owner", **cap)
    run = stage.serve().run()
    assert (run.verdict, outcomes(run, "failed")) == ("inconclusive", {})


def test_only_the_runs_own_chats_are_deleted(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.suite.test_threads.PATIENCE", 0)
    answer = stage.target["study_response"]
    thread = {
        "mindId": answer["mind_id"],
        "responseThread": {"studyId": answer["study_id"], "messageId": answer["message_id"]},
    }
    made = httpx.post(f"{stage.url}/api/v1/chats", json=thread, headers={"Authorization": f"Bearer {OWNER}"})
    run = stage.run()
    assert "has a thread already" in outcomes(run, "blocked")["threads.new"]
    assert stage.chats_left() == {made.json()["data"]["id"]}
    assert stage.target["chats"]["revoked"] not in {q.id for q, _ in stage.log if q.operation == DELETE}


def test_wrongly_accepted_chats_are_deleted_too(stage):
    run = stage.serve(overlooks(".", CREATE, when=lambda q: q.key == OWNER)).run("--only", "chats.create,size")
    assert run.verdict == "nonconformant"
    assert not stage.chats_left()


def test_chats_that_cannot_be_deleted_are_named(stage, capsys):
    run = stage.serve(before(lambda q: error(q, 500), DELETE)).run("--only", "chats.create.name")
    assert set(run.leftovers) == stage.chats_left() != set()
    assert run.leftovers[0] in capsys.readouterr().out


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("stop", ["Ctrl-C", "SIGTERM"])
@pytest.mark.parametrize("during", [CREATE, SEND])
def test_an_interrupted_run_cleans_up(stage, gate_process, stop, during, workers):
    reached = threading.Event()

    async def linger(request, forward):
        response = await forward(request)
        if request.operation == during and response.status < 300 and not reached.is_set():
            reached.set()
            await asyncio.sleep(0.7)
        return response

    stage.serve(linger)
    process = gate_process("--workers", workers)
    assert reached.wait(60)
    if stop == "Ctrl-C":
        os.killpg(process.pid, signal.SIGINT)  # a terminal signals the whole group
    else:
        process.terminate()
    output = process.communicate(timeout=60)[0]
    run = read_run(stage.out)
    assert (process.returncode, run.problem, run.leftovers) == (3, "the run was interrupted", [])
    assert "Traceback" not in output
    assert any(q.operation == DELETE for q, _ in stage.log)
    assert not stage.chats_left()


def test_the_reports_do_not_wait_for_a_clean_up_that_hangs(stage, gate_process):

    stage.serve(before(lambda q: Response(429, {"retry-after": "60"}), SEND))
    process = gate_process("--only", "messages.reply")
    assert any(line.startswith("Waiting 60 s") for line in process.stdout)
    process.send_signal(signal.SIGINT)
    assert any(line.startswith("Stopping") for line in process.stdout)
    while not (stage.out / "report.html").exists():
        time.sleep(0.02)
    assert set(read_run(stage.out).leftovers) == stage.chats_left() != set()
    process.terminate()
    assert process.wait(30) == 3


def test_the_mock_ends_with_a_gate_that_is_killed(tmp_path):
    command = [sys.executable, "-m", "minds_conformance", "run", "--mock"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout.readline().startswith("Checking")
        process.kill()
        process.communicate(timeout=30)  # the mock holds the other end of the pipe too


def test_runs_at_once_and_in_a_row_agree(stage, gate_process, tmp_path):
    stage.change_account("rate_limited", rate_window=5)  # bounds the wait if the two split one window
    stage.serve()
    together = [gate_process("--strict", out=tmp_path / name) for name in ("a", "b")]
    for process in together:
        output = process.communicate(timeout=120)[0]
        assert output.splitlines()[-1].startswith("conformant"), output
    assert stage.run("--strict").verdict == "conformant"
    assert not stage.chats_left()


def test_a_long_retry_after_does_not_prevent_the_clean_up(stage):
    stage.serve(before(lambda q: Response(429, {"retry-after": "86400"}), SEND))
    assert stage.run("--only", "messages.reply").exit_code == 3
    assert not stage.chats_left()


def test_workers_that_race_for_the_thread_leave_none(stage):
    async def slow_201(request, forward):
        response = await forward(request)
        await asyncio.sleep(0.3 if response.status == 201 and "responseThread" in request.body else 0)
        return response

    assert stage.serve(slow_201).run("--only", "threads", "--workers", 3).exit_code == 0
    assert not stage.chats_left()
