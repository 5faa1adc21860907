"""The manual's examples run, and its tables agree with the product."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import httpx
import pytest

from minds_fixtures.loader import built_in_world
from minds_mock.sandbox.faults import FaultKind
from minds_openapi.catalogue import catalogue

GUIDES = ["mock.md", "control-api.md"]


def page(name):
    return (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def test_the_python_examples_pass(run, tmp_path):
    modules = ["\n\n".join(blocks(name, "python")) for name in GUIDES]
    for at, module in enumerate(modules):
        (tmp_path / f"test_guide_{at}.py").write_text(module, encoding="utf-8")
    output = run(sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "minds_mock")
    assert f"{''.join(modules).count('def test_')} passed" in output


@pytest.mark.parametrize(
    ("name", "expected"),
    [("mock.md", "ragCitations"), ("replies.md", "I would not recommend"), ("control-api.md", '"dropped":0')],
)
def test_the_shell_examples_succeed(own_server, program, run, name, expected):
    script = "".join(blocks(name, "sh")).replace("http://127.0.0.1:8000", own_server().sandbox.base_url)
    script = script.replace("curl ", f"{program('curl')} --fail ")
    assert expected in run(program("sh"), "-ec", script)


def test_the_application_runs_in_two_sandboxes_at_once_that_see_nothing_of_each_other(minds_server, api_for):
    (source,) = blocks("applications.md", "python")
    program = {"__name__": "research"}
    exec(source, program)

    def research(sandbox):
        with httpx.Client(base_url=f"{sandbox.base_url}/api/v1", headers=sandbox.headers, trust_env=False) as client:
            return program["research"](client, pause=0.01)

    # Under one seed, both would hand out the same ids.
    with minds_server.sandbox(seed=1) as first, minds_server.sandbox(seed=2) as second, ThreadPoolExecutor() as pool:
        for ratings, reply in pool.map(research, [first, second]):
            assert list(ratings) == ["Nora Lind", "Sam Okafor", "Greta Huber"]
            assert all(1 <= int(rating) <= 10 for rating in ratings.values())
            assert "cinnamon bun" in reply
        for resource, name in (("minds", "Nora"), ("audiences", "Travellers"), ("studies", "Night train")):
            for own, other in ((first, second), (second, first)):
                (created,) = api_for(own).data("GET", f"/{resource}?search={name}")
                assert api_for(other).v1("GET", f"/{resource}/{created['id']}").status_code == 404


def test_the_node_recipe_passes_and_catches_an_unused_script(program, run, tmp_path):
    helper, test = blocks("node.md", "js")
    (tmp_path / "minds.mjs").write_text(helper)
    (tmp_path / "client.test.mjs").write_text(test)
    (tmp_path / "idle.mjs").write_text(
        "const mock = await (await import('./minds.mjs')).startMock();"
        "await mock.withSandbox((minds) => minds.fail({kind: 'delay'})).finally(mock.stop);"
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert "pass 1" in run(program("node"), "--test", "client.test.mjs", PATH=path)
    assert "the fault delay never struck" in run(program("node"), "idle.mjs", status=1, PATH=path)


def test_the_fixtures_examples_do_what_they_say(own_server):
    own_mind, more = map(own_server, blocks("fixtures.md", "yaml"))
    assert own_mind.sandbox.api_key.startswith("minds_my_key")
    assert "Sam Support" in own_mind.complete(None, mind="support").text
    assert "five days" in more.as_account("trial").complete("How long does a refund take?").text
    assert dict(more.events("0d5f3a7c-2b1e-4c9d-8a6f-5e4d3c2b1a09"))["start"]["total"] == 2
    assert more.complete("Ping").json()["content"] == "pong"


def test_the_built_in_world_is_listed_in_full():
    world, text = built_in_world(), page("fixtures.md")
    rows = [f"`{handle}` | `{account.api_key}`" for handle, account in world.accounts.items()]
    for section in (world.minds, world.audiences, world.studies, world.chats, world.connections):
        rows += [f"`{handle}` | `{entry.id}`" for handle, entry in section.items()]
    assert [row for row in [*rows, *(upload.path for upload in world.uploads.values())] if row not in text] == []


def test_every_fault_is_listed():
    assert [kind for kind in get_args(FaultKind) if f"| `{kind}` |" not in page("control-api.md")] == []


def test_every_conflict_and_inference_is_listed_by_a_rule_that_exists():
    gate_column = " ".join(row.split(" | ")[-1] for row in page("sources.md").splitlines() if row.startswith("|"))
    listed = set(re.findall(r"`([a-z]+\.[a-z0-9.-]+)`", gate_column))
    assumed = {rule.id for rule in catalogue().values() if rule.basis in ("conflict", "inferred")}
    assert assumed - listed == set()
    assert listed - set(catalogue()) == set()
