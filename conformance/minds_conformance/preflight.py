"""Finds out whether a run can say anything at all, and if not, why."""

import time
from collections.abc import Callable
from typing import TypeVar

from minds_conformance.checks.bodies import ask
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.client.session import Session
from minds_conformance.errors import Blocked, OutOfBudget, RunStopped

T = TypeVar("T")

FIRST_PAUSE = 0.1  # seconds
LONGEST_PAUSE = 5.0


def preflight(session: Session, wait: float = 0) -> Reply:
    """Returns a reply that shows the target's pace, or raises Blocked with the cause."""
    return wait_for(session, wait, lambda: _check(session))


def wait_for(session: Session, seconds: float, step: Callable[[], T]) -> T:
    """Repeats a step until it is not blocked. An ingress that is starting can answer in any way, even 404."""
    deadline = time.monotonic() + seconds
    pause = FIRST_PAUSE
    while True:
        try:
            return step()
        except Blocked as cause:
            if isinstance(cause, RunStopped) or time.monotonic() >= deadline:
                raise
        if pause == FIRST_PAUSE:
            session.state.pauses.announce(f"Waiting up to {seconds:g} s for the target to start")
        time.sleep(max(0, min(pause, deadline - time.monotonic())))
        pause = min(2 * pause, LONGEST_PAUSE)


def _check(session: Session) -> Reply:
    probe = session.probe("owner")
    if probe.is_gateway_error or _is_redirect(probe):
        raise Blocked(why_unusable(probe))
    sample = _try_the_mind(Api.of(session))
    statuses = {}
    # A probe would use up the small window of rate_limited.
    for account in sorted(session.settings.keys.keys() - {"owner", "rate_limited"}):
        reply = session.probe(account)
        if reply.status == 401 and probe.status != 401:
            raise Blocked(why_unusable(reply))
        statuses[account] = reply.status
    for account, status in {**statuses, "owner": probe.status}.items():
        session.state.status.set_probe_status(account, status)
    return sample


def _try_the_mind(owner: Api) -> Reply:
    """A target that works on one route and not on the other is for the suite to judge."""
    answer = _complete(owner)
    if answer and _works(answer):
        return answer
    if answer and answer.status == 409:
        raise Blocked(f"the Mind {owner.mind} is not ready: {answer.summary}")
    created = owner.create_chat({"mindId": owner.mind})
    owner.session.clean_up_fresh()
    if not _works(created):
        raise Blocked(why_unusable(answer or created))
    return created


def _complete(owner: Api) -> Reply | None:
    """None if the run may have nothing generated. The rules that need no generation can still run."""
    if not owner.session.settings.scope.includes("quick"):
        return None
    try:
        return owner.complete(ask())
    except OutOfBudget:
        return None


def _works(reply: Reply) -> bool:
    return reply.ok and isinstance(reply.json, dict)


def _is_redirect(reply: Reply) -> bool:
    return 300 <= reply.status < 400


def why_unusable(reply: Reply) -> str:
    if _is_redirect(reply):
        return f"the target redirects to {reply.header('Location')}; redirects are not followed, so fix the base URL"
    if reply.is_gateway_error:
        return f"a gateway answers {reply.status} in the target's place; if it is still starting, use --wait"
    if reply.status == 401:
        return f"the target refuses the key of accounts.{reply.request.account}: {reply.summary}"
    if reply.status == 400 and "certificate" in reply.text.lower():  # nginx says so after the handshake
        return "the target asks for a client certificate; see --client-cert"
    if not isinstance(reply.json, dict):
        kind = reply.media_type or "no content"
        return f"the target answers {reply.status} with {kind}, not JSON; is this the API's base URL?"
    if reply.status == 404:
        return f"the Mind is unknown, or the base URL's path is wrong: {reply.request.path} got {reply.summary}"
    if reply.status == 403:
        return f"accounts.owner may not use the Mind: {reply.request.path} got {reply.summary}"
    return f"the target accepts neither a completion nor a new chat: {reply.summary}"
