"""A summary for a CI job's page or a pull request."""

import re
from collections.abc import Iterator

from minds_reports.causes import Cause
from minds_reports.model import Run, Verdict
from minds_reports.overview import OUTCOMES, Overview, RuleGroup
from minds_reports.steps import exports_for
from minds_reports.text import brief, count, listing, printable
from minds_reports.wording import DISCLAIMER, effort, exit_note, headline, network_trouble, notices, partly_checked

# GitHub takes a comment of up to 65,536 characters.
MAX_CAUSES = 10
MAX_BREACHES = 3
MAX_ENTRIES = 10
MAX_IDS = 8
MAX_TEXT = 200
MAX_CURL = 1_500
_ICONS: dict[Verdict, str] = {
    "conformant": "✅",
    "no-findings": "✅",
    "partial": "🟡",
    "nonconformant": "❌",
    "inconclusive": "⚠️",
}
_SPAN_OR_MARKUP = re.compile(r"(?<!`)(?P<span>`[^`]+`)(?!`)|[\\`*_\[\]<>&|~$@:#]")

Blocks = Iterator[str]


def render_markdown(run: Run) -> str:
    overview = Overview(run)
    blocks = [*_verdict(overview), *_notices(run), *_failures(overview), *_unchecked(overview), f"_{DISCLAIMER}_"]
    return "\n\n".join(blocks) + "\n"


def _verdict(overview: Overview) -> Blocks:
    run = overview.run
    yield f"## {_ICONS[run.verdict]} Minds Chat API: {run.verdict}"
    yield f"**{_prose(headline(overview))}** {exit_note(overview)}"
    target = _code(run.target)
    if run.name:
        target += f" ({_code(run.name)})"
    yield f"Target {target}, seed {run.seed}: {effort(run)}."
    if trouble := network_trouble(run):
        yield f"Network: {trouble}."
    if note := partly_checked(overview):
        yield f"Note: {note}."
    if overview.by_level:
        rows = [["Level", *map(str.capitalize, OUTCOMES)], ["---", *["--:"] * len(OUTCOMES)]]
        for level, tally in overview.by_level.items():
            rows.append([level, *(str(tally[outcome]) for outcome in OUTCOMES)])
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _notices(run: Run) -> Blocks:
    for notice in notices(run):
        yield from _list(f"**{notice.label}.** {notice.sentence}", [_code(entry, 600) for entry in notice.entries])


def _failures(overview: Overview) -> Blocks:
    causes = overview.causes
    if causes:
        yield "### New failures" if overview.has_baseline else "### Failures"
    for number, cause in enumerate(causes[:MAX_CAUSES], 1):
        yield f"#### {number}. {_prose(cause.title)}"
        yield from _cause(overview.run, cause)
    if rest := [rule for cause in causes[MAX_CAUSES:] for rule in cause.rule_ids]:
        yield f"Also failed, with details in `report.html`: {_codes(rest)}."
    known = []
    for cause in overview.known_causes:
        known.append(f"{_codes(cause.rule_ids)} {_prose(cause.excuse)}")
    yield from _list("### Known failures, in the baseline", known)


def _cause(run: Run, cause: Cause) -> Blocks:
    first = cause.broken[0]
    yield f"**{first.rule.level}** {_code(first.rule.id)}: {cause.weight}."
    shown = first.distinct_breaches[:MAX_BREACHES]
    lines = []
    for breach in shown:
        lines.append(
            f"{_code(breach.place)}: expected {_code(breach.failure.expected)}, got {_code(breach.failure.actual)}"
        )
    if rest := len(first.breaches) - len(shown):
        lines.append(f"and {count(rest, 'more failure')} of this rule")
    if others := cause.rule_ids[1:]:
        lines.append(f"Probably the same cause: {_codes(others)}")
    if cause.blocked:
        lines.append(f"It blocks {count(len(cause.blocked), 'rule')}")
    yield _bullets(lines)
    curl = cause.lead.failure.curl
    if len(curl) > MAX_CURL:
        yield "The curl line is long: see `report.html`."
    elif curl:
        yield _shell([*exports_for(run, curl), curl])


def _unchecked(overview: Overview) -> Blocks:
    yield from _list("### Blocked", _reasons(overview.blocked))
    untested = _reasons([*overview.left_out, *overview.untested_otherwise])
    for group in overview.lacking_fixtures:
        untested.append(f"{count(len(group.results), 'rule')}: the target file lacks {_codes(list(group.needs))}")
    yield from _list("### Untested", untested)
    if overview.lacking_fixtures:
        yield "`report.html` has the steps and the lines that add these fixtures."
    yield from _list("### Inapplicable", _reasons(overview.inapplicable))


def _reasons(groups: list[RuleGroup]) -> list[str]:
    return [f"{count(len(group.results), 'rule')}: {_code(group.reason)}" for group in groups]


def _list(heading: str, entries: list[str]) -> Blocks:
    if not entries:
        return
    shown = entries[:MAX_ENTRIES]
    if rest := len(entries) - len(shown):
        shown.append(f"and {rest:,} more")
    yield heading
    yield _bullets(shown)


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _shell(lines: list[str]) -> str:
    script = "\n".join(map(printable, lines))
    fence = _fence(script, 3)
    return f"{fence}sh\n{script}\n{fence}"


def _code(text: str, limit: int = MAX_TEXT) -> str:
    """A code span: the one place where hosts make no links, mentions or emoji of a text."""
    text = brief(text, limit)
    fence = _fence(text, 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _codes(names: list[str]) -> str:
    return listing([_code(name, 80) for name in names], MAX_IDS)


def _prose(text: str) -> str:
    """The text with its own code spans and no other markup."""
    return _SPAN_OR_MARKUP.sub(lambda found: found["span"] or f"\\{found[0]}", brief(text, 300))


def _fence(text: str, shortest: int) -> str:
    """More backticks than the text has in a row."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(shortest, longest + 1)
