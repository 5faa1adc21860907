"""Shows that something costs no responses, without spending one."""

from collections.abc import Callable

from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import is_plan_cap
from minds_conformance.harness.expect import expect, given
from minds_conformance.harness.sharing import shared
from minds_conformance.suite.support.bodies import ask


def _fail_once(metered: Api) -> Reply:
    """A failing Mind gets past the plan check only while a response is left, and is then refunded."""
    return metered.complete(ask(), metered.session.settings.target.minds.failing)


first_failure = shared(_fail_once)


def expect_free(metered: Api, action: Callable[[], Reply], what: str) -> None:
    given(first_failure(metered), "accounts.metered, which should have responses left").status(500)
    allowance = metered.session.settings.target["accounts.metered.allowance"]
    replies = [action() for _ in range(allowance)]
    last = _fail_once(metered)
    left = last.status not in (402, 403) and not is_plan_cap(last)
    expect(last).after(*replies).that(left, f"responses left after {allowance} {what}", f"status {last.summary}")
