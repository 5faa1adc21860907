"""A rate limiter that takes the place of the mock's own for the rate-limited account."""

import math
import time

from harness_support.tampering import error
from minds_fixtures.loader import load_world

ACCOUNTS = load_world().accounts
LIMIT = ACCOUNTS["rate_limited"].rate_limit


def limiter(*, window=60, slack=0, cost=1):
    """A fixed window. It serves `slack` more requests than it announces, and counts each `cost` times."""
    ends_at, used = 0, 0

    async def tamper(request, forward):
        nonlocal ends_at, used
        if request.key != ACCOUNTS["rate_limited"].api_key:
            return await forward(request)
        if time.monotonic() > ends_at:
            ends_at, used = time.monotonic() + window, 0
        used += cost
        headers = {"ratelimit-limit": LIMIT, "ratelimit-remaining": max(0, LIMIT - used)}
        if used > LIMIT + slack:
            response = error(request, 429)
            headers["retry-after"] = math.ceil(ends_at - time.monotonic())
        else:
            response = await forward(request.but(key=ACCOUNTS["other"].api_key))
        response.headers.update(headers)
        return response

    return tamper
