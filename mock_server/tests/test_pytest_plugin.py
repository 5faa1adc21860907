"""The fixture as a user gets it: installed, in a pytest process of their own."""

import socket
import subprocess
import sys

import pytest

ISOLATED = """
import httpx, pytest

@pytest.mark.parametrize("number", range(6))
def test_it(minds, number):
    minds.script(str(number), mind="mine")
    url = f"{minds.base_url}/api/v1/minds/{minds.mind_ids['mine']}/completion"
    assert httpx.post(url, headers=minds.headers, json={}).json()["content"] == str(number)
    assert len(minds.journal()) == 1
"""
LEAVES_A_SCRIPT = """
import pytest

def test_by_accident(minds):
    minds.script("Never asked for")

def test_that_fails_because_of_it(minds):
    minds.fail("delay", path="/chats")
    assert minds.journal()

@pytest.mark.minds_allow_unused
def test_on_purpose(minds):
    minds.script("Never asked for")
"""
PATCHES = """
import sys
from unittest.mock import patch
import httpx

def test_it(minds):
    minds.fail("delay", seconds=0.01)
    with patch("asyncio.sleep") as sleep, patch("time.monotonic", return_value=0):
        url = f"{minds.base_url}/api/v1/minds/{minds.mind_id}/completion"
        assert httpx.post(url, headers=minds.headers, json={}).status_code == 200
    sleep.assert_not_called()
    assert not {"uvicorn", "starlette", "jsonschema_rs", "yaml"} & set(sys.modules)
"""
UNUSED = """
import sys

def test_it():
    ours = {name for name in sys.modules if name.startswith("minds_")}
    assert ours == {"minds_mock", "minds_mock.pytest_plugin"}
    assert not {"uvicorn", "starlette", "msgspec", "jsonschema_rs", "yaml"} & set(sys.modules)
"""


@pytest.fixture
def run_pytest(run, tmp_path):
    def run_pytest(tests, fixtures, *options):
        (tmp_path / "test_user.py").write_text(tests)
        (tmp_path / "minds.yaml").write_text(fixtures)
        (tmp_path / "pytest.ini").write_text("[pytest]\nminds_fixtures = minds.yaml\nfilterwarnings = error")
        # By its entry point's name, and without other packages' plugins.
        return run(sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "minds_mock", *options)

    return run_pytest


@pytest.mark.parametrize("options", [[], ["-p", "xdist", "-n", "2"]], ids=["alone", "xdist"])
def test_each_test_has_a_sandbox_of_its_own(run_pytest, options):
    fixtures = "minds: {mine: {id: 2b6e1c0a-5d4f-4a3b-9c8d-7e6f5a4b3c2d, name: Mine}}"
    assert "6 passed" in run_pytest(ISOLATED, fixtures, *options)


def test_a_run_that_does_not_use_it_imports_nothing_heavy(run_pytest):
    assert "1 passed" in run_pytest(UNUSED, "")


def test_a_bad_fixtures_file_is_named(run_pytest):
    with pytest.raises(AssertionError, match=r"minds.yaml, line 1: minds.mine: add the missing key 'id'"):
        run_pytest(ISOLATED, "minds: {mine: {name: Mine}}", "-x")


def test_an_unused_script_fails_its_test_unless_that_opts_out(run_pytest):
    with pytest.raises(AssertionError) as outcome:
        run_pytest(LEAVES_A_SCRIPT, "")
    assert "script-1 was never used" in str(outcome.value)
    assert "a path is matched whole" in str(outcome.value)
    assert "2 failed, 1 passed" in str(outcome.value)
    assert "2 passed" in run_pytest(LEAVES_A_SCRIPT, "", "-o", "minds_allow_unused=true", "-k", "not fails")


def test_the_test_s_process_and_the_server_share_nothing(run_pytest):
    assert "1 passed" in run_pytest(PATCHES, "")


def test_the_server_ends_when_its_parent_is_killed(wait_until):
    parent = "from minds_mock.testing import MockServer\nwith MockServer() as s: print(s.base_url, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", parent], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        port = int(process.stdout.readline().rpartition(b":")[2])
        process.kill()

    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) != 0

    assert wait_until(is_refused)
