"""How a test names its rule, its profile, and the keys of the target file that it needs."""

from typing import Any, NamedTuple

import pytest

from minds_conformance.scope import PROFILES, Profile

MARKERS = (
    "requirement(rule): the rule of requirements.yaml that the test checks",
    "needs(*keys): keys of the target file without which it is untested",
    "profile(name): the smallest profile that runs it",
    "lengthy(generations): how many the test waits for in a row",
)


def requirement(rule: str) -> pytest.MarkDecorator:
    return pytest.mark.requirement(rule)


def needs(*keys: str) -> pytest.MarkDecorator:
    """Keys that no pytest fixture of the test stands for, and the capabilities "recall" and "streaming"."""
    return pytest.mark.needs(*keys)


def profile(name: Profile) -> pytest.MarkDecorator:
    """The smallest profile that runs a test. Without this mark it is `quick`; of several, the largest counts."""
    return pytest.mark.profile(name)


def lengthy(generations: int) -> pytest.MarkDecorator:
    """A test that waits for about this many generations in a row. Workers start with the longest.

    With 0, it only reads what a lengthy test has shared, and so goes last.
    """
    return pytest.mark.lengthy(generations)


def case(name: str, *keys: str) -> Any:
    """A test's parameter that needs these keys."""
    return pytest.param(name, marks=needs(*keys))


class _Needed(NamedTuple):
    key: str


def needing(key: str) -> list[Any]:
    """The `params` of a pytest fixture that stands for a key. Each test that takes the fixture then needs the key."""
    return [pytest.param(_Needed(key), id="")]


class Marks(NamedTuple):
    """What a test's marks say."""

    rule: str
    case: str  # the names of its parameters, such as "multi-chunked"
    needs: list[str]
    profile: Profile


def marks_of(item: pytest.Item) -> Marks | None:
    """None for a test that is no part of the suite."""
    rule = item.get_closest_marker("requirement")
    if rule is None:
        return None
    parameters = item.name.partition("[")[2].removesuffix("]")
    keys = {key for mark in item.iter_markers("needs") for key in mark.args}
    if callspec := getattr(item, "callspec", None):
        keys |= {value.key for value in callspec.params.values() if isinstance(value, _Needed)}
    profiles: list[Profile] = [mark.args[0] for mark in item.iter_markers("profile")]
    return Marks(
        rule=rule.args[0],
        case="-".join(filter(None, parameters.split("-"))),
        needs=sorted(keys),
        profile=max(profiles or ["quick"], key=PROFILES.index),
    )
