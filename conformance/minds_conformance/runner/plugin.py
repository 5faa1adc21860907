"""Connects a pytest run of the suite to a target: the gate's, a worker's, or one named by MINDS_TARGET."""

import logging
import os
import pickle
import secrets
import signal
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from minds_conformance.client.session import Session
from minds_conformance.client.state import connect_state
from minds_conformance.client.status import INTERRUPTED, RunStatus
from minds_conformance.errors import Blocked, UsageError
from minds_conformance.evidence.records import Evidence
from minds_conformance.preflight import preflight
from minds_conformance.runner.marks import MARKERS
from minds_conformance.runner.recorder import Recorder
from minds_conformance.settings import settings_for
from minds_conformance.signals import handle_signals, interrupt, on_signal
from minds_conformance.target_file import read_target
from minds_openapi.yaml_file import BadFile
from minds_reports.text import printable

SESSION = pytest.StashKey[Session]()
WORKER_INPUT = "minds_conformance"
POLL = 0.2  # seconds


def configure(config: pytest.Config) -> None:
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)
    if config.option.collectonly:
        return
    logging.getLogger("httpcore").setLevel(logging.WARNING)  # its debug log shows headers, where a key may be echoed
    if SESSION not in config.stash:
        closing = ExitStack()
        config.add_cleanup(closing.close)
        handed = getattr(config, "workerinput", {}).get(WORKER_INPUT)
        config.stash[SESSION] = _worker_session(handed, closing) if handed else _own_session(closing)
    config.pluginmanager.register(Recorder(config.stash[SESSION]))
    if config.getoption("allure_report_dir", None):
        config.pluginmanager.import_plugin("minds_conformance.runner.allure_labels")


def _worker_session(handed: bytes, closing: ExitStack) -> Session:
    settings, address = pickle.loads(handed)
    session = Session(settings, connect_state(address))
    _follow_interruption(session.state.status, closing)
    closing.callback(session.wait_for_creations)
    return session


def _follow_interruption(status: RunStatus, closing: ExitStack) -> None:
    """Interrupts a worker once, when the gate is interrupted. A signal may reach both of them, or the gate alone."""
    is_due = threading.Event()
    is_over = threading.Event()

    def interrupt_if_due() -> None:
        if is_due.is_set() and not is_over.is_set():
            is_over.set()
            interrupt()

    def watch() -> None:
        with suppress(EOFError, OSError):  # the gate has ended
            while not is_over.wait(POLL):
                if status.stop_reason() == INTERRUPTED:
                    is_due.set()
                    os.kill(os.getpid(), signal.SIGINT)

    handle_signals(interrupt_if_due)  # for good, as a signal may still be on its way when the worker ends
    closing.callback(is_over.set)
    threading.Thread(target=watch, daemon=True).start()


def _own_session(closing: ExitStack) -> Session:
    path = os.environ.get("MINDS_TARGET")
    if not path:
        raise pytest.UsageError("set MINDS_TARGET to the path of a target file")
    try:
        session = Session(replace(settings_for(read_target(Path(path))), seed=secrets.randbelow(10**6)))
    except (BadFile, UsageError) as error:
        raise pytest.UsageError(printable(str(error))) from None
    closing.enter_context(on_signal(interrupt))
    closing.callback(_clean_up, session)
    try:
        preflight(session)
    except Blocked as cause:
        raise pytest.UsageError(printable(Evidence(session.settings).line(str(cause)))) from None
    return session


def _clean_up(session: Session) -> None:
    with suppress(KeyboardInterrupt):
        session.clean_up_all()
    if leftovers := session.state.chats.leftovers():
        print("chats left on the target:", printable(Evidence(session.settings).redact(", ".join(leftovers))))
