"""Runs one test, and starts it over on fresh chats when the network, and not the target, may be at fault."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Recording, Session
from minds_conformance.errors import Blocked, Breach, NetworkError, OutOfBudget, RunStopped, SetUpFailed, Timeout

MAX_ATTEMPTS = 10
# How often a test may end in each way before that is its outcome.
MAX_LOSSES = 4  # of the same request, which is then no longer chance
MAX_TIMEOUTS = 2
MAX_DOUBTFUL_FAILURES = 3


class Attempt(NamedTuple):
    error: Exception | None
    recording: Recording
    clean_up: list[Reply]


def attempt_test(session: Session, name: str, test: Callable[[], object]) -> list[Attempt]:
    """All attempts. The last one counts."""
    attempts: list[Attempt] = []
    endings: Counter[str] = Counter()
    while True:
        attempt = _attempt(session, f"{name}/{len(attempts)}", test)
        if attempts and _cannot_be_repeated(attempts[-1], attempt):
            return attempts
        attempts.append(attempt)
        ending, limit = _ending(attempt)
        endings[ending] += 1
        if endings[ending] >= limit or len(attempts) == MAX_ATTEMPTS:
            return attempts
        if not isinstance(attempt.error, NetworkError):
            for key in attempt.recording.doubtful_results:
                session.state.shared.retract(key)


def _attempt(session: Session, name: str, test: Callable[[], object]) -> Attempt:
    error = None
    with session.seeded(name), session.recording() as recording:
        try:
            test()
        except Exception as raised:
            error = raised
    # After each test, so that a run holds only a few chats at a time.
    with session.recording() as clean_up:
        session.clean_up_fresh()
    return Attempt(error, recording, clean_up.replies)


def _ending(attempt: Attempt) -> tuple[str, int]:
    """Names the way in which an attempt ended, and says how often a test may end so. Each lost request is a way."""
    error = attempt.error
    if isinstance(error, Timeout):
        return "timeout", MAX_TIMEOUTS
    if isinstance(error, NetworkError):
        return f"lost request {len(attempt.recording.replies)}", MAX_LOSSES
    if not isinstance(error, Breach | Blocked) or isinstance(error, OutOfBudget | RunStopped):
        return "final", 1
    if attempt.recording.met_network_error or _blames_transient_reply(error):
        return "doubtful failure", MAX_DOUBTFUL_FAILURES
    return "final", 1


def _blames_transient_reply(error: Breach | Blocked) -> bool:
    blamed = [error, *error.others] if isinstance(error, Breach) else [error]
    return any(each.reply and each.reply.is_transient for each in blamed)


def _cannot_be_repeated(earlier: Attempt, later: Attempt) -> bool:
    """A breach can use up what its test needs, such as an allowance. Then it stands."""
    if not isinstance(earlier.error, Breach) or _blames_transient_reply(earlier.error):
        return False
    return isinstance(later.error, SetUpFailed) and not _blames_transient_reply(later.error)
