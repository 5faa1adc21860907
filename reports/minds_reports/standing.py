"""Where each rule and fuzz finding stands in each of several runs."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from minds_reports.causes import failures_of
from minds_reports.model import Finding, Outcome, Result, Run

State = Outcome | Literal["absent"]


class Standing(NamedTuple):
    state: State
    detail: str = ""


def standings(runs: Sequence[Run]) -> Iterator[tuple[Result | Finding, list[Standing]]]:
    """Every rule or finding of any run, as the last run to have it words it, with a standing for each run."""
    indexes = [_by_id(run) for run in runs]
    for id, item in {id: item for index in indexes for id, item in index.items()}.items():
        yield (
            item,
            [
                standing_of(index[id]) if id in index else _when_missing(run, item)
                for run, index in zip(runs, indexes, strict=True)
            ],
        )


def standing_of(item: Result | Finding) -> Standing:
    if isinstance(item, Finding) or item.outcome == "failed":
        failure = failures_of(item)[0]
        return Standing("failed", f"expected {failure.expected}; got {failure.actual}")
    if item.outcome == "untested" and item.needs:
        return Standing("untested", ask_for(item.needs))
    return Standing(item.outcome, item.reason)


def ask_for(needs: Sequence[str]) -> str:
    return f"add {' and '.join(needs)} to the target file"


def was_fuzzed(run: Run) -> bool:
    return run.fuzzing is not None and not run.fuzzing.problem


def _by_id(run: Run) -> dict[str, Result | Finding]:
    items: list[Result | Finding] = [*run.requirements, *run.findings]
    return {item.id: item for item in items}


def _when_missing(run: Run, item: Result | Finding) -> Standing:
    if isinstance(item, Result):
        return Standing("absent")
    # A missing finding means something only where the fuzzer looked.
    return Standing("passed" if was_fuzzed(run) else "untested")
