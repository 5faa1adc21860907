"""Finds out whether a run can say anything at all, and if not, why."""

import time

from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Session
from minds_conformance.client.wire import NoReply
from minds_conformance.harness.expect import UNAVAILABLE
from minds_conformance.outcomes import Blocked, OutOfBudget
from minds_conformance.suite.support.replies import plain_completion

POLL = 0.5


def preflight(session: Session, wait: float = 0) -> None:
    """Raises Blocked with the cause. A target that works on one route and not another is for the suite to judge."""
    owner = session.api("owner")
    listing = wait_for_target(session, wait)
    if 300 <= listing.status < 400:
        raise Blocked(why_unusable(listing))
    try:
        answer = plain_completion(owner)
    except OutOfBudget:
        answer = None  # the rules that need no generation can still run
    if answer is None or not _works(answer):
        if answer and answer.status == 409:
            raise Blocked(f"the Mind {owner.mind} is not ready: {answer.summary}")
        session.ledger.unshare()  # a passing failure must not become the twin of every refusal
        created = owner.create_chat({"mindId": owner.mind})
        session.clean_up_fresh()
        if not _works(created):
            raise Blocked(why_unusable(answer or created))
    for account in session.settings.keys.keys() - {"owner", "rate_limited"}:
        if listing.status != 401 and (reply := session.api(account).list_connections()).status == 401:
            raise Blocked(why_unusable(reply))


def wait_for_target(session: Session, wait: float) -> Reply:
    deadline = time.monotonic() + wait
    while True:
        try:
            reply = session.api("owner").but(urgent=True).list_connections()
            if reply.status not in UNAVAILABLE or time.monotonic() >= deadline:
                return reply
        except NoReply:
            if time.monotonic() >= deadline:
                raise
        time.sleep(POLL)


def _works(reply: Reply) -> bool:
    return reply.ok and isinstance(reply.json, dict)


def why_unusable(reply: Reply) -> str:
    if 300 <= reply.status < 400:
        return f"the target redirects to {reply.header('Location')}; redirects are not followed, so fix the base URL"
    if reply.status == 401:
        return f"the target refuses the key of accounts.{reply.request.account}: {reply.summary}"
    if not isinstance(reply.json, dict):
        kind = reply.media_type or "no content"
        return f"the target answers {reply.status} with {kind}, not JSON; is this the API's base URL?"
    if reply.status == 404:
        return f"the Mind is unknown, or the base URL's path is wrong: {reply.request.path} got {reply.summary}"
    if reply.status == 403:
        return f"accounts.owner may not use the Mind: {reply.request.path} got {reply.summary}"
    return f"the target accepts neither a completion nor a new chat: {reply.summary}"
