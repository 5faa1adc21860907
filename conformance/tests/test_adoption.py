"""Target files, baselines and the smaller commands."""

import os
import subprocess
import sys

import pytest
import yaml

from harness_support import outcomes
from harness_support.tampering import DELETE
from minds_conformance.cli import main
from minds_conformance.target import Target
from minds_openapi.catalogue import catalogue
from minds_openapi.yaml_file import read_yaml
from minds_reports.folder import read_run
from minds_reports.overview import rerun_command
from mutants.slips import ADA, OWNER, answers, has, refuses, sets

DELETES = ("--only", "chats.delete")
MINIMAL = f"base_url: {{url}}\naccounts:\n  owner: {{{{api_key: {OWNER}}}}}\nminds:\n  default: {ADA}\n"
BROKEN = answers(404, 403, DELETE)


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    return capsys.readouterr().err


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.replace(ADA, ADA.upper()).encode("utf-16"),
        lambda text: f"---\n{text}audiences:\nunsupported:\n".encode(),
    ],
    ids=["BOM, CRLF, blank lines", "UTF-16, upper case", "empty sections"],
)
def test_a_target_file_as_people_save_it(tmp_path, save):
    text = MINIMAL.format(url="http://localhost")
    (tmp_path / "clean.yaml").write_text(text)
    (tmp_path / "saved.yaml").write_bytes(save(text))
    assert read_yaml(tmp_path / "saved.yaml", Target) == read_yaml(tmp_path / "clean.yaml", Target)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minds:", "mind:", "target.yaml, line 5: mind: unknown key; did you mean 'minds'?"),
        ("api_key:", "apikey:", "accounts.owner.apikey: unknown key; did you mean 'api_key'?"),
        (ADA, "ada", "minds.default: expected a UUID"),
        ("api_key:", "api_key_env:", "a literal key goes in api_key"),
        (f"api_key: {OWNER}", "api_key_env: UNSET_KEY", "UNSET_KEY is empty"),
        ("http://", "", "the base URL must look like"),
        ("accounts:", "unsupported: [recal]\naccounts:", "did you mean 'recall'?"),
        ("accounts:", "accounts: [", "not valid YAML"),
    ],
)
def test_a_mistake_in_a_target_file_is_named(tmp_path, capsys, old, new, message):
    (tmp_path / "target.yaml").write_text(MINIMAL.format(url="http://localhost").replace(old, new))
    shown = refusal(capsys, "run", "--target", tmp_path / "target.yaml", "--out", tmp_path)
    assert message in shown
    assert OWNER not in shown


def test_there_is_no_default_target_or_key(stage, capsys, monkeypatch):
    monkeypatch.setenv("MINDS_API_KEY", "")
    assert "MINDS_API_KEY is empty" in refusal(
        capsys, "run", "--base-url", stage.url, "--mind-id", ADA, "--out", stage.out
    )
    assert "base URL" in refusal(capsys, "run", "--base-url", "", "--mind-id", ADA, "--out", stage.out)
    with pytest.raises(SystemExit, match="2"):
        main(["run"])
    assert not stage.log


def test_a_baseline_changes_the_exit_code_and_not_the_verdict(stage):
    baseline = stage.folder / "baseline.yaml"
    assert stage.serve(BROKEN).run(*DELETES).exit_code == 1
    stage.run(*DELETES, "--baseline", baseline, "--write-baseline")
    assert list(yaml.safe_load(baseline.read_text())["known"]) == ["chats.delete.foreign"]

    baseline.write_text("known:\n  chats.delete.foreign: on purpose\n")
    run = stage.run(*DELETES, "--baseline", baseline)
    assert (run.verdict, run.exit_code) == ("nonconformant", 0)
    stage.run(*DELETES, "--baseline", baseline, "--write-baseline")
    assert "on purpose" in baseline.read_text()

    assert stage.serve(answers(200, 204, DELETE)).run(*DELETES, "--baseline", baseline).exit_code == 1
    stale = stage.serve().run(*DELETES, "--baseline", baseline)
    assert (stale.exit_code, len(stale.stale_baseline)) == (1, 1)


def test_an_unknown_baseline_entry_fails(stage, capsys):
    (stage.folder / "baseline.yaml").write_text("known:\n  chats.delete.foriegn: typo\n")
    arguments = "--target", stage.target_file(), "--out", stage.out, "--baseline", stage.folder / "baseline.yaml"
    assert "did you mean 'chats.delete.foreign'?" in refusal(capsys, "run", *arguments)


def test_init_writes_a_working_target_file_from_reads(stage, monkeypatch, capsys):
    monkeypatch.setenv("MINDS_API_KEY", OWNER)
    path = stage.folder / "found.yaml"
    assert main(["init", "--base-url", stage.url, "--out", str(path)]) == 0
    assert {request.method for request, _ in stage.log} == {"GET"}
    assert OWNER not in path.read_text()
    target = read_yaml(path, Target)
    assert all(target[key] for key in ("minds.second", "minds.namesake", "minds.not_ready", "audiences.default"))
    assert main(["run", "--target", str(path), "--out", str(stage.out), "--strict"]) == 0
    assert "exists" in refusal(capsys, "init", "--base-url", stage.url, "--out", path)


def test_list_shows_every_rule_with_its_fixtures(capsys):
    assert main(["list"]) == 0
    lines = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line.startswith("  ")}
    assert lines.keys() == catalogue().keys()
    assert "[needs accounts.other; more cases with" in lines["chats.delete.foreign"]


def test_diff_and_report_work_from_stored_runs(stage, capsys):
    good, bad = stage.folder / "good", stage.folder / "bad"
    stage.run(*DELETES, "--name", "Old build")
    stage.out.rename(good)
    stage.serve(BROKEN).run(*DELETES)
    stage.out.rename(bad)
    capsys.readouterr()
    assert main(["diff", str(good / "run.json"), str(bad / "run.json")]) == 1
    assert "chats.delete.foreign" in capsys.readouterr().out
    assert main(["diff", str(bad / "run.json"), str(good / "run.json")]) == 0

    page = (bad / "report.html").read_text()
    (bad / "report.html").unlink()
    assert main(["report", str(bad / "run.json")]) == 0
    assert (bad / "report.html").read_text() == page
    assert main(["report", str(good), str(bad), "--out", str(stage.out)]) == 0
    assert "Old build" in (stage.out / "matrix.html").read_text()
    assert "another run" in refusal(capsys, "report", good, "--out", bad)


def test_mock_is_conformant_and_writes_only_its_reports(tmp_path):
    (tmp_path / "home").mkdir()
    env = {**os.environ, "HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "home"), "GITHUB_STEP_SUMMARY": ""}
    command = [sys.executable, "-m", "minds_conformance", "run", "--mock", "--strict", "--require-all"]
    subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
    assert not outcomes(read_run(tmp_path / "minds-report"), "failed", "blocked", "untested")
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.glob("*/*")) == [
        f"minds-report/{name}"
        for name in ("allure-results", "badge.svg", "junit.xml", "report.html", "run.json", "summary.md")
    ]


def test_the_suite_runs_under_plain_pytest(stage):
    stage.serve(BROKEN)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--pyargs",
        "minds_conformance.suite.test_delete_chat",
        "--strict-markers",
    ]
    env = {**os.environ, "MINDS_TARGET": stage.target_file()}
    done = subprocess.run(
        [*command, "-p", "no:cacheprovider", "-l"], cwd=stage.folder, env=env, capture_output=True, text=True
    )
    assert "3 failed" in done.stdout, done.stdout + done.stderr
    assert "expected: status 403" in done.stdout
    assert OWNER not in done.stdout
    assert not stage.chats_left()


def test_a_baseline_covers_the_rules_that_a_known_failure_blocks(stage):
    options = "--only", "tools", "--baseline", stage.folder / "baseline.yaml"
    stage.serve(refuses(has('"tools"'))).run(*options, "--write-baseline")
    run = stage.run(*options)
    assert (run.verdict, run.exit_code) == ("nonconformant", 0)
    assert outcomes(run, "blocked")
    assert stage.run(*options, "--max-generations", 0).exit_code == 3


def test_a_fault_seen_in_another_rules_test_can_be_rerun(stage):
    stage.serve(sets("metadata.ragCitations.0.similarity", 89))
    run = stage.run("--only", "responses.shape,knowledge")
    command = rerun_command(run, next(result for result in run.requirements if result.id == "responses.shape"))
    assert "responses.shape" in outcomes(stage.run(*command.split()[-2:]), "failed")
