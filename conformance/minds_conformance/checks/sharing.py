"""Lets several rules judge one reply, so that the target generates it once."""

import pickle
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Session
from minds_conformance.errors import Blocked, Breach, NetworkError, RunStopped, Untested

P = ParamSpec("P")
T = TypeVar("T")


class _Result(NamedTuple):
    outcome: Any  # what the function returned or raised
    replies: list[Reply]
    met_network_error: bool


def shared(function: Callable[Concatenate[Api, P], T]) -> Callable[Concatenate[Api, P], T]:
    """Runs once for each set of arguments in a whole run, whichever worker asks first. Failures are shared too."""

    @wraps(function)
    def once(api: Api, /, *arguments: P.args, **named: P.kwargs) -> T:
        session = api.session
        key = f"{function.__module__}.{function.__name__}{(api, arguments, named)!r}"
        if stored := session.state.shared.claim(key):
            result = _reuse(session, stored)
        else:
            result = _make(session, key, lambda: function(api, *arguments, **named))
        is_doubtful = result.met_network_error or any(reply.is_transient for reply in result.replies)
        for recording in session.recordings:
            recording.met_network_error |= result.met_network_error
            if is_doubtful:
                recording.doubtful_results.add(key)
        if isinstance(result.outcome, Exception):
            raise result.outcome
        return cast(T, result.outcome)

    return once


def _make(session: Session, key: str, function: Callable[[], Any]) -> _Result:
    stored = None
    try:
        with session.seeded(key), session.recording() as recording:
            try:
                outcome = function()
            except (NetworkError, RunStopped):
                raise  # no result of the target's, so the next test tries for itself
            except (Breach, Blocked, Untested) as error:
                outcome = error
        result = _Result(outcome, recording.replies, recording.met_network_error)
        stored = pickle.dumps(result)
        return result
    finally:
        session.state.shared.release(key, stored)


def _reuse(session: Session, stored: bytes) -> _Result:
    result: _Result = pickle.loads(stored)
    for reply in result.replies:
        reply.reused = True
    for recording in session.recordings:
        recording.replies += result.replies
    return result
