"""Prints each section as a Markdown table. Servers run on the first core, and all load comes from the second."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import gate, operations, peers, resources, scaling, tool_calls

SECTIONS = {
    "cold": peers.cold,
    "warm": peers.warm,
    "operations": operations.each_operation,
    "resources": resources.each_resource,
    "scaling": scaling.growth,
    "memory": scaling.memory,
    "tool-calls": tool_calls.accuracy,
    "gate": gate.cost,
    "gate-waiting": gate.waiting,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - SECTIONS.keys():
        sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    cpu = next(
        line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith(("model name", "CPU"))
    )
    print(f"{cpu.partition(': ')[2]}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names or SECTIONS:
        with tempfile.TemporaryDirectory() as folder:
            head, *rows = SECTIONS[name](Path(folder))
        print(f"\n## {name}\n")
        for row in (head, ["---"] * len(head), *rows):
            print("|", " | ".join(row), "|", flush=True)


main(sys.argv[1:])
