"""The GitHub Action and the snippets of docs/ci.md, as far as they can be tried without the hosted services."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from harness_support.tampering import DELETE
from mutants.slips import ADA, OWNER, answers

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOW, GITLAB, NIGHTLY = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)


def run_gate_step(stage, **inputs):
    """With this environment standing in for the one that the first step installs."""
    values = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | inputs
    step = ACTION["runs"]["steps"][-1]
    env = {name: values[re.search(r"inputs\.(\S+)", source)[1]] for name, source in step["env"].items()}
    (stage.folder / "minds-conformance").symlink_to(sys.prefix)
    files = {name: str(stage.folder / name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    env = {**os.environ, **env, **files, "RUNNER_TEMP": str(stage.folder)}
    return subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=env, cwd=stage.folder).returncode


@pytest.mark.parametrize(
    ("tamper", "code", "verdict"), [(None, 0, "partial"), (answers(200, 204, DELETE), 1, "nonconformant")]
)
def test_the_action_runs_the_gate(stage, tamper, code, verdict):
    inputs = {"base-url": stage.url, "mind-id": ADA, "api-key": OWNER, "args": "--only 'chats.*' --name '$(touch x) y'"}
    assert run_gate_step(stage.serve(tamper), **inputs) == code
    assert (stage.folder / "GITHUB_OUTPUT").read_text() == f"verdict={verdict}\n"
    assert verdict in (stage.folder / "GITHUB_STEP_SUMMARY").read_text().lower()
    assert not (stage.folder / "x").exists()


def test_the_action_has_no_default_target(stage):
    assert run_gate_step(stage) == 2


def test_a_mistyped_option_outputs_no_earlier_verdict(stage):
    stage.run("--only", "auth.missing")
    inputs = {"target": stage.target_file(), "out": str(stage.out), "args": "--stirct"}
    assert run_gate_step(stage, **inputs) == 2
    assert not (stage.folder / "GITHUB_OUTPUT").exists()


def test_the_workflows_pass_actionlint(program, tmp_path):
    action = tmp_path / re.search(r"uses: \./(\S+)", WORKFLOW)[1]
    for folder in (action, tmp_path / ".git", tmp_path / ".github/workflows"):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", action)
    (tmp_path / ".github/workflows/gate.yml").write_text(WORKFLOW)
    (tmp_path / ".github/workflows/nightly.yml").write_text(NIGHTLY)
    linted = subprocess.run([program("actionlint")], cwd=tmp_path, capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")


def run_script(stage, script):
    env = {"STAGING_URL": stage.url, "SERVICE_URL": stage.url, "MIND_ID": ADA, "MINDS_API_KEY": OWNER}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["bash", "-ec", script], env={**env, "PATH": path}, cwd=stage.folder).returncode


def test_the_gitlab_job_writes_the_report_that_it_names(stage):
    (job,) = yaml.safe_load(GITLAB).values()
    assert run_script(stage, job["script"][-1] + " --only auth") == 0
    assert (stage.folder / job["artifacts"]["reports"]["junit"]).exists()


def test_the_nightly_job_fails_on_the_night_of_a_change(stage):
    script = yaml.safe_load(NIGHTLY)["jobs"]["drift"]["steps"][-2]["run"].replace("--profile quick", "--only chats")
    nights = [None, *[answers(200, 204, DELETE)] * 2]
    assert [run_script(stage.serve(tamper), script) for tamper in nights] == [0, 1, 0]
