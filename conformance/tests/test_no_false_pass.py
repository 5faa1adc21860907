"""A target that proves nothing never passes, and the cause is named."""

import re
import socket

import pytest

from harness_support import Response, after, before, error, outcomes
from minds_conformance.cli import main
from minds_reports.folder import read_run
from mutants.slips import has, refuses, sets

JSON = {"content-type": "application/json"}
USELESS = {
    "always 200": (lambda q: Response(200, dict(JSON), b'{"content": "ok"}'), None),
    "always 200 with nothing": (lambda q: Response(200), "not JSON"),
    "always 400": (lambda q: error(q, 400), "accepts neither"),
    "always 401": (lambda q: error(q, 401), "refuses the key of accounts.owner"),
    "always 404": (lambda q: error(q, 404), "Mind is unknown"),
    "always 500": (lambda q: error(q, 500), "accepts neither"),
    "always 429": (lambda q: Response(429, {"retry-after": "86400"}), "asks to wait"),
    "a login page": (lambda q: Response(200, {"content-type": "text/html"}, b"<form>"), "text/html, not JSON"),
    "a redirect": (lambda q: Response(302, {"location": "/login"}), "redirects to /login"),
}


@pytest.mark.parametrize("name", USELESS)
def test_a_useless_target_is_refused(stage, name, monkeypatch):
    monkeypatch.setattr("minds_conformance.suite.test_threads.PATIENCE", 0)
    answer, cause = USELESS[name]
    run = stage.serve(before(answer)).run()
    assert run.exit_code == (3 if cause else 1)
    if cause:
        assert cause in run.problem
        assert len(stage.log) <= 3
        assert not outcomes(run, "passed", "failed")


@pytest.mark.parametrize(
    ("section", "key", "value", "cause"),
    [
        ("minds", "default", "5162bfa7-c453-40a8-9fac-8261a3e07f65", "is not ready"),
        ("minds", "default", "4051ae96-b342-4f97-8e9b-715092df6e54", "may not use the Mind"),
        ("minds", "default", "7d0f6c5e-1b2a-4c3d-8e9f-0a1b2c3d4e5f", "Mind is unknown"),
        ("accounts", "other", {"api_key": "mistyped_key"}, "refuses the key of accounts.other"),
    ],
)
def test_a_wrong_fixture_is_not_blamed_on_the_target(stage, section, key, value, cause):
    stage.keep_only_the_minimum()
    stage.target[section][key] = value
    run = stage.run()
    assert (run.verdict, run.exit_code) == ("inconclusive", 3)
    assert cause in run.problem


def test_a_dead_target_replaces_the_last_good_report(stage):
    assert stage.run("--only", "auth").exit_code == 0
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        stage.target["base_url"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        run = stage.run()
    assert run.exit_code == 3
    assert "unreachable" in run.problem


def test_https_to_a_plain_port_is_named(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", ())
    stage.target["base_url"] = stage.url.replace("http", "https")
    assert stage.run("--timeout", 2).problem.startswith("TLS")


def test_a_filter_that_matches_nothing_leaves_no_report(stage, capsys):
    stage.run("--only", "auth")
    (stage.out / "notes.txt").write_text("mine")
    assert main(["run", "--target", stage.target_file(), "--out", str(stage.out), "--only", "chats.delete.no-bdy"]) == 2
    assert "did you mean 'chats.delete.no-body'" in capsys.readouterr().err
    assert [path.name for path in stage.out.rglob("*") if path.is_file()] == ["notes.txt"]


def test_a_run_in_which_everything_is_skipped_is_inconclusive(stage):
    stage.keep_only_the_minimum()
    assert stage.run("--only", "threads").exit_code == 3


def test_untested_rules_give_partial_and_name_their_fixture(stage):
    stage.keep_only_the_minimum()
    stage.target["unsupported"] = ["recall"]
    run = stage.run("--require-all")
    assert (run.verdict, run.exit_code) == ("partial", 1)
    assert not outcomes(run, "failed", "blocked")
    untested = outcomes(run, "untested")
    assert "accounts.other" in untested["chats.delete.foreign"]
    assert "recall" in untested["memory.recall"]
    assert run.fixture_examples["accounts.other"].startswith("accounts.other: ")


def test_refusing_all_tools_does_not_pass_the_refusal_rules(stage):
    run = stage.serve(refuses(has('"tools"'))).run("--only", "tools,results")
    assert not outcomes(run, "passed")
    assert {"tools.over-limit", "tools.reserved-names", "results.duplicate"} <= outcomes(run, "blocked").keys()


def test_a_429_is_not_taken_for_a_refusal(stage):
    seen = set()

    def throttle_then_accept(request):
        if request.body.get("mindIds") and request.body.get("mindId"):
            if request.raw not in seen:
                seen.add(request.raw)
                return Response(429, {"retry-after": "0"})
            del request.body["mindIds"]
        return None

    run = stage.serve(before(throttle_then_accept)).run("--only", "chats.create.mixed-selection")
    assert outcomes(run, "failed")["chats.create.mixed-selection"][0][1] == "status 201"


def test_a_gateways_408_is_not_taken_for_a_refusal(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", ())
    stage.serve(after(lambda q, r: Response(408, {}, b"<h1>Timeout</h1>") if r.status == 400 else None))
    assert not outcomes(stage.run("--only", "chats.create.malformed-selection"), "passed", "failed")


def test_a_should_counts_only_when_strict(stage):
    stage.serve(sets("url", ...))
    assert stage.run("--only", "errors").exit_code == 0
    assert stage.run("--only", "errors", "--strict").verdict == "nonconformant"


def test_one_should_that_fails_is_a_result(stage):
    run = stage.serve(sets("url", ...)).run("--only", "errors.vendor-fields")
    assert (run.exit_code, list(outcomes(run, "failed"))) == (0, ["errors.vendor-fields"])


def test_json_in_latin_1_is_a_failure(stage):
    def latin_1(request, response):
        response.raw = response.raw.replace(b"API Chat", "Café".encode("latin-1"))
        response.__post_init__()

    assert "responses.shape" in outcomes(stage.serve(after(latin_1)).run("--only", "responses.shape"), "failed")


def test_a_test_that_checks_nothing_does_not_pass(stage, monkeypatch):
    monkeypatch.setattr("minds_conformance.checks.expect.Expect._note_check", lambda self: None)
    assert "nothing to check" in outcomes(stage.run("--only", "auth.missing"), "untested")["auth.missing"]


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ("checks.expect.Expect.status", "errors.chat-id"),
        ("runner.observations.breaches_in", "auth.missing"),
        ("runner.recorder._conclude", "auth.missing"),
        ("commands.examination.preflight", "auth.missing"),
    ],
)
def test_a_bug_of_our_own_is_located_and_gives_no_verdict(stage, monkeypatch, place, rule):
    monkeypatch.setattr(f"minds_conformance.{place}", lambda *_: 1 / 0)
    run = stage.run("--only", rule)
    assert (run.verdict, run.exit_code) == ("inconclusive", 3)
    assert re.search(r"at \S+\.py, line \d+: ZeroDivisionError", run.crashes[0])


def test_a_bug_in_a_report_exits_with_3(stage, monkeypatch, capsys):
    monkeypatch.setattr("minds_conformance.commands.gate.write_reports", lambda *_: 1 / 0)
    assert main(["run", "--target", stage.target_file(), "--out", str(stage.out), "--only", "auth.missing"]) == 3
    assert "commands/gate.py, line" in capsys.readouterr().err


def test_a_seed_plants_the_same_words_whatever_else_runs(stage):
    def names_sent(rules):
        stage.serve().run("--only", rules, "--seed", 7)
        return {request.body["name"] for request, _ in stage.log if "name" in request.body}

    assert set() != names_sent("chats.create.name") <= names_sent("chats.create")


def test_the_users_pytest_settings_have_no_effect(stage, gate_process, tmp_path):
    (tmp_path / "conftest.py").write_text("def pytest_collection_modifyitems(items):\n    items.clear()\n")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --co\n")
    stage.serve(sets("data.createdAt", "yesterday"))
    env = {"PYTEST_ADDOPTS": "--co", "PYTEST_PLUGINS": "missing_plugin"}
    process = gate_process("--only", "responses.shape", env=env, cwd=tmp_path)
    assert "date-time" in process.communicate()[0]
    assert process.returncode == 1
    assert read_run(stage.out).verdict == "nonconformant"
