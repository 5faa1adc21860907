"""A spread of routes and statuses, for the rules that hold on every response."""

from minds_conformance.checks.bodies import HELLO, ask, oversized
from minds_conformance.checks.chats import anonymous, on_every_route, open_chat
from minds_conformance.checks.expect import separately
from minds_conformance.checks.replies import created, first_note, first_reply, plain_completion
from minds_conformance.checks.responses import RESPONSE_CHECKS
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.twins import may_generate
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Blocked


@shared
def _samples(owner: Api) -> list[Reply]:
    replies = []
    for api in (owner, anonymous(owner)):
        for send in on_every_route(api).values():
            replies.append(send())
    chat = open_chat(owner)
    replies += [
        owner.create_chat({}),
        owner.create_chat(oversized({"mindId": owner.mind})),
        chat.send({}),
        chat.send(oversized({"content": HELLO})),
        owner.complete(ask(" ")),
        chat.delete(),
        created(owner, "single"),
        first_note(owner, "single"),
    ]
    if may_generate(owner):
        replies += [first_reply(owner, "single"), plain_completion(owner)]
    return replies


def check_samples(owner: Api, rule: str) -> None:
    """The own test of a rule that holds on every response. Its check also sees every other reply of the run."""
    applies, check_reply = RESPONSE_CHECKS[rule]
    relevant = [reply for reply in _samples(owner) if applies(reply) and not reply.is_gateway_error]
    if not relevant:
        raise Blocked("the target gave no response that this rule is about")
    with separately() as check:
        for reply in relevant:
            with check():
                check_reply(reply)
