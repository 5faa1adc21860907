"""The `minds` fixture. pytest loads this in every run, so the rest is imported only when a test asks for it."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from minds_mock.testing import MockServer, Sandbox

_SANDBOX = pytest.StashKey["Sandbox"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("minds_fixtures", "a fixtures file for the Minds mock, relative to the configuration file")
    parser.addini("minds_old_paths", "have the Minds mock serve /sparks, /groups and /panels too", "bool", False)
    parser.addini("minds_allow_unused", "let tests leave scripts and faults of the Minds mock unused", "bool", False)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "minds_allow_unused: this test may leave scripts and faults of `minds` unused")


@pytest.fixture(scope="session")
def minds_server(pytestconfig: pytest.Config) -> Iterator[MockServer]:
    """The Minds mock: one server for each test process."""
    from contextlib import ExitStack

    from minds_mock.testing import MockServer, StartError

    fixtures = pytestconfig.getini("minds_fixtures")
    folder = pytestconfig.inipath.parent if pytestconfig.inipath else pytestconfig.rootpath
    server = MockServer(folder / fixtures if fixtures else None, old_paths=pytestconfig.getini("minds_old_paths"))
    with ExitStack() as running:
        try:
            running.enter_context(server)
        except StartError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        yield server


@pytest.fixture
def minds(minds_server: MockServer, request: pytest.FixtureRequest) -> Iterator[Sandbox]:
    """A fresh sandbox of the Minds mock. Point the client under test at its `base_url` with its `api_key`."""
    with minds_server.sandbox(allow_unused=True) as sandbox:  # the hook below checks, so that the test itself fails
        request.node.stash[_SANDBOX] = sandbox
        yield sandbox


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fails a test that has left a script or a fault unused. If it has failed anyway, that may be the reason."""
    try:
        yield
    except Exception as failure:
        if unused := _unused(item):
            failure.add_note(unused)
        raise
    if unused := _unused(item):
        advice = "If that is intended, pass optional=True, or mark the test with minds_allow_unused."
        pytest.fail(f"{unused}\n{advice}", pytrace=False)


def _unused(item: pytest.Item) -> str:
    """Says what a test has left unused, if it may not."""
    sandbox = item.stash.get(_SANDBOX, None)
    if sandbox is None or item.get_closest_marker("minds_allow_unused") or item.config.getini("minds_allow_unused"):
        return ""
    try:
        sandbox.verify()
    except AssertionError as error:
        return str(error)
    return ""
