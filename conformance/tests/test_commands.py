"""The commands, and the suite under plain pytest."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

from harness_support import after, before, chain, outcomes
from harness_support.tampering import CREATE, DELETE
from minds_conformance.cli import main
from minds_openapi.catalogue import catalogue
from minds_reports.folder import read_run
from mutants.slips import OTHER, OWNER, answers, sets

DELETES = ("--only", "chats.delete")
BROKEN = answers(404, 403, DELETE)


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    return capsys.readouterr().err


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


def plain_pytest(stage, *options):
    command = [sys.executable, "-m", "pytest", "--pyargs", "minds_conformance.suite", "--strict-markers", *options]
    env = {**os.environ, "MINDS_TARGET": stage.target_file()}
    quick = "-pno:cacheprovider", "-pno:schemathesis"
    return subprocess.run([*command, *quick], cwd=stage.folder, env=env, capture_output=True, text=True)


def test_the_suite_runs_under_plain_pytest(stage):
    done = plain_pytest(stage.serve(BROKEN), "-k", "test_delete_chat", "--showlocals")
    assert done.returncode == 1, done.stdout + done.stderr
    assert "expected: status 403" in done.stdout
    assert OWNER not in done.stdout
    assert not stage.chats_left()


def test_allure_pytest_gets_the_rules_and_no_key(stage):
    def echo_key(request, response):
        response.headers["x-echo"] = request.key

    stage.serve(chain(after(echo_key), BROKEN))
    plain_pytest(stage, "--alluredir", "allure", "-k", "test_delete_chat")
    files = {path.name: path.read_text() for path in (stage.folder / "allure").iterdir()}
    results = [json.loads(text) for name, text in files.items() if name.endswith("-result.json")]
    name = f"chats.delete.foreign: {catalogue()['chats.delete.foreign'].says}"
    failed = next(result for result in results if result["name"].startswith(name) and "other" in result["name"])
    assert failed["status"] == "failed"
    assert {"name": "severity", "value": "critical"} in failed["labels"]
    assert "x-echo: $MINDS_OTHER_KEY" in files[failed["attachments"][-1]["source"]]
    assert not any(key in text for key in (OWNER, OTHER) for text in files.values())


def test_list_as_json_says_what_each_fixture_unlocks(capsys):
    assert main(["list", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [rule["id"] for rule in listed["rules"]] == list(catalogue())
    (other,) = (fixture for fixture in listed["fixtures"] if fixture["key"] == "accounts.other")
    assert "chats.delete.foreign" in other["unlocks_musts"]
    assert "unrelated" in other["must_be"]


def test_level_and_exclude_leave_rules_out(stage):
    run = stage.run("--only", "errors", "--level", "must", "--exclude", "errors.broken-json", "--require-all")
    ran = {result.id: result.level for result in run.requirements if result.outcome == "passed"}
    assert (run.exit_code, set(ran.values())) == (0, {"MUST"})
    assert outcomes(run, "untested")["errors.broken-json"] == "left out by --exclude"


def test_without_the_extra_fuzz_says_how_to_install_it(stage, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "schemathesis", None)
    assert "pip install '.[fuzz]'" in refusal(capsys, "fuzz", "--target", stage.target_file(), "--out", stage.out)
    assert not stage.log


def test_a_terminal_that_is_not_utf_8_gets_the_verdict(stage, gate_process):
    stage.serve(sets("data.name", "研究 🌍", CREATE))
    process = gate_process("--only", "chats.create.name", env={"PYTHONIOENCODING": "ascii"})
    output = process.communicate()[0]
    assert (process.returncode, "nonconformant" in output, "Traceback" in output) == (1, True, False)


def test_a_reader_that_goes_away_does_not_change_the_exit_code(gate_process):
    process = gate_process("--only", "auth.missing")
    process.stdout.close()
    assert process.wait(60) == 0


def test_a_folder_that_cannot_be_written_is_found_before_the_first_request(stage, capsys):
    blocked = Path(stage.target_file(), "out")
    assert "cannot write in" in refusal(capsys, "run", "--target", stage.target_file(), "--out", blocked)
    assert not stage.log


def test_a_disk_that_fills_keeps_the_baseline_and_the_verdict(stage):
    baseline = stage.folder / "baseline.yaml"
    baseline.write_text(earlier := "known:\n  auth.missing: earlier\n")
    command = [sys.executable, "-B", "-m", "minds_conformance", "run", "--target", stage.target_file(), *DELETES]

    def fill_the_disk(request):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, 100))

    stage.serve(chain(before(fill_the_disk), BROKEN))
    options = "--baseline", baseline, "--write-baseline"
    with subprocess.Popen([*command, *options], cwd=stage.folder, stdout=PIPE, stderr=PIPE, text=True) as process:
        output, errors = process.communicate()
    assert (process.returncode, "nonconformant" in output, "cannot write" in errors) == (1, True, True)
    assert baseline.read_text() == earlier
