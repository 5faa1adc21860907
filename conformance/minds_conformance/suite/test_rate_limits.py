"""Another run may be using the same account, a window may end at any moment, and a gateway may add a stray 429."""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pytest

from minds_conformance.checks.chats import Chat, asker, on_every_route, open_chat
from minds_conformance.checks.expect import as_set_up, eventually, expect, given, separately
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.replies import plain_completion
from minds_conformance.checks.responses import RESPONSE_CHECKS, expect_rate_headers, rate_numbers
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach, Miss
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import free, quick
from minds_conformance.suite.support.intruders import as_intruder, each_intruder
from minds_conformance.suite.support.samples import check_samples

pytestmark = free

MAX_LIMIT = 20  # what a target file promises of accounts.rate_limited
WINDOW = 60
SHORT_WAIT = 3  # a Retry-After that is worth trying out
STREAK = 3  # 429s in a row that show a window to be used up


def _probe(api: Api) -> Reply:
    """Counts as a request and has no effect."""
    return api.delete_chat(unknown_id())


def _remaining(reply: Reply) -> int | None:
    return rate_numbers(reply)[1]


def _use_up(account: Api) -> list[Reply]:
    """Requests until the 429s come. The allowance covers a window that ends midway."""
    replies: list[Reply] = []
    while len(replies) < 2 * MAX_LIMIT + 3 * STREAK:
        replies.append(_probe(account.using(waits_out_429=False)))
        given(replies[-1], "the key of accounts.rate_limited").that(replies[-1].status != 401, "no 401", "401")
        if [reply.status for reply in replies[-STREAK:]] == [429] * STREAK:
            return replies
    limit = rate_numbers(replies[-1])[0] or 0
    given(replies[-1]).that(limit <= MAX_LIMIT, f"a limit of {MAX_LIMIT} or less", f"RateLimit-Limit: {limit}")
    raise Breach(f"429 within {len(replies)} requests", f"status {replies[-1].summary}", replies[-1], replies[:-1])


used_up = shared(_use_up)


def _expect_exact(replies: list[Reply]) -> None:
    served = [reply for reply in replies if reply.status != 429]
    verifier = expect(replies[-1]).after(*served)
    verifier.status(429)
    for earlier, later in pairwise(served):
        holds = _remaining(earlier) != 0 or _remaining(later) != 0
        expect(later).after(*served).that(holds, "429 once RateLimit-Remaining is 0", f"status {later.summary}")
    counts = [count for count in map(_remaining, served) if count is not None]
    steps = {before - after for before, after in pairwise(counts) if before > after}
    if not counts or len(steps) > 1:  # uneven steps show that someone else was using the account too
        return
    limit, remaining = rate_numbers(served[-1])
    verifier.that((limit or 0) <= MAX_LIMIT, "the account's own limit in RateLimit-Limit", str(limit))
    verifier.that(remaining == 0, "no 429 while requests remain", f"429 after RateLimit-Remaining: {remaining}", Miss)
    verifier.that(steps <= {1}, "each request to count once", f"steps of {sorted(steps)}", Miss)


@requirement("rate.headers")
def test_successes_have_the_headers(owner: Api) -> None:
    check_samples(owner, "rate.headers")


@requirement("rate.headers")
def test_the_numbers_stay_valid_at_the_limit(rate_limited: Api) -> None:
    with as_set_up():
        replies = used_up(rate_limited)
    for reply in filter(RESPONSE_CHECKS["rate.headers"].applies, replies):
        expect_rate_headers(reply)


@requirement("rate.headers-on-errors")
def test_errors_have_the_headers(owner: Api) -> None:
    check_samples(owner, "rate.headers-on-errors")


@requirement("rate.headers-on-errors")
def test_a_429_has_the_headers(rate_limited: Api) -> None:
    with as_set_up():
        refusal = used_up(rate_limited)[-1]
    expect_rate_headers(refusal)
    expect(refusal).that(_remaining(refusal) == 0, "RateLimit-Remaining: 0", str(_remaining(refusal)))


@requirement("rate.counts-down")
@pytest.mark.parametrize("route", ["create", "note", "delete"])
def test_remaining_counts_down(owner: Api, route: str) -> None:
    def attempt(_: int) -> None:
        chats = [open_chat(owner) for _ in range(2)]
        requests: dict[str, Callable[[Chat], Reply]] = {
            "create": lambda _: owner.create_chat({"mindId": owner.mind}),
            "note": Chat.note,
            "delete": Chat.delete,
        }
        first = given(requests[route](chats[0])).succeeded().reply
        second = given(requests[route](chats[1])).succeeded().reply
        before, after = _remaining(first), _remaining(second)
        given(second).that(before is not None and after is not None, "RateLimit-Remaining", "none")
        lower = (after or 0) < (before or 0)
        expect(second).after(first).that(lower, "a lower RateLimit-Remaining", f"{before}, then {after}", Miss)

    eventually(attempt)


@requirement("rate.enforced")
def test_a_used_up_window_refuses_every_operation(rate_limited: Api) -> None:
    """Several instances may each have a window, and a bucket may refill, so each retry uses the account up anew."""
    used_up(rate_limited)
    hasty = rate_limited.using(waits_out_429=False)

    def attempt(route: str, send: Callable[[], Reply], number: int) -> None:
        earlier = _use_up(rate_limited) if number else []
        reply = send()
        is_missing_route = reply.request.method == "GET" and reply.status == 404 and _remaining(reply) is None
        holds = reply.outcome == 429 or is_missing_route
        expect(reply, route).after(*earlier).that(holds, "status 429", f"status {reply.summary}", Miss)

    requests = on_every_route(hasty)
    if rate_limited.session.settings.target["streaming"]:
        requests["a stream"] = asker(hasty, "stream", unknown_id())
    with separately() as check:
        for route, send in requests.items():
            with check():
                eventually(partial(attempt, route, send))


@requirement("rate.exact")
def test_the_limit_is_the_announced_one(rate_limited: Api) -> None:
    with as_set_up():
        replies = used_up(rate_limited)
    try:
        _expect_exact(replies)
    except Miss:
        # Another run may have taken the rest. In a fresh window, the jitter keeps the two apart.
        time.sleep(min(replies[-1].retry_after or WINDOW, WINDOW) + random.SystemRandom().uniform(0.1, 1.5))
        _expect_exact(_use_up(rate_limited))


@requirement("rate.retry-after")
def test_retry_after_points_at_the_end_of_the_window(rate_limited: Api) -> None:
    with as_set_up():
        replies = used_up(rate_limited)
    refusal = replies[-1]
    header = refusal.header("Retry-After") or "no Retry-After"
    wait = refusal.retry_after
    is_valid = wait is not None and wait <= WINDOW + 2 and "." not in header
    expect(refusal).after(*replies).that(is_valid, f"Retry-After: at most {WINDOW} whole seconds, or a date", header)
    if wait is None or wait > _affordable_wait(rate_limited):
        return

    def attempt(_: int) -> None:
        earlier = _use_up(rate_limited)
        announced = earlier[-1].retry_after or 0
        if announced > _affordable_wait(rate_limited):
            return  # a new window has begun
        time.sleep(announced + 1)  # either form is rounded to a second
        reply = _probe(rate_limited.using(waits_out_429=False))
        # A long wait is a new window, which another run has used up already.
        holds = reply.status != 429 or (reply.retry_after or 0) > WINDOW / 2
        expect(reply).after(*earlier).that(holds, "no 429 after waiting for Retry-After", "429 again", Miss)

    eventually(attempt)


def _affordable_wait(api: Api) -> float:
    """Returns the seconds that the reset is worth waiting for. Beside a real model, a minute is little."""
    if not api.session.settings.scope.includes("full"):
        return SHORT_WAIT
    return SHORT_WAIT + 40 * plain_completion(api.as_account("owner")).seconds


@requirement("rate.per-account")
@each_intruder
def test_one_accounts_requests_do_not_count_for_another(owner: Api, key: str, public_mind: str) -> None:
    other = as_intruder(owner, key)
    burst = 8

    def attempt(_: int) -> None:
        chat = open_chat(other)
        first = given(chat.note()).succeeded().reply
        between = [_probe(owner) for _ in range(burst)]
        second = given(chat.note()).succeeded().reply
        drop = (_remaining(first) or 0) - (_remaining(second) or 0)
        expected = f"RateLimit-Remaining untouched by another account's {burst} requests"
        expect(second).after(*between).that(drop < burst, expected, f"it fell by {drop}", Miss)

    eventually(attempt)


@requirement("rate.per-account")
def test_one_accounts_429_is_not_anothers(owner: Api, rate_limited: Api) -> None:
    def attempt(_: int) -> None:
        before = _probe(owner)
        with as_set_up():
            used_up(rate_limited)
            earlier = _use_up(rate_limited)
        reply = _probe(owner.using(waits_out_429=False))
        own_window_used_up = reply.status == 429 and (_remaining(before) or 0) < MAX_LIMIT
        holds = reply.status != 429 or own_window_used_up
        expect(reply).after(*earlier).that(holds, "no 429 for another account", f"status {reply.summary}", Miss)

    eventually(attempt)


@requirement("rate.completion-headers")
@quick
def test_completions_have_the_guides_header_names(owner: Api) -> None:
    reply = given(plain_completion(owner)).status(200).reply
    expect(reply).that(reply.header("RateLimit-Limit"), "RateLimit-Limit", "none")
