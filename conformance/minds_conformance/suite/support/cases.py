"""Runs a test once for each kind of chat, route or fixture."""

import pytest

from minds_conformance.runner.marks import case

_MULTI, _STUDY = case("multi", "minds.second"), case("study", "audiences.default")
each_kind = pytest.mark.parametrize("kind", ["single", _MULTI, _STUDY])
each_mind_kind = pytest.mark.parametrize("kind", ["single", _MULTI])
each_generating_route = pytest.mark.parametrize("route", ["completion", "chat"])


def each_fixture(*keys: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("key", [case(key, key) for key in keys])
