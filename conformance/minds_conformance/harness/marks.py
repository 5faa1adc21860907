"""How a test names its rule, and the fixtures of the target file that it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

from minds_conformance.client.reply import Reply


@dataclass(frozen=True)
class Watcher:
    applies: Callable[[Reply], object]
    check: Callable[[Reply], None]


# pytest fixture: key in the target file. A test needs a key by taking its fixture.
ACCOUNT_FIXTURES = ("other", "exhausted", "metered", "rate_limited", "chat_capped", "no_web_search")
TARGET_FIXTURES = {
    "holder_name": "accounts.owner.name",
    "second_mind": "minds.second",
    "namesake": "minds.namesake",
    "public_mind": "minds.public",
    "forbidden_mind": "minds.forbidden",
    "unready_mind": "minds.not_ready",
    "failing_mind": "minds.failing",
    "restricted": "minds.knowledge_only",
    "audience": "audiences.default",
    "forbidden_audience": "audiences.forbidden",
    "training_audience": "audiences.training",
    "unready_audience": "audiences.not_ready",
    "unpaid_audience": "audiences.unpaid",
    "study_response": "study_response",
    "revoked_chat": "chats.revoked",
    "own_upload": "uploads.own",
    "foreign_upload": "uploads.foreign",
    "retired_model": "models.retired",
    "toolless_model": "models.without_tools",
    "connection": "model_connections.full",
    "text_connection": "model_connections.text_only",
    "failing_connection": "model_connections.failing",
}
_KEYS = TARGET_FIXTURES | {name: f"accounts.{name}" for name in ACCOUNT_FIXTURES}

WATCHERS: dict[str, Watcher] = {}


def requirement(rule: str) -> pytest.MarkDecorator:
    return pytest.mark.requirement(rule)


def needs(*keys: str) -> pytest.MarkDecorator:
    """Keys that no fixture of the test stands for, and the capabilities "recall" and "streaming"."""
    return pytest.mark.needs(*keys)


def lengthy(generations: int) -> pytest.MarkDecorator:
    """A test that waits for about this many generations in a row. Workers start with the longest.

    With 0, it only reads what a lengthy test has shared, and so goes last.
    """
    return pytest.mark.lengthy(generations)


def case(name: str, *keys: str) -> Any:
    """A parameter that needs these keys."""
    return pytest.param(name, marks=needs(*keys))


def watches(rule: str, applies: Callable[[Reply], object]) -> Callable[[Callable[[Reply], None]], Watcher]:
    """Registers a check of a rule on every reply of a run that it applies to, whichever test asked for it."""
    return lambda check: WATCHERS.setdefault(rule, Watcher(applies, check))


def rule_of(item: pytest.Item) -> str | None:
    mark = item.get_closest_marker("requirement")
    return mark.args[0] if mark else None


def needs_of(item: pytest.Item) -> list[str]:
    marked = [key for mark in item.iter_markers("needs") for key in mark.args]
    return sorted({*marked, *(_KEYS[name] for name in getattr(item, "fixturenames", ()) if name in _KEYS)})
