"""Starts the mock and its peers on loopback, pinned to one core, with their logs off."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.bodies import COMPLETION, HEADERS
from minds_openapi.spec import api_spec

PEERS = Path(".tools/peers/node_modules").resolve()
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
START_SECONDS = 60
# An installed package has its bytecode; a checkout gets it here, outside the source tree.
PYTHON_ENV = {
    **os.environ,
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(Path(".tools/bytecode").resolve()),
}


class Running(NamedTuple):
    port: int
    pid: int
    spawned_at: float
    start_seconds: float

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def mebibytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def mock(port: int, folder: Path, *options: str) -> list[str]:
    return [str(Path(sys.executable).with_name("minds-mock")), "--port", str(port), "--quiet", *options]


def prism(port: int, folder: Path) -> list[str]:
    spec = folder / "openapi.json"
    spec.write_text(json.dumps(api_spec().document))
    program = PEERS / "@stoplight/prism-cli/dist/index.js"
    return [
        "node",
        str(program),
        "mock",
        "-h",
        "127.0.0.1",
        "-p",
        str(port),
        "--multiprocess=false",
        "-v",
        "silent",
        str(spec),
    ]


def wiremock(port: int, folder: Path) -> list[str]:
    """One stub that matches a request only if it fits the spec's schema. Its journal is off, in its favour."""
    schema = json.dumps(api_spec().schema("CompletionRequest"))
    stub = {
        "request": {"method": "POST", "url": COMPLETION, "bodyPatterns": [{"matchesJsonSchema": schema}]},
        "response": {"status": 200, "jsonBody": api_spec().schema("Completion")["examples"][0]},
    }
    (folder / "mappings").mkdir(exist_ok=True)
    (folder / "mappings/completion.json").write_text(json.dumps(stub))
    jar = next((PEERS / "wiremock/build").glob("*.jar"))
    quiet = ["--no-request-journal", "--disable-request-logging", "--disable-banner"]
    return [
        "java",
        "-jar",
        str(jar),
        "--bind-address",
        "127.0.0.1",
        "--port",
        str(port),
        "--root-dir",
        str(folder),
        *quiet,
    ]


SERVERS = {"minds-mock": mock, "Prism 5.14.2": prism, "WireMock 3.13.2": wiremock}


def send(
    connection: http.client.HTTPConnection, path: str, body: str | None, method: str = "POST", status: int = 200
) -> bytes:
    connection.request(method, path, body and body.encode(), HEADERS)
    response = connection.getresponse()
    content = response.read()
    if response.status != status:
        raise RuntimeError(f"{method} {path} got {response.status}: {content[:300]!r}")
    return content


@contextmanager
def running(command_for, folder: Path, *options: str) -> Iterator[Running]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = ["taskset", "-c", str(SERVER_CORE), *command_for(port, folder, *options)]
    cores = os.sched_getaffinity(0)
    spawned_at = time.perf_counter()
    with subprocess.Popen(command, env=PYTHON_ENV, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            os.sched_setaffinity(0, {LOAD_CORE})
            _wait_for_a_200(Running(port, process.pid, spawned_at, 0))
            yield Running(port, process.pid, spawned_at, time.perf_counter() - spawned_at)
        finally:
            os.sched_setaffinity(0, cores)
            process.terminate()


def _wait_for_a_200(server: Running) -> None:
    while True:
        connection = server.connect()
        try:
            send(connection, COMPLETION, '{"messages": []}')
            return
        except (OSError, RuntimeError):
            if time.perf_counter() > server.spawned_at + START_SECONDS:
                raise
            time.sleep(0.005)
        finally:
            connection.close()
