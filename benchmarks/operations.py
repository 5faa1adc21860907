"""Each operation of the mock, and its pytest fixture."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from benchmarks import bodies
from benchmarks.bodies import COMPLETION, MIND, NUMBER, variants
from benchmarks.load import requests_per_second
from benchmarks.servers import PYTHON_ENV, mock, running, send

CHATS = "/api/v1/chats"
SECONDS = 3
DELETES = 5000
TESTS = 500
WITHOUT_SCHEMATHESIS = "-pno:schemathesis"  # its start-up time would drown the differences
SELECTIONS = {
    "one Mind": {"mindId": MIND},
    "two Minds": {"mindIds": [MIND, "9bf44ab0-9d83-42ec-b941-c0ab7610e949"]},
    "a Study": {"audienceIds": ["550e8400-e29b-41d4-a716-446655440000"]},
}


def new_chat(connection, selection=SELECTIONS["one Mind"]) -> str:
    return f"{CHATS}/{json.loads(send(connection, CHATS, json.dumps(selection), status=201))['data']['id']}"


def each_operation(folder: Path) -> list[list[str]]:
    completions = {
        "Completion": bodies.small,
        "Completion, an opinion on a new topic each time": bodies.opinion,
        "Completion, streamed": lambda chance: {**bodies.small(chance), "responseMode": "stream"},
        "Completion, structured": bodies.structured,
        "Completion, 20 tools": lambda chance: {**bodies.small(chance), "tools": bodies.tools()},
        "Completion, recall from 50 messages": bodies.history,
    }
    rows = [["Operation", "Measured"]]
    with running(mock, folder) as server, closing(server.connect()) as connection:

        def measure(name: str, path: str, sent: list[str], method: str = "POST") -> None:
            rate = requests_per_second(server, folder, path, sent, SECONDS, method)
            rows.append([name, f"{round(rate, -2):,.0f} req/s"])
            send(connection, "/_mock/sandboxes/default/reset", None, status=204)

        for name, make in completions.items():
            measure(name, COMPLETION, variants(make))
        for name, selection in SELECTIONS.items():
            measure(f"Message to {name}", new_chat(connection, selection) + "/messages", variants(bodies.question))
        measure("Create a chat", CHATS, [json.dumps({"mindId": MIND, "name": NUMBER})])
        measure("List connections", "/api/v1/model-connections", [""], "GET")
        chats = [new_chat(connection) for _ in range(DELETES)]
        started = time.perf_counter()
        for chat in chats:
            send(connection, chat, None, "DELETE", status=204)
        rows.append(
            ["Delete a chat, one connection", f"{round(DELETES / (time.perf_counter() - started), -2):,.0f} req/s"]
        )
    return rows + _fixture(folder)


def _fixture(folder: Path) -> list[list[str]]:
    def seconds(arguments: str, tests: int, options: Sequence[str] = (WITHOUT_SCHEMATHESIS,)) -> float:
        test = f"import pytest\n@pytest.mark.parametrize('n', range({tests}))\ndef test(n, {arguments}): pass\n"
        (folder / "test_it.py").write_text(test)
        times = []
        for _ in range(5):
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "pytest", *options], cwd=folder, env=PYTHON_ENV, check=True, capture_output=True
            )
            times.append(time.perf_counter() - started)
        return min(times)

    idle, first = seconds("", 1), seconds("minds", 1)
    each = (seconds("minds", TESTS) - seconds("", TESTS) - (first - idle)) / (TESTS - 1)
    return [
        [
            "pytest: our plugin, unused",
            f"{(idle - seconds('', 1, (WITHOUT_SCHEMATHESIS, '-pno:minds_mock'))) * 1000:z.0f} ms a run",
        ],
        [
            "pytest: Schemathesis's plugin, unused",
            f"{(seconds('', 1, ()) - idle) * 1000:z.0f} ms a run",
        ],
        ["pytest: the first test with `minds`", f"{(first - idle) * 1000:.0f} ms"],
        ["pytest: each further one", f"{each * 1000:.1f} ms"],
    ]
