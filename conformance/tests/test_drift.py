"""`diff` shows how a server has changed, and nothing when it has not."""

from random import Random

import pytest

from harness_support import after, chain
from harness_support.tampering import COMPLETE, CREATE, DELETE, LIST
from minds_conformance.cli import main
from mutants.slips import answers, sets

RULES = "chats.create.created,connections.listed,completion.reply,knowledge.citations,chats.delete.foreign"


@pytest.fixture
def diff(stage, capsys):
    """Runs the gate on two servers, and gives the exit code and the output of `diff`."""

    def compare(old, new, *options, run=("--only", RULES), rerun=()):
        stage.serve(old).run(*run)
        stage.out.rename(stage.folder / "old")
        stage.serve(new).run(*run, *rerun)
        capsys.readouterr()
        return main(["diff", str(stage.folder / "old"), str(stage.out), *options]), capsys.readouterr().out

    return compare


def moody_model(seed):
    """Draws, searches the web and cites as it pleases."""
    chance = Random(seed)

    def change(request, response):
        if response.status == 200 and "content" in response.body and chance.random() < 0.05 * seed:
            response.body.setdefault("metadata", {})["webSources"] = [{"url": "https://example.com"}]

    return after(change, COMPLETE)


def test_an_unchanged_server_shows_no_drift(diff, stage):
    stage.keep_only_the_minimum()
    assert diff(moody_model(0), moody_model(9), "--strict", run=()) == (0, "partial -> partial: no changes\n")


def test_a_renamed_field_shows_although_its_rule_was_failing(diff):
    broken = sets("data.0.revision", "3", LIST)
    renamed = after(lambda q, r: r.status == 200 and r.body.update(items=r.body.pop("data")), LIST)
    code, output = diff(broken, chain(renamed, broken))
    assert code == 1
    assert "listModelConnections 200: $.data (array) went" in output
    assert "listModelConnections 200: $.items (array) came" in output
    assert "$.data[]" not in output


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (lambda r: r.body.update(cost=1), lambda r: r.body.update(cost="1"), "$.cost was number, and is string"),
        (lambda r: r.body.update(cost=1), lambda r: None, "$.cost (number) went"),
        (lambda r: r.headers.update({"x-trace": "1"}), lambda r: None, "the header x-trace went"),
    ],
)
def test_what_no_rule_looks_at_drifts_too(diff, old, new, shown):
    code, output = diff(after(lambda q, r: old(r), COMPLETE), after(lambda q, r: new(r), COMPLETE))
    assert (code, f"createCompletion 200: {shown}" in output) == (1, True)


@pytest.mark.parametrize(("options", "exit_code"), [((), 0), (("--strict",), 1)])
def test_a_new_field_counts_only_when_strict(diff, options, exit_code):
    code, output = diff(None, after(lambda q, r: r.body.update(region="eu"), CREATE), *options)
    assert (code, "$.region (string) came" in output) == (exit_code, True)


def test_a_breach_that_changes_within_a_rule_is_shown(diff):
    code, output = diff(answers(404, 403, DELETE), answers(400, 403, DELETE))
    assert code == 1
    assert "got status 400" in output.partition("Newly seen in a failing rule:")[2]


def test_a_run_that_shows_less_is_a_regression(diff):
    assert diff(None, None, rerun=("--max-generations", 0))[0] == 1


def test_rules_that_were_left_out_on_purpose_are_none(diff):
    assert diff(None, None, rerun=("--exclude", "completion"))[0] == 0
