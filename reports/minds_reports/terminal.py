"""The summary at the end of a run. It fits a screen or two, and leaves the rest to report.html."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from minds_reports.causes import Cause
from minds_reports.model import Run, Verdict
from minds_reports.overview import Overview, RuleGroup
from minds_reports.steps import exports_for
from minds_reports.text import brief, count, listing, printable
from minds_reports.wording import effort, exit_note, headline, network_trouble, notices, partly_checked

MAX_DETAILED_CAUSES = 5
MAX_CAUSES = 15
MAX_NOTICE_ENTRIES = 10
MAX_ENTRIES = 3  # of any other list
MAX_TEXT = 120
MAX_CURL = 600
_VERDICT_COLORS: dict[Verdict, str] = {
    "conformant": "green",
    "no-findings": "green",
    "partial": "yellow",
    "nonconformant": "red",
    "inconclusive": "magenta",
}
_TONE_COLORS = {"failed": "red", "blocked": "magenta", "warning": "yellow"}

Lines = Iterator[Text]


def print_summary(run: Run, console: Console) -> None:
    overview = Overview(run)
    sections = [_cause_in_full(overview, cause) for cause in overview.causes[:MAX_DETAILED_CAUSES]]
    sections += [_further_causes(overview), _known(overview), _unchecked(overview), _notices(run), _totals(overview)]
    blocks = [Text("\n").join(section) for section in sections]
    summary = Text("\n\n").join(block for block in blocks if block)
    # On a stream that is not UTF-8, escapes stand for what it cannot show. They shift the colours, which are dropped.
    encodable = summary.plain.encode(console.encoding, "backslashreplace").decode(console.encoding)
    if encodable != summary.plain:
        summary = Text(encodable)
    # Soft wrapping adds no line breaks, so a command can be pasted.
    console.print(summary, soft_wrap=True)


def _cause_in_full(overview: Overview, cause: Cause) -> Lines:
    first, *others = cause.broken
    rule = first.rule
    rule_line = Text.assemble((brief(rule.id), "bold"), f" ({rule.level}) {brief(rule.sentence, 2 * MAX_TEXT)}")
    if cause.title == rule.sentence:
        yield _label_for(overview, cause) + rule_line
    else:
        yield _label_for(overview, cause) + Text(brief(cause.title, MAX_TEXT), "bold")
        yield Text("  For example, ") + rule_line
    shown = first.distinct_breaches[:MAX_ENTRIES]
    for breach in shown:
        yield Text(f"  {brief(breach.place, MAX_TEXT)}: {breach.contrast(MAX_TEXT)}")
    if rest := len(first.breaches) - len(shown):
        yield Text(f"  and {count(rest, 'more failure')} of this rule", "dim")
    if others:
        yield Text(f"  Probably the same cause: {_names(cause.rule_ids[1:])}", "dim")
    curl = cause.lead.failure.curl
    if cause is overview.causes[0] and 0 < len(curl) <= MAX_CURL:
        for line in (*exports_for(overview.run, curl), curl):
            yield Text(f"    {printable(line)}", "cyan")


def _further_causes(overview: Overview) -> Lines:
    for cause in overview.causes[MAX_DETAILED_CAUSES:MAX_CAUSES]:
        rules = brief(listing(cause.rule_ids, 1), MAX_TEXT)
        yield _label_for(overview, cause) + Text(f"{rules}: {cause.lead.contrast(MAX_TEXT // 2)}")
    if rest := overview.causes[MAX_CAUSES:]:
        yield Text(f"and {count(len(rest), 'more cause')}", "dim")


def _known(overview: Overview) -> Lines:
    for cause in overview.known_causes[:MAX_ENTRIES]:
        reason = brief(cause.excuse, MAX_TEXT)
        yield _label("Known", "yellow") + Text(f"{_names(cause.rule_ids)}: {reason}")
    if rest := overview.known_causes[MAX_ENTRIES:]:
        yield Text(f"and {count(len(rest), 'more known cause')}", "dim")


def _unchecked(overview: Overview) -> Lines:
    yield from _groups("Blocked", "magenta", overview.blocked)
    yield from _lacking_fixtures(overview)
    yield from _groups("Untested", "yellow", [*overview.left_out, *overview.untested_otherwise])
    if inapplicable := overview.results("inapplicable"):
        rules = count(len(inapplicable), "rule")
        yield _label("Inapplicable", "default") + Text(f"{rules}: the target file declares them unsupported")


def _groups(label: str, color: str, groups: list[RuleGroup]) -> Lines:
    for group in groups[:MAX_ENTRIES]:
        rules = count(len(group.results), "rule")
        if len(group.results) <= MAX_ENTRIES:
            rules = _names([result.id for result in group.results])
        yield _label(label, color) + Text(f"{rules}: {brief(group.reason, 2 * MAX_TEXT)}")
    if rest := sum(len(group.results) for group in groups[MAX_ENTRIES:]):
        yield _label(label, color) + Text(f"{count(rest, 'more rule')}, for other reasons")


def _lacking_fixtures(overview: Overview) -> Lines:
    groups = overview.lacking_fixtures
    if not groups:
        return
    rules = count(sum(len(group.results) for group in groups), "rule")
    keys = [key for group in groups for key in group.new_keys]
    yield _label("Untested", "yellow") + Text(f"{rules}: the target file lacks {_names(keys)}")
    if overview.run.init_command:
        yield Text.assemble("  To write one: ", (printable(overview.run.init_command), "cyan"))


def _notices(run: Run) -> Lines:
    for notice in notices(run):
        yield _label(notice.label, _TONE_COLORS[notice.tone]) + Text(notice.sentence)
        shown = notice.entries[:MAX_NOTICE_ENTRIES]
        for entry in shown:
            yield Text(f"  {brief(entry, 1_000)}")
        if rest := len(notice.entries) - len(shown):
            yield Text(f"  and {rest} more, in run.json", "dim")


def _totals(overview: Overview) -> Lines:
    run = overview.run
    facts = {"Target": brief(run.target)}
    for level, tally in overview.by_level.items():
        facts[level] = str(tally)
    facts["Note"] = partly_checked(overview)
    if run.fuzzing:
        facts["Fuzzing"] = f"{count(sum(run.fuzzing.cases.values()), 'request')}, {count(len(run.findings), 'finding')}"
    facts["Spent"] = effort(run)
    facts["Network"] = network_trouble(run)
    if overview.breaches or overview.blocked or overview.lacking_fixtures:
        facts["Next"] = "report.html has every detail, and the steps to take"
    for name, value in facts.items():
        if value:
            yield Text(f"{name:<8}{value}")
    verdict = Text(run.verdict, f"bold {_VERDICT_COLORS[run.verdict]}")
    yield Text.assemble(verdict, printable(f": {headline(overview)} {exit_note(overview)}"))


def _label_for(overview: Overview, cause: Cause) -> Text:
    if not cause.is_binding:
        return _label("Warning", "yellow")
    return _label("New failure" if overview.has_baseline else "Failed", "red")


def _label(word: str, color: str) -> Text:
    return Text.assemble((word.upper(), f"bold {color}"), " ")


def _names(names: list[str]) -> str:
    return brief(listing(names, MAX_ENTRIES), 2 * MAX_TEXT)
