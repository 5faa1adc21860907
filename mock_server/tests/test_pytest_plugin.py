"""The fixture as a user gets it: installed, in a pytest process of their own."""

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
