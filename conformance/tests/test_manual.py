"""The gate's pages of the manual agree with the product."""

import re
from pathlib import Path

import yaml

from harness_support import outcomes
from minds_conformance.baseline import read_baseline
from minds_conformance.target_file import declarable, fixtures
from minds_fixtures.loader import load_world

DOCS = Path(__file__).parents[2] / "docs"


def yaml_blocks(name):
    return re.findall(r"^```yaml\n(.*?)^```", (DOCS / name).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def test_every_key_of_the_target_file_is_described():
    page = (DOCS / "targets.md").read_text(encoding="utf-8")
    assert [key for key in (*fixtures(), *declarable()) if f"| `{key}`" not in page] == []
    assert set(re.findall(r"^\| `(\S+)` \*", page, re.MULTILINE)) == fixtures().keys() & set(declarable())


def test_the_worked_example_passes(stage):
    *_, seed_data, target = yaml_blocks("targets.md")
    (stage.folder / "seed.yaml").write_text(seed_data)
    stage.world = load_world(stage.folder / "seed.yaml")
    stage.target = yaml.safe_load(target) | {"base_url": stage.url}
    run = stage.serve().run("--level", "must")
    assert (run.verdict, outcomes(run, "failed", "blocked")) == ("partial", {})
    assert {"chats.delete.foreign", "attachments.foreign", "multi.speakers"} <= outcomes(run, "passed").keys()


def test_the_example_baseline_opens(tmp_path):
    (tmp_path / "baseline.yaml").write_text(yaml_blocks("file-formats.md")[0])
    assert read_baseline(tmp_path / "baseline.yaml")["chats.delete.foreign"].breaches[0].status == 404
