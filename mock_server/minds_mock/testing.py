"""Starts the mock for tests, with any test runner."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from os import PathLike, fspath
from typing import Self

from minds_mock.control.client import ControlError, Journal, Reply, Sandbox, UnusedError

__all__ = ["ControlError", "Journal", "MockServer", "Reply", "Sandbox", "StartError", "UnusedError"]


class StartError(Exception):
    """The mock did not start. The message is what it said, such as the mistake in a fixtures file."""


class MockServer:
    """Runs `minds-mock` on a free loopback port for the length of a `with` block.

    It is a process of its own, so that nothing which a test patches can reach it, and it ends when this one does.
    """

    base_url: str

    def __init__(self, fixtures: str | PathLike[str] | None = None, *, seed: int = 0, old_paths: bool = False) -> None:
        self._command = [sys.executable, "-P", "-m", "minds_mock", "--port=0", "--quiet", "--until-stdin-closes"]
        self._command.append(f"--seed={seed}")
        if fixtures:
            self._command.append(f"--fixtures={fspath(fixtures)}")
        if old_paths:
            self._command.append("--old-paths")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            errors = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
            # In a session of its own, it outlives a Ctrl-C in a debugger.
            process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
            )
            stack.enter_context(process)
            stack.callback(process.kill)  # it has nothing to save
            assert process.stdout is not None
            banner = process.stdout.readline().decode()
            if not banner:
                process.wait()
                errors.seek(0)
                raise StartError(errors.read().strip() or f"minds-mock ended with status {process.returncode}")
            self.base_url = banner.split()[-1]
            self._errors = errors
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._running:
            self._errors.seek(0)
            sys.stderr.write(self._errors.read())  # a traceback, if the mock met a bug

    def sandbox(self, *, seed: int | None = None, allow_unused: bool = False) -> Sandbox:
        return Sandbox(self.base_url, seed=seed, allow_unused=allow_unused)
