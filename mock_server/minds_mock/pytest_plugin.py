"""The `minds` fixture. pytest loads this in every run, so the mock is imported only when a test asks for it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from minds_mock.testing import MockServer, Sandbox


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("minds_fixtures", "a fixtures file for the Minds mock, relative to the configuration file")


@pytest.fixture(scope="session")
def minds_server(pytestconfig: pytest.Config) -> Iterator[MockServer]:
    """The Minds mock: one server for each test process."""
    from minds_mock.testing import BadFile, MockServer

    fixtures = pytestconfig.getini("minds_fixtures")
    folder = pytestconfig.inipath.parent if pytestconfig.inipath else pytestconfig.rootpath
    try:
        server = MockServer(folder / fixtures if fixtures else None)
    except BadFile as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    with server:
        yield server


@pytest.fixture
def minds(minds_server: MockServer) -> Iterator[Sandbox]:
    """A fresh sandbox of the Minds mock. Point the client under test at its `base_url` with its `api_key`."""
    with minds_server.sandbox() as sandbox:
        yield sandbox
