from itertools import islice

import pytest
from msgspec import convert
from msgspec.structs import replace

from minds_conformance.client.api import Api
from minds_conformance.client.session import Session
from minds_conformance.fuzz.campaign import Campaign
from minds_conformance.fuzz.cases.drawing import hypothesis_confined_to
from minds_conformance.fuzz.cases.schedule import schedule
from minds_conformance.settings import settings_for
from minds_conformance.target import Target

HOUR = 3600


@pytest.fixture
def open_session(stage):
    return lambda **changes: Session(replace(settings_for(convert(stage.target, Target)), **changes))


@pytest.fixture
def campaign(stage, open_session):
    """Fuzzes the stage with these cases, or with that many from the schedule. The clock plays no part."""

    def run(cases, **settings):
        session = open_session(**settings)
        with hypothesis_confined_to(stage.folder):
            chosen = islice(schedule(Api.of(session)), cases) if isinstance(cases, int) else cases
            return Campaign(session, HOUR).run(chosen)

    return run
