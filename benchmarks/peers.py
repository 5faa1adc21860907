"""The mock beside Prism and WireMock, in turns within one run."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks import bodies
from benchmarks.bodies import COMPLETION, NUMBER
from benchmarks.load import requests_per_second
from benchmarks.servers import SERVERS, Running, running, send

COLD_ROUNDS = 5
WARM_ROUNDS = 3
WARM_UP = {"WireMock 3.13.2": 30}  # seconds for each kind of body; the others get 5
SMALL_BODIES = {"New questions": bodies.new_question, "Repeated questions": bodies.small}
WARM_BODIES = SMALL_BODIES | {"55 KB, a tool matches": bodies.large, "55 KB, no tool matches": bodies.unmatched}


def cold(folder: Path) -> list[list[str]]:
    starts: dict[str, list[float]] = {name: [] for name in SERVERS}
    runs: dict[tuple[str, str], list[float]] = {(name, kind): [] for name in SERVERS for kind in SMALL_BODIES}
    for _ in range(1 + COLD_ROUNDS):
        for (name, kind), measured in runs.items():
            variants = bodies.variants(SMALL_BODIES[kind])
            with running(SERVERS[name], folder) as server, closing(server.connect()) as connection:
                for number in range(1000):
                    send(connection, COMPLETION, variants[number % len(variants)].replace(NUMBER, str(number)))
                measured.append(time.perf_counter() - server.spawned_at)
                starts[name].append(server.start_seconds)

    def cell(name: str, kind: str) -> str:
        # The first round fills the disk's and the bytecode's caches.
        seconds, ours = median(runs[name, kind][1:]), median(runs["minds-mock", kind][1:])
        return f"{seconds:.2f} s" + ("" if name == "minds-mock" else f" ({seconds / ours:.1f}×)")

    rows = [["Server", "Start to first 200", *(f"Start and 1,000 {kind.lower()}" for kind in SMALL_BODIES)]]
    for name in SERVERS:
        rows.append([name, f"{median(starts[name]):.2f} s", *(cell(name, kind) for kind in SMALL_BODIES)])
    return rows


def warm(folder: Path) -> list[list[str]]:
    sizes = {heading: bodies.variants(make) for heading, make in WARM_BODIES.items()}
    rates: dict[tuple[str, str], list[float]] = {(name, size): [] for name in SERVERS for size in sizes}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(running(command, folder)) for name, command in SERVERS.items()}
        for name, server in servers.items():
            _check_that_it_validates(server)
            for variants in sizes.values():
                requests_per_second(server, folder, COMPLETION, variants, WARM_UP.get(name, 5))
        for _ in range(WARM_ROUNDS):
            for (name, size), measured in rates.items():
                measured.append(requests_per_second(servers[name], folder, COMPLETION, sizes[size], 4))
        memory = {name: server.mebibytes() for name, server in servers.items()}

    def cell(name: str, size: str) -> str:
        rate, ours = median(rates[name, size]), median(rates["minds-mock", size])
        return f"{round(rate, -2):,.0f}" + ("" if name == "minds-mock" else f" (minds-mock: {ours / rate:.2f}×)")

    rows = [["Server", *(f"{size}, req/s" for size in sizes), "Memory after load"]]
    for name in SERVERS:
        rows.append([name, *(cell(name, size) for size in sizes), f"{memory[name]:.0f} MiB"])
    return rows


def _check_that_it_validates(server: Running) -> None:
    with closing(server.connect()) as connection:
        try:
            send(connection, COMPLETION, '{"messages": [{"role": "wizard", "content": "Hi"}]}')
        except RuntimeError:
            return
    raise RuntimeError("a server accepted an invalid request, so the comparison would be unfair")
