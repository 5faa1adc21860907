import pytest

from minds_reports.model import Fuzzing
from minds_reports.overview import Overview
from minds_reports.wording import exit_note, headline

PASSED = ("passed", {})
FAILED = ("failed", {})
KNOWN = ("failed", {"known": ""})
BLOCKED = ("blocked", {})
UNTESTED = ("untested", {})
SHOULD_FAILED = ("failed", {"level": "SHOULD"})
SHOULD_BLOCKED = ("blocked", {"level": "SHOULD"})
SHOULD_UNTESTED = ("untested", {"level": "SHOULD"})


@pytest.mark.parametrize(
    ("rules", "settings", "verdict", "exit_code", "explanation"),
    [
        ([PASSED], {}, "conformant", 0, "1 of 1 MUST rule passed. Profile: full. Exit code 0."),
        ([PASSED, SHOULD_FAILED, SHOULD_BLOCKED, SHOULD_UNTESTED], {}, "conformant", 0, "1 of 1 MUST"),
        ([PASSED, SHOULD_FAILED], {"strict": True}, "nonconformant", 1, "1 of 2 rules failed."),
        ([PASSED, ("inapplicable", {})], {}, "conformant", 0, "1 of 1 MUST rule passed; 1 more did not apply"),
        ([PASSED], {"profile": "quick"}, "partial", 0, "Profile: quick"),
        ([PASSED], {"crashes": ["a bug"]}, "inconclusive", 3, "The gate itself has a bug"),
        ([PASSED, UNTESTED], {}, "partial", 0, "none failed, 1 untested"),
        ([PASSED, UNTESTED], {"require_all": True}, "partial", 1, "--require-all"),
        ([FAILED, BLOCKED], {}, "nonconformant", 1, "1 of 2 MUST rules failed. Profile: full. Exit code 1."),
        ([PASSED, BLOCKED], {}, "inconclusive", 3, "1 MUST rule could not be checked"),
        ([PASSED], {"problem": "interrupted"}, "inconclusive", 3, "stopped short"),
        ([UNTESTED], {}, "inconclusive", 3, "No rule was checked"),
        ([], {}, "inconclusive", 3, "No rule was checked"),
        ([PASSED, KNOWN], {}, "nonconformant", 0, "0 new failures, 1 known"),
        ([KNOWN, FAILED], {}, "nonconformant", 1, "1 new failure, 1 known"),
        ([KNOWN, BLOCKED], {}, "nonconformant", 3, "the run is incomplete"),
        ([KNOWN, UNTESTED], {"require_all": True}, "nonconformant", 1, "--require-all"),
        ([PASSED], {"stale_baseline": ["a.b passes now."]}, "conformant", 1, "1 stale entry"),
        ([], {"fuzzing": Fuzzing(cases={"createChat": 9})}, "no-findings", 0, "The rules were not run"),
        ([PASSED], {"fuzzing": Fuzzing(problem="no 2xx")}, "inconclusive", 3, "fuzzing proves nothing"),
    ],
)
def test_verdict_exit_code_and_explanation(make, rules, settings, verdict, exit_code, explanation):
    results = [make.result(f"a.r{n}", outcome, **fields) for n, (outcome, fields) in enumerate(rules)]
    run = make.run(*results, **settings)
    overview = Overview(run)
    assert (run.verdict, run.exit_code) == (verdict, exit_code)
    assert explanation in f"{headline(overview)} {exit_note(overview)}"


@pytest.mark.parametrize(("level", "exit_code"), [("MUST", 1), ("SHOULD", 0)])
def test_a_fuzz_finding_counts_like_a_rule(make, level, exit_code):
    fuzzing = Fuzzing(cases={"createChat": 9}, findings=[make.finding(level=level)])
    assert make.run(fuzzing=fuzzing).exit_code == exit_code
