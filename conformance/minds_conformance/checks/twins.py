"""The valid twins of refused requests. Without one, a server that refuses everything would pass each refusal.

The free profile may not have anything generated. There a valid completion goes to a Mind that does not exist and has
to get as far as the 404, and a valid message is a note.
"""

from minds_conformance.checks.bodies import NOTE, Json, ask, override
from minds_conformance.checks.bundles import completion_with, message_with
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import as_set_up, given
from minds_conformance.checks.replies import completion, created, first_note, first_reply, forced_call
from minds_conformance.checks.tools import WEATHER
from minds_conformance.client.api import Api

_NO_SUCH_MIND = "7d1e0c52-93b4-4a6f-8e27-5c0b9f4a1d36"


def may_generate(api: Api) -> bool:
    return api.session.settings.scope.includes("quick")


def given_accepted(owner: Api, body: Json, what: str) -> None:
    if may_generate(owner):
        given(completion(owner, body), what).status(200)
    else:
        given(completion(owner, body, mind=_NO_SUCH_MIND), f"{what} to an unknown Mind").status(404)


def given_completions_work(owner: Api) -> None:
    given_accepted(owner, ask(), "a plain question")


def given_tools_work(owner: Api) -> None:
    if not may_generate(owner):
        given_accepted(owner, ask(tools=[WEATHER]), "a request with tools")
        return
    with as_set_up():
        given(forced_call(owner), "a request with tools").status(200)


def given_models_work(owner: Api) -> None:
    model = override("openai")["model"]
    if may_generate(owner):
        given(completion_with(owner, model=model), "a listed model").status(200)
    else:
        given_accepted(owner, ask(model=model), "a listed model")


def given_creating_works(owner: Api, kind: str = "single") -> None:
    given(created(owner, kind), "a valid selection").succeeded()


def given_messages_work(owner: Api, kind: str = "single") -> None:
    if may_generate(owner):
        given(first_reply(owner, kind), "a valid message").status(200)
    else:
        given(first_note(owner, kind), "a valid note").status(200)


def given_overrides_work(owner: Api) -> None:
    """In chats."""
    if may_generate(owner):
        given(message_with(owner, **override("openai")), "a model with its provider").status(200)
    else:
        given(open_chat(owner).send(NOTE | override("openai")), "a note with a model and its provider").status(200)
