"""Hypothesis as a seeded source of values. No request is sent from inside it."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

BATCH = 20  # small, since the clock is not looked at while one is drawn


@contextmanager
def hypothesis_confined_to(out: Path) -> Iterator[None]:
    home = storage_directory(intent_to_write=False).home_directory
    # Hypothesis mixes in literals from whichever modules are loaded, and a seed would then not repeat its cases.
    no_literals = patch.object(providers, "_get_local_constants", Constants, create=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".fuzz-") as folder, no_literals:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(home)


def endless(strategy: SearchStrategy[T], seed: str) -> Iterator[T]:
    for number in itertools.count():
        # Every batch opens with the same simplest value.
        yield from _batch(strategy, f"{seed} {number}")[min(number, 1) :]


def _batch(strategy: SearchStrategy[T], seed: str) -> list[T]:
    drawn: list[T] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=BATCH,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def collect(value: T) -> None:
        drawn.append(value)

    collect()
    return drawn
