"""From results to a verdict and an exit code."""

from msgspec.structs import replace

from minds_reports.model import Finding, Result, Run, Verdict


def is_binding(run: Run, item: Result | Finding) -> bool:
    """Whether the item counts towards the verdict."""
    return item.level == "MUST" or run.strict


def breaches(run: Run) -> list[Result | Finding]:
    """The failures that make a run nonconformant."""
    failed: list[Result | Finding] = [result for result in run.requirements if result.outcome == "failed"]
    return [item for item in [*failed, *run.findings] if is_binding(run, item)]


def judge(run: Run) -> Run:
    """The run with its verdict and exit code filled in."""
    return replace(run, verdict=_verdict(run), exit_code=_exit_code(run))


def _verdict(run: Run) -> Verdict:
    if breaches(run):
        return "nonconformant"
    if _proves_too_little(run):
        return "inconclusive"
    return "partial" if _has_gaps(run) else "conformant"


def _exit_code(run: Run) -> int:
    if run.stale_baseline or any(item.known is None for item in breaches(run)):
        return 1
    # A baseline excuses the failures that it lists, and the rules that they block, but no other gap.
    if _proves_too_little(run):
        return 3
    return 1 if run.require_all and _has_gaps(run) else 0


def _proves_too_little(run: Run) -> bool:
    if run.problem or (run.fuzzing and run.fuzzing.problem):
        return True
    if any(r.outcome == "blocked" and r.known is None and is_binding(run, r) for r in run.requirements):
        return True
    if run.requirements:
        return not any(
            r.outcome == "passed" or (r.outcome == "failed" and is_binding(run, r)) for r in run.requirements
        )
    return not (run.fuzzing and run.fuzzing.cases)


def _has_gaps(run: Run) -> bool:
    return any(result.outcome == "untested" and is_binding(run, result) for result in run.requirements)
