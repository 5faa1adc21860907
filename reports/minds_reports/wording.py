"""What every report says about a run as a whole."""

from typing import Literal, NamedTuple

from minds_reports.model import Run
from minds_reports.overview import Overview
from minds_reports.text import count
from minds_reports.verdict import failed_binding_rules

DISCLAIMER = "minds-conformance is unofficial: it is not made or endorsed by Minds."


class Notice(NamedTuple):
    """Something that concerns the whole run. Only its entries can hold text from the target."""

    label: str
    tone: Literal["failed", "blocked", "warning"]
    sentence: str
    entries: list[str]


def headline(overview: Overview) -> str:
    """Says why the verdict is what it is, and which profile ran."""
    if not overview.run.requirements:
        return _reason_for_verdict(overview)
    return f"{_reason_for_verdict(overview)} Profile: {overview.run.profile}."


def _reason_for_verdict(overview: Overview) -> str:
    run = overview.run
    noun = "rule" if run.strict else "MUST rule"
    passed = len(overview.binding("passed"))
    if run.verdict == "nonconformant":
        return _what_failed(overview, noun)
    if run.verdict == "inconclusive":
        return _why_inconclusive(overview, noun)
    if not run.requirements:
        return "Fuzzing found no fault that counts. The rules were not run."
    if run.verdict == "partial":
        return f"{count(passed, noun)} passed, none failed, {len(overview.binding('untested'))} untested."
    if inapplicable := len(overview.binding("inapplicable")):
        return f"{passed} of {count(passed, noun)} passed; {inapplicable} more did not apply."
    return f"{passed} of {count(passed, noun)} passed."


def _what_failed(overview: Overview, noun: str) -> str:
    failed = len(overview.binding("failed"))
    checked = failed + len(overview.binding("passed"))
    unchecked = len(overview.binding("blocked")) + len(overview.binding("untested"))
    sentences = []
    if failed:
        sentences.append(f"{failed} of {count(checked + unchecked, noun)} failed.")
    if found := len(failed_binding_rules(overview.run)) - failed:
        sentences.append(f"Fuzzing found {count(found, 'fault')}.")
    return " ".join(sentences)


def _why_inconclusive(overview: Overview, noun: str) -> str:
    run = overview.run
    if run.crashes:
        return "The gate itself has a bug."
    if run.problem:
        return "The run stopped short."
    if blocked := overview.binding("blocked"):
        return f"{count(len(blocked), noun)} could not be checked."
    if run.fuzzing and run.fuzzing.problem:
        return "The fuzzing proves nothing."
    return "No rule was checked."


def exit_note(overview: Overview) -> str:
    """The exit code, with whatever besides the verdict has decided it."""
    run = overview.run
    new = sum(rule.known is None for rule in failed_binding_rules(run))
    known = len(failed_binding_rules(run)) - new
    reasons = []
    if overview.has_baseline:
        reasons.append(f"{count(new, 'new failure')}, {known} known")
    if stale := len(run.stale_baseline):
        reasons.append(f"{stale} stale {'entry' if stale == 1 else 'entries'} in the baseline")
    if run.exit_code == 1 and not new and not run.stale_baseline:
        reasons.append("--require-all allows no untested rule")
    if run.exit_code == 3 and run.verdict != "inconclusive":
        reasons.append("the run is incomplete")
    if not reasons:
        return f"Exit code {run.exit_code}."
    return f"Exit code {run.exit_code}: {'; '.join(reasons)}."


def partly_checked(overview: Overview) -> str:
    """Empty if every test of every passed rule ran."""
    number = sum(bool(result.cases_not_run) for result in overview.results("passed"))
    if not number:
        return ""
    return f"{count(number, 'passed rule')} only partly checked, because of the profile or missing fixtures"


def effort(run: Run) -> str:
    generations = count(run.generations, "generation")
    if run.max_generations is not None:
        generations += f" of {run.max_generations:,} allowed"
    return f"{count(run.requests, 'request')} and {generations} in {run.seconds:.1f} s"


def network_trouble(run: Run) -> str:
    """Empty if there was none."""
    parts = []
    if run.network_errors:
        parts.append(f"{count(run.network_errors, 'request')} lost or answered by a gateway")
    if run.repeated_tests:
        parts.append(f"{count(run.repeated_tests, 'test')} started over")
    return "; ".join(parts)


def notices(run: Run) -> list[Notice]:
    fuzzing_problem = run.fuzzing.problem if run.fuzzing else ""
    possible = [
        Notice("Problem", "blocked", "The run stopped short.", [run.problem]),
        Notice("Problem", "blocked", "The fuzzing proves nothing.", [fuzzing_problem]),
        Notice("Bug", "blocked", "This is a fault of the gate, not of the target. Please report it.", run.crashes),
        Notice("Stale", "failed", "The baseline lists failures that are gone.", run.stale_baseline),
        Notice("Left over", "warning", "The run may have left chats on the target.", run.leftovers),
    ]
    return [notice for notice in possible if any(notice.entries)]
