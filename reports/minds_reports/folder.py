"""The folder that holds a run's reports."""

from collections.abc import Callable
from pathlib import Path

from minds_reports.allure import clear_allure, write_allure
from minds_reports.badge import render_badge
from minds_reports.junit import render_junit
from minds_reports.markdown import render_markdown
from minds_reports.model import Run
from minds_reports.page import render_page
from minds_reports.storage import decode_run, encode_run
from minds_reports.text import brief

RUN_FILE = "run.json"
ALLURE_FOLDER = "allure-results"
RENDERERS: dict[str, Callable[[Run], str]] = {
    "report.html": render_page,
    "junit.xml": render_junit,
    "summary.md": render_markdown,
    "badge.svg": render_badge,
}


class UnreadableRun(Exception):
    """Its message is one line that names the file and the cause."""


def clear_reports(out: Path) -> None:
    """Remove an earlier run's reports and nothing else."""
    for name in (RUN_FILE, *RENDERERS):
        (out / name).unlink(missing_ok=True)
    clear_allure(out / ALLURE_FOLDER)


def write_reports(run: Run, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    clear_reports(out)
    # First, because the rest can be rendered again from it.
    (out / RUN_FILE).write_bytes(encode_run(run))
    for name, render in RENDERERS.items():
        (out / name).write_bytes(render(run).encode())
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
