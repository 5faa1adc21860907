"""How the mock's cost grows with its input and its age."""

import json
import random
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import bodies
from benchmarks.bodies import COMPLETION, NUMBER, variants
from benchmarks.load import requests_per_second
from benchmarks.operations import new_chat
from benchmarks.servers import Running, mock, running, send
from minds_mock.testing import Sandbox


def growth(folder: Path) -> list[list[str]]:
    rows = [["What", "Small", "Large", "Ratio"]]

    def compare(what: str, small: float, large: float) -> None:
        rows.append([what, f"{small * 1000:.2f} ms", f"{large * 1000:.2f} ms", f"{large / small:.1f}×"])

    with running(mock, folder) as server, closing(server.connect()) as connection:
        compare("Message 10 and message 10,000 of a chat", *_young_and_old_chat(connection))
        sized = [variants(lambda chance, size=size: bodies.history(chance, size)) for size in (14, 140)]
        compare("A body of 45 KB and of 450 KB", *(_latency(connection, COMPLETION, each) for each in sized))
        calm = _latency(connection, COMPLETION, variants(bodies.small))
        for what, disturb in (("a 1 s delay", _delay), ("an impossible schema", _hard_schema)):
            beside = _beside(server, disturb, connection)
            compare(f"A request alone and beside {what}", calm, median(beside))
            compare("The same, the slowest one", calm, max(beside))
    few, many = (_world(folder, minds=count, sentences=10) for count in (500, 5000))
    compare("Start with 500 and 5,000 Minds", few[0], many[0])
    compare("A completion among them", few[1], many[1])
    compare("A new sandbox among them, from Python", few[2], many[2])
    compare("Knowledge of 1,000 and 10,000 sentences", *(_world(folder, 1, count)[1] for count in (1000, 10000)))
    return rows


def memory(folder: Path) -> list[list[str]]:
    rows, done = [["Completions", "Memory"]], 0.0
    with running(mock, folder) as server:
        for milestone in (100_000, 500_000, 1_000_000):
            while done < milestone:
                done += 3 * requests_per_second(server, folder, COMPLETION, variants(bodies.small), 3)
            rows.append([f"{round(done, -4):,.0f}", f"{server.mebibytes():.1f} MiB"])
    return rows


def _timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def _latency(connection, path: str, sent: list[str], count: int = 200) -> float:
    texts = [sent[number % len(sent)].replace(NUMBER, str(number)) for number in range(count)]
    return median(_timed(lambda text=text: send(connection, path, text)) for text in texts)


def _young_and_old_chat(connection) -> tuple[float, float]:
    chance = random.Random(0)

    def say(chat: str) -> float:
        text = json.dumps({"content": f"{bodies.sentence(chance)} {bodies.question(chance)['content']}"})
        return _timed(lambda: send(connection, chat + "/messages", text))

    def times(messages: int) -> list[float]:
        chat = new_chat(connection)
        return [say(chat) for _ in range(messages)]

    return median(times(10)[-1] for _ in range(100)), median(times(10_050)[-100:])


def _delay(connection) -> None:
    fault = {"kind": "delay", "operation": "listModelConnections"}
    send(connection, "/_mock/sandboxes/default/faults", json.dumps(fault), status=204)
    send(connection, "/api/v1/model-connections", None, "GET")


def _hard_schema(connection) -> None:
    """Twenty choices, and no combination of them fits: the search runs to its limit."""
    choices = [{"oneOf": [{"required": [f"a{at}"]}, {"required": [f"b{at}"]}]} for at in range(20)]
    schema = {"type": "object", "allOf": choices, "maxProperties": 19, "description": str(time.time())}
    body = {"response_format": {"type": "json_schema", "json_schema": {"name": "hard", "schema": schema}}}
    send(connection, COMPLETION, json.dumps(body), status=400)


def _beside(server: Running, disturb, connection) -> list[float]:
    small, times = variants(bodies.small), []
    with closing(server.connect()) as own:
        slow = threading.Thread(target=disturb, args=(own,))
        slow.start()
        while slow.is_alive():
            times.append(_latency(connection, COMPLETION, small, count=1))
    return times


def _world(folder: Path, minds: int, sentences: int) -> tuple[float, float, float]:
    """The time to start, to answer, and to make a sandbox."""
    chance = random.Random(0)
    ids = [str(uuid.UUID(int=chance.getrandbits(128))) for _ in range(minds)]
    entries = {
        f"m{at}": {"id": each, "name": "M", "knowledge": {"Notes": bodies.prose(chance, sentences)}}
        for at, each in enumerate(ids)
    }
    (folder / "world.yaml").write_text(json.dumps({"minds": entries}, indent=1))
    with (
        running(mock, folder, "--fixtures", str(folder / "world.yaml")) as server,
        closing(server.connect()) as connection,
    ):
        answer = _latency(connection, f"/api/v1/minds/{ids[-1]}/completion", variants(bodies.small))
        sandbox = median(_timed(lambda: Sandbox(f"http://127.0.0.1:{server.port}")) for _ in range(200))
        return server.start_seconds, answer, sandbox
