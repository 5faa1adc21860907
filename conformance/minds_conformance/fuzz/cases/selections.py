"""Selections of the target's own Minds and Audiences: repeated, in any case, empty and mixed."""

from hypothesis import strategies as st

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.chats import selection
from minds_conformance.client.api import Api
from minds_conformance.fuzz.case import CREATE, Step
from minds_conformance.fuzz.oracle.coherence import is_coherent


def chat_kinds(owner: Api) -> list[Json]:
    """A selection for each kind of chat that the target file allows."""
    target = owner.session.settings.target
    possible = {"single": True, "multi": target.minds.second, "study": target.audiences.default}
    return [selection(owner, kind) for kind, fixture in possible.items() if fixture]


def usable_ids(owner: Api) -> tuple[list[str], list[str]]:
    """Minds, and Audiences."""
    target = owner.session.settings.target
    minds = (target.minds.default, target.minds.second, target.minds.namesake, target.minds.public)
    return list(filter(None, minds)), list(filter(None, [target.audiences.default]))


def selections(owner: Api) -> st.SearchStrategy[Step]:
    minds, audiences = usable_ids(owner)
    fields = {
        "mindId": _in_any_case(minds),
        "mindIds": st.lists(_in_any_case(minds), max_size=5),
        "audienceIds": st.lists(_in_any_case(audiences), max_size=3) if audiences else st.just([]),
    }
    bodies = st.fixed_dictionaries({}, optional=fields)
    return bodies.map(lambda body: Step(CREATE, body, valid=is_coherent(Step(CREATE, body))))


def _in_any_case(ids: list[str]) -> st.SearchStrategy[str]:
    return st.sampled_from([spell(each) for each in ids for spell in (str.lower, str.upper, str.title)])
