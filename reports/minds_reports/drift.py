"""How the shapes of a server's replies differ between two runs.

A difference counts only if neither the model nor the choice of tests can explain it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minds_reports.model import Run, Shape

# The model decides whether these are there at all.
_MODELS_CHOICE = re.compile(r"(\.(metadata|parsed|tool_calls|ragCitations|images)|\[\]\.metadata\.[^.]+)$")
# What is in these may follow from what the model did, so a few replies prove nothing.
_MODELS_OUTPUT = re.compile(r"\.(metadata|outputData)\b")
ENOUGH_SIGHTINGS = 10


class Drift(NamedTuple):
    replies: str  # their kind, such as "sendMessage 200 (Study)"
    what: str
    breaks_clients: bool  # something went or changed; what has only come breaks no client


def find_drift(old: Run, new: Run) -> list[Drift]:
    same_tests = _tests_of(old) == _tests_of(new)
    found = []
    for name in sorted(old.shapes.keys() & new.shapes.keys()):
        before, after = old.shapes[name], new.shapes[name]
        is_repeatable = same_tests and not (before.by_chance or after.by_chance)
        found += [Drift(name, f"{what} went", True) for what in _only_in(before, after, is_repeatable)]
        found += [Drift(name, what, True) for what in _retyped(before, after, is_repeatable)]
        found += [Drift(name, f"{what} came", False) for what in _only_in(after, before, is_repeatable)]
    return found


def _tests_of(run: Run) -> list[tuple[str, bool, list[str]]]:
    return [(result.id, result.outcome == "blocked", result.cases_not_run) for result in run.requirements]


def _only_in(shape: Shape, other: Shape, is_repeatable: bool) -> Iterator[str]:
    """The headers and fields that `other` lacks. Of a nested field that it lacks, only the outermost is named."""
    for name, sightings in shape.headers.items():
        if name not in other.headers and sightings == shape.replies:
            yield f"the header {name}"
    for path, field in shape.fields.items():
        if _lacks(other, path) and (is_repeatable or _is_always_there(path, shape)):
            yield f"{path} ({' or '.join(field.types)})"


def _lacks(shape: Shape, path: str) -> bool:
    """Whether the object that would hold the field is there without it. A list that is empty is only data."""
    if path in shape.fields or path.endswith("[]"):
        return False
    parent = shape.fields.get(_parent(path))
    return path == "$" or (parent is not None and "object" in parent.types)


def _is_always_there(path: str, shape: Shape) -> bool:
    sightings = shape.fields[path].count
    if _MODELS_CHOICE.search(path) or (_MODELS_OUTPUT.search(_parent(path)) and sightings < ENOUGH_SIGHTINGS):
        return False
    # A reply may have metadata only for the sake of one field, which is then in all the metadata there is.
    if path == "$" or _parent(path) == "$.metadata":
        return sightings == shape.replies
    return sightings == shape.fields[_parent(path)].count


def _retyped(before: Shape, after: Shape, is_repeatable: bool) -> Iterator[str]:
    for path, field in before.fields.items():
        if path not in after.fields:
            continue
        old_types, new_types = set(field.types), set(after.fields[path].types)
        if is_repeatable:
            has_changed = old_types != new_types
        else:
            only_ever_null = {"null"} in (old_types, new_types)
            has_changed = old_types.isdisjoint(new_types) and not only_ever_null
        if has_changed:
            yield f"{path} was {' or '.join(field.types)}, and is {' or '.join(sorted(new_types))}"


def _parent(path: str) -> str:
    return path.rpartition(".")[0]
