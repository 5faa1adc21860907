"""Expects invalid requests to be refused."""

from collections.abc import Callable, Sequence
from typing import Any

from minds_conformance.checks.bodies import Json, override
from minds_conformance.checks.expect import expect, separately
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply

_OTHER_OPTIONS: Json = {
    "tool_choice": "none",
    "language": "fr",
    "endUserName": "Kim",
    "response_format": {"type": "json_object"},
}


def expect_all_refused(send: Callable[[Any], Reply], bodies: dict[str, Any], status: int | None = None) -> None:
    """The keys of `bodies` name them in a failure. Without a `status`, any 4xx will do."""
    with separately() as check:
        for what, body in bodies.items():
            with check():
                verifier = expect(send(body), what)
                if status:
                    verifier.status(status)
                else:
                    verifier.refused()


def expect_completions_refused(
    owner: Api, bodies: dict[str, Json], status: int | None = None, essential: Sequence[str] = ()
) -> None:
    """Below the full profile only the last and the `essential` ones are sent, as this route may have a low rate limit.

    The full profile also sends the first and the last with other options and as streams: checks get lost on such paths.
    """
    names = list(bodies)
    if not owner.session.settings.scope.includes("full"):
        expect_all_refused(owner.complete, {what: bodies[what] for what in (*essential, names[-1])}, status)
        return
    ends = {what: bodies[what] for what in (names[0], names[-1])}
    variations = {}
    for what, body in ends.items():
        if "modelConnection" not in body:
            variations[f"{what}, with other options"] = _with_other_options(body)
    with separately() as check:
        with check():
            expect_all_refused(owner.complete, bodies | variations, status)
        for what, body in ends.items():
            with check():
                expect_stream_fails(owner, body, f"{what}, as a stream")


def expect_stream_fails(api: Api, body: Json, what: str, mind: str | None = None) -> None:
    if api.session.settings.target["streaming"]:
        expect_failure(api.complete({"responseMode": "stream"} | body, mind), what)


def expect_failure(reply: Reply, what: str) -> None:
    """Expects an error of any status, which in a stream may be an event."""
    expect(reply, what).that(reply.failed, "a refusal", f"status {reply.summary}")


def _with_other_options(body: Json) -> Json:
    if "model" in body or "provider" in body:
        return _OTHER_OPTIONS | body
    return _OTHER_OPTIONS | override("anthropic") | body
