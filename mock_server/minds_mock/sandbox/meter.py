"""What an account has used: requests in its rate window, and responses and chats on its plan."""

import math

from minds_fixtures.model import Account
from minds_mock.errors import plan_limit, rate_limited
from minds_mock.sandbox.clock import Clock


class Meter:
    def __init__(self, account: Account, clock: Clock) -> None:
        self.account = account
        self.responses = 0
        self.chats = 0
        self._clock = clock
        self._requests = 0
        self._window_end = -math.inf

    def count_request(self) -> int:
        """Returns how many requests are left in the window, or refuses this one."""
        now = self._clock.monotonic()
        if now >= self._window_end:
            self._window_end = now + self.account.rate_window
            self._requests = 0
        if self._requests >= self.account.rate_limit:
            raise rate_limited(math.ceil(self._window_end - now))
        self._requests += 1
        return self.account.rate_limit - self._requests

    def reserve(self, responses: int) -> None:
        self.check_cap("responses", self.account.responses, self.responses, responses)
        self.responses += responses

    def refund(self, responses: int) -> None:
        self.responses = max(0, self.responses - responses)

    def check_cap(self, limit_type: str, cap: int | None, current: int, wanted: int) -> None:
        if cap is not None and current + wanted > cap:
            raise plan_limit(limit_type, self.account.plan, cap, current)
