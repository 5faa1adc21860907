"""The steps that reports tell their readers to take."""

import re
import shlex
from typing import NamedTuple

from minds_reports.model import Failure, Finding, Result, Run

_VARIABLE = re.compile(r"(?:\$\{?|printenv )(\w+)")


class Step(NamedTuple):
    instruction: str
    command: str = ""


def exports_for(run: Run, command: str) -> list[str]:
    """A shell line for each variable in a command. The reader puts a secret in place of the angle brackets."""
    used = set(_VARIABLE.findall(command))
    lines = []
    for name, meaning in run.variables.items():
        if name in used:
            lines.append(f"export {name}={shlex.quote(f'<{meaning}>')}")
    return lines


def rerun_command(run: Run, rule: Result | Finding, failures: list[Failure]) -> str:
    """Checks one rule again, together with the tests during which these failures showed. Empty if unknown."""
    if isinstance(rule, Finding):
        # Format 1 has only the one command.
        return run.fuzz_command or run.command.replace("minds-conformance run ", "minds-conformance fuzz ", 1)
    if not run.command:
        return ""
    during = {failure.during for failure in failures if failure.during}
    return f"{run.command} --only {shlex.quote(','.join([rule.id, *sorted(during)]))}"


def steps_to_add_fixtures(run: Run) -> list[Step]:
    prepare = Step("On the server, prepare what a fixture's comment describes.")
    fill_in = "Replace its `<placeholders>`, and export any variable that it names."
    if run.init_command:
        return [
            Step(
                "Write `target.yaml`. It gets the fixtures that the server shows, and the rest as comments.",
                run.init_command,
            ),
            prepare,
            Step(f"In `target.yaml`, remove the `#` in front of the fixture's line. {fill_in}"),
            Step("Run with that file.", run.init_run_command),
        ]
    if run.target_file:
        append = Step(f"Append the fixture's line to `{run.target_file}`. {fill_in}")
        return [prepare, append, Step("Run again.", run.command)]
    return [prepare, Step("Merge the fixture's lines into the target file, with real values.")]
