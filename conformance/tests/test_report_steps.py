"""Each step that a report tells its reader to take is taken here, with the text that the report shows."""

import html
import json
import os
import re
import shlex
import subprocess

import pytest
import yaml

from harness_support import outcomes
from harness_support.tampering import DELETE
from minds_conformance.cli import main
from minds_reports.folder import read_run
from mutants.slips import ADA, OTHER, OWNER, answers, as_owner, header, sets


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(stage, monkeypatch):
    monkeypatch.chdir(stage.folder)


def copyable(folder, kind):
    """The texts that have a Copy button on the page."""
    page = (folder / "report.html").read_text()
    return [html.unescape(text) for text in re.findall(rf'"copyable {kind}">.*?<pre[^>]*>(.*?)</pre>', page, re.S)]


def gate(line):
    program, *arguments = shlex.split(line)
    assert program == "minds-conformance"
    return main(arguments)


def real_value(target, key):
    for name in key.split("."):
        target = target[name]
    return target


def filled_in(line, target, monkeypatch):
    """A fixture's line with the mock's values for its placeholders. A variable that it names is exported."""
    key = line.partition(":")[0]
    real = real_value(target, key)
    if variable := re.search(r"api_key_env: (\w+)", line):
        monkeypatch.setenv(variable[1], real["api_key"])
        return re.sub(r"allowance: \d+", f"allowance: {real.get('allowance')}", line)

    def fill(found):
        value = real if found["name"] == key else real[found["name"]]
        return f"{found['name']}: {json.dumps(value)}"

    return re.sub(r'(?P<name>[\w.]+): "?<[^>]*>"?', fill, line)


def test_a_curl_line_works_after_the_exports_beside_it(stage, program):
    program("curl")
    stage.serve(as_owner(lambda request: True, DELETE)).run("--only", "chats.delete.foreign")
    exports, curl = copyable(stage.out, "exports")[0], copyable(stage.out, "curl")[0]
    assert f"```sh\n{exports}\n{curl}\n```" in (stage.out / "summary.md").read_text()

    exports = exports.replace("<the key of accounts.owner>", OWNER).replace("<the key of accounts.other>", OTHER)
    shell = subprocess.run(
        ["sh", "-c", f"{exports}\n{curl}"], env={"PATH": os.environ["PATH"]}, capture_output=True, text=True
    )
    assert (shell.stdout.split()[1], shell.stderr) == ("204", "")
    assert stage.log[-1][0].key == OTHER


def test_running_a_rule_again_shows_its_failure_then_its_fix_and_keeps_the_first_report(stage):
    stage.serve(sets("metadata.ragCitations.0.similarity", 89))
    first = stage.run("--only", "responses.shape,knowledge", "--timeout", 77)
    [command] = {line for line in copyable(stage.out, "rerun") if "--only responses.shape" in line}
    assert "--timeout 77" in command

    assert gate(command) == 1
    assert "responses.shape" in outcomes(read_run(stage.out / "rerun"), "failed")
    stage.serve()
    assert gate(command) == 0
    assert read_run(stage.out) == first


def test_fuzzing_again_finds_the_same_fault(stage):
    stage.serve(header("ratelimit-limit", "many"))  # on every reply, so the first scenario finds it
    first = stage.run("--max-time", 1, "--seed", 1, command="fuzz")
    assert gate(copyable(stage.out, "rerun")[0]) == 1
    assert first.findings[0].id in [finding.id for finding in read_run(stage.out / "rerun").findings]


def test_appending_every_fixture_line_leaves_no_rule_untested(stage, monkeypatch, capsys):
    complete = stage.target
    stage.keep_only_the_minimum()
    path = stage.folder / "target.yaml"
    assert stage.run().verdict == "partial"
    lines, [run_again] = copyable(stage.out, "fixture"), copyable(stage.out, "step")
    minimal = path.read_text()

    path.write_text(minimal + next(line for line in lines if line.startswith("minds.forbidden")))
    assert gate(run_again) == 2
    assert "minds.forbidden" in capsys.readouterr().err

    path.write_text(minimal + "\n".join(filled_in(line, complete, monkeypatch) for line in lines))
    assert gate(run_again) == 0
    rerun = read_run(stage.out / "rerun")
    assert not outcomes(rerun, "failed", "blocked", "untested")


def test_a_user_without_a_target_file_gets_one_and_adds_a_fixture(stage, monkeypatch, capsys):
    monkeypatch.setenv("MINDS_API_KEY", OWNER)
    assert main(["run", "--base-url", stage.url, "--mind-id", ADA, "--profile", "free", "--out", str(stage.out)]) == 0
    init, run_with_it = copyable(stage.out, "step")
    [line] = [line for line in copyable(stage.out, "fixture") if line.startswith("accounts.other:")]
    assert init in capsys.readouterr().out

    assert gate(init) == 0
    path = stage.folder / "target.yaml"
    path.write_text(path.read_text().replace(f"# {line}", filled_in(line, stage.target, monkeypatch)))
    assert gate(run_with_it) == 0
    assert "chats.delete.foreign" in outcomes(read_run(stage.out), "passed")


def test_declaring_a_fixture_unsupported_makes_its_rules_inapplicable(stage):
    del stage.target["models"]["retired"]
    lacking = outcomes(stage.run("--only", "models"), "untested")
    assert "<code>unsupported</code>" in (stage.out / "report.html").read_text()
    stage.target["unsupported"] = ["models.retired"]
    [rule] = outcomes(stage.run("--only", "models"), "inapplicable")
    assert rule in lacking


def test_removing_a_stale_entry_turns_the_gate_green(stage, capsys):
    baseline = stage.folder / "baseline.yaml"
    options = "--only", "chats.delete.foreign", "--baseline", baseline
    stage.serve(answers(404, 403, DELETE)).run(*options, "--write-baseline")
    assert stage.serve().run(*options).exit_code == 1
    [rule] = re.findall(r"(\S+) passes now; remove it from the baseline", capsys.readouterr().out)

    document = yaml.safe_load(baseline.read_text())
    del document["known"][rule]
    baseline.write_text(yaml.safe_dump(document))
    assert stage.run(*options).exit_code == 0
