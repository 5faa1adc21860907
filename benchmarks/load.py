"""Steady load from wrk: 32 connections, with a different body in each request."""

import json
import re
import subprocess
from pathlib import Path

from benchmarks.bodies import HEADERS, NUMBER
from benchmarks.servers import Running

SCRIPT = """
local bodies, count = {}, 0
for line in io.lines(%s) do
  local from, to = line:find(%s, 1, true)
  bodies[#bodies + 1] = from and {line:sub(1, from - 1), line:sub(to + 1)} or {}
end
function request()
  count = count + 1
  local parts = bodies[count %% #bodies + 1]
  return wrk.format(%s, nil, nil, parts[1] and parts[1] .. count .. parts[2])
end
"""


def requests_per_second(
    server: Running, folder: Path, path: str, bodies: list[str], seconds: int, method: str = "POST"
) -> float:
    (folder / "bodies").write_text("\n".join(bodies) + "\n")
    (folder / "load.lua").write_text(SCRIPT % tuple(map(json.dumps, (str(folder / "bodies"), NUMBER, method))))
    headers = [word for name, value in HEADERS.items() for word in ("-H", f"{name}: {value}")]
    options = ["-t1", "-c32", f"-d{seconds}s", "--timeout", "30s", "-s", str(folder / "load.lua"), *headers]
    report = subprocess.run(
        ["wrk", *options, f"http://127.0.0.1:{server.port}{path}"], capture_output=True, text=True, check=True
    ).stdout
    if "Non-2xx" in report:
        raise RuntimeError(f"some requests were refused:\n{report}")
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])
