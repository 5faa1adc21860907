"""Shows that something costs no responses, without spending one."""

from collections.abc import Callable

from minds_conformance.checks.bodies import ask
from minds_conformance.checks.expect import expect, given, pauses
from minds_conformance.checks.replies import plain_completion
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply

PATIENCE = 6  # generations' time


def _probe(metered: Api) -> Reply:
    """A failing Mind gets past the plan check only while a response is left, and is then refunded.

    Other workers or runs may hold the rest for the length of a generation. What was really spent stays spent.
    """
    waits = pauses(1 + PATIENCE * plain_completion(metered.as_account("owner")).seconds)
    while True:
        reply = metered.complete(ask(), metered.session.settings.target.minds.failing)
        if not _is_capped(reply) or not next(waits, False):
            return reply


def _is_capped(reply: Reply) -> bool:
    return reply.status in (402, 403)


_first_probe = shared(_probe)


def expect_free(metered: Api, action: Callable[[], Reply], what: str) -> None:
    given(_first_probe(metered), "accounts.metered, which should have responses left").status(500)
    allowance = metered.session.settings.target["accounts.metered.allowance"]
    replies = [action() for _ in range(allowance)]
    last = _probe(metered)
    expected = f"responses left after {allowance} {what}"
    expect(last).after(*replies).that(not _is_capped(last), expected, f"status {last.summary}")
