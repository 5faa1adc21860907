"""What a campaign may still spend: time, generations and the rate window."""

import math
import time

from minds_conformance.client.reply import Reply
from minds_conformance.client.session import MAX_SPEAKERS, Session
from minds_conformance.fuzz.case import COMPLETE

SHRINKING_SHARE = 0.2  # of the time and of the generations
_FOR_REFUSALS = 2  # a request that should be refused costs nothing, but is sent only if it could be paid for
_FOR_A_CHAT = 16  # requests, so that a case can delete its chats without waiting for the next window


class Budget:
    def __init__(self, session: Session, max_time: float) -> None:
        self._session = session
        self._max_time = max_time
        self._deadline = time.monotonic() + max_time
        self._generation_seconds = 0.0
        ceiling = session.settings.max_generations
        self._for_shrinking = 0 if ceiling is None else int(self._generations_left * SHRINKING_SHARE)
        self.plan_is_spent = False
        self.has_room_for_chats = True

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def is_time_to_shrink(self) -> bool:
        return self.seconds_left < self._max_time * SHRINKING_SHARE

    @property
    def _generations_left(self) -> float:
        ceiling = self._session.settings.max_generations
        return math.inf if ceiling is None else ceiling - self._session.state.costs.generations()

    def can_generate(self, voices: int, confirming: bool) -> bool:
        """The search leaves some generations for confirming and shrinking what it finds."""
        kept = _FOR_REFUSALS + (0 if confirming else self._for_shrinking)
        is_large_study = voices > MAX_SPEAKERS and self._generations_left < math.inf
        in_time = self._generation_seconds < self.seconds_left
        return in_time and not (self.plan_is_spent or is_large_study) and self._generations_left - voices >= kept

    def observe(self, reply: Reply) -> None:
        if reply.request.generations and reply.ok:
            self._generation_seconds = reply.seconds
        limit, remaining = reply.number("RateLimit-Limit"), reply.number("RateLimit-Remaining")
        if reply.request.operation != COMPLETE:  # completions may have a window of their own
            self.has_room_for_chats = not limit or remaining is None or remaining >= min(_FOR_A_CHAT, limit // 2)
