"""Has Schemathesis generate bodies from the spec's schemas: ones that fit them, and ones that do not."""

import copy
import tempfile
from collections.abc import Generator
from pathlib import Path
from random import Random
from typing import Any

import hypothesis
import schemathesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from minds_conformance.checks.bodies import Json
from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.json_tree import put, walk
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep
from minds_openapi.spec import api_spec

_OPERATIONS = (CREATE, SEND, COMPLETE)
_RANDOM_BYTES = 8192  # for one body


def spec_steps(random: Random, mind: str, out: Path) -> Generator[FuzzStep, None, None]:
    """Yields requests without end. Until it is closed, Hypothesis keeps its caches in a temporary folder in `out`."""
    with tempfile.TemporaryDirectory(dir=out, prefix=".fuzz-") as folder:
        set_hypothesis_home_dir(folder)
        try:
            strategies = _strategies()
            while True:
                operation, strategy = random.choice(strategies)
                for generated in _draw(strategy, random):
                    yield FuzzStep(operation, _adapted(generated.body, mind))
        finally:
            set_hypothesis_home_dir(None)


def _strategies() -> list[tuple[str, SearchStrategy[Any]]]:
    # With a configuration of its own, it reads no schemathesis.toml. Random Unicode is mostly unassigned code points.
    config = schemathesis.Config.from_dict({"generation": {"codec": "ascii"}})
    loaded = schemathesis.openapi.from_dict(_bodies_document(), config=config)
    strategies = []
    for name in _OPERATIONS:
        for mode in schemathesis.GenerationMode:
            strategies.append((name, loaded.find_operation_by_id(name).as_strategy(mode)))
    return strategies


def _bodies_document() -> Json:
    """Returns an OpenAPI document with only the request bodies. The session supplies the key and the ids in URLs."""
    spec = api_spec()
    paths = {}
    for name in _OPERATIONS:
        content = {"application/json": {"schema": copy.deepcopy(spec.operations[name].body)}}
        operation = {
            "operationId": name,
            "requestBody": {"required": True, "content": content},
            "responses": {"default": {"description": "Judged by the oracle"}},
        }
        paths[f"/{name}"] = {"post": operation}
    return {"openapi": spec.document["openapi"], "info": spec.document["info"], "paths": paths}


def _draw(strategy: SearchStrategy[Any], random: Random) -> list[Any]:
    """Returns one value, or none if the strategy rejects what the random bytes give."""
    drawn: list[Any] = []

    @hypothesis.settings(database=None, deadline=None)
    @hypothesis.given(strategy)
    def collect(value: Any) -> None:
        drawn.append(value)

    # An ordinary run mixes in literals from whichever modules are loaded, so a seed would not repeat its values.
    collect.hypothesis.fuzz_one_input(random.randbytes(_RANDOM_BYTES))  # type: ignore[attr-defined]
    return drawn


def _adapted(body: Any, mind: str) -> Any:
    """Puts in the target's Mind, and takes out the URLs and images for which `safety` would drop the request."""
    for path, _ in reversed(list(walk(body))):
        if path[-1] == "url":
            body = put(body, path, ABSENT)
            body = put(body, (*path[:-1], "path"), "minds-conformance/none")
    if dig(body, "generateImage") is not ABSENT:
        body = body | {"generateImage": False}
    if isinstance(dig(body, "mindId"), str) and len(body["mindId"]) == len(mind):
        body = body | {"mindId": mind}
    return body
