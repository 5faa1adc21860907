"""Starts `minds-mock` for `--mock`. All that the gate learns of it is the target file that it writes."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from minds_conformance.errors import UsageError
from minds_conformance.target import Target
from minds_conformance.target_file import read_target


@contextmanager
def mock_target(out: Path) -> Iterator[Target]:
    with tempfile.TemporaryDirectory(dir=out, prefix=".mock-") as folder:
        path = Path(folder, "target.yaml")
        command = [sys.executable, "-P", "-m", "minds_mock", "--port", "0", "--quiet", "--target-file", str(path)]
        # In a session of its own, it outlives a Ctrl-C for as long as clean-up needs it. Its stdin closes when
        # this process ends, in whatever way.
        command.append("--until-stdin-closes")
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True) as process:
            try:
                assert process.stdout
                if not process.stdout.readline():
                    raise UsageError("minds-mock did not start")
                yield read_target(path)
            finally:
                process.terminate()
