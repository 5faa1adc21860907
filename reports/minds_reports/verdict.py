"""From results to a verdict and an exit code."""

from msgspec.structs import replace

from minds_reports.model import Finding, Result, Run, Verdict


def is_binding(run: Run, item: Result | Finding) -> bool:
    """Whether the item counts towards the verdict."""
    return item.level == "MUST" or run.strict


def failed_binding_rules(run: Run) -> list[Result | Finding]:
    """The rules and findings that make a run nonconformant."""
    failed: list[Result | Finding] = [result for result in run.requirements if result.outcome == "failed"]
    return [item for item in [*failed, *run.findings] if is_binding(run, item)]


def judge(run: Run) -> Run:
    """The run with its verdict and exit code filled in."""
    return replace(run, verdict=_verdict(run), exit_code=_exit_code(run))


def _verdict(run: Run) -> Verdict:
    if failed_binding_rules(run):
        return "nonconformant"
    if _proves_too_little(run):
        return "inconclusive"
    if not run.requirements:
        return "no-findings"
    if _gaps(run) or run.profile != "full":
        return "partial"
    return "conformant"


def _exit_code(run: Run) -> int:
    if run.crashes:
        return 3
    if run.stale_baseline or any(item.known is None for item in failed_binding_rules(run)):
        return 1
    # A baseline excuses the failures that it lists, and the rules that they block, but no other gap.
    if _proves_too_little(run):
        return 3
    if run.require_all and any(not gap.left_out for gap in _gaps(run)):
        return 1
    return 0


def _proves_too_little(run: Run) -> bool:
    if run.problem or run.crashes or (run.fuzzing and run.fuzzing.problem):
        return True
    for result in run.requirements:
        is_blocked = result.outcome == "blocked" and result.known is None
        if (is_blocked or result.is_partly_blocked) and is_binding(run, result):
            return True
    if run.requirements:
        return not any(result.outcome in ("passed", "failed") for result in run.requirements)
    return not (run.fuzzing and run.fuzzing.cases)


def _gaps(run: Run) -> list[Result]:
    return [result for result in run.requirements if result.outcome == "untested" and is_binding(run, result)]
