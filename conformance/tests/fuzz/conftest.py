import pytest
from msgspec import convert
from msgspec.structs import replace

from minds_conformance.client import recovery
from minds_conformance.client.session import Session
from minds_conformance.client.state import new_state
from minds_conformance.fuzz import confirmation
from minds_conformance.fuzz.campaign import Campaign
from minds_conformance.preflight import preflight
from minds_conformance.settings import settings_for
from minds_conformance.target import Target


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(confirmation, "CONTROL_PAUSES", [0] * len(confirmation.CONTROL_PAUSES))
    monkeypatch.setattr(recovery, "BACKOFF", [0] * len(recovery.BACKOFF))


@pytest.fixture
def announced():
    return []


@pytest.fixture
def open_session(stage, announced):
    def open_session(**changes):
        settings = replace(settings_for(convert(stage.target, Target)), **changes)
        return Session(settings, new_state(settings.max_generations, announced.append))

    return open_session


@pytest.fixture
def campaign(stage, open_session):
    """Fuzzes the stage behind `tamper` with these scenarios. The preflight sees the stage as it was before."""

    def run(sweeps=(), search=(), tamper=None, around=lambda app: app, max_time=3600, **settings):
        session = open_session(**settings)
        preflight(session)
        stage.serve(tamper, around)
        result = Campaign(session, max_time).run(list(sweeps), search)
        assert not stage.crashes
        return result

    return run
