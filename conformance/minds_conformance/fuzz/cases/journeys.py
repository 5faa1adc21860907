"""Stateful cases: one or two chats, and then any sequence of the operations that the spec links a new chat to."""

from collections.abc import Iterator

from hypothesis import strategies as st

from minds_conformance.checks.bodies import HELLO, NOTE, Json
from minds_conformance.fuzz.case import CREATE, DELETE, SEND, Case, Step
from minds_openapi.spec import api_spec

_MESSAGE = {"content": HELLO}
_BODIES: dict[str, list[tuple[Json | None, bool]]] = {  # each with whether it is valid
    SEND: [(NOTE, True), (_MESSAGE, True), (NOTE, True), ({}, False)],
    DELETE: [(None, True)],
}


def after_delete(kinds: list[Json]) -> Iterator[Case]:
    """Each kind of chat gets each request after its deletion, whatever the seed."""
    delete, note, message = Step(DELETE, valid=True), Step(SEND, NOTE, valid=True), Step(SEND, _MESSAGE, valid=True)
    for selection in kinds:
        yield Step(CREATE, selection, valid=True), note, delete, message, note, delete


def journeys(kinds: list[Json]) -> st.SearchStrategy[Case]:
    links = api_spec().operations[CREATE].responses["201"]["links"].values()
    creations = st.sampled_from([Step(CREATE, selection, valid=True) for selection in kinds])
    linked = st.one_of([_steps(link["operationId"]) for link in links])
    return st.builds(
        lambda first, then: (*first, *then),
        st.lists(creations, min_size=1, max_size=2),
        st.lists(linked, min_size=2, max_size=8),
    )


def _steps(operation: str) -> st.SearchStrategy[Step]:
    return st.sampled_from([Step(operation, *body, chat=chat) for body in _BODIES[operation] for chat in (0, 1)])
