"""The fixtures of the suite. harness/marks.py lists those that stand for keys of the target file."""

from collections.abc import Iterator
from typing import Any

import pytest

from minds_conformance.client.api import Api
from minds_conformance.client.session import Session
from minds_conformance.harness import plugin
from minds_conformance.harness.marks import ACCOUNT_FIXTURES, TARGET_FIXTURES
from minds_conformance.suite.support import facts, watchers  # noqa: F401 - importing them registers them
from minds_conformance.suite.support.chats import Chat, open_chat
from minds_conformance.target import Target


def pytest_configure(config: pytest.Config) -> None:
    plugin.configure(config)


@pytest.fixture(autouse=True)
def session(request: pytest.FixtureRequest) -> Iterator[Session]:
    """Deletes each test's chats as it ends, so a run holds only a few at a time."""
    session = request.config.stash[plugin.SESSION]
    facts.chance.seed(f"{session.settings.seed}/{request.node.name}")
    yield session
    session.clean_up_fresh()


@pytest.fixture
def target(session: Session) -> Target:
    return session.settings.target


@pytest.fixture
def owner(session: Session) -> Api:
    return session.api("owner")


@pytest.fixture
def chat(owner: Api) -> Chat:
    """A new chat with the default Mind."""
    return open_chat(owner)


def _account_fixture(name: str) -> Any:
    return pytest.fixture(name=name)(lambda session: session.api(name))


def _target_fixture(name: str, key: str) -> Any:
    return pytest.fixture(name=name)(lambda target: target[key])


globals().update({name: _account_fixture(name) for name in ACCOUNT_FIXTURES})
globals().update({name: _target_fixture(name, key) for name, key in TARGET_FIXTURES.items()})
