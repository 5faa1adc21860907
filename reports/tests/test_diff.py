import pytest

from minds_reports.diff import compare, render_diff
from minds_reports.model import Fuzzing

KINDS = ("regressed", "newly_failing", "dropped", "fixed", "newly_passing")


def changes(old, new):
    diff = compare(old, new)
    return {change.id: kind for kind in KINDS for change in getattr(diff, kind)}


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("passed", "failed", "regressed"),
        ("failed", "passed", "fixed"),
        ("passed", "blocked", "dropped"),
        ("failed", "untested", "dropped"),
        ("passed", None, "dropped"),
        ("untested", "failed", "newly_failing"),
        (None, "failed", "newly_failing"),
        ("blocked", "passed", "newly_passing"),
        ("failed", "failed", None),
        ("untested", "blocked", None),
    ],
)
def test_a_rule_changes(make, old, new, kind):
    runs = [make.run(make.result("a.b", outcome)) if outcome else make.run() for outcome in (old, new)]
    assert changes(*runs).get("a.b") == kind


def test_a_finding_regresses_or_is_fixed_only_where_the_fuzzer_looked(make):
    found = make.run(fuzzing=Fuzzing(findings=[make.finding("fuzz.x")]))
    clean, barren = make.run(fuzzing=Fuzzing()), make.run(fuzzing=Fuzzing(problem="no 2xx"))
    assert changes(clean, found) == {"fuzz.x": "regressed"}
    assert changes(found, clean) == {"fuzz.x": "fixed"}
    assert changes(make.run(), found) == {"fuzz.x": "newly_failing"}
    assert changes(found, barren) == {"fuzz.x": "dropped", "fuzz": "dropped"}
    assert changes(clean, make.run()) == {"fuzz": "dropped"}


def test_the_text_names_each_change(make):
    old = make.run(make.result("a.one"), make.result("a.two"))
    new = make.run(make.result("a.one", "failed"), make.result("a.two", "untested", needs=["minds.team"]))
    assert render_diff(compare(old, new)).splitlines() == [
        "Regressed:",
        "  a.one (MUST): passed -> failed; expected status 204; got not a.one",
        "",
        "Dropped out of testing:",
        "  a.two (MUST): passed -> untested; add minds.team to the target file",
        "",
        "conformant -> nonconformant: 1 regressed, 1 dropped out of testing",
    ]
    assert render_diff(compare(old, old)) == "conformant -> conformant: no changes"
