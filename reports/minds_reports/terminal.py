"""The summary at the end of a run."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from minds_reports.causes import Cause, Fault
from minds_reports.model import Failure, Run
from minds_reports.overview import Overview, describe, reach
from minds_reports.standing import ask_for
from minds_reports.text import brief, count, listing, printable

MAX_DETAILED_CAUSES = 20
MAX_RULES_OF_A_CAUSE = 5
MAX_IDS = 4
_VERDICT_COLORS = {
    "conformant": "green",
    "partial": "yellow",
    "no-findings": "green",
    "nonconformant": "red",
    "inconclusive": "magenta",
}

Lines = Iterator[Text]


def print_summary(run: Run, console: Console) -> None:
    overview = Overview(run)
    sections = (_failures, _known, _blocked, _untested, _notices, _totals)
    blocks = [Text("\n").join(section(overview)) for section in sections]
    summary = Text("\n\n").join(block for block in blocks if block)
    # A stream that is not UTF-8 must not turn a report into a crash.
    encodable = summary.plain.encode(console.encoding, "backslashreplace").decode(console.encoding)
    # Soft wrapping adds no line breaks, so a curl line can be pasted.
    console.print(summary if encodable == summary.plain else Text(encodable), soft_wrap=True)


def _failures(overview: Overview) -> Lines:
    for index, cause in enumerate(overview.causes):
        if 0 < index <= MAX_DETAILED_CAUSES:
            yield Text()
        if index < MAX_DETAILED_CAUSES:
            yield from _cause(cause)
        else:
            ids = _ids([fault.item.id for fault in cause.faults])
            yield Text.assemble(_badge(cause), f"{ids}: {brief(cause.lead.actual, 100)}")


def _cause(cause: Cause) -> Lines:
    first, *others = cause.faults
    if spread := reach(cause):
        where = f" at {brief(listing(cause.endpoints, 2))}" if cause.endpoints else ""
        yield Text.assemble(_badge(cause), (spread + where, "bold"))
        yield Text.assemble("  ", _rule(first))
    else:
        yield Text.assemble(_badge(cause), _rule(first))
    for failure in [first.lead, *first.unrelated]:
        yield from _failure(failure)
    for fault in others[: MAX_RULES_OF_A_CAUSE - 1]:
        yield Text.assemble(("  also ", "dim"), _rule(fault))
    if rest := others[MAX_RULES_OF_A_CAUSE - 1 :]:
        yield Text(f"  and {len(rest)} more, listed in report.html", "dim")


def _badge(cause: Cause) -> Text:
    return Text("FAILED ", "bold red") if cause.binding else Text("WARNING ", "bold yellow")


def _rule(fault: Fault) -> Text:
    item = fault.item
    return Text.assemble((brief(item.id), "bold"), f" ({item.level}) {brief(item.sentence)}")


def _failure(failure: Failure) -> Lines:
    for label, value in (("case", failure.case), ("expected", failure.expected), ("actual", failure.actual)):
        if value:
            yield Text.assemble((f"    {label + ':':<10}", "dim"), brief(value))
    if failure.curl:
        yield Text(f"    {printable(failure.curl)}", "cyan")


def _known(overview: Overview) -> Lines:
    for cause in overview.known_causes:
        ids = _ids([fault.item.id for fault in cause.faults])
        reason = brief(cause.faults[0].item.known or "in the baseline")
        yield Text.assemble(("KNOWN ", "bold yellow"), f"{ids}: {reason}")


def _blocked(overview: Overview) -> Lines:
    for blockage in overview.blockages:
        rules = count(len(blockage.results), "rule")
        yield Text.assemble(("BLOCKED ", "bold magenta"), f"{rules}: {brief(blockage.reason)}")
        yield Text(f"  {_ids([result.id for result in blockage.results])}", "dim")


def _untested(overview: Overview) -> Lines:
    for gap in overview.gaps:
        why = ask_for(gap.needs) if gap.needs else gap.reason
        yield Text.assemble(("UNTESTED ", "bold yellow"), f"{count(len(gap.results), 'rule')}: {brief(why)}")
    if overview.extra_needs:
        yield Text(f"More cases would run with {brief(', '.join(overview.extra_needs))}", "dim")


def _notices(overview: Overview) -> Lines:
    run = overview.run
    for problem in overview.problems:
        yield Text.assemble(("PROBLEM ", "bold magenta"), brief(problem, 2_000))
    for sentence in run.stale_baseline:
        yield Text.assemble(("STALE BASELINE ", "bold red"), brief(sentence))
    if run.leftovers:
        chats = count(len(run.leftovers), "chat")
        ids = ", ".join(map(brief, run.leftovers))
        yield Text.assemble(("LEFT OVER ", "bold yellow"), f"{chats} could not be deleted: {ids}")


def _totals(overview: Overview) -> Lines:
    run = overview.run
    yield Text(f"{'Target':<8}{brief(run.target)}")
    for level, tally in overview.by_level.items():
        yield Text(f"{level:<8}{describe(tally)}")
    if run.fuzzing:
        sent = count(sum(run.fuzzing.cases.values()), "request")
        yield Text(f"{'Fuzzing':<8}{sent}, {count(len(run.findings), 'finding')}")
    yield Text(f"{'Spent':<8}{overview.effort}")
    verdict = Text(run.verdict, f"bold {_VERDICT_COLORS[run.verdict]}")
    yield Text.assemble(verdict, f": {overview.headline} {overview.exit_note}")


def _ids(ids: list[str]) -> str:
    return brief(listing(ids, MAX_IDS))
