"""The folder that holds a run's reports."""

from collections.abc import Callable
from pathlib import Path

from minds_reports.allure import clear_allure, write_allure
from minds_reports.badge import render_badge
from minds_reports.junit import render_junit
from minds_reports.markdown import render_markdown
from minds_reports.model import Run
from minds_reports.pages.report import render_report
from minds_reports.storage import decode_run, encode_run, replace_file
from minds_reports.text import brief

RUN_FILE = "run.json"
ALLURE_FOLDER = "allure-results"
RENDERERS: dict[str, Callable[[Run], str]] = {
    "report.html": render_report,
    "junit.xml": render_junit,
    "summary.md": render_markdown,
    "badge.svg": render_badge,
}


class UnreadableRun(Exception):
    """Its message is one line that names the file and the cause."""


def clear_reports(out: Path) -> None:
    """Removes an earlier run's reports and nothing else."""
    (out / RUN_FILE).unlink(missing_ok=True)
    _clear_rendered(out)


def _clear_rendered(out: Path) -> None:
    for name in RENDERERS:
        (out / name).unlink(missing_ok=True)
    clear_allure(out / ALLURE_FOLDER)


def write_reports(run: Run, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    # First, because the rest can be rendered again from it. It may be the only copy, so it is never removed.
    replace_file(out / RUN_FILE, encode_run(run))
    _clear_rendered(out)
    for name, render in RENDERERS.items():
        replace_file(out / name, render(run).encode())
    write_allure(run, out / ALLURE_FOLDER)


def read_run(path: Path) -> Run:
    """The run in a file, or in a folder's run.json."""
    try:
        if path.is_dir():
            path /= RUN_FILE
        return decode_run(path.read_bytes())
    except OSError as error:
        raise UnreadableRun(brief(f"{path} cannot be read: {error.strerror}", 1_000)) from error
    except ValueError as error:
        raise UnreadableRun(brief(f"{path} {error}", 1_000)) from error
