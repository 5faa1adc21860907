"""Marks that put a test in a profile, or run it once for each kind of chat, route or fixture."""

import pytest

from minds_conformance.runner.marks import case, profile

free = profile("free")  # a correct server generates nothing for it
quick = profile("quick")  # the default; for a test in a module that is `free`
full = profile("full")

MULTI = case("multi", "minds.second")
STUDY = case("study", "audiences.default")
STREAM = case("stream", "streaming")

each_kind = pytest.mark.parametrize("kind", ["single", MULTI, STUDY])
each_mind_kind = pytest.mark.parametrize("kind", ["single", MULTI])
each_group_kind = pytest.mark.parametrize("kind", [MULTI, STUDY])
each_generating_route = pytest.mark.parametrize("route", ["completion", "chat"])


def each_fixture(*keys: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("key", [case(key, key) for key in keys])
