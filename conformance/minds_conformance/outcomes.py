"""The ways in which a test, or a command, ends other than well."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minds_conformance.client.reply import Reply


class UsageError(Exception):
    """Bad arguments or a bad file: exit code 2, and no verdict."""


class Breach(Exception):
    """The target broke the rule under test."""

    def __init__(self, expected: str, actual: str, reply: Reply, earlier: Sequence[Reply] = ()) -> None:
        super().__init__(expected, actual, reply, earlier)
        self.expected = expected
        self.actual = actual
        self.reply = reply
        self.earlier = earlier


class Miss(Breach):
    """A breach that a language model can commit by chance, and so gets another try."""


class Blocked(Exception):
    """The rule could not be exercised: a set-up step, the network or the budget got in the way."""

    def __init__(self, reason: str, reply: Reply | None = None) -> None:
        super().__init__(reason)
        self.reply = reply


class OutOfBudget(Blocked):
    """The run's ceiling on generations, or the account's plan, allows no more."""


class Untested(Exception):
    """This target offers no way to exercise the rule."""
