"""The commands that a report offers its reader. They have the run's options, with variables in place of secrets."""

import shlex
from argparse import Namespace
from pathlib import Path

from minds_conformance.settings import DEFAULT_TIMEOUT, Settings

RERUN_FOLDER = "rerun"


class NextCommands:
    def __init__(self, arguments: Namespace, settings: Settings) -> None:
        self._arguments = arguments
        self._settings = settings

    def rerun(self) -> str:
        """It selects no rules, so that `--only` can be added, and it leaves the first report as it is."""
        return self._line("run", *self._target(), *self._gate(), *self._suite(), *self._repetition())

    def fuzz_again(self) -> str:
        time_limit = self._changed(max_time=None)
        return self._line("fuzz", *self._target(), *self._gate(), *time_limit, *self._repetition())

    def init(self) -> str:
        return self._line("init", *self._target())

    def run_after_init(self) -> str:
        out = "--out", str(self._arguments.out)
        return self._line("run", "--target", "target.yaml", *self._gate(), *self._suite(), *out)

    def _line(self, *words: str) -> str:
        line = shlex.join(["minds-conformance", *words, *self._network()])
        for name, secret in self._settings.headers.items():
            line += f' --header {shlex.quote(name + ": ")}"${secret.variable}"'
        return line

    def _target(self) -> list[str]:
        if self._arguments.mock:
            return ["--mock"]
        if self._arguments.target:
            return ["--target", str(self._arguments.target)]
        return ["--base-url", self._settings.shown_url, "--mind-id", self._settings.target.minds.default]

    def _repetition(self) -> list[str]:
        out: Path = self._arguments.out
        if out.name != RERUN_FOLDER:
            out /= RERUN_FOLDER
        return ["--seed", str(self._settings.seed), "--out", str(out)]

    def _gate(self) -> list[str]:
        strict = ["--strict"] if self._arguments.strict else []
        return [*strict, *self._changed(max_generations=None)]

    def _suite(self) -> list[str]:
        return self._changed(profile="full", workers=1)

    def _network(self) -> list[str]:
        return self._changed(ca_bundle=None, client_cert=None, client_key=None, timeout=DEFAULT_TIMEOUT, wait=0)

    def _changed(self, **defaults: object) -> list[str]:
        """The options whose values differ from these."""
        words = []
        for name, default in defaults.items():
            value = getattr(self._arguments, name)
            if value != default:
                words += ["--" + name.replace("_", "-"), f"{value:g}" if isinstance(value, float) else str(value)]
        return words
