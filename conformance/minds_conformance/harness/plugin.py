"""Connects a pytest run of the suite to a target: the gate's, a worker's, or one named by MINDS_TARGET."""

import logging
import os
import pickle
import secrets
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from minds_conformance.client import ledger
from minds_conformance.client.evidence import Evidence
from minds_conformance.client.interrupts import interruptible
from minds_conformance.client.session import Session
from minds_conformance.harness.preflight import preflight
from minds_conformance.harness.recorder import Recorder
from minds_conformance.outcomes import Blocked, UsageError
from minds_conformance.settings import settings_for
from minds_conformance.target import Target
from minds_openapi.yaml_file import BadFile, read_yaml
from minds_reports.text import printable

SESSION = pytest.StashKey[Session]()
WORKER_INPUT = "minds_conformance"


def configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "requirement(rule): the rule of requirements.yaml that the test checks")
    config.addinivalue_line("markers", "needs(*keys): keys of the target file without which it is untested")
    config.addinivalue_line("markers", "lengthy(generations): how many the test waits for in a row")
    if config.option.collectonly:
        return
    logging.getLogger("httpcore").setLevel(logging.WARNING)  # its debug log shows headers, where a key may be echoed
    if SESSION not in config.stash:
        closing = ExitStack()
        config.add_cleanup(closing.close)
        handed = getattr(config, "workerinput", {}).get(WORKER_INPUT)
        config.stash[SESSION] = _worker_session(handed, closing) if handed else _own_session(closing)
    config.pluginmanager.register(Recorder(config.stash[SESSION]))


def _worker_session(handed: bytes, closing: ExitStack) -> Session:
    settings, address = pickle.loads(handed)
    closing.enter_context(interruptible(lambda: None))
    return Session(settings, ledger.connect(address))


def _own_session(closing: ExitStack) -> Session:
    path = os.environ.get("MINDS_TARGET")
    if not path:
        raise pytest.UsageError("set MINDS_TARGET to the path of a target file")
    try:
        session = Session(replace(settings_for(read_yaml(Path(path), Target)), seed=secrets.randbelow(10**6)))
    except (BadFile, UsageError) as error:
        raise pytest.UsageError(printable(str(error))) from None
    closing.enter_context(interruptible(session.ledger.stop))
    closing.callback(_clean_up, session)
    try:
        preflight(session)
    except Blocked as cause:
        raise pytest.UsageError(printable(Evidence(session.settings).line(str(cause)))) from None
    return session


def _clean_up(session: Session) -> None:
    with suppress(KeyboardInterrupt):
        session.clean_up()
    if leftovers := session.ledger.leftovers():
        print("chats left on the target:", printable(Evidence(session.settings).redact(", ".join(leftovers))))
