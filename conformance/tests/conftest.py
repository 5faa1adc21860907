import os
import subprocess
import sys
from functools import cache

import pytest

from harness_support import Stage
from minds_mock.server import serve_in_background


@pytest.fixture(scope="session")
def _server():
    """One socket for all tests of a process; each test puts its own application behind it."""
    slot = {}

    async def app(scope, receive, send):
        await slot["app"](scope, receive, send)

    with serve_in_background(app) as url:
        yield url, slot


@pytest.fixture
def stage(_server, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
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
