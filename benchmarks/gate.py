"""What a run of the gate costs, with generations counted at the server."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.servers import PYTHON_ENV
from harness_support import Stage
from harness_support.stage import swappable_server
from harness_support.tampering import generations
from minds_reports.folder import read_run

RUNS = [  # a name, whether with every fixture, seconds a generation, workers
    ("Local, every fixture", True, 0, 1),
    ("Local, one key and one Mind", False, 0, 1),
    ("5 s a generation, one key and one Mind, 8 workers", False, 5, 8),
    ("5 s a generation, every fixture, 8 workers", True, 5, 8),
]


def cost(folder: Path) -> list[list[str]]:
    rows = [["Target", "Time, reports included", "Requests", "Generations", "Verdict"]]
    for name, every_fixture, seconds, workers in RUNS:

        async def think(request, forward, seconds=seconds):
            response = await forward(request)
            await asyncio.sleep(seconds * generations(request, response))
            return response

        with swappable_server() as (url, slot):
            stage = Stage(url, slot, folder).serve(think)
            if not every_fixture:
                stage.keep_only_the_minimum()
            options = ["--target", stage.target_file(), "--out", str(stage.out), "--workers", str(workers)]
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "minds_conformance", "run", *options],
                env=PYTHON_ENV,
                check=True,
                capture_output=True,
            )
            elapsed = time.perf_counter() - started
        spent = sum(generations(request, response) for request, response in stage.log)
        rows.append([name, f"{elapsed:.1f} s", f"{len(stage.log):,}", str(spent), read_run(stage.out).verdict])
    return rows
