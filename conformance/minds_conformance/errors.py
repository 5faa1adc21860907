"""The exceptions of the gate.

* UsageError          bad arguments or a bad file
* Breach              the rule is `failed`
  + Miss              ... in a way that chance can explain
* Blocked             the rule is `blocked`
  + SetUpFailed
  + Unanswered
  + NetworkError
    - Unreachable
    - Timeout
  + OutOfBudget
  + RunStopped
* Untested            the rule is `untested`
"""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minds_conformance.client.reply import Reply
    from minds_conformance.client.request import Request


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
        self.others: list[Breach] = []  # further breaches that the same test found
        self.rest_blocked_by: Blocked | None = None  # what kept that test from checking more


class Miss(Breach):
    """A breach that can happen by chance, such as a language model's, and so gets another try."""


class Blocked(Exception):
    """The rule could not be exercised."""

    def __init__(self, reason: str, reply: Reply | None = None) -> None:
        super().__init__(reason)
        self.reply = reply


class SetUpFailed(Blocked):
    """The target got a step wrong that the test relies on. Another rule is about that step."""


class Unanswered(Blocked):
    """The model does not answer this kind of question, even with the answer before it."""


class NetworkError(Blocked):
    """The request or its reply was lost, or a gateway answered in the API's place. It may have run."""

    request: Request | None = None  # set by the session's transports


class Unreachable(NetworkError):
    """No connection was made, so the target has not seen the request."""


class Timeout(NetworkError):
    """No complete reply came in time."""


class OutOfBudget(Blocked):
    """The run's ceiling on generations, or the account's plan, allows no more."""


class RunStopped(Blocked):
    """Nothing more is sent: the run was interrupted, a key stopped working, or the target went down."""


class Untested(Exception):
    """This target offers no way to exercise the rule."""


def describe_crash(error: BaseException, with_message: bool = True) -> str:
    """Says where in this project an unexpected exception came from. Its message may hold a secret."""
    package = Path(__file__).parent
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in frames if package in Path(frame.filename).parents]
    place = "an unknown place"
    if own_frames:
        place = f"{Path(own_frames[-1].filename).relative_to(package)}, line {own_frames[-1].lineno}"
    return f"a bug in minds-conformance at {place}: {repr(error) if with_message else type(error).__name__}"
