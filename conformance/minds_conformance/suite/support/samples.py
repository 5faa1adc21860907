"""A spread of routes and statuses, for the rules that hold on every response."""

from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.harness.marks import Watcher
from minds_conformance.harness.sharing import shared
from minds_conformance.outcomes import Blocked
from minds_conformance.suite.support.bodies import HELLO, ask, oversized
from minds_conformance.suite.support.chats import on_every_route, open_chat
from minds_conformance.suite.support.replies import created, first_note, first_reply, plain_completion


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
    return api.but(account=None, credentials=None)


def watch_samples(owner: Api, watcher: Watcher) -> None:
    """The rule's own test. The watcher also sees every other reply of the run."""
    relevant = list(filter(watcher.applies, samples(owner)))
    if not relevant:
        raise Blocked("the target gave no response that this rule is about")
    for reply in relevant:
        watcher.check(reply)
