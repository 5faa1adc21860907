"""A summary for a CI job's page or a pull request."""

import re
from collections.abc import Iterator

from minds_reports.causes import Cause
from minds_reports.model import Run
from minds_reports.overview import DISCLAIMER, OUTCOMES, Overview, reach
from minds_reports.standing import ask_for
from minds_reports.text import brief, count, listing, printable

MAX_CAUSES = 10
MAX_ENTRIES = 15
MAX_IDS = 8
MAX_CURL = 2_000
_ICONS = {"no-findings": "✅", "conformant": "✅", "partial": "🟡", "nonconformant": "❌", "inconclusive": "⚠️"}

Blocks = Iterator[str]


def render_markdown(run: Run) -> str:
    overview = Overview(run)
    blocks = [*_verdict(overview), *_failures(overview), *_lists(overview), f"_{DISCLAIMER}_"]
    return "\n\n".join(blocks) + "\n"


def _verdict(overview: Overview) -> Blocks:
    run = overview.run
    yield f"## {_ICONS[run.verdict]} Minds Chat API: {run.verdict}"
    yield f"**{overview.headline}** {overview.exit_note}"
    name = f" ({_code(run.name)})" if run.name else ""
    yield f"Target {_code(run.target)}{name}, seed {run.seed}: {overview.effort}."
    for problem in overview.problems:
        yield f"> **Problem:** {_code(problem)}"
    if overview.by_level:
        rows = [["Level", *map(str.capitalize, OUTCOMES)], ["---", *["--:"] * len(OUTCOMES)]]
        rows += [[level, *(str(tally[each]) for each in OUTCOMES)] for level, tally in overview.by_level.items()]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _failures(overview: Overview) -> Blocks:
    causes = overview.causes
    if causes:
        yield "### Failures"
    for number, cause in enumerate(causes[:MAX_CAUSES], 1):
        yield from _cause(number, cause)
    if rest := [fault.item.id for cause in causes[MAX_CAUSES:] for fault in cause.faults]:
        yield f"Also failed, with details in `report.html`: {_codes(rest)}."


def _cause(number: int, cause: Cause) -> Blocks:
    first, *others = cause.faults
    item, failure = first.item, first.lead
    yield f"#### {number}. {reach(cause) or _code(item.id)}{'' if cause.binding else ' (warning)'}"
    rule = f"{_code(item.id)} " if reach(cause) else ""
    yield f"**{item.level}** {rule}{_prose(item.sentence)}"
    facts = {"Case": failure.case, "Expected": failure.expected, "Actual": failure.actual}
    lines = [f"- {label}: {_code(value)}" for label, value in facts.items() if value]
    if others:
        lines.append(f"- Also breaks {_codes([fault.item.id for fault in others])}")
    yield "\n".join(lines)
    if len(failure.curl) > MAX_CURL:
        yield "The curl line is long: see `report.html`."
    elif failure.curl:
        fence = _fence(failure.curl, 3)
        yield f"{fence}sh\n{printable(failure.curl)}\n{fence}"


def _lists(overview: Overview) -> Blocks:
    run = overview.run
    known = [item for item in overview.failed if item.known is not None]
    sections = {
        "Stale baseline": [_code(sentence) for sentence in run.stale_baseline],
        "Known failures, in the baseline": [f"{_code(item.id)} {_prose(item.known or '')}" for item in known],
        "Blocked": [f"{count(len(each.results), 'rule')}: {_code(each.reason)}" for each in overview.blockages],
        "Untested": [
            f"{count(len(gap.results), 'rule')}: "
            + (ask_for([_code(key) for key in gap.needs]) if gap.needs else _prose(gap.reason))
            for gap in overview.gaps
        ],
        "Chats that could not be deleted": [_code(chat) for chat in run.leftovers],
    }
    for title, entries in sections.items():
        if len(entries) > MAX_ENTRIES:
            entries[MAX_ENTRIES:] = [f"and {len(entries) - MAX_ENTRIES:,} more"]
        if entries:
            yield f"### {title}"
            yield "\n".join(f"- {entry}" for entry in entries)


def _code(text: str) -> str:
    """A code span: the one place where hosts make no links, mentions or emoji of a text."""
    text = brief(text, 300)
    fence = _fence(text, 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _codes(texts: list[str]) -> str:
    return listing([_code(text) for text in texts], MAX_IDS)


def _prose(text: str) -> str:
    """The text with its own code spans and no other markup."""
    return re.sub(
        r"(?<!`)(`[^`]+`)(?!`)|[\\`*_\[\]<>&|~$@:#]",
        lambda match: match[1] or f"\\{match[0]}",
        brief(text, 300),
    )


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
