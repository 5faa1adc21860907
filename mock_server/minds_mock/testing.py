"""The mock inside a test process, for any test runner."""

from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Self

from minds_fixtures.loader import load_world
from minds_mock.app import create_app
from minds_mock.control.client import ControlError, Journal, Reply, Sandbox
from minds_mock.errors import ApiError
from minds_mock.server import serve_in_background
from minds_openapi.yaml_file import BadFile

__all__ = ["BadFile", "ControlError", "Journal", "MockServer", "Reply", "Sandbox"]


class MockServer:
    """Serves on a free loopback port, from a thread, for the length of a `with` block."""

    base_url: str

    def __init__(self, fixtures: str | PathLike[str] | None = None, *, seed: int = 0) -> None:
        try:
            self._app = create_app(load_world(Path(fixtures) if fixtures else None), seed)
        except ApiError as error:
            raise BadFile(f"{fixtures}: {error}") from None
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self.base_url = self._running.enter_context(serve_in_background(self._app))
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def sandbox(self, *, seed: int | None = None) -> Sandbox:
        return Sandbox(self.base_url, seed=seed)
