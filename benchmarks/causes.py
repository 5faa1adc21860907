"""Measures how well reports tell bugs apart: one planted bug should read as one cause, and six as about six.

PYTHONPATH=conformance/tests .venv/bin/python -m benchmarks.causes [--seed N] [--keep DIR]
"""

import argparse
import contextlib
import io
import random
import re
import statistics
import tempfile
from pathlib import Path

from harness_support import Stage, chain
from harness_support.stage import swappable_server
from minds_conformance.client.status import INTERRUPTED
from minds_openapi.catalogue import catalogue
from minds_reports.folder import read_run
from minds_reports.model import Run
from minds_reports.overview import Overview
from minds_reports.storage import encode_run
from mutants import MUTANTS
from mutants.slips import Mutant

SINGLES = 60
MIXES = 10
BUGS_IN_A_MIX = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027, help="draws the sample")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="stores the runs, and reuses those that are there")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        singles = [(mutant, run_suite([mutant], folder)) for mutant in draw(chance)]
        report_singles(singles)
        mixes = [unrelated(singles, chance) for _ in range(MIXES)]
        report_mixes([(mix, run_suite(mix, folder)) for mix in mixes])


def draw(chance: random.Random) -> list[Mutant]:
    return chance.sample(sorted(MUTANTS, key=lambda mutant: (mutant.rule, mutant.bug)), SINGLES)


def run_suite(mutants: list[Mutant], folder: Path) -> Run:
    """The whole suite against the mock with these bugs."""
    name = "+".join(f"{mutant.rule}_{mutant.bug}"[: 240 // len(mutants)] for mutant in mutants)
    stored = folder / (re.sub(r"[^\w.+-]", "_", name) + ".json")
    if stored.exists():
        return read_run(stored)
    with swappable_server() as (url, slot), tempfile.TemporaryDirectory() as scratch:
        stage = Stage(url, slot, Path(scratch))
        for mutant in mutants:
            if mutant.prepare:
                mutant.prepare(stage)
        stage.serve(chain(*(mutant.tamper for mutant in mutants if mutant.tamper)), model=mutants[0].model)
        with contextlib.redirect_stdout(io.StringIO()):
            run = stage.run("--seed", 1)
    if run.problem == INTERRUPTED:
        raise KeyboardInterrupt
    stored.write_bytes(encode_run(run))
    return run


def unrelated(singles: list[tuple[Mutant, Run]], chance: random.Random) -> list[Mutant]:
    """Bugs of different areas, no two of which break or block the same rule when they are alone."""
    mix: list[Mutant] = []
    taken: set[str] = set()
    for mutant, run in chance.sample(singles, len(singles)):
        touched = {result.id for result in run.requirements if result.outcome in ("failed", "blocked")}
        touched.add(catalogue()[mutant.rule].area)
        if not mutant.model and taken.isdisjoint(touched):  # the mock takes only one model
            mix.append(mutant)
            taken |= touched
    return mix[:BUGS_IN_A_MIX]


def report_singles(singles: list[tuple[Mutant, Run]]) -> None:
    as_one = 0
    for mutant, run in singles:
        causes = Overview(run).causes
        if len(causes) == 1:
            as_one += 1
        else:
            print(f"{len(causes)} causes for {mutant.rule}: {mutant.bug}")
    print(f"One bug: {as_one} of {len(singles)} runs have one cause", flush=True)


def report_mixes(mixes: list[tuple[list[Mutant], Run]]) -> None:
    shown, apart = [], []
    for mix, run in mixes:
        causes = Overview(run).causes
        planted = {mutant.rule for mutant in mix}
        shown.append(len(causes))
        # The count alone would hide two bugs that were joined, if a third was split.
        apart.append(min(len(mix), sum(not planted.isdisjoint(cause.rule_ids) for cause in causes)))
    print(f"{BUGS_IN_A_MIX} bugs: {statistics.mean(shown):.1f} causes on average, from {sorted(shown)}")
    print(f"Of the {BUGS_IN_A_MIX}, {statistics.mean(apart):.1f} are under causes of their own, from {sorted(apart)}")


if __name__ == "__main__":
    main()
