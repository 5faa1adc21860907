"""Shows that something costs no responses, without spending one."""

from collections.abc import Callable

from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import expect, given, pauses
from minds_conformance.checks.replies import plain_completion
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply

REFUND_SECONDS = 5.0  # a refund may come a little after the error
HELD_GENERATIONS = 6  # how long other workers or runs may hold the allowance


def _probe(metered: Api) -> Reply:
    """Asks the failing Mind, which gets past the plan check only while a response is left, and is then refunded."""
    chat = open_chat(metered, mindId=metered.session.settings.target.minds.failing)
    generation_seconds = plain_completion(metered.as_account("owner")).seconds
    reply = chat.say()
    if _is_capped(reply):
        for _ in pauses(REFUND_SECONDS + HELD_GENERATIONS * generation_seconds):
            reply = chat.say()
            if not _is_capped(reply):
                break
    return reply


def _is_capped(reply: Reply) -> bool:
    return reply.status in (402, 403)


_first_probe = shared(_probe)


def expect_free(metered: Api, action: Callable[[], Reply], what: str) -> None:
    """Does `action` as often as the account has responses, and expects one to be left."""
    given(_first_probe(metered), "accounts.metered, which should have responses left").status(500)
    allowance = metered.session.settings.target["accounts.metered.allowance"]
    replies = [action() for _ in range(allowance)]
    last = _probe(metered)
    expected = f"responses left after {allowance} {what}"
    expect(last).after(*replies).that(not _is_capped(last), expected, f"status {last.summary}")
