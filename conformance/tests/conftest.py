import os
import subprocess
import sys
from functools import cache

import pytest

from harness_support.stage import Stage, swappable_server


@pytest.fixture(scope="session")
def _server():
    with swappable_server() as server:
        yield server


@pytest.fixture
def stage(_server, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.delenv("GITHUB_OUTPUT", raising=False)
    return Stage(*_server, tmp_path)


@pytest.fixture
def gate_process(stage):
    """Starts the installed command as a user would."""
    started = []
    target_file = cache(stage.target_file)  # written once, as an earlier process may be reading it

    def start(*options, out=None, env=(), cwd=None):
        command = [sys.executable, "-m", "minds_conformance", "run", "--target", target_file()]
        process = subprocess.Popen(
            [*command, "--out", str(out or stage.out), *options],
            env={**os.environ, **dict(env)},
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
