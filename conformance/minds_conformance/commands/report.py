"""`report`: renders one stored run again, or several as a matrix."""

from argparse import Namespace
from pathlib import Path

from minds_conformance.errors import UsageError
from minds_reports.folder import read_run, write_reports
from minds_reports.pages.matrix import render_matrix
from minds_reports.storage import replace_file


def main(arguments: Namespace) -> int:
    runs = [read_run(path) for path in arguments.runs]
    first: Path = arguments.runs[0]
    if len(runs) > 1:
        out = arguments.out or Path("minds-report")
        out.mkdir(parents=True, exist_ok=True)
        replace_file(out / "matrix.html", render_matrix(runs).encode())
        print(out / "matrix.html")
        return 0
    out = arguments.out or (first if first.is_dir() else first.parent)
    if (out / "run.json").exists() and read_run(out) != runs[0]:
        raise UsageError(f"{out} holds the reports of another run; choose an empty folder with --out")
    write_reports(runs[0], out)
    print(out / "report.html")
    return 0
