"""Whatever a run holds, every report parses and tells the same story as the exit code."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import msgspec
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from minds_reports.diff import compare, render_diff
from minds_reports.folder import read_run, write_reports
from minds_reports.model import Fuzzing
from minds_reports.pages.matrix import render_matrix

UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
FRAGMENTS = ["</script><b id=x>", "\x1b[2J", "[/bold]", "```", "|", "\ud83d", "\0", "\x12", "\r\n", "\u202e"]
FRAGMENTS += ["]]>", "\uffff", "{{ 7 }}", "%s", '"', "\\", "[" * 3_000, '{"a": "\\ud83d"}']

quick = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=5).map("".join)
rarely = st.sampled_from([False, False, False, True])
weights = st.fixed_dictionaries(
    {"level": st.sampled_from(["MUST", "SHOULD"]), "known": st.sampled_from([None, "", "ticket"])}
)
outcomes = st.sampled_from(["passed", "passed", "failed", "blocked", "untested", "inapplicable"])
profiles = st.sampled_from(["full", "full", "quick"])


def check_reports(run, summary):
    with TemporaryDirectory() as directory:
        out = Path(directory)
        write_reports(run, out)
        files = {path.name: path.read_bytes().decode() for path in out.rglob("*") if path.is_file()}
        assert read_run(out).exit_code == run.exit_code

    assert msgspec.json.decode(files.pop("run.json"))["verdict"] == run.verdict
    junit = ElementTree.fromstring(files["junit.xml"])
    red = len(junit.findall(".//failure")) + len(junit.findall(".//error"))
    assert red == int(junit.get("failures")) + int(junit.get("errors"))
    assert bool(red) == bool(run.exit_code)

    allure = [msgspec.json.decode(text) for name, text in files.items() if name.endswith("-result.json")]
    assert len(allure) == len(junit.findall(".//testcase")) == int(junit.get("tests"))
    assert sum(result["status"] in ("failed", "broken") for result in allure) == red

    assert f": {run.verdict}" in ElementTree.fromstring(files["badge.svg"])[0].text
    assert files["summary.md"].splitlines()[0].endswith(f": {run.verdict}")
    assert f"{run.verdict.capitalize()}</h1>" in files["report.html"]
    last_line = summary(run).splitlines()[-1]
    assert last_line.startswith(f"{run.verdict}:")
    for text in (last_line, files["summary.md"], files["report.html"]):
        assert f"Exit code {run.exit_code}" in text
    for text in (*files.values(), summary(run), render_matrix([run])):
        assert not UNSAFE.search(text)
    return files


@settings(quick, max_examples=100)
@given(
    rules=st.lists(st.tuples(outcomes, weights, rarely), max_size=4),
    findings=st.none() | st.lists(weights, max_size=2),
    flags=st.fixed_dictionaries({"strict": st.booleans(), "require_all": st.booleans(), "profile": profiles}),
    troubles=st.tuples(rarely, rarely, rarely, rarely, rarely),
)
def test_reports_agree_with_the_exit_code(make, summary, rules, findings, flags, troubles):
    stopped, stale, barren, crashed, littered = troubles
    found = [make.finding(f"fuzz.f{n}", **fields) for n, fields in enumerate(findings or [])]
    run = make.run(
        *(make.result(f"a.r{n}", outcome, left_out=out, **fields) for n, (outcome, fields, out) in enumerate(rules)),
        fuzzing=None if findings is None else Fuzzing(findings=found, problem="no 2xx" * barren),
        problem="interrupted" * stopped,
        stale_baseline=["a.b passes now."] * stale,
        crashes=["a bug at a.py, line 1"] * crashed,
        leftovers=["chat-1"] * littered,
        **flags,
    )
    files = check_reports(run, summary)
    if run.requirements:
        assert f"Profile: {run.profile}." in summary(run).splitlines()[-1]
        for name in ("summary.md", "report.html", "badge.svg", "junit.xml"):
            assert re.search(rf"\b{run.profile}\b", files[name])
    for entry in (*run.crashes, *run.leftovers, *run.stale_baseline):
        for text in (summary(run), files["summary.md"], files["report.html"], files["junit.xml"]):
            assert entry in text


@settings(quick, max_examples=20)
@given(text=texts)
@example(text="".join(FRAGMENTS))
def test_reports_survive_any_text(make, poisoned, summary, text):
    run = poisoned(text)
    check_reports(run, summary)
    assert not UNSAFE.search(render_diff(compare(make.run(), run)))
