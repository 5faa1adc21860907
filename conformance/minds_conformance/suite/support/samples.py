"""A spread of routes and statuses, for the rules that hold on every response."""

from minds_conformance.checks.bodies import HELLO, ask, oversized
from minds_conformance.checks.chats import on_every_route, open_chat
from minds_conformance.checks.expect import separately
from minds_conformance.checks.replies import created, first_note, first_reply, plain_completion
from minds_conformance.checks.responses import RESPONSE_CHECKS
from minds_conformance.checks.sharing import shared
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Blocked


@shared
def samples(owner: Api) -> list[Reply]:
    chat = open_chat(owner)
    return [
        *(send() for api in (owner, anonymous(owner)) for send in on_every_route(api).values()),
        owner.create_chat({}),
        owner.create_chat(oversized({"mindId": owner.mind})),
        chat.send({}),
        chat.send(oversized({"content": HELLO})),
        owner.complete(ask(" ")),
        chat.delete(),
        created(owner, "single"),
        first_note(owner, "single"),
        first_reply(owner, "single"),
        plain_completion(owner),
    ]


def anonymous(api: Api) -> Api:
    return api.using(account=None, credentials=None)


def check_samples(owner: Api, rule: str) -> None:
    """The own test of a rule that holds on every response. Its check also sees every other reply of the run."""
    applies, check = RESPONSE_CHECKS[rule]
    relevant = [reply for reply in samples(owner) if applies(reply) and not reply.is_gateway_error]
    if not relevant:
        raise Blocked("the target gave no response that this rule is about")
    with separately() as each:
        for reply in relevant:
            with each():
                check(reply)
