"""The files in format_1 are as version 0.1.0 wrote or documented them. They must open whole, and never change."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
import yaml

from harness_support import chain
from harness_support.tampering import DELETE
from minds_conformance.baseline import read_baseline
from minds_conformance.cli import main
from minds_conformance.target_file import read_target
from minds_fixtures.loader import load_world
from minds_reports.folder import read_run
from mutants.slips import answers, has, refuses

STORED = Path(__file__).with_name("format_1")


def assert_kept(written, read):
    if isinstance(written, dict):
        for key, value in written.items():
            assert_kept(value, read[key])
    elif isinstance(written, list):
        for pair in zip(written, read, strict=True):
            assert_kept(*pair)
    elif written is not None:
        assert written == read


@pytest.mark.parametrize("name", ["target-from-init.yaml", "target-from-mock.yaml"])
def test_a_target_file(name):
    assert_kept(yaml.safe_load((STORED / name).read_text()), msgspec.to_builtins(read_target(STORED / name)))


def test_a_fixtures_file():
    world = load_world(STORED / "fixtures.yaml")
    assert world.accounts["trial"].responses == 5
    assert world.minds["ada"].knowledge["Refund policy"].startswith("A refund takes five days.")
    assert world.uploads["report"].text == "Revenue grew by a tenth."
    assert "pong" in repr(world.scripts)


def test_a_fixtures_file_with_every_section():
    written = yaml.load((STORED / "world.yaml").read_text(), yaml.CSafeLoader)
    world = msgspec.to_builtins(load_world(STORED / "world.yaml"))
    for section in ("accounts", "teams", "minds", "audiences", "uploads"):
        assert_kept(written[section], world[section])


def test_a_run(tmp_path):
    assert_kept(json.loads((STORED / "run.json").read_text()), msgspec.to_builtins(read_run(STORED)))
    assert main(["report", str(STORED), "--out", str(tmp_path)]) == 0
    assert "chats.delete.foreign" in (tmp_path / "report.html").read_text()
    assert main(["diff", str(STORED), str(tmp_path), "--strict"]) == 0


def test_a_baseline_still_excuses_and_is_upgraded(stage):
    baseline = Path(shutil.copy(STORED / "baseline.yaml", stage.folder))
    reasons = yaml.safe_load(baseline.read_text())["known"]
    options = "--only", ",".join(reasons), "--baseline", baseline
    stage.serve(chain(answers(404, 403, DELETE), refuses(has('"tools"'))))
    assert stage.run(*options).exit_code == 0
    assert not read_baseline(baseline)["tools.over-limit"].breaches
    assert stage.run(*options, "--write-baseline").exit_code == 0
    upgraded = yaml.safe_load(baseline.read_text())
    assert upgraded["format"] == 2
    assert {rule: entry["reason"] for rule, entry in upgraded["known"].items()} == reasons
    assert upgraded["known"]["chats.delete.foreign"]["breaches"][0]["status"] == 404
