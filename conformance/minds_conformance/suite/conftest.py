"""The pytest fixtures of the suite. A test that takes one runs only if the target file has its key."""

import re
from pathlib import Path

import pytest

from minds_conformance.client.api import Api
from minds_conformance.client.session import Session
from minds_conformance.runner import plugin
from minds_conformance.runner.marks import needing
from minds_conformance.target import (
    Connection,
    Knowledge,
    KnowledgeOnly,
    Override,
    ReadableUpload,
    StudyResponse,
    Target,
    Upload,
)


def pytest_configure(config: pytest.Config) -> None:
    plugin.configure(config)


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Skips a module that has none of the selected rules. For one rule, collecting takes longer than testing."""
    if plugin.SESSION not in config.stash or not collection_path.match("test_*.py"):
        return None
    rules = re.findall(r'@requirement\("(.+)"\)', collection_path.read_text(encoding="utf-8"))
    scope = config.stash[plugin.SESSION].settings.scope
    return None if any(map(scope.selects, rules)) else True


@pytest.fixture
def session(pytestconfig: pytest.Config) -> Session:
    return pytestconfig.stash[plugin.SESSION]


@pytest.fixture
def target(session: Session) -> Target:
    return session.settings.target


@pytest.fixture
def owner(session: Session) -> Api:
    return Api.of(session)


@pytest.fixture(params=needing("accounts.other"))
def other(session: Session) -> Api:
    return Api.of(session, "other")


@pytest.fixture(params=needing("accounts.teammate"))
def teammate(session: Session) -> Api:
    return Api.of(session, "teammate")


@pytest.fixture(params=needing("accounts.exhausted"))
def exhausted(session: Session) -> Api:
    return Api.of(session, "exhausted")


@pytest.fixture(params=needing("accounts.metered"))
def metered(session: Session) -> Api:
    return Api.of(session, "metered")


@pytest.fixture(params=needing("accounts.rate_limited"))
def rate_limited(session: Session) -> Api:
    return Api.of(session, "rate_limited")


@pytest.fixture(params=needing("accounts.chat_capped"))
def chat_capped(session: Session) -> Api:
    return Api.of(session, "chat_capped")


@pytest.fixture(params=needing("accounts.no_web_search"))
def no_web_search(session: Session) -> Api:
    return Api.of(session, "no_web_search")


@pytest.fixture(params=needing("accounts.owner.name"))
def holder_name(target: Target) -> str:
    return target.accounts.owner.name


@pytest.fixture(params=needing("minds.second"))
def second_mind(target: Target) -> str | None:
    return target.minds.second


@pytest.fixture(params=needing("minds.namesake"))
def namesake(target: Target) -> str | None:
    return target.minds.namesake


@pytest.fixture(params=needing("minds.public"))
def public_mind(target: Target) -> str | None:
    return target.minds.public


@pytest.fixture(params=needing("minds.forbidden"))
def forbidden_mind(target: Target) -> str | None:
    return target.minds.forbidden


@pytest.fixture(params=needing("minds.not_ready"))
def unready_mind(target: Target) -> str | None:
    return target.minds.not_ready


@pytest.fixture(params=needing("minds.failing"))
def failing_mind(target: Target) -> str | None:
    return target.minds.failing


@pytest.fixture(params=needing("minds.knowledge_only"))
def restricted(target: Target) -> KnowledgeOnly | None:
    return target.minds.knowledge_only


@pytest.fixture(params=needing("knowledge"))
def knowledge(target: Target) -> Knowledge | None:
    return target.knowledge


@pytest.fixture(params=needing("audiences.default"))
def audience(target: Target) -> str | None:
    return target.audiences.default


@pytest.fixture(params=needing("audiences.forbidden"))
def forbidden_audience(target: Target) -> str | None:
    return target.audiences.forbidden


@pytest.fixture(params=needing("audiences.training"))
def training_audience(target: Target) -> str | None:
    return target.audiences.training


@pytest.fixture(params=needing("audiences.not_ready"))
def unready_audience(target: Target) -> str | None:
    return target.audiences.not_ready


@pytest.fixture(params=needing("audiences.unpaid"))
def unpaid_audience(target: Target) -> str | None:
    return target.audiences.unpaid


@pytest.fixture(params=needing("study_response"))
def study_response(target: Target) -> StudyResponse | None:
    return target.study_response


@pytest.fixture(params=needing("chats.revoked"))
def revoked_chat(target: Target) -> str | None:
    return target.chats.revoked


@pytest.fixture(params=needing("uploads.own"))
def own_upload(target: Target) -> ReadableUpload | None:
    return target.uploads.own


@pytest.fixture(params=needing("uploads.foreign"))
def foreign_upload(target: Target) -> Upload | None:
    return target.uploads.foreign


@pytest.fixture(params=needing("models.retired"))
def retired_model(target: Target) -> str | None:
    return target.models.retired


@pytest.fixture(params=needing("models.without_tools"))
def toolless_model(target: Target) -> Override | None:
    return target.models.without_tools


@pytest.fixture(params=needing("model_connections.full"))
def connection(target: Target) -> Connection | None:
    return target.model_connections.full


@pytest.fixture(params=needing("model_connections.text_only"))
def text_connection(target: Target) -> Connection | None:
    return target.model_connections.text_only


@pytest.fixture(params=needing("model_connections.failing"))
def failing_connection(target: Target) -> Connection | None:
    return target.model_connections.failing
