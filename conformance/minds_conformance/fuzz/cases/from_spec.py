"""Schemathesis's cases, positive and negative: from the spec as it is, and from the spec narrowed to tame values."""

import copy
from functools import partial
from typing import Any
from urllib.parse import unquote

import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode

from minds_conformance.checks.bodies import Json
from minds_conformance.client.api import Api
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.case import COMPLETE, CREATE, DELETE, LIST, SEND, Step
from minds_conformance.fuzz.cases.narrowing import narrowed
from minds_conformance.fuzz.cases.selections import usable_ids
from minds_conformance.fuzz.oracle.coherence import is_coherent
from minds_conformance.fuzz.trees import put, walk
from minds_openapi.spec import api_spec

_WITH_BODIES = (CREATE, SEND, COMPLETE)


def from_spec(owner: Api) -> dict[str, st.SearchStrategy[Step]]:
    bodies = {operation: api_spec().operations[operation].body or {} for operation in _WITH_BODIES}
    whole = _load(bodies)
    tame = _load({operation: narrowed(body, *usable_ids(owner)) for operation, body in bodies.items()})
    positive, negative = GenerationMode.POSITIVE, GenerationMode.NEGATIVE
    with_real_mind = partial(_with_real_mind, owner.mind)
    return {
        "tame positive": _steps(tame, positive, _WITH_BODIES).map(_valid_if_coherent),
        "tame negative": _steps(tame, negative, _WITH_BODIES),
        "positive": _steps(whole, positive, (*_WITH_BODIES, DELETE, LIST)).map(with_real_mind),
        "negative": _steps(whole, negative, (*_WITH_BODIES, DELETE, LIST)).map(with_real_mind),
    }


def _load(bodies: dict[str, Json]) -> Any:
    """Where there is a body, it alone is generated: the session supplies the key and the real id in the path."""
    paths: Json = {}
    for name in (*_WITH_BODIES, DELETE, LIST):
        operation = api_spec().operations[name]
        entry: Json = {"operationId": name, "responses": {"default": {"description": "Judged by the oracle"}}}
        if name in bodies:
            entry["requestBody"] = {"required": True, "content": {"application/json": {"schema": bodies[name]}}}
        else:
            entry["parameters"] = operation.parameters
        paths[f"/{name}" if name in bodies else operation.path] = {operation.method.lower(): entry}
    document = {"openapi": api_spec().document["openapi"], "info": api_spec().document["info"], "paths": paths}
    # With a configuration of its own, it reads no schemathesis.toml.
    return schemathesis.openapi.from_dict(copy.deepcopy(document), config=schemathesis.Config())


def _steps(schema: Any, mode: GenerationMode, operations: tuple[str, ...]) -> st.SearchStrategy[Step]:
    return st.one_of(
        [schema.find_operation_by_id(name).as_strategy(mode).map(partial(_step, name, mode)) for name in operations]
    )


def _step(operation: str, mode: GenerationMode, case: Any) -> Step:
    if operation in _WITH_BODIES:
        return Step(operation, _disarmed(case.body))
    generated = (case.path_parameters | case.query).get("chatId" if operation == DELETE else "cursor")
    # A generated UUID, such as the one of all zeros, could be somebody's chat.
    suffix = unquote(str(generated)) if mode.is_negative else ""
    return Step(operation, stranger=None if generated is None and operation == LIST else suffix)


def _disarmed(body: Any) -> Any:
    """Saves the cases that the last check before sending would drop whole."""
    for place, _ in reversed(list(walk(body))):
        if place[-1] == "url":
            body = put(put(body, place, ABSENT), (*place[:-1], "path"), "minds-conformance/none")
    return body if dig(body, "generateImage") is ABSENT else body | {"generateImage": False}


def _with_real_mind(mind: str, step: Step) -> Step:
    if step.operation == CREATE and isinstance(dig(step.body, "mindId"), str) and len(step.body["mindId"]) == len(mind):
        return Step(CREATE, step.body | {"mindId": mind})
    return step


def _valid_if_coherent(step: Step) -> Step:
    return Step(step.operation, step.body, valid=is_coherent(step))
