"""How often a fake Mind makes the right call, on cases of the Berkeley Function Calling Leaderboard (Apache 2.0).

The fake Minds were tuned on every other case, starting with the first. This counts the rest.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from benchmarks.bodies import COMPLETION
from benchmarks.servers import mock, running, send

PACKAGE = "bfcl-eval==2026.3.23"
ONE_CALL = ("simple_python", "multiple", "live_simple", "live_multiple")  # the sets whose cases expect one call
TYPES = {"dict": "object", "float": "number", "tuple": "array"}


def accuracy(folder: Path) -> list[list[str]]:
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder, PACKAGE], check=True)
    counts: dict[str, Counter] = {}
    with (
        ZipFile(next(folder.glob("*.whl"))) as wheel,
        running(mock, folder) as server,
        closing(server.connect()) as link,
    ):
        for name in ONE_CALL:
            cases = wheel.read(f"bfcl_eval/data/BFCL_v4_{name}.json").splitlines()
            answers = wheel.read(f"bfcl_eval/data/possible_answer/BFCL_v4_{name}.json").splitlines()
            counts[name] = Counter()
            for case, answer in zip(cases[1::2], answers[1::2], strict=True):
                counts[name].update(_judge(_calls(link, json.loads(case)), json.loads(answer)["ground_truth"][0]))
    counts["All"] = sum(counts.values(), Counter())
    rows = [["Set", "Cases", "Exactly the right call", "Needed arguments that are right"]]
    for name, count in counts.items():
        calls, arguments = count["right calls"] / count["cases"], count["right arguments"] / count["arguments"]
        rows.append([name, str(count["cases"]), f"{calls:.0%}", f"{arguments:.0%}"])
    return rows


def _calls(link, case: dict) -> list[dict]:
    tools = [
        {"name": tool["name"], "description": tool["description"], "parameters": _as_json_schema(tool["parameters"])}
        for tool in case["function"]
    ]
    try:
        reply = send(link, COMPLETION, json.dumps({"messages": case["question"][0], "tools": tools}))
    except RuntimeError:
        return []  # the API would refuse this case, which counts as a miss
    return json.loads(reply).get("tool_calls", [])


def _judge(calls: list[dict], expected: dict) -> dict[str, int]:
    [(name, accepted)] = expected.items()
    given = next((call["arguments"] for call in calls if call["name"] == name), {})
    needed = {key: values for key, values in accepted.items() if "" not in values}  # "" allows leaving it out
    right = [key for key, values in needed.items() if key in given and _loosely(given[key]) in _loosely(values)]
    is_right = [call["name"] for call in calls] == [name]
    return {"cases": 1, "right calls": int(is_right), "arguments": len(needed), "right arguments": len(right)}


def _loosely(value: object) -> object:
    """Drops the case, spaces and punctuation of text, as the leaderboard's own checker does."""
    if isinstance(value, list):
        return [_loosely(item) for item in value]
    return re.sub(r"[ ,./\-_*^]", "", value).lower() if isinstance(value, str) else value


def _as_json_schema(schema: dict) -> dict:
    """The cases name their types as Python does."""
    converted = dict(schema)
    type_name = converted.pop("type", "any")
    if type_name != "any":
        converted["type"] = TYPES.get(type_name, type_name)
    if "items" in schema:
        converted["items"] = _as_json_schema(schema["items"])
    if "properties" in schema:
        converted["properties"] = {name: _as_json_schema(member) for name, member in schema["properties"].items()}
    return converted
