"""Starts `minds-mock` for `--mock`. All that the gate learns of it is the target file that it writes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minds_conformance.outcomes import UsageError
from minds_conformance.target import Target
from minds_openapi.yaml_file import read_yaml

START_SECONDS = 60


@contextmanager
def mock_target(out: Path) -> Iterator[Target]:
    with tempfile.TemporaryDirectory(dir=out, prefix=".mock-") as folder:
        path = Path(folder, "target.yaml")
        command = [sys.executable, "-P", "-m", "minds_mock", "--port", "0", "--quiet", "--target-file", str(path)]
        # In a session of its own, it outlives a Ctrl-C for as long as clean-up needs it.
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as process:
            try:
                deadline = time.monotonic() + START_SECONDS
                while not path.exists():
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise UsageError("minds-mock did not start")
                    time.sleep(0.01)
                yield read_yaml(path, Target)
            finally:
                process.terminate()
