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
