"""report.html: one page that needs nothing else and stays under 2 MB."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import partial

from markupsafe import Markup

from minds_reports.advice import advise
from minds_reports.causes import group_by
from minds_reports.model import Run
from minds_reports.overview import Overview, rerun_command
from minds_reports.templating import TEXT_LIMIT, environment

MAX_BYTES = 1_950_000
MAX_OUTLINE_BYTES = 1_200_000
MAX_FAILURES_OF_A_RULE = 5
LEADING_CAUSES = 10
_TEXT_LIMITS = (TEXT_LIMIT, 200, 30)
_WRAPPER_BYTES = 64
_MAX_MISFITS = 20

# The name of a macro in evidence.html, and what it shows.
Piece = tuple[str, object]
Evidence = dict[Hashable, Markup]


def render_page(run: Run) -> str:
    """The outline is always whole; curl lines and exchanges fill the room that it leaves."""
    overview = Overview(run)
    for text_limit in _TEXT_LIMITS:
        room = MAX_BYTES - len(_render(overview, text_limit, {}).encode())
        if room >= MAX_BYTES - MAX_OUTLINE_BYTES:
            break
    return _render(overview, text_limit, _evidence_within(room, overview))


def _render(overview: Overview, text_limit: int, evidence: Evidence) -> str:
    return (
        environment(text_limit)
        .get_template("report.html")
        .render(
            run=overview.run,
            overview=overview,
            advice=advise(overview),
            passed_by_area=group_by(overview.results("passed"), lambda result: result.area),
            evidence=lambda macro, subject: evidence.get(_key((macro, subject))),
            rerun_command=partial(rerun_command, overview.run),
            max_failures=MAX_FAILURES_OF_A_RULE,
        )
    )


def _evidence_within(room: int, overview: Overview) -> Evidence:
    macros = environment().get_template("evidence.html").module
    evidence: Evidence = {}
    misfits: Counter[str] = Counter()
    # One object can be shown in several places, and takes room in each.
    pieces = group_by(_pieces_by_worth(overview), _key)
    for key, uses in pieces.items():
        macro, subject = uses[0]
        if misfits[macro] == _MAX_MISFITS:
            continue  # Rendering thousands more only to drop them would take seconds.
        fragment = getattr(macros, macro)(subject)
        size = (len(fragment.encode()) + _WRAPPER_BYTES) * len(uses)
        if size <= room:
            evidence[key] = fragment
            room -= size
        else:
            misfits[macro] += 1
    return evidence


def _key(piece: Piece) -> Hashable:
    macro, subject = piece
    return macro, subject if isinstance(subject, str) else id(subject)


def _pieces_by_worth(overview: Overview) -> Iterator[Piece]:
    causes = [*overview.causes, *overview.known_causes]
    faults = [fault for cause in causes for fault in cause.faults]
    leading = [cause.lead for cause in causes[:LEADING_CAUSES]]
    following = [cause.lead for cause in causes[LEADING_CAUSES:]]
    following += [fault.lead for cause in causes for fault in cause.faults[1:]]
    further = [failure for fault in faults for failure in fault.failures[1:MAX_FAILURES_OF_A_RULE]]

    for failure in leading:
        yield "curl", failure
        yield from (("exchange", exchange) for exchange in reversed(failure.exchanges))
    examples = overview.run.fixture_examples
    needs = [*(key for gap in overview.gaps for key in gap.needs), *overview.extra_needs]
    yield from (("fixture", examples[key]) for key in needs if key in examples)
    for item in overview.failed + overview.results("blocked"):
        yield "rerun", rerun_command(overview.run, item)
    for failures in (following, further):
        yield from (("curl", failure) for failure in failures)
        yield from (("exchange", failure.exchanges[-1]) for failure in failures if failure.exchanges)
    for failure in following + further:
        yield from (("exchange", exchange) for exchange in failure.exchanges[:-1])
    for result in overview.results("blocked") + overview.results("passed"):
        yield from (("exchange", exchange) for exchange in result.exchanges)
