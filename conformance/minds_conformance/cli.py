"""The `minds-conformance` command. Each subcommand is a module of `commands`, imported when it is used."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TypeVar

from minds_conformance.errors import UsageError, describe_crash
from minds_conformance.scope import PROFILES
from minds_conformance.settings import DEFAULT_MAX_GENERATIONS, DEFAULT_TIMEOUT
from minds_openapi.yaml_file import BadFile
from minds_reports.folder import UnreadableRun
from minds_reports.text import printable

Number = TypeVar("Number", int, float)

EXIT_CODES = "exit codes: 0 conformant or partial, 1 nonconformant, 2 bad arguments or file, 3 inconclusive"
DAY = 86400


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a target's text, on a terminal that is not UTF-8
    try:
        arguments = _parser().parse_args(argv)
        return int(import_module(f"minds_conformance.commands.{arguments.module}").main(arguments))
    except (UsageError, BadFile, UnreadableRun) as error:
        return _fail(str(error), 2)
    except BrokenPipeError:  # as after `minds-conformance list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"{error.filename or 'output'}: {error.strerror}", 2)
    except KeyboardInterrupt:
        return 3
    except Exception as crash:  # Python would exit with 1, which is a verdict here
        return _fail(describe_crash(crash, with_message=False), 3)


def _fail(message: str, exit_code: int) -> int:
    print("minds-conformance:", printable(message), file=sys.stderr)
    return exit_code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments"):  # their values could be keys
            options = [word.partition("=")[0] for word in message.split() if word.startswith("--")]
            message = f"unrecognized arguments {' '.join(options)}; see --help. A key goes in MINDS_API_KEY."
        super().error(printable(message))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="minds-conformance", description="An unofficial conformance gate for the Minds Chat API.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(module=module)
        return added

    run = command("run", "gate", "check a target against every rule")
    _add_gate_options(run)
    run.add_argument(
        "--profile",
        choices=PROFILES,
        default="full",
        help="free has nothing generated, quick a little, and full checks every rule (default: full)",
    )
    run.add_argument("--level", choices=("must", "should"), type=str.lower, help="must leaves out the SHOULD rules")
    run.add_argument("--only", action="append", default=[], metavar="PATTERN", help="a rule id, prefix or glob")
    run.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help="leave these rules out")
    run.add_argument("--require-all", action="store_true", help="exit 1 when a MUST is untested")
    run.add_argument("--workers", type=_within(1, 64), default=1, metavar="N", help="tests at once (default: 1)")
    run.add_argument("--fuzz", action="store_true", help="fuzz as well, for one verdict over both")

    fuzz = command("fuzz", "gate", "send generated requests, valid and invalid")
    _add_gate_options(fuzz)
    fuzz.set_defaults(fuzz=True, profile="full", level=None, only=[], exclude=[], require_all=False, workers=1)

    init = command("init", "init", "write a target file")
    init.add_argument("--base-url", metavar="URL", help="the server is asked what the key in MINDS_API_KEY can see")
    init.add_argument("--mind-id", metavar="ID", help="a trained Mind that the key owns")
    init.add_argument("--out", type=Path, default="target.yaml", metavar="FILE", help="default: %(default)s")
    _add_network_options(init)

    listing = command("list", "listing", "show the rules, and the fixtures that each needs")
    listing.add_argument("--json", action="store_true", help="for a script; it also describes each fixture")

    diff = command("diff", "diff", "compare two runs; exit 1 on a regression")
    diff.add_argument("old", type=Path, metavar="OLD.json")
    diff.add_argument("new", type=Path, metavar="NEW.json")
    diff.add_argument("--strict", action="store_true", help="exit 1 on any change, such as a new field")

    report = command("report", "report", "render a run again, or several as one matrix")
    report.add_argument("runs", type=Path, nargs="+", metavar="RUN.json")
    report.add_argument("--out", type=Path, metavar="DIR", help="default: beside one run, minds-report for several")
    return parser


def _add_gate_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXIT_CODES
    target = parser.add_mutually_exclusive_group(required=True)
    target.add_argument("--mock", action="store_true", help="start minds-mock and check that")
    target.add_argument("--target", type=Path, metavar="FILE", help="a target file")
    target.add_argument("--base-url", metavar="URL", help="with --mind-id, and the key in MINDS_API_KEY")
    add = parser.add_argument
    add("--mind-id", metavar="ID", help="a trained Mind that the key owns")
    add("--out", type=Path, default="minds-report", metavar="DIR", help="for the reports (default: %(default)s)")
    add("--name", default="", help="the implementation's label in reports")
    add("--strict", action="store_true", help="SHOULD rules count too")
    add("--baseline", type=Path, metavar="FILE", help="known failures, which do not fail the gate")
    add("--write-baseline", action="store_true", help="update the baseline file from this run")
    add("--seed", type=_within(0, 2**63 - 1), metavar="N", help="for planted words and fuzzing (default: random)")
    add(
        "--max-time",
        type=_within(1.0, DAY),
        metavar="SECONDS",
        help="a limit for fuzzing (default: its sweeps, however long they take, then 30 s)",
    )
    add(
        "--max-generations",
        type=_within(0, 10**9),
        metavar="N",
        help=f"the ceiling (default: {DEFAULT_MAX_GENERATIONS}; none with --mock)",
    )
    _add_network_options(parser)


def _add_network_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--ca-bundle", metavar="FILE", help="trust these PEM certificates, and no others")
    add("--client-cert", metavar="FILE", help="a PEM certificate to show to the server")
    add("--client-key", metavar="FILE", help="its private key, if that is in a file of its own")
    add("--header", action="append", default=[], metavar="'NAME: VALUE'", help="send this too; it is kept secret")
    add(
        "--timeout",
        type=_within(0.01, DAY),
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for each reply (default: %(default)g)",
    )
    add("--wait", type=_within(0.0, DAY), default=0, metavar="SECONDS", help="for a target that is still starting")


def _within(low: Number, high: float) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"expected a number from {low} to {high}")
        return value

    return number
