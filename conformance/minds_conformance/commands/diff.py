"""`diff`: what changed between two runs."""

from argparse import Namespace

from minds_reports.diff import compare, render_diff
from minds_reports.folder import read_run


def main(arguments: Namespace) -> int:
    diff = compare(read_run(arguments.old), read_run(arguments.new))
    print(render_diff(diff))
    return 1 if diff.is_worse or (arguments.strict and diff.has_changes) else 0
