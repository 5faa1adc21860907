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
WARM_UP = {"WireMock 3.13.2": 60}  # seconds for each kind of body; the others get 10
WARM_BODIES = {"Small": bodies.small, "55 KB, a tool matches": bodies.large, "55 KB, no tool matches": bodies.unmatched}


def cold(folder: Path) -> list[list[str]]:
    small = bodies.variants(bodies.small)
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in SERVERS}
    for _ in range(1 + COLD_ROUNDS):
        for name, command in SERVERS.items():
            with running(command, folder) as server, closing(server.connect()) as connection:
                for number in range(1000):
                    send(connection, COMPLETION, small[number % len(small)].replace(NUMBER, str(number)))
                times[name].append((server.start_seconds, time.perf_counter() - server.spawned_at))
    # The first round fills the disk's and the bytecode's caches.
    medians = {name: [median(column) for column in zip(*rounds[1:], strict=True)] for name, rounds in times.items()}
    ours = medians["minds-mock"][1]
    return [
        ["Server", "Start to first 200", "Start and 1,000 requests", "Against minds-mock"],
        *(
            [name, f"{start:.2f} s", f"{whole:.2f} s", f"{whole / ours:.1f}×"]
            for name, (start, whole) in medians.items()
        ),
    ]


def warm(folder: Path) -> list[list[str]]:
    sizes = {heading: bodies.variants(make) for heading, make in WARM_BODIES.items()}
    rates: dict[tuple[str, str], list[float]] = {(name, size): [] for name in SERVERS for size in sizes}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(running(command, folder)) for name, command in SERVERS.items()}
        for name, server in servers.items():
            _check_that_it_validates(server)
            for variants in sizes.values():
                requests_per_second(server, folder, COMPLETION, variants, WARM_UP.get(name, 10))
        for _ in range(WARM_ROUNDS):
            for (name, size), measured in rates.items():
                measured.append(requests_per_second(servers[name], folder, COMPLETION, sizes[size], 6))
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
