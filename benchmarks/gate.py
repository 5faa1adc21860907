"""What a run of the gate costs, with requests and generations counted at the server."""

import asyncio
import math
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.servers import PYTHON_ENV
from harness_support import Stage, chain, error
from harness_support.stage import swappable_server
from harness_support.tampering import COMPLETE, generations
from minds_reports.folder import read_run

PROFILES = ("free", "quick", "full")
WINDOW = 60  # seconds


class Setting(NamedTuple):
    profile: str
    every_fixture: bool = False
    seconds_per_generation: float = 0
    completions_per_minute: int = 0  # 0 for no limit
    workers: int = 1


def cost(folder: Path) -> list[list[str]]:
    """On a server that answers at once."""
    rows = [["Profile", "Target file", "Rules checked", "Requests", "To the completion route", "Generations", "Time"]]
    for profile in PROFILES:
        for every_fixture in (False, True):
            stage, seconds = _run(folder, Setting(profile, every_fixture))
            checked = sum(result.outcome == "passed" for result in read_run(stage.out).requirements)
            completions = sum(request.operation == COMPLETE for request, _ in stage.log)
            spent = sum(generations(request, response) for request, response in stage.log)
            counts = [f"{count:,}" for count in (checked, len(stage.log), completions, spent)]
            rows.append([profile, "every fixture" if every_fixture else "one key", *counts, f"{seconds:.1f} s"])
    return rows


def waiting(folder: Path) -> list[list[str]]:
    """On slow servers, with one key. The runs mostly sleep, so they all go at once."""
    servers = {
        "30 completions a minute": {"completions_per_minute": 30},
        "5 s a generation": {"seconds_per_generation": 5},
        "5 s a generation, 8 workers": {"seconds_per_generation": 5, "workers": 8},
    }
    settings = [Setting(profile, **slowness) for profile in PROFILES for slowness in servers.values()]
    with ThreadPoolExecutor(len(settings)) as pool:
        runs = dict(zip(settings, pool.map(partial(_run, folder), settings), strict=True))
    rows = [["Profile", *servers]]
    for profile in PROFILES:
        times = [runs[Setting(profile, **slowness)][1] for slowness in servers.values()]
        rows.append([profile, *(f"{seconds // 60:.0f} min {int(seconds % 60)} s" for seconds in times)])
    return rows


def _run(folder: Path, setting: Setting) -> tuple[Stage, float]:
    tamperers = [_thinking(setting.seconds_per_generation)]
    if setting.completions_per_minute:
        tamperers.append(_limiting(setting.completions_per_minute))
    with swappable_server() as (url, slot):
        stage = Stage(url, slot, Path(tempfile.mkdtemp(dir=folder))).serve(chain(*tamperers))
        if not setting.every_fixture:
            stage.keep_only_the_minimum()
        command = [sys.executable, "-m", "minds_conformance", "run", "--target", stage.target_file()]
        command += ["--out", str(stage.out), "--profile", setting.profile, "--workers", str(setting.workers)]
        started = time.perf_counter()
        subprocess.run(command, env=PYTHON_ENV, check=True, capture_output=True)
        return stage, time.perf_counter() - started


def _thinking(seconds):
    async def tamper(request, forward):
        response = await forward(request)
        await asyncio.sleep(seconds * generations(request, response))
        return response

    return tamper


def _limiting(per_minute):
    """The vendor's further limit on completions: a fixed window, in which refused requests count too."""
    window = {"ends": 0.0, "used": 0}

    async def tamper(request, forward):
        if request.operation != COMPLETE:
            return await forward(request)
        if time.monotonic() >= window["ends"]:
            window.update(ends=time.monotonic() + WINDOW, used=0)
        window["used"] += 1
        if window["used"] > per_minute:
            response = error(request, 429)
            response.headers["retry-after"] = math.ceil(window["ends"] - time.monotonic())
        else:
            response = await forward(request)
        response.headers["x-ratelimit-limit"] = per_minute
        response.headers["x-ratelimit-remaining"] = max(0, per_minute - window["used"])
        return response

    return tamper
