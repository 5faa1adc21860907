"""The order in which tests run."""

from itertools import groupby, zip_longest

import pytest

from minds_conformance.runner.marks import marks_of
from minds_openapi.catalogue import catalogue


def musts_first(items: list[pytest.Item]) -> list[pytest.Item]:
    """A SHOULD that needs many tries must not use up the generations that the verdict depends on."""
    return sorted(items, key=_is_should)


def for_workers(items: list[pytest.Item]) -> list[pytest.Item]:
    """Orders tests so that few workers wait for a slow target at the end: the lengthy ones go first."""
    lengths = {item: mark.args[0] for item in items if (mark := item.get_closest_marker("lengthy"))}
    lengthy = [item for item in lengths if lengths[item]]
    lengthy.sort(key=lengths.__getitem__, reverse=True)
    readers = [item for item in lengths if not lengths[item]]
    short = musts_first(_files_in_turn([item for item in items if item not in lengths]))
    # pytest-xdist hands each worker two neighbouring tests at a time: one long, one short.
    ordered = []
    for pair in zip_longest(lengthy, short):
        ordered += [item for item in pair if item]
    return ordered + readers


def _files_in_turn(items: list[pytest.Item]) -> list[pytest.Item]:
    """Spreads each file's tests evenly. Neighbours tend to share a reply, and would wait for each other."""
    progress = {}
    for _, group in groupby(items, key=lambda item: item.path):
        tests = list(group)
        for position, item in enumerate(tests):
            progress[item] = (position + 0.5) / len(tests)
    return sorted(items, key=progress.__getitem__)


def _is_should(item: pytest.Item) -> bool:
    marks = marks_of(item)
    return marks is not None and catalogue()[marks.rule].level == "SHOULD"
