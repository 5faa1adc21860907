"""A baseline excuses what it lists, and nothing else."""

import pytest
import yaml

from harness_support import after, before, chain, outcomes
from harness_support.tampering import CREATE, DELETE, SEND
from minds_conformance.cli import main
from mutants.slips import MIB, answers, has, overlooks, refuses

BROKEN = answers(404, 403, DELETE)
DELETES = "chats.delete.foreign,chats.delete.unknown"


@pytest.fixture
def baseline(stage):
    return stage.folder / "baseline.yaml"


@pytest.fixture
def gate(stage, baseline):
    def run(tamper, rules, *options):
        return stage.serve(tamper).run("--only", rules, "--baseline", baseline, *options)

    return run


def known(baseline):
    return yaml.safe_load(baseline.read_text())["known"]


def public_cache(operation):
    return after(lambda q, r: r.headers.update({"cache-control": "public, max-age=60"}), operation)


def test_it_changes_the_exit_code_and_not_the_verdict(gate, baseline):
    gate(BROKEN, DELETES, "--write-baseline")
    assert list(known(baseline)) == ["chats.delete.foreign"]
    run = gate(BROKEN, DELETES)
    assert (run.verdict, run.exit_code) == ("nonconformant", 0)


def test_an_entry_that_is_only_a_reason_excuses_any_breach_until_it_is_rewritten(gate, baseline):
    baseline.write_text("known:\n  chats.delete.foreign: on purpose\n")
    assert gate(answers(400, 403, DELETE), DELETES).exit_code == 0
    gate(BROKEN, DELETES, "--write-baseline")
    assert known(baseline)["chats.delete.foreign"]["reason"] == "on purpose"
    assert gate(answers(400, 403, DELETE), DELETES).exit_code == 1


def test_the_same_breach_on_another_operation_is_new(gate):
    gate(public_cache(CREATE), "cache.private", "--write-baseline")
    assert gate(public_cache(CREATE), "cache.private").exit_code == 0
    run = gate(chain(public_cache(CREATE), public_cache(SEND)), "cache.private")
    (result,) = (result for result in run.requirements if result.id == "cache.private")
    assert run.exit_code == 1
    assert {(failure.symptom.operation, failure.known) for failure in result.failures} == {
        (CREATE, True),
        (SEND, False),
    }


def test_another_case_of_a_rule_is_new(gate):
    def is_large(request):
        return len(request.content) > MIB

    chunked_only = overlooks(".", when=lambda q: is_large(q) and "transfer-encoding" in q.headers)
    gate(chunked_only, "size.over-limit", "--write-baseline")
    assert gate(chunked_only, "size.over-limit").exit_code == 0
    assert gate(overlooks(".", when=is_large), "size.over-limit").exit_code == 1


def test_an_entry_whose_rule_passes_is_stale_unless_it_comes_and_goes(gate, baseline):
    gate(BROKEN, DELETES, "--write-baseline")
    stale = gate(None, DELETES)
    assert (stale.exit_code, len(stale.stale_baseline)) == (1, 1)
    baseline.write_text(baseline.read_text() + "    intermittent: true\n")
    assert gate(None, DELETES, "--write-baseline").exit_code == 0
    assert gate(BROKEN, DELETES).exit_code == 0


def test_a_run_without_the_fixture_keeps_the_entry(gate, baseline, stage):
    broken_studies = refuses(has('"audienceIds"'), CREATE)
    gate(broken_studies, "chats.create.created", "--write-baseline")
    written = baseline.read_text()
    stage.keep_only_the_minimum()
    assert gate(broken_studies, "chats.create.created", "--write-baseline").exit_code == 0
    assert baseline.read_text() == written


def test_it_covers_what_a_known_failure_blocks_but_not_a_later_failure(gate):
    rules = "tools.choice-required,tools.over-limit"
    no_tools = refuses(has('"tools"'))
    gate(no_tools, rules, "--write-baseline")
    run = gate(no_tools, rules)
    assert (run.exit_code, list(outcomes(run, "blocked"))) == (0, ["tools.over-limit"])
    assert gate(no_tools, rules, "--max-generations", 0).exit_code == 3

    def take_any_number(request):
        request.body["tools"] = request.body.get("tools", [])[:128]

    assert gate(before(take_any_number), "tools.over-limit").exit_code == 1


def test_a_known_breach_does_not_excuse_the_cases_that_went_unchecked(gate):
    still_there = answers(200, 404, SEND)
    gate(still_there, "chats.delete.gone", "--write-baseline")
    assert gate(still_there, "chats.delete.gone").exit_code == 0
    assert gate(chain(answers(503, 404, DELETE), still_there), "chats.delete.gone").exit_code == 3


def test_an_unknown_entry_is_refused(stage, baseline, capsys):
    baseline.write_text("known:\n  chats.delete.foriegn: typo\n")
    assert main(["run", "--target", stage.target_file(), "--out", str(stage.out), "--baseline", str(baseline)]) == 2
    assert "did you mean 'chats.delete.foreign'?" in capsys.readouterr().err
