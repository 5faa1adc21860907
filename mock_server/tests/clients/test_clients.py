"""Real clients hold the same conversation: a chat with a fact to recall, then a tool loop."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from starlette.responses import HTMLResponse

HERE = Path(__file__).parent
MODULE = HERE / "conversation.mjs"


@pytest.fixture
def arguments(minds):
    return [minds.base_url, minds.api_key, minds.mind_id]


def assert_conversed(minds, output):
    assert [entry.status for entry in minds.journal()] == [201, 200, 200, 204, 200, 200]
    recalled, final = output.splitlines()
    assert "ketch" in recalled
    assert "sleet" in final


def test_httpx(api, minds, weather_tool):
    chat = api.chat()
    api.say(chat, "My boat is a ketch.")
    recalled = api.say(chat, "What is my boat?").json()["content"]
    api.delete(chat)
    history = [{"role": "user", "content": "How is the weather?"}]
    while calls := (reply := api.complete(None, history=history, tools=[weather_tool]).json()).get("tool_calls"):
        history.append({"role": "assistant", "content": reply["content"], "tool_calls": calls})
        history += [{"role": "tool", "tool_call_id": call["id"], "content": "sleet"} for call in calls]
    assert_conversed(minds, f"{recalled}\n{reply['content']}")


def test_node(program, run, minds, arguments):
    script = f"import {{converse}} from '{MODULE.as_uri()}'; console.log(await converse(...process.argv.slice(1)))"
    assert_conversed(minds, run(program("node"), "--input-type=module", "-e", script, *arguments))


def test_java(program, run, minds, arguments):
    program("javac")  # running a source file takes a JDK
    assert_conversed(minds, run(program("java"), HERE / "Conversation.java", *arguments))


def test_a_generated_client(run, minds, http, arguments, tmp_path):
    (tmp_path / "spec.json").write_bytes(http.get(f"{minds.base_url}/openapi.json").content)
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    options = ["--path", "spec.json", "--meta", "none", "--output-path", "generated", "--config", "config.yaml"]
    run(sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning", *options)
    assert_conversed(
        minds, run(sys.executable, HERE / "generated_conversation.py", *arguments, PYTHONPATH=str(tmp_path))
    )


def test_a_page_on_another_port_can_converse_but_not_control(browser, minds, arguments, serve):
    site = HTMLResponse(f"<script type=module>{MODULE.read_text()}; window.converse = converse</script>")
    with browser.new_page() as page:
        page.goto(serve(site))
        output = page.evaluate("(given) => converse(...given)", arguments)
        sandbox = f"{minds.base_url}/_mock/sandboxes/{minds.id}"
        page.evaluate("(url) => fetch(url + '/reset', {method: 'POST', mode: 'no-cors'}).then(() => 0)", sandbox)
        assert page.evaluate("(url) => fetch(url + '/journal').catch((error) => error.name)", sandbox) == "TypeError"
    assert_conversed(minds, output)


def test_a_typescript_client_is_generated_compiled_and_run(program, run, minds, http, tmp_path):
    node, modules = program("node"), HERE.parents[2] / ".tools/typescript/node_modules"
    if not modules.exists():
        (pytest.fail if os.environ.get("MINDS_REQUIRE_PROGRAMS") else pytest.skip)("run `make typescript` first")
    shutil.copytree(HERE / "typescript", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").symlink_to(modules)
    for name, path in (("api", "/openapi.yaml"), ("control", "/_mock/openapi.json")):
        (tmp_path / f"{name}.yaml").write_bytes(http.get(minds.base_url + path).content)
        run(node, modules / ".bin/openapi-typescript", f"{name}.yaml", "-o", f"{name}.d.ts")
    run(node, modules / ".bin/tsc")
    assert run(node, "client.js", minds.base_url) == "done\n"
