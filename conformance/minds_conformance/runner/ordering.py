"""The order in which workers take tests, so that few of them wait for a slow target."""

from itertools import groupby, zip_longest

import pytest


def for_workers(items: list[pytest.Item]) -> list[pytest.Item]:
    """Lengthy tests go first. Neighbours in a file tend to share a reply, so the files take turns."""
    lengths = {item: mark.args[0] for item in items if (mark := item.get_closest_marker("lengthy"))}
    files = [list(group) for _, group in groupby((item for item in items if item not in lengths), lambda i: i.path)]
    spread = {item: (at + 0.5) / len(file) for file in files for at, item in enumerate(file)}
    # pytest-xdist hands each worker two neighbouring tests at a time: one long, one short.
    longest = sorted((item for item in lengths if lengths[item]), key=lambda item: -lengths[item])
    pairs = zip_longest(longest, sorted(spread, key=spread.__getitem__))
    return [item for pair in pairs for item in pair if item] + [item for item in lengths if not lengths[item]]
