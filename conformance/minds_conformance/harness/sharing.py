"""Lets several rules judge one reply, so that the target generates it once."""

import pickle
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from minds_conformance.client.api import Api
from minds_conformance.outcomes import Blocked, Breach, Untested

P = ParamSpec("P")
T = TypeVar("T")


def shared(function: Callable[Concatenate[Api, P], T]) -> Callable[Concatenate[Api, P], T]:
    """Runs once for each set of arguments in a whole run, whichever worker asks first. Failures are shared too."""

    @wraps(function)
    def once(api: Api, /, *arguments: P.args, **named: P.kwargs) -> T:
        ledger = api.session.ledger
        key = f"{function.__module__}.{function.__name__}{(api, arguments, named)!r}"
        outcome: T | Exception
        if stored := ledger.claim(key):
            outcome = pickle.loads(stored)
        else:
            outcome = Blocked("the request that this rule shares with others did not finish")
            try:
                outcome = function(api, *arguments, **named)
            except (Breach, Blocked, Untested) as error:
                outcome = error
            finally:
                ledger.publish(key, pickle.dumps(outcome))
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return once
